"""The counted uses of terms, joined by position to their documents and relations."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from depie.core.arrays import Indices, Mask
from depie.core.comparison import NAMED, Comparison
from depie.report.rows import CODEBOOK_KINDS


@dataclass(frozen=True, slots=True)
class Citations:
    """Some of a comparison's uses, as arrays of one length."""

    term: Indices  # position in `comparison.terms`
    document: Indices  # in `comparison.documents`
    row: Indices  # in the relations, or for NAMED in the mentions

    @classmethod
    def of(cls, comparison: Comparison, terms: Mask) -> "Citations":
        """Return the uses of those of `comparison.terms` that are marked."""
        every = cls(*(comparison.uses[name].to_numpy() for name in ("term", "document", "row")))
        return every.take(terms[every.term])

    def take(self, which: Indices | Mask) -> "Citations":
        return Citations(self.term[which], self.document[which], self.row[which])


def marked(comparison: Comparison, numbers: pd.Series) -> Mask:
    """Return which of `comparison.terms` have these positions."""
    return np.bincount(numbers, minlength=len(comparison.terms)) > 0


def on_high_side(comparison: Comparison, group: str = "") -> Mask:
    """Return which of `comparison.documents` are on the high side, or else of this group."""
    return (comparison.documents["side"] == (group or comparison.sides[1])).to_numpy()


def is_name(comparison: Comparison) -> Mask:
    return (comparison.terms["relation"] == NAMED).to_numpy(bool)


def is_extracted(comparison: Comparison) -> Mask:
    """Return which of `comparison.terms` a pattern found: not the names, nor the categories."""
    return ~is_name(comparison) & ~comparison.terms["kind"].isin(CODEBOOK_KINDS).to_numpy()


def coded(column: pd.Series) -> tuple[Indices, pd.Series]:
    """Return a column as codes and its distinct values, which are not spelled out in Python."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return codes, pd.Series(values)


def texts(column: pd.Series) -> list[str]:
    """Return a few values as text, with "" for those that are missing."""
    return [
        "" if gone else str(value)
        for value, gone in zip(column.tolist(), column.isna(), strict=True)
    ]


def turns(groups: Indices) -> Indices:
    """Return, for each row, how many earlier rows are of its group."""
    return pd.Series(groups).groupby(groups, sort=False).cumcount().to_numpy()


def frequencies(**codes: Indices) -> pd.DataFrame:
    """Return the distinct rows of these columns, with their number as `n`, commonest first."""
    sizes = [int(column.max(initial=0)) + 1 for column in codes.values()]
    keys, counts = np.unique(np.ravel_multi_index(tuple(codes.values()), sizes), return_counts=True)
    order = np.argsort(-counts, kind="stable")
    columns = dict(zip(codes, np.unravel_index(keys[order], sizes), strict=True))
    return pd.DataFrame(columns | {"n": counts[order]})
