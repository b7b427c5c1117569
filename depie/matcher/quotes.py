"""The condition that a word stands between quotation marks."""

from depie.core.arrays import Indices, Mask
from depie.core.quotations import quotation_starts
from depie.matcher.conditions import Condition
from depie.matcher.graph import Graph


class InQuotes(Condition):
    cost = 3

    def holds(self, graph: Graph, words: Indices) -> Mask:
        return quotation_starts(graph.parse, words) >= 0
