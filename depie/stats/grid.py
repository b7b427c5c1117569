"""The outcomes of the checks -> the column `fragile`, and the whole grid for an appendix."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from depie.core.arrays import Coded, Indices
from depie.core.comparison import CHECKS, LEVEL, SCORE
from depie.stats.measures import Layer
from depie.stats.sample.documents import Sample
from depie.stats.sample.periods import FIRST_MONDAY
from depie.stats.sample.text import optional_column, spellings, text_column


def check_grid(
    layers: list[Layer],
    table: pd.DataFrame,
    key: list[str],
    sample: Sample,
    authors: pd.Series,
    words: Sequence[str],
) -> tuple[pd.api.extensions.ExtensionArray, pd.DataFrame]:
    """Return the checks that each row fails, and a row for each finding and check that applies.

    A row that only pasted copies would make a finding has the check of wordings alone.
    `table` is indexed by position in the flattened layers. `authors` and `words` name the codes
    of those that the checks left out.
    """

    def left_out(check: str, codes: Indices) -> list[str]:
        if check == "author":
            return spellings(authors.iloc[codes]).tolist()
        if check == "week":
            return [str(FIRST_MONDAY + 7 * (week - 1)) if week else "no date" for week in codes]
        names = {"target": sample.person.values, "word": ["", *words]}.get(check, [""])
        return Coded(codes, names).tolist()

    size = layers[0].columns["t"].size
    place = np.full(size * len(layers), -1)
    place[table.index] = np.arange(len(table))
    is_finding = (table["q"] < LEVEL).to_numpy()
    ratio = table["ratio"].mask(table["kind"] == SCORE, table["effect"]).to_numpy()
    parts = [np.empty((7, 0))]
    names: list[str] = []
    for number, layer in enumerate(layers):
        for rows, outcome in layer.checks:
            own = place[rows + number * size]
            is_of_findings = outcome.with_copies is None
            kept = (own >= 0) & (is_finding[own] == is_of_findings) & ~np.isnan(outcome.retained)
            if kept.any():
                check = np.full(len(own), list(CHECKS).index(outcome.check))
                before = ratio[own] if is_of_findings else outcome.with_copies
                figures = outcome.n_uses, before, outcome.checked, outcome.retained, outcome.fails
                parts.append(np.array([own, check, *figures])[:, kept])
                names += left_out(outcome.check, outcome.without[kept])
    found = np.hstack(parts)
    order = np.lexsort(found[1::-1])
    row, check, n_uses = found[:3, order].astype(np.int64)
    ratio, checked, retained, fails = found[3:, order]

    grid = table.iloc[row].reset_index(drop=True)
    grid = grid[key].assign(
        check=text_column(Coded(check, list(CHECKS))),
        without=optional_column(Coded.of(names).take(order)),
        n_uses=n_uses,
        ratio=ratio,
        ratio_checked=checked,
        retained=retained,
        fails=fails.astype(bool),
    )
    failed, which = np.unique(np.bincount(row, fails * 2**check, len(table)), return_inverse=True)
    lists = [[name for bit, name in enumerate(CHECKS) if int(own) >> bit & 1] for own in failed]
    return optional_column(Coded(which, list(map(", ".join, lists)))).array, grid
