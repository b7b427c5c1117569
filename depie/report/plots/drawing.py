"""Which plots a study has, and saving them as files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from depie.core.comparison import ALL, CHANGE, NAMED, SCORE
from depie.core.errors import UsageError
from depie.core.files import atomic_open, output_errors
from depie.report.design import Design, in_order
from depie.report.material import Material
from depie.report.plots.actors import actor_plot, acts
from depie.report.plots.gaps import gap_plot
from depie.report.plots.sheet import Sheet, fitting
from depie.report.plots.terms import count_plot, frequency_plot, ratio_plot
from depie.report.plots.timeline import time_plot
from depie.report.rows import asked_first, plain_rows, shown_rows, targets_of

PLOT_FORMATS = ("svg", "png")
MOST_TARGETS_PLOTTED = 20
MOST_STRATA_PLOTTED = 4  # that get a plot of ratios each
FEWEST_POINTS = 4  # of a relation, for a plot of its own


class Plot(NamedTuple):
    name: str  # for a file; unique in the study
    target: str
    sheet: Sheet


def draw(design: Design, material: Material, rows: pd.DataFrame) -> Iterator[Plot]:
    """Yield the plots of the targets with the most findings."""
    names: set[str] = set()
    found = acts(design, material)
    for target in targets_of(rows)[:MOST_TARGETS_PLOTTED]:
        own = (frame[frame["target"] == target] for frame in (rows, found))
        for subject, sheet in _of_target(design, target, *own):
            name = re.sub(r"\W+", "-", f"{target[:40]}-{subject[:40]}".lower()).strip("-")
            name += f"-{len(names)}" * (name in names)
            names.add(name)
            yield Plot(name, target, sheet)


def _of_target(
    design: Design, target: str, rows: pd.DataFrame, found: pd.DataFrame
) -> Iterator[tuple[str, Sheet]]:
    def title(subject: str) -> str:
        return f"{fitting(target, 110)}: {subject}" if target else subject.capitalize()

    tested = rows[rows["t"].notna() & (rows["kind"] != SCORE)]
    if len(changes := tested[tested["stratum"] == CHANGE]):
        yield (
            "gaps",
            gap_plot(
                design,
                asked_first(changes, changes["p"].notna()),
                tested,
                title(f"the gap in each {design.across}"),
            ),
        )
    tested = tested[(tested["stratum"] != CHANGE) & tested["ratio"].notna()]
    if len(categories := tested[tested["relation"] == ALL]):
        yield "categories", ratio_plot(design, categories, title("categories"))
    terms = plain_rows(tested)
    for stratum in design.strata if 0 < len(design.strata) <= MOST_STRATA_PLOTTED else [""]:
        if len(own := terms[terms["stratum"] == stratum].assign(stratum="") if stratum else terms):
            yield (
                f"intervals-{stratum}",
                ratio_plot(design, own, title(stratum or "the clearest differences")),
            )
    if terms.empty and len(plain_rows(rows)):
        yield "counts", count_plot(design, plain_rows(rows), title("the commonest terms"))
    if len(found):
        yield "actors", actor_plot(design, found, rows, title("who does what to whom"))
    if design.has_many_groups:  # a term stands once, for the group that favours it most
        terms = terms[terms["t"] > 0].drop_duplicates("number")
    timed = terms if len(terms) else plain_rows(rows)
    if len(timed) and (over_time := time_plot(design, timed, title("use over time"))):
        yield "time", over_time
    for relation in () if design.strata else in_order(set(terms["relation"]) - {NAMED}):
        if len(part := terms[terms["relation"] == relation]) >= FEWEST_POINTS:
            yield relation, frequency_plot(design, part, design.explained(relation, target))


def save_plots(
    material: Material, folder: Path, formats: Sequence[str] = PLOT_FORMATS
) -> list[Path]:
    """Write the plots into `folder`, and return their paths."""
    if unknown := set(formats) - set(PLOT_FORMATS):
        raise UsageError(f"Plots cannot be saved as {min(unknown)!r}. Choose svg or png.")
    with output_errors(folder):
        folder.mkdir(exist_ok=True)
    paths = []
    for plot in draw(Design(material.comparison), material, shown_rows(material.comparison)):
        for ending in formats:
            paths.append(folder / f"{plot.name}.{ending}")
            with atomic_open(paths[-1]) as file:
                file.write(plot.sheet.svg().encode() if ending == "svg" else plot.sheet.png())
    return paths
