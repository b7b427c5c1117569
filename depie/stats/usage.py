"""Plain descriptions of each term's use, and the paper's t."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from depie.core.arrays import Indices, Mask, owners
from depie.stats.score_test import Floats

# What differs between pasted copies of one sentence: links, handles and the retweet mark, and
# then the hashtags, emoji and punctuation at its end.
PASTED_PARTS = (r"^rt @\w+:?| ?(?:https?://\S+|@\w+)", r"(?:#\w+|[^\pL\pN])+$")
USUAL_USERS = 0.9


def tally(rows: Indices, columns: Indices, shape: tuple[int, int]) -> sparse.csr_array:
    """Return how often each (row, column) pair occurs."""
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


def merge_columns(counts: sparse.csr_array, into: Indices) -> sparse.csr_array:
    """Add up the columns that `into` gives the same code."""
    return counts @ tally(np.arange(len(into)), into, (len(into), into.max(initial=-1) + 1))


def damp(counts: sparse.csr_array) -> sparse.csr_array:
    """Turn the number of documents in which each unit uses a term into its use: 1, 1.6, 2, ...

    Yes or no would not tell prolific authors apart, and a plain count would let one of them
    decide the result. Counts stop at that of the term's `USUAL_USERS` quantile of users.
    """
    term, most = owners(counts.indptr), counts.data.max() + 1
    ordered = np.sort(term * most + counts.data) % most
    cap = ordered[counts.indptr[:-1] + (USUAL_USERS * (np.diff(counts.indptr) - 1)).astype(int)]
    use = np.log2(1 + np.minimum(counts.data, cap[term]))
    return sparse.csr_array((use, counts.indices, counts.indptr), shape=counts.shape)


def paper_t(extractions: sparse.csr_array, covariate: Floats) -> Floats:
    """Return the one-sample t of the covariate over each term's extractions, against its mean
    over the documents. It is NaN where a term's extractions all have one value."""
    starts = extractions.indptr[:-1]
    values = (covariate - covariate.mean())[extractions.indices]
    n = np.add.reduceat(extractions.data, starts)
    mean = np.add.reduceat(extractions.data * values, starts) / n
    deviations = values - mean.repeat(np.diff(extractions.indptr))
    squares = np.add.reduceat(extractions.data * deviations**2, starts)
    # Values that differ only by rounding, such as 0.3 and 0.1 + 0.2, are one value.
    varies = np.sqrt(squares / n) > 1e-12 * np.abs(covariate).max()
    return mean / np.sqrt(np.where(varies, squares, np.nan) / np.maximum(n - 1, 1) / n)


def rates(used: sparse.csr_array, author: Indices, side: Mask) -> tuple[Floats, Floats]:
    """Return the shares of one side's authors, and of its documents, that use each term."""
    rows = np.flatnonzero(side)
    if not len(rows):
        return (np.full(used.shape[0], np.nan),) * 2
    authors = pd.factorize(author[rows])[0]
    by_author = used @ tally(rows, authors, (len(side), authors.max() + 1))
    return np.diff(by_author.indptr) / by_author.shape[1], by_author.sum(axis=1) / len(rows)


def count_wordings(sentences: pd.Series, term: Indices, n_terms: int) -> Indices:
    """Return each term's number of different sentences, apart from case and `PASTED_PARTS`."""
    codes, texts = pd.factorize(sentences.astype("string[pyarrow]").fillna(""))
    bare = pc.utf8_lower(pa.array(texts).cast(pa.large_string()))
    for part in PASTED_PARTS:
        bare = pc.replace_substring_regex(bare, part, "")
    bare = pc.ascii_ltrim_whitespace(bare)
    wording, wordings = pd.factorize(pd.arrays.ArrowExtensionArray(bare))
    return np.diff(tally(term, wording[codes], (n_terms, len(wordings))).indptr)
