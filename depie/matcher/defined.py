"""Links and classes: edges and word tests that a pattern file defines by rules of its own."""

from collections.abc import Sequence

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.matcher.conditions import Condition
from depie.matcher.graph import Graph
from depie.matcher.lexicon import needs_of_any
from depie.matcher.moves import Hops, Move, merged
from depie.matcher.plan import START, Plan

WORTH_REMEMBERING = 40  # steps. A shorter class is quicker to test again than to look up.


class Link(Move):
    """From node `source` to node `goal` of any of the plans."""

    def __init__(self, plans: Sequence[Plan], source: str, goal: str, may_stay: bool) -> None:
        self.plans = plans
        self.cost = 1 + sum(plan.cost for plan in plans)
        self.source = source
        self.goal = goal
        self.may_stay = may_stay
        self.needs = needs_of_any([plan.needs for plan in plans])

    def apply(self, graph: Graph, words: Indices) -> Hops:
        table, parts = {START: graph.count(len(words)), self.source: words}, []
        for plan in self.plans:
            if found := plan.run(graph, table):
                parts.append((found[START], found[self.goal]))
        return merged(graph, parts)


class WordClass(Condition):
    """The words that are node `word` in a match of any of the plans."""

    source = "word"

    def __init__(self, plans: Sequence[Plan]) -> None:
        self.plans = plans
        self.cost = 1 + sum(plan.cost for plan in plans)
        self.needs = needs_of_any([plan.needs for plan in plans])

    def holds(self, graph: Graph, words: Indices) -> Mask:
        if self.cost < WORTH_REMEMBERING:
            return self._members(graph, words)
        return graph.remembered(self, len(graph.head), words, self._members, graph.heads_mention)

    def _members(self, graph: Graph, words: Indices) -> Mask:
        table = {START: graph.count(len(words)), self.source: words}
        members = np.zeros(len(words), bool)
        for plan in self.plans:
            if found := plan.run(graph, table):
                members[found[START]] = True
        return members
