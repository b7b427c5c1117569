"""Tests of single words: what `where` says about one node."""

from operator import ne

import numpy as np
import regex

from depie.core.arrays import Indices, Mask
from depie.core.errors import PatternError
from depie.matcher.graph import Graph
from depie.matcher.lexicon import WordSet, entity_type

REGEX_SECONDS = 2  # for one word


class Condition:
    cost = 1  # as for a move
    needs: tuple[WordSet, ...] = ()  # a batch without a word from each of these fails everywhere

    def holds(self, graph: Graph, words: Indices) -> Mask:
        raise NotImplementedError


class OneOf(Condition):
    def __init__(self, members: WordSet) -> None:
        self.members = members
        self.needs = (members,)

    def holds(self, graph: Graph, words: Indices) -> Mask:
        return self.members.table[graph.numbers[self.members.attribute][words]]


class Matches(Condition):
    def __init__(self, attribute: str, expression: "regex.Pattern[str]", place: str) -> None:
        self.attribute = attribute
        self.expression = expression
        self.place = place

    def holds(self, graph: Graph, words: Indices) -> Mask:
        strings = graph.strings(self.attribute, words)
        verdicts = {string: self._found_in(string) for string in set(strings)}
        return np.fromiter(map(verdicts.__getitem__, strings), bool, len(strings))

    def _found_in(self, string: str) -> bool:
        string = entity_type(string) if self.attribute == "ner" else string
        try:
            return self.expression.search(string, timeout=REGEX_SECONDS) is not None
        except TimeoutError:
            raise PatternError(
                f"{self.place}: this regular expression took over {REGEX_SECONDS} s on the word "
                f"{string[:30]!r}. Remove its nested repeats."
            ) from None


class Inflected(Condition):
    """The form is not the lemma."""

    def holds(self, graph: Graph, words: Indices) -> Mask:
        differ = map(ne, graph.strings("form", words), graph.strings("lemma", words))
        return np.fromiter(differ, bool, len(words))


class Not(Condition):
    def __init__(self, condition: Condition) -> None:
        self.condition = condition
        self.cost = condition.cost

    def holds(self, graph: Graph, words: Indices) -> Mask:
        return ~self.condition.holds(graph, words)


class AnyOf(Condition):
    def __init__(self, *conditions: Condition) -> None:
        self.conditions = conditions
        self.cost = sum(each.cost for each in conditions)

    @classmethod
    def of(cls, conditions: list[Condition]) -> Condition:
        return conditions[0] if len(conditions) == 1 else cls(*conditions)

    def holds(self, graph: Graph, words: Indices) -> Mask:
        return np.any([each.holds(graph, words) for each in self.conditions], axis=0)
