"""A set of compiled patterns, ready to match."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from depie.core.mentions import Mentions
from depie.core.parse import Parse
from depie.core.yamlfile import Node
from depie.matcher.examples import RuleExample
from depie.matcher.grammar import Grammar
from depie.matcher.graph import CrowdedError, Graph
from depie.matcher.hits import Hits, PatternIndex
from depie.matcher.lexicon import Lexicon, written_forms
from depie.matcher.narrowing import around_mentions
from depie.matcher.pattern import Pattern
from depie.matcher.plan import START, Table
from depie.matcher.planner import TARGET
from depie.matcher.rows import MatchedRows, exports, no_matches, rows_of


class Patterns:
    def __init__(
        self,
        patterns: Sequence[Pattern],
        grammar: Grammar,
        lexicon: Lexicon,
        sources: Sequence[str],
        files: Sequence[Node],
        rule_examples: Sequence[RuleExample] = (),
    ) -> None:
        self.written = list(patterns)  # in the order of their files
        self.grammar = grammar
        self.lexicon = lexicon
        self.sources = list(sources)
        self._files = files
        self.rule_examples = rule_examples
        self._index = PatternIndex(patterns, grammar, lexicon)

    def __iter__(self) -> Iterator[Pattern]:
        return iter(self.written)

    @cached_property
    def digest(self) -> str:
        """The hash of what the files say, whatever their layout and comments."""
        contents = "".join(json.dumps(file.plain()) for file in self._files)
        return hashlib.sha256(contents.encode()).hexdigest()

    @cached_property
    def needs_target(self) -> bool:
        """Does every pattern use `target`, so that a text with no mention gives no row?"""
        return all(pattern.needs_target for pattern in self)

    @property
    def uses_target(self) -> bool:
        """Does any pattern use `target`?"""
        return any(pattern.needs_target for pattern in self)

    @cached_property
    def needed_words(self) -> frozenset[str] | None:
        """Return lower-case words, one of which is a form or lemma in any document with a row.

        None if some pattern can match without any given word.
        """
        words: set[str] = set()
        for pattern in self:
            choices = [need.words for need in pattern.plan.needs if need.rank == 0]
            if not choices:
                return None
            words |= min(choices, key=len)
        return frozenset(spelling for word in words for spelling in written_forms(word))

    @property
    def exports(self) -> list[str]:
        """The columns that `match` gives after the fixed ones."""
        return exports(self._index)

    @property
    def relations(self) -> list[str]:
        return list(dict.fromkeys(pattern.relation for pattern in self))

    def describe(self) -> dict[str, object]:
        return {"sources": self.sources, "names": self._index.names, "sha256": self.digest}

    def only(self, pattern: Pattern) -> "Patterns":
        return Patterns([pattern], self.grammar, self.lexicon, self.sources, self._files)

    def match(self, parse: Parse, mentions: Mentions | None = None) -> MatchedRows:
        """Return a column for each of MATCHED_COLUMNS and `exports`, in the order of the text."""
        if not parse.n_words or (not mentions and self.needs_target):
            return no_matches(self._index)
        if mentions and self.needs_target:
            parse, mentions = around_mentions(parse, mentions)
        graph = Graph(parse, mentions, self.lexicon)
        found = self.find(graph)
        try:
            return rows_of(self._index, graph, found) if found else no_matches(self._index)
        except CrowdedError as crowded:
            raise crowded.refusal(graph, f"{', '.join(self.sources)}: the wording") from None

    def find(self, graph: Graph) -> Hits:
        """Return the matches of each pattern that has any."""
        found: Hits = []
        starts: dict[str, Table | None] = {}
        for index, pattern in enumerate(self._index.patterns):
            if pattern.start not in starts:
                starts[pattern.start] = starting_table(graph, pattern.start)
            try:
                if (start := starts[pattern.start]) and (table := pattern.plan.run(graph, start)):
                    graph.check_room(table[pattern.anchor])
                    found.append((index, pattern, table))
            except CrowdedError as crowded:
                raise crowded.refusal(graph, f"{pattern.place}: pattern {pattern.name!r}") from None
        return found


def starting_table(graph: Graph, node: str) -> Table | None:
    """Return the words that a plan grows from: the mentions, or else all."""
    if node != TARGET:
        words = np.arange(graph.parse.n_words)
        return {START: words, node: words}
    if not graph.mentions:
        return None
    return {START: np.arange(len(graph.mentions)), node: graph.mentions.word.astype(np.intp)}
