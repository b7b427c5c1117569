from functools import cache
from itertools import product

import numpy as np
import pytest

from depie.core.arrays import Coded, bounds_of
from depie.parser.crossing import lift, lower, unmarked
from depie.parser.trace import trace_table
from depie.parser.transitions import LEFTARC, MOVES, RIGHTARC, SHIFT, decode, oracle
from depie.training.detours import detours
from tests.trees import build

FLIGHT = "book/VERB/0/root me/PRON/1/iobj the/DET/5/det morning/NOUN/5/compound flight/NOUN/1/obj"


def is_forest(heads):
    for word in range(len(heads)):
        for _ in heads:
            word = heads[word] if word >= 0 else word
        if word >= 0:
            return False
    return True


def is_projective(heads):
    arcs = [sorted(arc) for arc in enumerate(heads)]
    return not any(a < c < b < d for (a, b), (c, d) in product(arcs, arcs))


def slow_parse(n, choose):
    """One passage, with a list for its stack. `choose` sees the state and the legal moves."""
    stack, heads, left, right, read = ["root"], [None] * n, {}, {}, 0
    for _ in range(2 * n):
        s2, s1, s0 = [None, None, *stack][-3:]
        legal = [read < n, len(stack) > 2, len(stack) > 1]
        move = choose((s0, s1, s2, read if read < n else None, left.get(s0), right.get(s1)), legal)
        if move == SHIFT:
            stack.append(read)
            read += 1
        elif move == LEFTARC:
            heads[s1], left[s0] = s0, stack.pop(-2)
        else:
            heads[s0], right[s1] = -1 if s1 == "root" else s1, stack.pop()
    return heads


def test_the_oracle_for_book_me_the_morning_flight():
    _, moves = oracle(np.array([5]), build(FLIGHT).head)
    expected = ["SHIFT"] * 2 + ["RIGHTARC"] + ["SHIFT"] * 3 + ["LEFTARC"] * 2 + ["RIGHTARC"] * 2
    assert [MOVES[move] for move in moves] == expected


@pytest.mark.parametrize("n", range(1, 6))
def test_oracle_moves_rebuild_every_projective_forest(n):
    forests = [h for h in product(range(-1, n), repeat=n) if is_forest(h) and is_projective(h)]
    head = np.array([[p if p < 0 else p + i * n for p in h] for i, h in enumerate(forests)]).ravel()
    moves = iter(oracle(np.full(len(forests), n), head)[1].tolist())
    for heads in forests:
        assert slow_parse(n, lambda state, legal: next(moves)) == list(heads)


@pytest.mark.parametrize("seed", range(20))
def test_lockstep_decoding_equals_one_passage_at_a_time(seed):
    rng = np.random.default_rng(seed)
    lengths = np.sort(rng.integers(1, 12, rng.integers(1, 7)))[::-1]
    n, bounds = lengths.sum(), bounds_of(lengths)
    table = rng.integers(0, 1000, (n + 1 + len(lengths), 6, 3)).astype(np.float32)

    def score(state):
        return sum(table[node, role] for role, node in enumerate(state))

    expected = []
    for i, first in enumerate(bounds[:-1]):

        def choose(state, legal, i=i, first=first):
            nodes = [n if w is None else n + 1 + i if w == "root" else first + w for w in state]
            return max((m for m in (SHIFT, LEFTARC, RIGHTARC) if legal[m]), key=score(nodes).item)

        expected += [p if p < 0 else p + first for p in slow_parse(lengths[i], choose)]
    assert decode(lengths, score).tolist() == expected


@pytest.mark.parametrize("seed", range(50))
def test_lifting_removes_crossings_and_lowering_keeps_a_tree(seed):
    rng = np.random.default_rng(seed)
    order, head = rng.permutation(8), np.full(8, -1)
    for i in range(1, 8):
        head[order[i]] = order[rng.integers(i)]
    labels = Coded.of("root" if p < 0 else rng.choice(["obj", "acl:relcl"]) for p in head)
    lifted, marked = lift(head, labels, np.array([0, 8]))
    assert is_projective(lifted.tolist())
    assert (lifted == head).all() == is_projective(head.tolist())
    assert marked.map(unmarked).tolist() == labels.tolist()
    lower(lifted, marked, np.array([0, 8]))
    assert is_forest(lifted.tolist())
    assert (lifted < 0).sum() == 1


def test_a_crossing_arc_comes_back():
    parse = build(
        "A/DET/2/det man/NOUN/3/nsubj came/VERB/0/root who/PRON/5/nsubj sang/VERB/2/acl:relcl"
    )
    head, labels = lift(parse.head, parse.deprel, parse.sent_bounds)
    assert (head[4], labels[4]) == (2, "acl:relcl^nsubj")
    lower(head, labels, parse.sent_bounds)
    assert head.tolist() == parse.head.tolist()


def test_the_trace_shows_each_step():
    lines = [" ".join(line.split()) for line in trace_table(build("", FLIGHT), 1).splitlines()]
    assert lines[0] == "step stack buffer action arc added"
    assert lines[3] == "2 [root, book, me] [the, morning, flight] RIGHTARC book -iobj-> me"
    assert lines[7] == "6 [root, book, the, morning, flight] [] LEFTARC morning <-compound- flight"
    assert lines[-2:] == ["9 [root, book] [] RIGHTARC root -root-> book", "10 [root] [] done"]


def most_right(stack, read, heads):
    """How many right arcs the best of all ways on from a state makes, by first move. ROOT is -1."""

    @cache
    def by_move(stack, read):
        *rest, s1, s0 = (None, *stack)
        after = {SHIFT: (0, (*stack, read), read + 1)} if read < len(heads) else {}
        if len(stack) > 2:
            after[LEFTARC] = heads[s1] == s0, (*rest[1:], s0), read
        if len(stack) > 1:
            after[RIGHTARC] = heads[s0] == s1, stack[:-1], read
        return {m: won + max(by_move(*to).values(), default=0) for m, (won, *to) in after.items()}

    return by_move(stack, read)


def test_a_parser_that_makes_no_mistake_takes_no_detour():
    head, lengths = build(FLIGHT).head, np.array([5])
    moves = iter(oracle(lengths, head)[1])
    states, _, _ = detours(lengths, head, lambda state: np.eye(3)[next(moves)])
    assert len(states) == 0


def test_the_best_moves_on_a_detour_are_those_of_an_exhaustive_search():
    rng, n, verdicts = np.random.default_rng(0), 7, []
    for _ in range(300):
        heads = slow_parse(n, lambda state, legal: rng.choice(np.flatnonzero(legal)))
        stacks, stack = {}, []

        def score(state, stacks=stacks, stack=stack):
            s0, s1, _, b0, *_ = (-1 if node > n else int(node) for node in state)
            stack[:] = [*stack[: stack.index(s1) + 1], s0] if s1 != n else [s0]
            stacks[tuple(state)] = tuple(stack), b0
            return rng.random(3)

        for state, legal, best in zip(*detours(np.array([n]), np.array(heads), score), strict=True):
            right = most_right(*stacks[tuple(state)], heads)
            assert np.flatnonzero(legal).tolist() == sorted(right)
            verdicts += [right[move] == max(right.values()) for move in np.flatnonzero(best)]
    assert len(verdicts) > 1000
    assert np.mean(verdicts) > 0.99  # the judge looks one move ahead, so it is not exact
