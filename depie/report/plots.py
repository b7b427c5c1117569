"""A study's plots, each defined once and drawn for the report or as a file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from depie.core.errors import InputError, UsageError
from depie.core.files import atomic_open, output_errors
from depie.report.canvas import figure_bytes, house_style
from depie.report.comparison import (
    Comparison,
    has_many_groups,
    labelled,
    meaning,
    relations_of,
    strongest,
    targets_of,
)
from depie.report.term_plots import frequency_plot, interval_plot
from depie.report.timeline import document_dates, time_plot

FORMATS = ("svg", "png")
MOST_SAVED_TARGETS = 20


@dataclass(frozen=True, slots=True)
class Plot:
    name: str  # for a file; unique in the study
    target: str
    description: str
    figure: Figure


class Plots:
    """Draws a study's plots one at a time. Use it inside `house_style`."""

    def __init__(
        self, comparison: Comparison, relations: pd.DataFrame, documents: pd.DataFrame
    ) -> None:
        self._comparison, self._relations = comparison, relations
        self.notes: list[str] = []
        try:
            self._dates = document_dates(comparison, documents)
        except InputError as error:
            self._dates = None
            self.notes.append(f"There is no plot over time, because {error}")

    def draw(self, table: pd.DataFrame, targets: Sequence[str]) -> Iterator[Plot]:
        """Yield the plots of these targets, from rows of the `labelled` stats table."""
        names: set[str] = set()
        table = table[table["t"] > 0 if has_many_groups(self._comparison) else table["t"].notna()]
        for target in targets:
            for subject, description, figure in self._of(
                strongest(table[table["target"] == target])
            ):
                name = re.sub(r"\W+", "-", f"{target[:40]}-{subject[:40]}".lower()).strip("-")
                name += f"-{len(names)}" * (name in names)
                names.add(name)
                yield Plot(name, target, description, figure)

    def _of(self, rows: pd.DataFrame) -> Iterator[tuple[str, str, Figure]]:
        if rows.empty:
            return
        target = rows["target"].iloc[0]
        for relation in relations_of(rows):
            part = rows[rows["relation"] == relation]
            plain = meaning(self._comparison, relation, target)
            title = f"{relation}: {plain}" if plain else f"{target}: {relation}"
            figure = frequency_plot(self._comparison, part, title)
            yield relation, f"t against the number of authors, for {relation}", figure
        figure = interval_plot(self._comparison, rows, f"{target}: the strongest terms")
        yield "intervals", "Effects and 95% intervals of the strongest terms", figure
        if self._dates is not None and (
            over_time := time_plot(self._comparison, rows, self._dates, self._relations)
        ):
            yield "time", "Documents and the strongest terms over time", over_time


def save_plots(
    comparison: Comparison,
    relations: pd.DataFrame,
    documents: pd.DataFrame,
    folder: str | Path,
    formats: Sequence[str] = FORMATS,
) -> list[Path]:
    """Write the plots of the targets with the most findings into `folder`; return their paths."""
    if unknown := set(formats) - set(FORMATS):
        raise UsageError(f"Plots cannot be saved as {min(unknown)!r}. Choose svg or png.")
    with output_errors(folder):
        Path(folder).mkdir(exist_ok=True)
    table = labelled(comparison.table)
    paths = []
    with house_style():
        plots = Plots(comparison, relations, documents)
        for plot in plots.draw(table, targets_of(table)[:MOST_SAVED_TARGETS]):
            for artist in plot.figure.findobj():  # links lead nowhere outside the report
                artist.set_url(None)
                if hasattr(artist, "set_urls"):
                    artist.set_urls(None)
            for ending in formats:
                paths.append(Path(folder, f"{plot.name}.{ending}"))
                with atomic_open(paths[-1]) as file:
                    file.write(figure_bytes(plot.figure, ending, plot.name))
    return paths
