"""Kept extractions -> the stats table."""

import numpy as np
import pandas as pd
from scipy import special

from depie.core.arrays import Coded, Indices, bounds_of
from depie.stats.contrasts import Population, measure_terms
from depie.stats.sample import TERM_KEY
from depie.stats.score_test import Floats
from depie.stats.units import combine, first_rows
from depie.stats.usage import count_wordings, merge_columns, tally

LEVEL = 0.05
MEASURES = ["mean", "baseline", "effect", "ci_low", "ci_high", "t", "df", "p", "q", "t_paper"]
RATES = ["rate_low", "rate_high", "doc_rate_low", "doc_rate_high"]
COLUMNS = [
    *TERM_KEY,
    *("n_authors", "n_docs", *MEASURES, "leans", *RATES),
    *("n_extractions", "n_wordings", "top_author_share", "reason"),
]


class Terms:
    """The terms that enough authors use, counted in each document."""

    def __init__(
        self, keys: dict[str, Coded], document: Indices, author: Indices, min_authors: int
    ) -> None:
        self._term = combine([column.codes for column in keys.values()])
        first = first_rows(self._term)
        counts = tally(self._term, document, (len(first), len(author)))
        by_author = merge_columns(counts, author)
        self.all_n_authors = np.diff(by_author.indptr)
        self._tested = self.all_n_authors >= min_authors
        self.counts, by_author = counts[self._tested], by_author[self._tested]
        self.a_document = document[first[self._tested]]
        n_extractions = by_author.sum(axis=1)
        largest = np.maximum.reduceat(by_author.data, by_author.indptr[:-1])
        self.frame = pd.DataFrame(
            {name: _text(column.take(first[self._tested])) for name, column in keys.items()}
            | {
                "n_authors": self.all_n_authors[self._tested].astype(np.int64),
                "n_docs": np.diff(self.counts.indptr).astype(np.int64),
                "n_extractions": n_extractions.astype(np.int64),
                "n_wordings": np.nan,
                "top_author_share": largest / n_extractions,
            }
        )

    def add_wordings(self, sentences: pd.Series) -> None:
        """Count wordings, given each kept extraction's sentence."""
        rows = self._tested[self._term]
        counts = count_wordings(sentences[rows], self._term[rows], len(self._tested))
        self.frame["n_wordings"] = counts[self._tested].astype(np.int64)


def stats_table(
    terms: Terms,
    target: Indices,
    population: Population,
    groups: tuple[str, ...],
    sides: tuple[str, str],
    middle: float,
) -> pd.DataFrame:
    """Test each term among the documents that share its `target` code."""
    order = np.argsort(target, kind="stable")
    bounds = bounds_of(np.bincount(target))
    counts = terms.counts[:, order]
    parts = []
    for code, rows in terms.frame.groupby(target[terms.a_document]).indices.items():
        span = slice(bounds[code], bounds[code + 1])
        part = measure_terms(
            counts[rows][:, span], population.take(order[span]), len(groups), middle
        )
        parts.append(part.set_axis(rows[part.index]))
    blank = pd.DataFrame(columns=[*MEASURES, *RATES, "error", "reason", "group"], dtype=float)
    table = terms.frame.join(pd.concat(parts) if parts else blank, how="inner")
    table = _infer(table.reset_index(drop=True))
    many = len(groups) > 2
    table["group"] = _text(Coded(table["group"].to_numpy(int), groups if many else sides))
    table["leans"] = table["group"].where(table["t"] > 0, sides[0]).where(table["q"] < LEVEL)
    table["reason"] = table["reason"].astype(table["group"].dtype).mask(table["reason"] == "")
    table["weakness"] = -table["t"].abs().round(9)
    table = table.sort_values(["target", "relation", "weakness", "kind", "term", "group"])
    return table[[*COLUMNS, "group"] if many else COLUMNS].reset_index(drop=True)


def _infer(table: pd.DataFrame) -> pd.DataFrame:
    effect, error, df = (table[name].to_numpy() for name in ("effect", "error", "df"))
    t = effect / error
    p = 2 * special.stdtr(df, -np.abs(t))
    dfs, which = np.unique(df, return_inverse=True)
    margin = special.stdtrit(dfs, 1 - LEVEL / 2)[which] * error
    return table.assign(
        baseline=table["mean"] - effect,
        ci_low=effect - margin,
        ci_high=effect + margin,
        t=t,
        p=p,
        q=benjamini_hochberg(p),
    )


def benjamini_hochberg(p: Floats) -> Floats:
    """Return q-values. A NaN is not a test, and stays NaN."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    raised = p[order] * len(order) / np.arange(1, len(order) + 1)
    q = np.full(len(p), np.nan)
    q[order] = np.minimum.accumulate(raised[::-1])[::-1]
    return q


def _text(column: Coded) -> pd.Series:
    return pd.Series(column.tolist(), dtype=str)
