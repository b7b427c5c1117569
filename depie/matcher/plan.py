"""A compiled rule: steps that each grow or thin a table of partial matches."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from operator import attrgetter

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.matcher.conditions import Condition, Heads
from depie.matcher.graph import NOTHING, CrowdedError, Graph
from depie.matcher.lexicon import Need
from depie.matcher.moves import Down, Hops, Move

# A column of words for each node; -1 is an optional node that is absent. None has no rows.
Table = dict[str, Indices]
START = "#start"  # the column that says which starting word, or mention, a row grew from
OUTER = "#outer"  # the same within `optional` and `unless`, for rows of the enclosing table


class Step:
    cost = 1
    text = ""  # the words of the pattern that this step stands for
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()  # the columns given to it that are still needed afterwards
    needs: tuple[Need, ...] = ()

    def run(self, graph: Graph, table: Table) -> Table | None:
        raise NotImplementedError

    def kept(self, table: Table, passed: Mask) -> Table | None:
        rows = passed.nonzero()[0]
        if len(rows) == len(passed):
            return table
        return {name: table[name].take(rows) for name in self.keep} if len(rows) else None


class Walk(Step):
    """Follow an edge from `source`, and call the word reached `node`."""

    def __init__(self, source: str, move: Move, node: str, text: str, from_mention: bool) -> None:
        self.source = source
        self.move = move
        self.node = node
        self.text = text
        self.from_mention = from_mention
        self.tests: tuple[Condition, ...] = ()  # of `node`, made before any column is copied
        self.reads = (source, START) if from_mention else (source,)
        self.writes = (node,)
        self.needs = move.needs
        self.cost = move.cost

    def run(self, graph: Graph, table: Table) -> Table | None:
        try:
            if self.from_mention and graph.has_long_mentions:
                rows, reached = self._leaving(graph, table)
            else:
                rows, reached = graph.once(self.move, self.move.apply, table[self.source])
        except CrowdedError:
            # Rows that differed only in nodes no longer needed are one match, not many.
            live = list({*self.reads, *self.keep})
            distinct = np.unique([table[name] for name in live], axis=1)
            if distinct.shape[1] == len(table[self.source]):
                raise
            return self.run(graph, dict(zip(live, distinct, strict=True)))
        if not len(rows):
            return None
        for test in self.tests:
            if len(passed := test.holds(graph, reached).nonzero()[0]) < len(rows):
                if not len(passed):
                    return None
                rows, reached = rows.take(passed), reached.take(passed)
        grown = {self.node: reached}
        for name in self.keep:
            grown[name] = table[name].take(rows)
        return grown

    def _leaving(self, graph: Graph, table: Table) -> Hops:
        """Apply the move from mentions. It reaches only the head, or a word outside the name."""

        def leaving(graph: Graph, words: Indices) -> Hops:
            rows, reached = graph.once(self.move, self.move.apply, words)
            if not len(rows) or (mentions := graph.mentions) is None:
                return rows, reached
            mention = table[START].take(rows)
            leaves = reached < mentions.first.take(mention)
            leaves |= reached >= mentions.stop.take(mention)
            leaves |= reached == mentions.word.take(mention)
            kept = leaves.nonzero()[0]
            return rows.take(kept), reached.take(kept)

        return graph.once((self.move, START), leaving, table[self.source])


class Check(Step):
    """Keep the rows whose `node` meets a condition."""

    def __init__(self, node: str, condition: Condition, text: str) -> None:
        self.node = node
        self.condition = condition
        self.text = text
        self.reads = (node,)
        self.needs = condition.needs
        self.cost = condition.cost

    def run(self, graph: Graph, table: Table) -> Table | None:
        return self.kept(table, self.condition.holds(graph, table[self.node]))


class Compare(Step):
    """Keep the rows where the places of two nodes pass a test."""

    def __init__(self, left: str, test: Callable[..., Mask], right: str, text: str) -> None:
        self.test = test
        self.text = text
        self.reads = (left, right)

    def run(self, graph: Graph, table: Table) -> Table | None:
        return self.kept(table, self.test(table[self.reads[0]], table[self.reads[1]]))


class Plan:
    """Steps in order. Each is told to keep only the columns that later steps or `outputs` need."""

    def __init__(self, steps: Sequence[Step], outputs: Sequence[str]) -> None:
        self.steps = steps
        self.cost = sum(step.cost for step in steps)
        self.needs = tuple(dict.fromkeys(need for step in steps for need in step.needs))
        live = dict.fromkeys(outputs)
        self._unused: list[Step] = []  # walks that need only find some word
        for step in reversed(steps):
            if isinstance(step, Walk) and step.node not in live and not step.from_mention:
                self._unused.append(step)
            step.keep = tuple(name for name in live if name not in step.writes)
            live = dict.fromkeys((*step.keep, *step.reads))
        self.inputs = tuple(live)

    @cached_property
    def _needed_numbers(self) -> list[frozenset[int]]:
        return [need.numbers for need in sorted(self.needs, key=attrgetter("rank"))]

    @cached_property
    def _fused(self) -> list[Step]:
        """Fewer steps with the same result. `steps` stay as written, for `explain`.

        A walk makes the checks of its node itself, and is only a check if its node is never used.
        """
        fused: list[Step] = []
        for step in self.steps:
            last = fused[-1] if fused else None
            if isinstance(step, Check) and isinstance(last, Walk) and step.node == last.node:
                fused[-1] = last = copy(last)
                last.tests += (step.condition,)
            elif step in self._unused and isinstance(step, Walk) and isinstance(step.move, Down):
                fused.append(Check(step.source, Heads(step.move.labels), step.text))
                fused[-1].keep = step.keep
            else:
                fused.append(step)
        return fused

    def run(self, graph: Graph, table: Table) -> Table | None:
        for numbers in self._needed_numbers:
            if graph.present.isdisjoint(numbers):
                return None
        for step in self._fused:
            if (grown := step.run(graph, table)) is None:
                return None
            table = grown
        return table


class Branch(Step):
    """A step that runs a plan of its own on each row that has all of its `anchors`."""

    def __init__(self, plan: Plan, anchors: Sequence[str], text: str) -> None:
        self.plan = plan
        self.cost = plan.cost
        self.anchors = anchors
        self.text = text
        self.reads = (*anchors, *(name for name in plan.inputs if name != OUTER))

    def search(self, graph: Graph, table: Table) -> tuple[Table, Mask] | None:
        """Return the branch's matches, and which rows have none."""
        size = len(table[self.reads[0]])
        inner = {**table, OUTER: graph.count(size)}
        for anchor in self.anchors:
            there = (inner[anchor] >= 0).nonzero()[0]
            inner = {name: column.take(there) for name, column in inner.items()}
        if (found := self.plan.run(graph, inner)) is None:
            return None
        matched = np.zeros(size, bool)
        matched[found[OUTER]] = True
        return found, ~matched


class Unless(Branch):
    """Drop the rows where the branch matches."""

    def run(self, graph: Graph, table: Table) -> Table | None:
        result = self.search(graph, table)
        return table if result is None else self.kept(table, result[1])


class Optional(Branch):
    """Add the branch's nodes where it matches, and -1 for them elsewhere."""

    def run(self, graph: Graph, table: Table) -> Table | None:
        size = len(table[self.reads[0]])
        empty = dict.fromkeys((OUTER, *self.writes), NOTHING), np.ones(size, bool)
        found, unmatched = self.search(graph, table) or empty
        bare = unmatched.nonzero()[0]
        rows = np.concatenate((found[OUTER], bare))
        grown = {name: table[name].take(rows) for name in self.keep}
        for name in self.writes:
            grown[name] = np.concatenate((found[name], np.full(len(bare), -1)))
        return grown
