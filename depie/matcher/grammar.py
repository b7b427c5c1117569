"""What the grammar says of matched words: their terms, negation and mood."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from depie.core.arrays import Indices
from depie.core.segment import segment
from depie.core.tables import MOODS
from depie.core.yamlfile import Node
from depie.matcher.conditions import Condition
from depie.matcher.graph import Graph
from depie.matcher.lexicon import WordSet
from depie.matcher.moves import Move
from depie.matcher.scope import Scope
from depie.matcher.spans import Spans, plain_excerpts

_BEFORE_DIGITS = re.compile(r" (?=\d)")  # #COVID19 is one word


@dataclass(frozen=True, slots=True)
class Grammar:
    """The definitions in force that rows are built from."""

    name_part: Move
    phrase_part: Move
    particle: Move
    clause: Move
    verbatim: Condition
    worded_hashtag: Condition
    negated: Condition
    quoted: Condition
    moods: tuple[Condition, ...]  # for MOODS[1:]
    inflecting: WordSet  # the tags of words that end a longer term as their lemma
    hyphen: WordSet
    terms: dict[str, str]  # a wording without its dots, and the term that it counts as

    @classmethod
    def of(cls, scope: Scope, files: Sequence[Node]) -> "Grammar":
        """Return the grammar of `scope`, with the `terms` of all the files. The last prevails."""

        def link(name: str) -> Move:
            return scope.link(name, True, files[0])

        def word_class(name: str) -> Condition:
            return scope.word_class(name, files[0])

        sections = [file.mapping()["terms"] for file in files if "terms" in file.mapping()]
        return cls(
            name_part=link("name_part"),
            phrase_part=link("phrase_part"),
            particle=link("particle"),
            clause=link("clause"),
            verbatim=word_class("verbatim"),
            worded_hashtag=word_class("worded_hashtag"),
            negated=word_class("negated"),
            quoted=word_class("quoted"),
            moods=tuple(map(word_class, MOODS[1:])),
            inflecting=scope.lexicon.word_set("upos", ["NOUN", "VERB"]),
            hyphen=scope.lexicon.word_set("form", ["-"]),
            terms={
                wording.lower().replace(".", ""): term.lower()
                for section in sections
                for term, others in section.mapping().items()
                for wording in others.words()
            },
        )

    def mood_of(self, graph: Graph, words: Indices) -> Indices:
        """Return each word's index into MOODS."""
        rows, clauses = self.clause.apply(graph, words)
        moods = np.zeros(len(words), np.intp)
        for index, mood in enumerate(self.moods, 1):
            moods[rows[mood.holds(graph, clauses)]] = index
        return moods

    def terms_of(self, graph: Graph, words: Indices, names: Spans) -> list[str]:
        """Return each word's lemma and particles, its name as written, or its hashtag's words."""
        terms = graph.strings("lemma", words)
        alone, verbatim = names[0] == names[1], self.verbatim.holds(graph, words)
        if len(long := (~alone | verbatim).nonzero()[0]):
            texts = plain_excerpts(graph, names[0][long], names[1][long])
            forms = graph.strings("form", words[long])
            inflects = (words == names[1]) & ~verbatim & graph.among(self.inflecting, words)
            found = zip(long.tolist(), texts, forms, inflects[long].tolist(), strict=True)
            for row, text, form, inflected in found:
                if inflected and text.endswith(form):  # "lame ducks"
                    text = text.removesuffix(form) + terms[row]
                terms[row] = self.terms.get(text.replace(".", ""), text)
        for row in (alone & self.worded_hashtag.holds(graph, words)).nonzero()[0].tolist():
            terms[row] = _hashtag_words(graph.parse.form[words[row]], terms[row])
        rows, particles = self.particle.apply(graph, words)
        if len(rows):
            outside = (particles > names[1][rows]) | (particles < names[0][rows])
            rows, particles = rows[outside], particles[outside]
            texts = graph.strings("form", particles)
            placed = zip(rows.tolist(), particles.tolist(), texts, strict=True)
            for row, _, text in sorted(set(placed)):
                terms[row] += f" {text.lstrip('#')}"
        return terms


def _hashtag_words(form: str, lemma: str) -> str:
    """Return "team player" for #TeamPlayer, and the lemma of a hashtag that is one word."""
    words = [piece for piece in segment(form[1:]) if piece.strip("_")]
    spaced = _BEFORE_DIGITS.sub("", " ".join(words).lower())
    return spaced if " " in spaced else lemma.lstrip("#")
