"""Count the short paths from mentions to content words that no pattern reaches."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

import numpy as np

from depie.core.arrays import Indices
from depie.core.mentions import Mentions
from depie.core.parse import Parse
from depie.matcher.graph import CrowdedError, Graph
from depie.matcher.inventory import UNIVERSAL_LABELS
from depie.matcher.matching import Patterns
from depie.matcher.moves import Down, Either, Up
from depie.matcher.plan import START
from depie.matcher.planner import TARGET
from depie.matcher.spans import excerpts
from depie.matcher.suggest import arrow, node_name

EXAMPLES_OF_A_PATH = 2
CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ")
_FUNCTION_LABELS = (
    *("aux", "case", "cc", "cop", "dep", "det", "discourse", "expl", "fixed", "flat"),
    *("goeswith", "list", "mark", "parataxis", "punct", "reparandum", "root"),
)


@dataclass(slots=True)
class Uncovered:
    path: str
    words: Counter[str] = field(default_factory=Counter)  # the lemmas along it
    examples: list[tuple[str, str, str]] = field(default_factory=list)  # cut at the last word


class Survey:
    def __init__(self, patterns: Patterns) -> None:
        self.patterns = patterns
        self.n_mentions = 0
        self._paths: dict[str, Uncovered] = {}
        labels = [f"{label}:*" for label in UNIVERSAL_LABELS if label not in _FUNCTION_LABELS]
        members = patterns.lexicon.word_set("deprel", labels)
        self._move = Either(Up(members), Down(members))

    def commonest(self, number: int) -> list[Uncovered]:
        return sorted(self._paths.values(), key=lambda it: (-it.words.total(), it.path))[:number]

    def add(self, parse: Parse, mentions: Mentions) -> None:
        if not len(mentions):
            return
        self.n_mentions += len(mentions)
        graph = Graph(parse, mentions, self.patterns.lexicon)
        try:
            for routes in self._routes(graph, mentions):
                self._count(graph, routes)
        except CrowdedError as crowded:
            raise crowded.refusal(graph, "The search for paths") from None

    def _routes(self, graph: Graph, mentions: Mentions) -> Iterator[list[Indices]]:
        """Yield the uncovered routes of one edge, then of two: a column of words for each node."""
        size = graph.parse.n_words
        found = [it for it in self.patterns.find(graph) if it[1].needs_target]
        covered = [table[START] * size + table[pattern.anchor] for _, pattern, table in found]
        is_content = graph.parse.upos.where(CONTENT_TAGS.__contains__)
        mention: Indices = np.arange(len(mentions))
        routes = [mentions.word]
        for _ in range(2):
            rows, reached = self._move.apply(graph, routes[-1])
            at = mention[rows]
            outside = (reached < mentions.first[at]) | (reached >= mentions.stop[at])
            rows, reached = rows[outside], reached[outside]
            mention, routes = mention[rows], [*(column[rows] for column in routes), reached]
            new = ~np.isin(mention * size + reached, np.concatenate([[-1], *covered]))
            wanted = (new & is_content[reached]).nonzero()[0]
            wanted = wanted[mention[wanted].argsort(kind="stable")]
            yield [column[wanted] for column in routes]

    def _count(self, graph: Graph, routes: list[Indices]) -> None:
        parse = graph.parse
        steps = []
        for here, there in pairwise(routes):
            downward = graph.head[there] == here
            labels = parse.deprel.take(np.where(downward, there, here)).tolist()
            steps.append(
                zip(labels, downward.tolist(), parse.upos.take(there).tolist(), strict=True)
            )
        lemmas = zip(*(graph.strings("lemma", column) for column in routes[1:]), strict=True)
        for shape, words, last in zip(zip(*steps, strict=True), lemmas, routes[-1], strict=True):
            path = _spelled(shape)
            tally = self._paths.get(path) or self._paths.setdefault(path, Uncovered(path))
            tally.words[" ".join(words)] += 1
            if (
                len(tally.examples) < EXAMPLES_OF_A_PATH
                and (it := _marked(graph, last)) not in tally.examples
            ):
                tally.examples.append(it)


@cache
def _spelled(shape: tuple[tuple[str, bool, str], ...]) -> str:
    parts = [TARGET]
    for label, downward, upos in shape:
        parts += [arrow(label, downward), node_name(upos, parts)]
    return " ".join(parts)


def _marked(graph: Graph, word: int) -> tuple[str, str, str]:
    parse = graph.parse
    sentence = graph.sentence_of(np.array([word]))
    first, stop = parse.sent_bounds[sentence], parse.sent_bounds[sentence + 1]
    text = excerpts(graph, first, stop - 1)[0]
    start, end = parse.start[word] - parse.start[first[0]], parse.end[word] - parse.start[first[0]]
    return text[:start], text[start:end], text[end:]
