"""Passages as the accurate network's input, in which the syntax cannot see whom they are about.

A name is given twice. Its place in the passage goes to a stand-in, from which the tree is read.
Its own pieces follow the passage's end, at the stand-in's position. They see the rest of the
passage and are not seen by it, and they give the name's entity tag and its lemma.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from depie.core.arrays import Indices, Mask, bounds_of, owners
from depie.parser.pieces import END, PAD, START, Pieces
from depie.parser.scheme import Scheme
from depie.parser.spelling import StandIns

SHARED, STAND_IN, OWN = range(3)


class Speller:
    def __init__(self, pieces: Pieces, scheme: Scheme) -> None:
        self._pieces, self._stand_in = pieces, StandIns(set(scheme.features), scheme.names)

    def look_up(self, forms: Sequence[str]) -> Indices:
        """Return (n, 2, columns): what the syntax sees, and a name's own row or else PAD."""
        names = list(map(self._stand_in, forms))
        own = self._pieces.look_up(forms)
        seen = self._pieces.look_up([name or form for name, form in zip(names, forms, strict=True)])
        own[np.array([name is None for name in names], bool)] = PAD
        return np.stack([seen, own], 1)


@dataclass(frozen=True, slots=True)
class Layout:
    """The pieces of some passages, end to end."""

    pieces: Indices
    cases: Indices
    positions: Indices
    kinds: Indices  # SHARED, STAND_IN or OWN
    bounds: Indices  # (n_passages + 1,)
    ends: Indices  # (2, 2, n_words) each word's first and last piece: as seen, and its own

    @classmethod
    def of(cls, rows: Indices, lengths: Indices) -> "Layout":
        """Lay out rows from `Speller.look_up`: START, what is seen, END, and the names' pieces."""
        passage = owners(bounds_of(lengths))
        counts = (rows[..., 1:] != PAD).sum(2).T  # (2, n_words)
        before = counts.cumsum(1) - counts
        before -= before[:, bounds_of(lengths)[passage]]  # within the passage
        n_seen, n_own = np.add.reduceat(counts, bounds_of(lengths)[:-1], axis=1)
        bounds = bounds_of(n_seen + 2 + n_own)
        first = bounds[passage] + before + np.stack([np.ones_like(passage), n_seen[passage] + 2])

        word, part, nth = np.nonzero(rows[..., 1:] != PAD)
        place, is_name = first[part, word] + nth, counts[1] > 0
        pieces, cases, kinds = np.zeros((3, bounds[-1]), int)
        pieces[bounds[:-1]], pieces[bounds[:-1] + n_seen + 1] = START, END
        pieces[place] = rows[word, part, nth + 1]
        cases[place] = 1 + 2 * rows[word, part, 0] + (nth > 0)
        kinds[place] = is_name[word] * (STAND_IN + part)
        positions = np.arange(bounds[-1]) - bounds[owners(bounds)]
        positions[place] = 1 + before[0, word] + nth * (1 - part)
        ends = np.stack([first, first + counts - 1], 1)
        ends[1] = np.where(is_name, ends[1], ends[0])
        return cls(pieces, cases, positions, kinds, bounds, ends)


def visible(kinds: Indices) -> Mask:
    """Return (passage, piece, piece): whether the first may attend to the second."""
    own = kinds == OWN
    return (kinds == SHARED)[:, None] | (own[:, None] == own[..., None])
