"""The states into which a parser's own mistakes lead it, and the best ways on from them.

A parser that learns only from the moves of right trees has never seen such a state, and one slip
brings on others (Goldberg and Nivre 2012). The exact loss of an arc-standard move takes cubic time,
so a move is judged here by the right arcs that it rules out at once.
"""

from typing import Any

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.parser.transitions import (
    LEFTARC,
    RIGHTARC,
    ROLES,
    SHIFT,
    MoveScorer,
    State,
    decode,
    family,
)


def detours(lengths: Indices, head: Indices, score: MoveScorer) -> tuple[Indices, Mask, Mask]:
    """Parse by `score`, and return each state after a mistake, with its legal and its best moves.

    `lengths` and `head` are as for `oracle`. States in which any legal move will do are left out.
    """
    judge = Judge(lengths, head)
    astray = np.zeros(len(lengths), bool)
    found = []

    def watch(state: State, move: Any) -> None:
        states, move = np.reshape(state, (len(ROLES), -1)).T, np.atleast_1d(move)
        costs = judge.costs(states)
        legal, best = np.isfinite(costs), costs == costs.min(1, keepdims=True)
        kept = astray[: len(move)] & (legal != best).any(1)
        found.append((states[kept], legal[kept], best[kept]))
        astray[: len(move)] |= ~best[np.arange(len(move)), move]
        judge.take(states, move)

    decode(lengths, score, watch)
    states, legal, best = map(np.concatenate, zip(*found, strict=True))
    return states, legal, best


class Judge:
    """Follows a parse, and knows which of the right arcs can still be made."""

    def __init__(self, lengths: Indices, head: Indices) -> None:
        self._none = len(head)
        self._parent, self._last_child = family(lengths, head)
        self._n_waiting = np.bincount(self._parent[: self._none], minlength=len(self._parent))
        self._unattached = np.ones(len(self._parent), bool)

    def costs(self, states: Indices) -> np.ndarray:
        """Return (n_states, 3): how much each move loses, or infinity if it is illegal."""
        none, parent, (s0, s1, _, b0) = self._none, self._parent, states.T[:4]
        costs = np.empty((len(states), 3))
        for move, child, taker in ((LEFTARC, s1, s0), (RIGHTARC, s0, s1)):
            # Of two moves that lose as much, one that makes a right arc is the better.
            own_arc = np.where(parent[child] == taker, -0.5, self._unattached[parent[child]])
            costs[:, move] = np.where(child < none, self._n_waiting[child] + own_arc, np.inf)
        # A shift is the last resort unless s0 has kin in the buffer, or nothing to attach it to.
        has_kin = (self._last_child[s0] >= b0) | ((b0 <= parent[s0]) & (parent[s0] < none))
        may_wait = has_kin | (s1 == none) | ((s1 > none) & ~self._unattached[parent[s0]])
        costs[:, SHIFT] = np.where(may_wait, (parent[s1] == s0) * self._n_waiting[s1], none)
        costs[b0 == none, SHIFT] = np.inf
        return costs

    def take(self, states: Indices, moves: Indices) -> None:
        child = np.where(moves == LEFTARC, states[:, 1], states[:, 0])[moves != SHIFT]
        self._unattached[child] = False
        self._n_waiting[self._parent[child]] -= 1
