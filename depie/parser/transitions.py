"""The arc-standard transition system (Nivre 2004), stepping many passages at once.

A passage starts with ROOT on its stack and its words in the buffer, and takes two moves a word.
ROOT may take several children: each is a sentence.

Nodes are numbered for the whole batch: the `n` words, then NONE (`n`), then a ROOT per passage.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depie.core.arrays import Indices, bounds_of, owners

MOVES = ("SHIFT", "LEFTARC", "RIGHTARC")
SHIFT, LEFTARC, RIGHTARC = range(3)
ROLES = ("s0", "s1", "s2", "b0", "leftmost child of s0", "rightmost child of s1")

# A node per role: an array over the passages that still run, or a scalar when only one does.
State = tuple[Any, ...]
MoveScorer = Callable[[State], NDArray[np.float32]]  # -> (n_running, 3), or (3,)

# By move: where the new arc's parent and child lie, and then the top, counting from the top.
_PARENT_AT, _CHILD_AT, _GROWTH = np.array([[1, 0, -1], [1, -1, 0], [1, -1, -1]])
# By [s1 is a word, ROOT or NONE] + 3 * [the buffer is empty].
_BANNED = np.array([[0, 0, 0], [0, 1, 0], [0, 1, 1], [1, 0, 0], [1, 1, 0], [1, 1, 1]])
_PENALTY = np.where(_BANNED, -np.inf, 0).astype(np.float32)


def decode(
    lengths: Indices, score: MoveScorer, watch: Callable[[State, Any], None] | None = None
) -> Indices:
    """Return each word's head (-1 for a root), taking the best legal move at every step.

    `lengths` are positive and descend, so that the passages still running are always the first.
    `watch` is shown each state and the move taken from it.
    """
    bounds = bounds_of(lengths)
    none = int(bounds[-1])
    roots = np.arange(none + 1, none + 1 + len(lengths))
    n_nodes = none + 1 + len(lengths)

    s1_kind = np.zeros(n_nodes, np.int64)
    s1_kind[none], s1_kind[none + 1 :] = 2, 1
    b0_kind = np.zeros(n_nodes, np.int64)
    b0_kind[none] = 3
    # after[move, b0] is the next b0.
    after = np.arange(n_nodes)[None].repeat(3, axis=0)
    after[SHIFT] += 1
    after[SHIFT, bounds[1:] - 1] = none
    # latest[move, node] is the child that the node last took by that move.
    latest = np.full((3, n_nodes), none)
    leftmost, rightmost = latest[LEFTARC], latest[RIGHTARC]
    head = np.empty(n_nodes, np.int64)
    # The stacks lie end to end, each with two NONE under its ROOT.
    stack = np.full(none + 3 * len(lengths) + 1, none)
    top: Any = bounds[:-1] + 3 * np.arange(len(lengths)) + 2
    stack[top] = roots
    b0: Any = bounds[:-1]

    running = width = len(lengths)
    ends = (2 * lengths).tolist()
    for step in range(ends[0]):
        while ends[running - 1] == step:
            running -= 1
        if running < width or step == 0:
            # Scalars step several times as fast as arrays of one element.
            keep = slice(running) if running > 1 else 0
            top, b0, width = top[keep], b0[keep], running
        s0, s1 = stack[top], stack[top - 1]
        state = s0, s1, stack[top - 2], b0, leftmost[s0], rightmost[s1]
        move = (score(state) + _PENALTY.take(s1_kind[s1] + b0_kind[b0], axis=0)).argmax(-1)
        if watch:
            watch(state, move)
        # SHIFT counts as an arc from b0 to itself, which the word's real arc overwrites.
        stack[top + 1] = b0  # above a full stack, this writes NONE on the next one's NONE
        parent, child = stack[top + _PARENT_AT[move]], stack[top + _CHILD_AT[move]]
        head[child] = parent
        latest[move, parent] = child
        top = top + _GROWTH[move]
        stack[top] = parent
        b0 = after[move, b0]
    return np.where(head[:none] > none, -1, head[:none])


def family(lengths: Indices, head: Indices) -> tuple[Indices, Indices]:
    """Return each node's parent and its last child, or -1 where it has none."""
    none = len(head)
    parent, last_child = np.full((2, none + 1 + len(lengths)), -1)
    parent[:none] = np.where(head < 0, none + 1 + owners(bounds_of(lengths)), head)
    np.maximum.at(last_child, parent[:none], np.arange(none))
    return parent, last_child


def oracle(lengths: Indices, head: Indices) -> tuple[Indices, Indices]:
    """Return the states (2n, 6) and moves (2n,) that build projective trees, passage by passage.

    `lengths` are as for `decode`. An arc is made as soon as its child has all its own children.
    """
    bounds = bounds_of(lengths)
    none = len(head)
    parent, last_child = family(lengths, head)
    one_hot = np.eye(3, dtype=np.float32)

    def score(state: State) -> NDArray[np.float32]:
        s0, s1, _, b0, *_ = state
        # A child that has left the buffer is attached by the time that its head is on top.
        right = (parent[s0] == s1) & (last_child[s0] < b0)
        return one_hot[LEFTARC * (parent[s1] == s0) + RIGHTARC * right]

    states = np.empty((2 * none, len(ROLES)), np.int32)
    moves = np.empty(2 * none, np.int8)
    rows = 2 * bounds[:-1]

    def record(state: State, move: Any) -> None:
        running = rows[: np.size(move)]
        states[running], moves[running] = np.array(state).T, move
        running += 1

    decode(lengths, score, record)
    return states, moves
