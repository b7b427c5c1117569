"""The stats table as it is shown: in order of strength, with each row's label, marks and link."""

import math
from typing import Any
from urllib.parse import quote_plus

import numpy as np
import pandas as pd

from depie.core.arrays import Indices, Mask
from depie.core.comparison import ALL, CATEGORY, CHANGE, LEVEL, NAMED, SCORE, Comparison

ShownRow = Any  # a named tuple of the columns that `shown_rows` returns

CODEBOOK_KINDS = (CATEGORY, SCORE)
Q_STARS = (LEVEL, 0.01, 0.001)
PAPER_T, PAPER_STARS = 2, (3, 4, 5)
FRAGILE = "‡"
MARKS = f"*, **, ***: q < {LEVEL}, 0.01, 0.001; q is the false discovery rate. {FRAGILE}: fragile."
MOST_LINKED = 5_000  # rows, which the report holds
LONGEST_LABEL = 80  # characters

_NEGATED = "not_"
_TEXT = (
    *("target", "relation", "kind", "term", "mood", "group", "stratum"),
    *("leans", "typical", "fragile", "reason"),
)
_NUMBERS = (
    *("n_authors", "n_docs", "n_extractions", "n_wordings", "top_author_share"),
    *("mean", "baseline", "effect", "ci_low", "ci_high", "t", "df", "p", "q", "t_paper"),
    *(
        f"{name}_{side}"
        for name in ("ratio", "rate", "n_authors", "n_docs")
        for side in ("low", "high")
    ),
    "ratio",
)


def shown_rows(comparison: Comparison) -> pd.DataFrame:
    """Return the table's rows, strongest first, with "" for empty text, and these columns more.

    `number` is the term's position in `comparison.terms`, and `label` its name for a reader.
    `listed` says that the row belongs in the table of terms, on the side that `high` says.
    `link` is its address in the report, or "" if the report has no room for it.
    """
    rows = comparison.table.reindex(columns=[*_TEXT, *_NUMBERS])
    rows = rows.astype(dict.fromkeys(_TEXT, "string") | dict.fromkeys(_NUMBERS, float))
    rows = rows.fillna(dict.fromkeys(_TEXT, ""))
    numbers, which = np.unique(comparison.term_of_row, return_inverse=True)
    t = rows["t_paper" if comparison.paper else "t"]
    rows = rows.assign(
        number=comparison.term_of_row,
        label=np.array(labels(comparison, numbers), object)[which],
        listed=t.abs() > PAPER_T if comparison.paper else rows["q"] < LEVEL,
        high=t > 0,
    )
    strength = [-t.abs()] if comparison.paper else [rows["p"], rows["q"]]
    rows = rows.iloc[np.lexsort([-rows["n_docs"], *strength])].reset_index(drop=True)
    is_idle = ~rows["listed"] & (rows["n_docs"] == 0)  # such rows have nothing to show
    held = rows.iloc[np.argsort(is_idle.to_numpy(), kind="stable")[:MOST_LINKED]]
    links = pd.Series(_links(held), held.index, object)
    return rows.assign(link=links.reindex(rows.index, fill_value=""))


def labels(comparison: Comparison, numbers: Indices) -> list[str]:
    """Return these terms as `resign (modal)`, with any detail, and the kind if two share a word."""
    terms = comparison.terms.iloc[numbers]
    words = terms.groupby(["target", "relation", "term"], observed=True, sort=False, dropna=False)
    kinds = terms["kind"].astype("string").where(words["kind"].transform("nunique") > 1)
    columns = [kinds, *(terms[name] for name in ("mood", "term", *comparison.details))]
    found = []
    for kind, mood, *parts in zip(*(c.astype("string").fillna("") for c in columns), strict=True):
        name, aside = ": ".join(filter(None, parts)), ", ".join(filter(None, (kind, mood)))
        found.append(shortened(name, LONGEST_LABEL) + f" ({aside})" * bool(aside))
    return found


def _links(rows: pd.DataFrame) -> list[str]:
    """Return addresses made of the rows' names, which stay the same when a study is run again."""
    links: dict[str, None] = {}
    columns = [rows[name].tolist() for name in ("target", "relation", "label", "group", "stratum")]
    for parts in zip(*columns, strict=True):
        names = (shortened(part, 2 * LONGEST_LABEL) for part in parts if part)
        link = "#term=" + "/".join(quote_plus(name, errors="replace") for name in names)
        links[link + f"/{len(links)}" * (link in links)] = None
    return list(links)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def has_test(row: ShownRow) -> bool:
    return not math.isnan(row.t)


def is_negated(row: ShownRow) -> bool:
    return bool(row.term.startswith(_NEGATED))


def marks(row: ShownRow, paper: bool = False) -> str:
    """Return a row's stars, and the mark of a fragile finding."""
    if paper:
        return "*" * sum(abs(row.t_paper) >= level for level in PAPER_STARS)
    return "*" * sum(row.q < level for level in Q_STARS) + FRAGILE * bool(row.fragile)


def wording(row: ShownRow) -> str:
    """Return the typical phrase, if it has more words than the term.

    A negated term gets none, since a phrase such as "believe her" would say the opposite.
    """
    is_longer = len(row.typical.split()) > len(row.term.split())
    return row.typical if is_longer and row.relation != NAMED and not is_negated(row) else ""


def failed_checks(row: ShownRow) -> list[str]:
    return row.fragile.split(", ") if row.fragile else []


def plain_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of single terms, without a codebook's rows or the tests of change."""
    return rows[~rows["kind"].isin(CODEBOOK_KINDS) & (rows["stratum"] != CHANGE)]


def asked_for(rows: pd.DataFrame) -> pd.Series:
    """Return which rows are a codebook's own questions, and so are shown even if they fail."""
    return (rows["relation"] == ALL) & (rows["mood"] == "") & ~rows["term"].str.startswith(_NEGATED)


def asked_first(rows: pd.DataFrame, others: "Mask | pd.Series") -> pd.DataFrame:
    """Return the rows that are `asked_for`, and then those of the rest that are marked."""
    is_asked = asked_for(rows)
    return pd.concat([rows[is_asked], rows[~is_asked & others]])


def targets_of(rows: pd.DataFrame) -> list[str]:
    """Return the targets, those with the most listed rows first, and then the most used."""
    totals = rows.groupby("target")[["listed", "n_docs"]].sum()
    return totals.sort_values(list(totals), ascending=False, kind="stable").index.tolist()
