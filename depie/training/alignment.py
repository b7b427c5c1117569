"""Pair the words of two cuttings of one text, by the rules of the CoNLL 2018 shared task."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from depie.core.arrays import Indices, bounds_of, owners
from depie.core.errors import InputError
from depie.core.parse import Words


class Letters(NamedTuple):
    """Where words lie, in characters from the first document's start, white space left out."""

    letters: str  # all the documents, end to end
    forms: list[str]  # (n_words,) in lower case
    start: Indices  # (n_words,)
    end: Indices
    token_bounds: Indices  # (n_tokens + 1,) in words; a token of several words is multiword


class _Word(NamedTuple):
    start: int  # of its token
    end: int
    multiword: bool
    form: str


def letter_offsets(texts: Sequence[str], doc: Indices, *offsets: Indices) -> list[Indices]:
    """Turn offsets into documents into those of `Letters`, which any two parses share."""
    points = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<U1")
    before = bounds_of(~np.strings.isspace(points))
    shift = bounds_of([len(text) for text in texts])[doc]
    return [before[column + shift] for column in offsets]


def lay_out(words: Words, token_bounds: Indices | None = None) -> Letters:
    """Place the words. Without `token_bounds`, only words that share a span share a token."""
    start, end = letter_offsets(words.texts, words.doc_of_word(), words.start, words.end)
    if token_bounds is None:
        opens = np.ones(words.n_words + 1, bool)
        opens[1:-1] = (start[1:] != start[:-1]) | (end[1:] != end[:-1])
        token_bounds = np.flatnonzero(opens)
    forms = words.form.map(str.lower).tolist()
    return Letters("".join("".join(words.texts).split()), forms, start, end, token_bounds)


def align(gold: Letters, system: Letters) -> Indices:
    """Return the gold word that each system word stands for, or -1."""
    check_same_text(gold, system)
    ours, theirs = _words(gold), _words(system)
    if ours == theirs:
        return np.arange(len(ours))
    partner = np.full(len(theirs), -1)
    g = s = 0
    while g < len(ours) and s < len(theirs):
        if ours[g].multiword or theirs[s].multiword:
            in_gold, in_system = _multiword_region(ours, theirs, g, s)
            forms = gold.forms[in_gold], system.forms[in_system]
            for i, j in _common_subsequence(*forms):
                partner[in_system.start + j] = in_gold.start + i
            g, s = in_gold.stop, in_system.stop
        elif ours[g][:2] == theirs[s][:2]:
            partner[s] = g
            g, s = g + 1, s + 1
        elif ours[g].start <= theirs[s].start:
            g += 1
        else:
            s += 1
    return partner


def check_same_text(ours: Letters, theirs: Letters) -> None:
    gold, system = ours.letters, theirs.letters
    if gold != system:
        pairs = enumerate(zip(gold, system, strict=False))
        at = next((i for i, (a, b) in pairs if a != b), min(len(gold), len(system)))
        near = slice(max(at - 20, 0), at + 20)
        raise InputError(
            f"the texts differ: gold has {gold[near]!r} where the system has {system[near]!r}"
            " (spaces left out). Score a parse of the same text."
        )


def _words(layout: Letters) -> list[_Word]:
    bounds = layout.token_bounds
    token = owners(bounds)
    first, last = bounds[token], bounds[token + 1] - 1
    columns = layout.start[first], layout.end[last], last > first
    return list(map(_Word, *(column.tolist() for column in columns), layout.forms))


def _multiword_region(
    gold: list[_Word], system: list[_Word], g: int, s: int
) -> tuple[slice, slice]:
    """Return each side's words in the stretch that no multiword token sticks out of."""
    sides, at = (gold, system), [g, s]
    lead = 0 if gold[g].multiword else 1
    opener, other = sides[lead][at[lead]], sides[1 - lead][at[1 - lead]]
    at[1 - lead] += not other.multiword and other.start < opener.start
    (g, s), limit = at, opener.end
    while True:
        ahead = {side: sides[side][at[side]] for side in (0, 1) if at[side] < len(sides[side])}
        if not any(w.start < limit if w.multiword else w.end <= limit for w in ahead.values()):
            return slice(g, at[0]), slice(s, at[1])
        side = min(ahead, key=lambda side: ahead[side].start)
        if ahead[side].multiword:
            limit = max(limit, ahead[side].end)
        at[side] += 1


def _common_subsequence(gold: list[str], system: list[str]) -> list[tuple[int, int]]:
    """Return the index pairs of a longest one. On a tie, a gold word is passed over first."""
    rest = [[0] * (len(system) + 1) for _ in range(len(gold) + 1)]
    for i in range(len(gold) - 1, -1, -1):
        for j in range(len(system) - 1, -1, -1):
            same = gold[i] == system[j]
            rest[i][j] = rest[i + 1][j + 1] + 1 if same else max(rest[i + 1][j], rest[i][j + 1])
    pairs, i, j = [], 0, 0
    while i < len(gold) and j < len(system):
        if gold[i] == system[j]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif rest[i + 1][j] == rest[i][j]:
            i += 1
        else:
            j += 1
    return pairs
