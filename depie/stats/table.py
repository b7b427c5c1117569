"""The layers of measures -> the stats table."""

import numpy as np
import pandas as pd

from depie.core.arrays import Coded, Floats, Indices, Mask
from depie.core.comparison import CHANGE, LEVEL, NAMED, SCORE, SEVERAL
from depie.core.tables import TERM_KEY
from depie.stats.counts import StatsColumns
from depie.stats.measures import Layer
from depie.stats.sample.documents import Sample
from depie.stats.sample.text import optional_column, text_column

FEW_USERS = "fewer than three authors use it on the side that uses it more"
FEW_FOR_CHANGE = "fewer than three authors use it on one side, or in one stratum"
FEW_VOICES = "it rests on fewer than three authors, if those who paste a sentence count as one"
PASTED = "the difference comes from the copies of a pasted sentence, which count once"
NO_PAPER_T = "no t_paper: all its uses are on one side"

STATS_COLUMNS = [
    *TERM_KEY,
    *("n_authors", "n_docs", "mean", "baseline", "effect", "ci_low", "ci_high", "t", "df", "p"),
    *("q", "t_paper", "leans", "ratio", "ratio_low", "ratio_high", "fragile", "asserted", "mood"),
    *("typical", "rate_low", "rate_high", "n_authors_low", "n_authors_high", "n_docs_low"),
    *("n_docs_high", "author_rate_low", "author_rate_high", "doc_rate_low", "doc_rate_high"),
    *("n_extractions", "n_wordings", "top_author_share", "reason"),
]
OPTIONAL_COLUMNS = ["group", "stratum"]


def stats_table(
    layers: list[Layer], terms: pd.DataFrame, sample: Sample, untested: str
) -> pd.DataFrame:
    """Return the table, with its rows' positions in the flattened layers as its index.

    `terms` are the listed ones, and their index becomes the column `term_id`.
    """
    shape = len(layers), *layers[0].columns["t"].shape
    columns = {name: np.stack([own.columns[name] for own in layers]) for name in layers[0].columns}
    is_change = np.zeros(shape, bool)
    is_change[-1] = len(layers) > 1
    is_score = (terms["kind"] == SCORE).to_numpy(bool)[:, None]
    columns["n_wordings"][:, (terms["relation"] == NAMED).to_numpy(bool)] = np.nan

    reason, has_t = columns.pop("reason"), ~np.isnan(columns["t"])
    reason[has_t & np.isnan(columns["t_paper"]) & ~is_change & ~is_score] = NO_PAPER_T
    authors = np.array([columns["n_authors_low"], columns["n_authors_high"]])
    voices = np.fmin(authors, [columns.pop("voices_low"), columns.pop("voices_high")])
    few_authors, few = (
        has_t & (_users(own, columns, is_change | is_score) < SEVERAL) for own in (authors, voices)
    )
    reason[few] = FEW_VOICES
    reason[few_authors] = np.where(is_change, FEW_FOR_CHANGE, FEW_USERS)[few_authors]
    if untested and sample.by:
        reason[:] = untested
    columns["q"] = _q_values(np.where(few, 1, columns["p"]), is_change)

    flat = {name: values.ravel() for name, values in columns.items()}
    flat |= {name: _whole(values) for name, values in flat.items() if name.startswith("n_")}
    layer, term, group = np.indices(shape).reshape(3, -1)
    has_documents = (flat.pop("side_docs") > 0) | (shape[2] == 1)
    leans = _leaning(flat["t"], group, flat.pop("departing"), sample)
    keys = terms.drop(columns="n_authors").reset_index(names="term_id").iloc[term]
    table = pd.concat([keys.reset_index(drop=True), pd.DataFrame(flat)], axis=1).assign(
        leans=text_column(leans).where(flat["q"] < LEVEL),
        reason=optional_column(Coded.of(reason.ravel())),
        group=text_column(Coded(group, sample.side.values or [""])),
        stratum=text_column(Coded(layer, [*(sample.stratum.values or [""]), CHANGE])),
        layer=layer,
        level=group,
    )
    return _sorted(table[has_documents], len(layers) > 1)


def _q_values(p: Floats, is_change: Mask) -> Floats:
    """Return q-values in which a stratum's many true gaps do not lower the bar for a change."""
    q = np.empty_like(p)
    for family in is_change, ~is_change:
        q[family] = benjamini_hochberg(p[family])
    return q


def _users(by_side: Floats, columns: StatsColumns, two_sided: Mask) -> Floats:
    """Return the number of users on whom each row rests, given those of its low and high sides.

    They are those of the side that it leans to. A score or a change rests on both sides, and a
    change also on the stratum that departs and on the others.
    """
    low, high = by_side
    users = np.where(two_sided, np.minimum(low, high), np.where(columns["t"] > 0, high, low))
    if len(users) > 1:
        strata = (low + high)[:-1]
        departing = np.nan_to_num(columns["departing"][-1:]).astype(int)
        own = np.take_along_axis(strata, departing, axis=0)[0]
        users[-1] = np.min([users[-1], own, strata.sum(axis=0) - own], axis=0)
    return users


def _leaning(t: Floats, group: Indices, departing: Floats, sample: Sample) -> Coded:
    """Return the side or group that each row favours, or the stratum that departs from the rest."""
    groups = sample.side.values if len(sample.side.values) > 2 else sample.sides[1:]
    names = [sample.sides[0], *groups, *sample.stratum.values]
    side = np.where(t > 0, 1 + group, 0)
    stratum = 1 + len(groups) + np.nan_to_num(departing).astype(int)
    return Coded(np.where(np.isnan(departing), side, stratum), names)


def _sorted(table: pd.DataFrame, across: bool) -> pd.DataFrame:
    """Put each relation's strongest rows first, and a term's strata together."""
    strength = table["t"].abs().round(9)
    size = table["n_docs"]
    if across:
        last = table["layer"] == table["layer"].max()
        by = [table["term_id"], table["level"]]
        strength, size = (own.where(last).groupby(by).transform("max") for own in (strength, size))
    rest = [
        name
        for name in table.columns[: table.columns.get_loc("mood")]
        if name not in ("term_id", "target", "relation")
    ]
    keys = [table["target"], table["relation"], -strength, -size, table[[*rest, "level", "layer"]]]
    order = pd.concat(keys, axis=1, ignore_index=True)
    return table.loc[order.sort_values(list(order)).index]


def benjamini_hochberg(p: Floats) -> Floats:
    """Return q-values. A NaN is not a test, and stays NaN."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    raised = p[order] * len(order) / np.arange(1, len(order) + 1)
    q = np.full(len(p), np.nan)
    q[order] = np.minimum.accumulate(raised[::-1])[::-1]
    return q


def _whole(counts: Floats) -> np.ndarray:
    """Return counts as integers, unless some are missing."""
    return counts if np.isnan(counts).any() else counts.astype(np.int64)
