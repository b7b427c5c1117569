"""Tests of single words: what `where` says about one node."""

import re
from functools import reduce
from itertools import product
from operator import or_

import numpy as np
import regex

from depie.core.arrays import Indices, Mask
from depie.core.errors import PatternError
from depie.core.quotations import quotation_starts
from depie.core.vocabulary import Kind, kind_of
from depie.matcher.graph import Graph
from depie.matcher.lexicon import FEW_ROWS, Lexicon, Need, WordSet, needs_of_any

MAX_VERDICTS = 50_000
REGEX_SECONDS = 2  # for one word
SHORT_WORD = 50  # characters
# A short expression in which only one character or class repeats, if any.
_PLAIN = r"(?:\(\?:|\\[pP]\{L\}|[^*+{(])"
_BRIEF = re.compile(rf"(?=.{{,42}}\Z){_PLAIN}*(?:(?<!\))[*+]{_PLAIN}*)?")


class Condition:
    cost = 1  # as for a move
    needs: tuple[Need, ...] = ()  # a batch without a word from each of these fails everywhere

    def holds(self, graph: Graph, words: Indices) -> Mask:
        raise NotImplementedError


class OneOf(Condition):
    def __init__(self, members: WordSet) -> None:
        self.members = members
        self.needs = (members,)

    def holds(self, graph: Graph, words: Indices) -> Mask:
        return graph.among(self.members, words)


class Heads(Condition):
    """The word has a dependent with one of the labels."""

    def __init__(self, labels: WordSet) -> None:
        self.labels = labels

    def holds(self, graph: Graph, words: Indices) -> Mask:
        return graph.heads_any(self.labels, words)


class Opens(Condition):
    """The word and the next are one of these pairs, each by its form or its lemma."""

    def __init__(self, lexicon: Lexicon, pairs: list[list[str]]) -> None:
        self.pairs = {(first.lower(), second.lower()) for first, second in pairs}
        self.first, self.second = (
            [lexicon.word_set(attribute, words) for attribute in ("form", "lemma")]
            for words in ([pair[0] for pair in pairs], [pair[1] for pair in pairs])
        )
        self.needs = (Need(self.first), Need(self.second))

    def holds(self, graph: Graph, words: Indices) -> Mask:
        holds = np.zeros(len(words), bool)
        rows = _among(graph, words, self.first)
        rows = rows[~graph.opens_sentence[words[rows] + 1]]
        if len(rows := rows[_among(graph, words[rows] + 1, self.second)]):
            firsts, seconds = (
                zip(graph.strings("form", it), graph.strings("lemma", it), strict=True)
                for it in (words[rows], words[rows] + 1)
            )
            holds[rows] = [not self.pairs.isdisjoint(it) for it in map(product, firsts, seconds)]
        return holds


def _among(graph: Graph, words: Indices, sets: list[WordSet]) -> Indices:
    form, lemma = (graph.among(it, words) for it in sets)
    rows: Indices = (form | lemma).nonzero()[0]
    return rows


class Expression(Condition):
    cost = 3

    def __init__(self, attribute: str, expression: "regex.Pattern[str]", place: str) -> None:
        self.attribute = attribute
        self.verdicts = _Verdicts(expression, place)

    def holds(self, graph: Graph, words: Indices) -> Mask:
        places, keys = graph.keys[self.attribute]
        if len(words) <= FEW_ROWS:
            return self._found(graph, places.take(words))
        return graph.remembered(self, len(keys), places[words], self._found)

    def _found(self, graph: Graph, places: Indices) -> Mask:
        strings = graph.spelt(self.attribute, places).tolist()
        return np.fromiter(map(self.verdicts.__getitem__, strings), bool, len(places))


class _Verdicts(dict[str, bool]):
    """Whether an expression is found in each string. A common word is searched once a process."""

    def __init__(self, expression: "regex.Pattern[str]", place: str) -> None:
        self.expression = expression
        self.place = place
        text = expression.pattern
        self.brief = text.count("?") < 6 and bool(_BRIEF.fullmatch(text))

    def __missing__(self, string: str) -> bool:
        short = len(string) < SHORT_WORD
        # The clock costs more than a search, and a brief expression ends soon on a short word.
        search = self.expression.search if short and self.brief else self._timed_search
        found = search(string) is not None
        if short and len(self) < MAX_VERDICTS:
            self[string] = found
        return found

    def _timed_search(self, string: str) -> object:
        try:
            return self.expression.search(string, timeout=REGEX_SECONDS)
        except TimeoutError:
            raise PatternError(
                f"{self.place}: this regular expression took over {REGEX_SECONDS} s on the word "
                f"{string[:30]!r}. Remove its nested repeats."
            ) from None


class Inflected(Condition):
    """The form is not the lemma."""

    cost = 3

    def holds(self, graph: Graph, words: Indices) -> Mask:
        forms = graph.spelt("form", graph.keys["form"][0].take(words))
        differ: Mask = forms != graph.spelt("lemma", graph.keys["lemma"][0].take(words))
        return differ


class Capitalized(Condition):
    """The form starts with a capital, and is not all capitals."""

    cost = 3

    def holds(self, graph: Graph, words: Indices) -> Mask:
        forms = graph.parse.form.take(words).tolist()
        return np.array([it[:1].isupper() and not it.isupper() for it in forms], bool)


class OrdinaryWord(Condition):
    """The vocabulary knows the form as an English word, and as no name."""

    cost = 3

    def holds(self, graph: Graph, words: Indices) -> Mask:
        kinds = np.fromiter(map(kind_of, graph.strings("form", words)), np.intp, len(words))
        ordinary: Mask = kinds == Kind.COMMON
        return ordinary


class OpensText(Condition):
    """Nothing but space comes before the word in its document."""

    cost = 3

    def holds(self, graph: Graph, words: Indices) -> Mask:
        texts, starts = graph.parse.texts, graph.parse.start[words]
        holds: Mask = starts == 0
        for row in (graph.opens_sentence[words] & ~holds).nonzero()[0].tolist():
            text = texts[graph.doc_of[words[row]]]
            holds[row] = text[0].isspace() and text[: starts[row]].isspace()
        return holds


class InQuotes(Condition):
    cost = 3

    def holds(self, graph: Graph, words: Indices) -> Mask:
        return quotation_starts(graph.parse, words) >= 0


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
        self.needs = needs_of_any([each.needs for each in conditions])

    @classmethod
    def of(cls, conditions: list[Condition]) -> Condition:
        return conditions[0] if len(conditions) == 1 else cls(*conditions)

    def holds(self, graph: Graph, words: Indices) -> Mask:
        return reduce(or_, [each.holds(graph, words) for each in self.conditions])
