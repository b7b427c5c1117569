"""All patterns' matches end to end, with what the grammar says of each."""

from collections.abc import Sequence

import numpy as np

from depie.core.arrays import Coded, Indices, Mask
from depie.core.tables import MOODS
from depie.matcher.grammar import Grammar
from depie.matcher.graph import NOTHING, Graph
from depie.matcher.inventory import KINDS
from depie.matcher.lexicon import Lexicon
from depie.matcher.moves import Hops
from depie.matcher.pattern import PRESUPPOSED, Pattern
from depie.matcher.plan import START, Table
from depie.matcher.spans import Spans, plain_excerpts, spans
from depie.matcher.syntax import Template

Hits = list[tuple[int, Pattern, Table]]  # a pattern's number, itself, and its matches

_ADJ, _VERB = KINDS.index("adj"), KINDS.index("verb")
_REPORTED = MOODS.index("reported")


class PatternIndex:
    """The patterns' fixed facts, as arrays by the patterns' numbers."""

    def __init__(self, patterns: Sequence[Pattern], grammar: Grammar, lexicon: Lexicon) -> None:
        self.patterns = sorted(patterns, key=lambda it: it.name)  # the first is credited
        self.grammar = grammar
        self.names = [it.name for it in self.patterns]
        self.exported = sorted({column for it in patterns for column in it.exports})
        self.relations = _ranked([it.relation for it in self.patterns])
        self.kinds = np.array([KINDS.index(it.kind) if it.kind else -1 for it in self.patterns])
        self.quotable = np.array([it.mood.partition("=")[2] not in MOODS for it in self.patterns])
        moves = [it.argument for it in self.patterns]
        self.arguments = {move: np.array([it is move for it in moves]) for move in moves if move}
        self.adjectives = lexicon.word_set("upos", ["ADJ", "ADV"])
        self.verbs = lexicon.word_set("upos", ["VERB", "AUX"])


class Matches:
    """The matches of all patterns end to end, so that the grammar is consulted once."""

    def __init__(self, index: PatternIndex, graph: Graph, found: Hits) -> None:
        self.index = index
        self.grammar = index.grammar
        self.graph = graph
        self.parts: list[tuple[Pattern, Table, slice]] = []
        self.size = 0
        for _, pattern, table in found:
            rows = slice(self.size, self.size + len(table[START]))
            self.parts.append((pattern, table, rows))
            self.size = rows.stop
        self.pattern = np.array([number for number, _, _ in found]).repeat(
            [len(table[START]) for _, _, table in found]
        )
        self.anchor = np.concatenate([table[it.anchor] for it, table, _ in self.parts])
        self.mention = np.concatenate([table[START] for _, table, _ in self.parts])
        for pattern, _, rows in self.parts:
            if not pattern.needs_target:
                self.mention[rows] = -1
        self.with_party, party = self._parties()
        words = np.concatenate((self.anchor, party))
        names = self.names(words, np.concatenate((self.mention, self.mention[self.with_party])))
        terms = self.grammar.terms_of(graph, words, names)
        self.name = names[0][: self.size], names[1][: self.size]
        self.party_name = names[0][self.size :], names[1][self.size :]
        self.party_terms = terms[self.size :]
        self.kind, as_written = self._kinds()
        self.negated = self._negated()
        self.mood = self._moods()
        self.term = self._terms(terms[: self.size], as_written)
        self.exported = {column: self._export(column) for column in index.exported}

    def names(self, words: Indices, mention: Indices) -> Spans:
        """Return each word's whole name, which stops short of its row's mention."""
        first, last = spans(self.graph, self.grammar.name_part, words)
        if first is not words and (mentions := self.graph.mentions):
            start, stop, real = mentions.first[mention], mentions.stop[mention], mention >= 0
            last = np.where(real & (words < start), np.minimum(last, start - 1), last)
            first = np.where(real & (words >= stop), np.maximum(first, stop), first)
            # Of "Okafor-puppet", the hyphen goes with the mention.
            first = first + ((first < words) & self.graph.among(self.grammar.hyphen, first))
            last = last - ((last > words) & self.graph.among(self.grammar.hyphen, last))
        return first, last

    def _parties(self) -> Hops:
        """Return the rows that have another party: the first word reached outside the mention."""
        party = np.full(self.size, -1)
        for move, uses in self.index.arguments.items():
            if not len(asked := uses[self.pattern].nonzero()[0]):
                continue
            rows, reached = move.apply(self.graph, self.anchor[asked])
            if not len(rows := asked[rows]):
                continue
            if mentions := self.graph.mentions:
                own = self.mention[rows]
                outside = (reached < mentions.first[own]) | (reached >= mentions.stop[own])
                outside |= own < 0
                rows, reached = rows[outside], reached[outside]
            rows, earliest = np.unique(rows, return_index=True)
            party[rows] = reached[earliest]
        rows = (party >= 0).nonzero()[0]
        return rows, party[rows]

    def _kinds(self) -> tuple[Indices, Indices]:
        """Return each row's kind, and the rows where a verb's participle is an adjective."""
        tags = self.graph.numbers["upos"][self.anchor]
        is_verb = self.index.verbs.has(tags)
        stated = self.index.kinds[self.pattern]
        by_tag = is_verb * _VERB + self.index.adjectives.has(tags) * _ADJ
        return np.where(stated < 0, by_tag, stated), (is_verb & (stated == _ADJ)).nonzero()[0]

    def _negated(self) -> Mask:
        negated = np.zeros(self.size, bool)
        asked = [(table[node], rows) for it, table, rows in self.parts for node in it.negation]
        if asked:
            words = np.concatenate([column for column, _ in asked])
            there = (words >= 0).nonzero()[0]
            hits = there[self.grammar.negated.holds(self.graph, words[there])]
            if len(hits):
                every = self.graph.count(self.size)
                negated[np.concatenate([every[rows] for _, rows in asked])[hits]] = True
        return negated

    def _moods(self) -> Indices:
        moods = np.empty(self.size, np.intp)
        asked = [table[it.mood] for it, table, _ in self.parts if it.mood in table]
        rest = self.grammar.mood_of(self.graph, np.concatenate(asked)) if asked else NOTHING
        for pattern, table, rows in self.parts:
            if pattern.mood in table:
                size = rows.stop - rows.start
                moods[rows], rest = rest[:size], rest[size:]
            else:
                fixed = pattern.mood[1:]
                moods[rows] = 0 if fixed == PRESUPPOSED else MOODS.index(fixed)
        quoted = self.grammar.quoted.holds(self.graph, self.anchor)
        moods[quoted & self.index.quotable[self.pattern]] = _REPORTED
        return moods

    def _terms(self, terms: list[str], as_written: Indices) -> Coded:
        if len(as_written):
            texts = plain_excerpts(self.graph, self.name[0][as_written], self.name[1][as_written])
            for row, text in zip(as_written.tolist(), texts, strict=True):
                terms[row] = text
        for pattern, table, rows in self.parts:
            own = (pattern.anchor, "term")
            if pattern.term.layout != "{}" or pattern.term.slots != (own,):
                terms[rows] = self._fill(pattern.term, table, rows, {own: terms[rows]})
        for row in self.negated.nonzero()[0].tolist():
            terms[row] = terms[row] and f"not_{terms[row]}"
        return _ranked(terms)

    def _export(self, column: str) -> Coded:
        texts = [""] * self.size
        for pattern, table, rows in self.parts:
            if column in pattern.exports:
                texts[rows] = self._fill(pattern.exports[column], table, rows, {})
        return _ranked(texts)

    def _fill(
        self, template: Template, table: Table, rows: slice, ready: dict[tuple[str, str], list[str]]
    ) -> list[str]:
        slots = [ready.get(it) or self._slot(table[it[0]], it[1], rows) for it in template.slots]
        if not slots:
            return [template.layout] * (rows.stop - rows.start)
        return [" ".join(text.split()) for text in map(template.layout.format, *slots)]

    def _slot(self, column: Indices, style: str, rows: slice) -> list[str]:
        there = column >= 0
        words = column[there]
        if style == "term":
            names = self.names(words, self.mention[rows][there])
            texts = self.grammar.terms_of(self.graph, words, names)
        else:
            texts = self.graph.strings(style, words)
        if len(texts) == len(column):
            return texts
        found = iter(texts)
        return [next(found) if present else "" for present in there.tolist()]

    def one_per_fact(self) -> Indices:
        """Return the rows to keep, in order. Of two alike, one that exports nothing is dropped."""
        mentions = self.graph.mentions
        place = self.anchor
        if mentions:
            place = np.where(self.mention < 0, place, mentions.word[self.mention])
        relation = self.index.relations.codes[self.pattern]
        fact = [place, self.mention, self.anchor, relation, self.term.codes]
        extra = [column.codes for column in self.exported.values()]
        bare = np.ones(self.size, bool)
        for column in self.exported.values():
            bare &= ~column.where(bool)
        keys = np.array([*fact, bare, *extra, self.pattern, self.mood])
        order = np.lexsort(keys[::-1])
        keys = keys.take(order, axis=1)
        changed = keys[:, 1:] != keys[:, :-1]
        new = np.ones(self.size, bool)
        new[1:] = changed[: len(fact)].any(axis=0)
        if extra:
            new[1:] |= changed[len(fact) + 1 : -2].any(axis=0) & ~bare[order[1:]]
        if not self.term.values[0]:  # a template whose only nodes are optional, and absent
            new &= self.term.codes[order] > 0
        return order[new]


def _ranked(strings: list[str]) -> Coded:
    """Code strings so that the codes sort as the strings do."""
    values = sorted(set(strings))
    rank = dict(zip(values, range(len(values)), strict=True))
    return Coded(np.fromiter(map(rank.__getitem__, strings), np.intp, len(strings)), values)
