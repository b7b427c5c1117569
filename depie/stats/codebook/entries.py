"""A codebook's entries, such as `liar`, `corrupt*` or `AS_AGENT(lie)`, and the terms they match."""

import fnmatch
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from depie.core.english import word_list
from depie.core.inflections import WORDS, inflections
from depie.core.values import label_key

NOT = "not_"
_QUALIFIED = re.compile(r"\s*([A-Za-z]\w*)\((.+)\)\s*")
_WILDCARD = re.compile(r"[*?]")


class BookEntry(NamedTuple):
    relation: str  # in upper case; empty for any
    negated: bool
    word: str  # folded

    @classmethod
    def parse(cls, text: str) -> "BookEntry":
        qualified = _QUALIFIED.fullmatch(text)
        return cls.of(qualified[1], qualified[2]) if qualified else cls.of("", text)

    @classmethod
    def of(cls, relation: str, term: str) -> "BookEntry":
        """Return a term in the spelling in which terms and entries are compared."""
        word = label_key(term.replace("_", " ").replace("’", "'"))
        return cls(relation.upper(), word.startswith("not "), word.removeprefix("not "))


class Distance(NamedTuple):
    """How loosely an entry fits a term, in the order of what matters most."""

    shorn: bool  # of its preposition
    wild: bool
    shortness: int  # of an entry with a wildcard
    inflected: bool
    in_any_relation: bool


class Match(NamedTuple):
    distance: Distance
    opposed: bool  # the term is negated and the entry is not
    entry: BookEntry


class Index:
    """Finds the entries that a term matches, in a time that hardly depends on their number."""

    def __init__(self, entries: Iterable[BookEntry]) -> None:
        self._by_word: dict[str, list[BookEntry]] = {}
        for entry in entries:
            self._by_word.setdefault(entry.word, []).append(entry)
        self._stems: dict[str, str] = {}
        self._globs: dict[str, re.Pattern[str]] = {}
        for word in filter(_WILDCARD.search, self._by_word):
            if word.endswith("*") and not _WILDCARD.search(word[:-1]):
                self._stems[word[:-1]] = word
            else:
                self._globs[word] = re.compile(fnmatch.translate(word.replace("[", "[[]")))
        self._stem_sizes = sorted(set(map(len, self._stems)))
        self._any_glob = re.compile("|".join(g.pattern for g in self._globs.values()) or "(?!)")

    def matches(self, relation: str, kind: str, term: str) -> list[Match]:
        """Return the entries that match a row, most specific first.

        An entry with no relation also matches the word before a preposition, as `lie` does
        `lie to`. One with a relation does not: who is lied to is not the object of "lie".
        """
        row = BookEntry.of(relation, term)
        head, _, last = row.word.rpartition(" ")
        lemmas = (
            [row.word, head] if head and last in word_list(WORDS, "preposition") else [row.word]
        )
        found = [
            Match(
                Distance(shorn, wild, -len(word) * wild, form != lemma, not entry.relation),
                row.negated != entry.negated,
                entry,
            )
            for shorn, lemma in zip((False, True), lemmas, strict=False)
            for form in (lemma, *inflections(lemma, kind))
            for word, wild in self._words(form)
            for entry in self._by_word[word]
            if not entry.relation or (entry.relation == row.relation and not shorn)
            if row.negated or not entry.negated
        ]
        return sorted(found)

    def _words(self, form: str) -> Iterator[tuple[str, bool]]:
        """Yield the entries' words that match a form, and whether they do so by a wildcard."""
        if form in self._by_word:
            yield form, False
        for size in self._stem_sizes:
            if size <= len(form) and form[:size] in self._stems:
                yield self._stems[form[:size]], True
        if self._any_glob.match(form):
            yield from ((word, True) for word, glob in self._globs.items() if glob.match(form))
