"""What some codebooks make of one term: its merged spelling, its categories and its scores."""

from collections.abc import Sequence
from math import nan
from statistics import fmean
from typing import NamedTuple

from depie.core.comparison import CATEGORY, SCORE
from depie.stats.codebook.book import Codebook, poles
from depie.stats.codebook.entries import NOT, BookEntry, Index, Match


class Code(NamedTuple):
    """A category or score that a term counts towards."""

    kind: str
    name: str
    value: float  # NaN for a category


class Ruling(NamedTuple):
    relation: str
    term: str  # after merging
    codes: list[Code]
    entries: set[BookEntry]  # those that matched


class Rules:
    def __init__(self, books: Sequence[Codebook]) -> None:
        self._merges: dict[BookEntry, str] = {}
        self._codes: dict[BookEntry, list[Code]] = {}
        for book in books:
            for term, variants in book["merge"].items():
                self._merges |= dict.fromkeys(map(BookEntry.parse, variants), term)
            for entry, code in coded_entries(book):
                self._codes.setdefault(entry, []).append(code)
        self._poles = {pole for book in books for score in book["scores"] for pole in poles(score)}
        self._index = Index({*self._merges, *self._codes})

    def apply(self, relation: str, kind: str, term: str) -> Ruling:
        """Return the ruling on a row. A category may list a merged term by either spelling."""
        matches = self._index.matches(relation, kind, term)
        merged = term
        whole = (match for match in matches if not match.distance.shorn)
        if merge := next((match for match in whole if match.entry in self._merges), None):
            merged = NOT * merge.opposed + " ".join(self._merges[merge.entry].lower().split())
            matches = sorted([*matches, *self._index.matches(relation, kind, merged)])
        return Ruling(relation, merged, self._coded(matches), {match.entry for match in matches})

    def _coded(self, matches: list[Match]) -> list[Code]:
        """Return each category and score that a term has, by its most specific entries.

        A negated term goes by negated entries if there are any. Otherwise it has no score, and is
        in neither pole of one: not to abandon someone is no act of weakness.
        """
        found: dict[tuple[str, str], list[tuple[Match, float]]] = {}
        for match in sorted(matches, key=lambda match: match.opposed):
            for kind, name, value in self._codes.get(match.entry, ()):
                found.setdefault((kind, name), []).append((match, value))
        codes = []
        for (kind, name), values in found.items():
            best = values[0][0]
            if best.opposed and (kind == SCORE or name in self._poles):
                continue
            if kind == CATEGORY:
                codes.append(Code(kind, NOT * best.opposed + name, nan))
            else:
                tied = (value for match, value in values if match[:2] == best[:2])
                codes.append(Code(SCORE, name, fmean(tied)))
        return codes


def coded_entries(book: Codebook) -> list[tuple[BookEntry, Code]]:
    """Return each entry of a codebook's categories and scores, with what it stands for."""
    return [
        (BookEntry.parse(text), Code(CATEGORY, name, nan))
        for name, texts in book["categories"].items()
        for text in texts
    ] + [
        (BookEntry.parse(text), Code(SCORE, name, value))
        for name, values in book["scores"].items()
        for text, value in values.items()
    ]
