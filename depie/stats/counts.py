"""The table's plain counts, for each term and side, and the paper's t."""

import numpy as np

from depie.core.arrays import Floats, Indices
from depie.stats.codes import combine, first_rows, pairs, quotient, span, sums
from depie.stats.sample.documents import Sample

StatsColumns = dict[str, np.ndarray]


def n_levels(sample: Sample) -> int:
    return 1 if sample.by is None else max(len(sample.side.values), 2)


def low_and_high(by_level: Floats) -> tuple[Floats, Floats]:
    """Turn totals by level into those of each row's two sides. Many groups have a row each."""
    if by_level.shape[1] > 2:
        return by_level.sum(axis=1, keepdims=True) - by_level, by_level
    high = by_level[:, -1:]
    return by_level[:, :1] if by_level.shape[1] == 2 else high * np.nan, high


def count_uses(
    sample: Sample,
    documents: Indices,
    target: Indices,
    term: Indices,
    document: Indices,
    wording: Indices | None,
) -> StatsColumns:
    """Return columns of terms by groups, among `documents`.

    `target` is each term's. `term`, `document` and `wording` (-1 for none) are each use's.
    """
    shape = len(target), n_levels(sample)
    side, author, many = sample.side.codes, sample.author, shape[1] > 2
    columns = {}
    own, cited, _ = pairs(term, document)
    n_docs = low_and_high(sums(own, side[cited], shape))
    n_authors = _distinct(own, author[cited], side[cited], shape)
    everyone = len(sample.target.values), shape[1]
    within = sample.target.codes[documents]
    all_docs = low_and_high(sums(within, side[documents], everyone))
    all_authors = _distinct(within, author[documents], side[documents], everyone)
    for at, name in enumerate(("low", "high")):
        columns[f"n_authors_{name}"], columns[f"n_docs_{name}"] = n_authors[at], n_docs[at]
        columns[f"author_rate_{name}"] = quotient(n_authors[at], all_authors[at][target])
        columns[f"doc_rate_{name}"] = quotient(n_docs[at], all_docs[at][target])
    columns["side_docs"] = all_docs[1][target]

    # A row's own counts are its term's, or among many groups its group's.
    size = shape if many else (shape[0], 1)
    row = term.astype(np.int64) * shape[1] + side[document] if many else term

    def count(rows: Indices) -> Floats:
        return np.bincount(rows, minlength=size[0] * size[1]).reshape(size).astype(float)

    rows, _, uses = pairs(row, author[document])
    most = np.zeros(size[0] * size[1], np.int64)
    np.maximum.at(most, rows, uses)
    columns |= {"n_authors": count(rows), "n_docs": n_docs[1] if many else count(own)}
    columns["n_extractions"] = count(row)
    columns["top_author_share"] = quotient(most.reshape(size), columns["n_extractions"])
    if wording is not None:
        columns["n_wordings"] = count(pairs(row[wording >= 0], wording[wording >= 0])[0])
    if sample.by is not None and sample.by.groups:
        low, high = low_and_high(sums(term, side[document], shape))
        share = quotient(all_docs[1], all_docs[0] + all_docs[1])[target]
        mean = quotient(high, low + high)
        columns["t_paper"] = _one_sample_t(low + high, mean - share, low * mean, 1)
    elif sample.by is not None:
        columns["t_paper"] = _number_t(sample, documents, term, document, shape[0])[:, None]
    return columns


def _distinct(
    owner: Indices, author: Indices, side: Indices, shape: tuple[int, int]
) -> tuple[Floats, Floats]:
    """Return each owner's number of authors on the low and high sides. One may be on both."""
    pair = combine([owner, author])
    owner_of = owner[first_rows(pair)]
    pair, level, _ = pairs(pair, side)
    by_level = sums(owner_of[pair], level, shape)
    if shape[1] <= 2:
        return low_and_high(by_level)
    only = np.bincount(pair)[pair] == 1
    total = np.bincount(owner_of, minlength=shape[0])[:, None]
    return total - sums(owner_of[pair[only]], level[only], shape), by_level


def _number_t(
    sample: Sample, documents: Indices, term: Indices, document: Indices, n_terms: int
) -> Floats:
    target = sample.target.codes
    totals = (
        np.bincount(target[documents], own, span(target)) for own in (sample.value[documents], None)
    )
    values = sample.value[document] - quotient(*totals)[target[document]]
    n = np.bincount(term, minlength=n_terms).astype(float)
    mean = quotient(np.bincount(term, values, n_terms), n)
    squares = np.bincount(term, (values - mean[term]) ** 2, n_terms).astype(float)
    return _one_sample_t(n, mean, squares, np.abs(sample.value).max(initial=0))


def _one_sample_t(n: Floats, excess: Floats, squares: Floats, scale: float) -> Floats:
    """Return the t of the covariate over a term's extractions, against its mean over the
    documents. It is NaN where they all have one value."""
    # Values that differ only by rounding, such as 0.3 and 0.1 + 0.2, are one value.
    varies = np.sqrt(quotient(squares, n)) > 1e-12 * scale
    return excess / np.sqrt(quotient(np.where(varies, squares, np.nan), n * (n - 1)))
