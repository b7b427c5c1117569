"""Applying codebooks to extractions: the rules run once for each distinct term."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from depie.core.arrays import Coded, Indices, Mask, bounds_of, ranges
from depie.core.comparison import ALL, SCORE
from depie.core.options import AnyPath
from depie.stats.codebook.book import Codebook
from depie.stats.codebook.contents import Contents, describe_contents
from depie.stats.codebook.reading import read_codebooks
from depie.stats.codebook.rules import Rules, Ruling
from depie.stats.codes import combine, first_rows


@dataclass(frozen=True, slots=True)
class CodedUses:
    """A row for each category or score of an extraction, within its relation and again in `ALL`."""

    rows: Indices  # the extraction
    relation: Coded
    kind: Coded
    term: Coded
    value: NDArray[np.float32]  # NaN for a category
    word: Indices  # a code of the extraction's merged term


@dataclass(frozen=True, slots=True)
class Coding:
    term: Coded  # each extraction's, after merging
    uses: CodedUses
    books: list[Codebook]
    rulings: list[Ruling]
    ruling: Indices  # each extraction's index into `rulings`

    def describe(
        self, target: Coded, side: Coded, document: Indices, author: Indices, asserted: Mask
    ) -> Contents:
        """Return the categories' words and the coverage, given these facts of each extraction."""
        rows = pd.DataFrame(
            {"target": target.codes, "side": side.codes, "document": document}
            | {"author": author, "asserted": asserted, "ruling": self.ruling},
            copy=False,
        )
        return describe_contents(self.books, self.rulings, rows, target.values, side.values)


def apply_codebooks(
    codebooks: Sequence[AnyPath | Mapping[str, Any]], relation: Coded, kind: Coded, term: Coded
) -> Coding:
    """Merge the extractions' terms, and list their uses of each category and score."""
    books = read_codebooks(codebooks)
    rules = Rules(books)
    ruling = combine([relation.codes, kind.codes, term.codes]).astype(np.int32)
    first = first_rows(ruling)
    distinct = (column.take(first).tolist() for column in (relation, kind, term))
    rulings = list(map(rules.apply, *distinct))
    merged = Coded.of(ruled.term for ruled in rulings).take(ruling)
    return Coding(merged, _uses(rulings, ruling, merged), books, rulings, ruling)


def _uses(rulings: list[Ruling], ruling: Indices, merged: Coded) -> CodedUses:
    # A score that is always zero in some relation, as agency is for a patient, gets no row there.
    scored = {(r.relation, code.name) for r in rulings for code in r.codes if code.value}
    listed = [
        [
            (relation, code)
            for code in ruled.codes
            for relation in (ruled.relation, ALL)
            if relation == ALL or code.kind != SCORE or (relation, code.name) in scored
        ]
        for ruled in rulings
    ]
    bounds = bounds_of(list(map(len, listed)))
    sizes = np.diff(bounds)[ruling]
    at = ranges(bounds[ruling], sizes)
    rows = np.arange(len(ruling), dtype=np.int32).repeat(sizes)
    flat = [use for uses in listed for use in uses]
    return CodedUses(
        rows,
        Coded.of(relation for relation, _ in flat).take(at),
        Coded.of(code.kind for _, code in flat).take(at),
        Coded.of(code.name for _, code in flat).take(at),
        np.array([code.value for _, code in flat], np.float32)[at],
        merged.codes[rows],
    )
