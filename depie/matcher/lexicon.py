"""One number for each word, tag and label that the patterns name, so that tests are look-ups."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from operator import attrgetter

import numpy as np

from depie.core.arrays import Coded, Indices, Mask
from depie.matcher.inventory import ATTRIBUTES, RENAMED_LABELS, UNIVERSAL_LABELS

FEW_ROWS = 100
_RANKS = {"form": 0, "lemma": 0, "deprel": 1, "ner": 2, "upos": 2}


class Lexicon:
    """Numbers are shared by no two attributes, and 0 is any string that no pattern names.

    It grows while patterns load, and is fixed from the first match on.
    """

    def __init__(self) -> None:
        self.numbers: dict[str, dict[str, int]] = {attribute: {} for attribute in ATTRIBUTES}
        self.size = 1
        self._sets: dict[tuple[str, frozenset[str]], WordSet] = {}
        self.no_lemma = self._add("lemma", "_")
        for label in UNIVERSAL_LABELS:
            self._add("deprel", label)
            self._add("deprel", f"{label}:*")

    def _add(self, attribute: str, word: str) -> int:
        numbers = self.numbers[attribute]
        if word not in numbers:
            numbers[word] = numbers[word.replace("'", "’")] = self.size
            self.size += 1
        return numbers[word]

    def word_set(self, attribute: str, words: Iterable[str]) -> "WordSet":
        key = attribute, frozenset(word.lower().replace("’", "'") for word in words)
        if key not in self._sets:
            for word in key[1]:
                self._add(attribute, word)
                if attribute == "lemma":
                    self._add("form", word)
            self._sets[key] = WordSet(self, *key)
        return self._sets[key]

    @cached_property
    def lemma_of_form(self) -> Indices:
        """Return each form's number as a lemma, for words that come with no lemma."""
        lemmas = np.zeros(self.size, np.intp)
        for word, number in self.numbers["form"].items():
            lemmas[number] = self.numbers["lemma"].get(word, 0)
        return lemmas

    def encode(self, attribute: str, column: Coded) -> tuple[Indices, list[int]]:
        """Return each row's number, and a list that holds all of those."""
        if few_rows := len(column) <= FEW_ROWS:
            strings = column.tolist()
        else:
            used = np.bincount(column.codes).astype(bool).nonzero()[0]
            strings = list(map(column.values.__getitem__, used.tolist()))
        if attribute in ("deprel", "ner"):
            key = self._label if attribute == "deprel" else entity_type
            keys = map({tag: key(tag) for tag in set(strings)}.__getitem__, strings)
        else:
            keys = map(str.lower, strings)
        found = list(map(self.numbers[attribute].get, keys, repeat(0)))
        if few_rows:
            return np.array(found, np.intp), found
        numbers = np.empty(len(column.values), np.intp)
        numbers[used] = found
        return numbers.take(column.codes), found

    def _label(self, label: str) -> str:
        label = RENAMED_LABELS.get(label := label.lower(), label)
        return label if label in self.numbers["deprel"] else f"{label.partition(':')[0]}:*"


def entity_type(tag: str) -> str:
    return tag[2:].lower() or "o"


class Need:
    """Words, tags or labels, one of which a batch must have for some rule to match."""

    def __init__(self, parts: "Sequence[Need]") -> None:
        self.parts = parts
        self.words: frozenset[str] = frozenset().union(*(part.words for part in parts))
        self.rank: int = max(part.rank for part in parts)  # a short text most often lacks rank 0

    @cached_property
    def numbers(self) -> frozenset[int]:
        return frozenset().union(*(part.numbers for part in self.parts))


def needs_of_any(choices: Sequence[tuple[Need, ...]]) -> tuple[Need, ...]:
    """Return what is needed for at least one choice to match, given all that each needs."""
    if len(choices) == 1:
        return choices[0]
    if not all(choices):
        return ()
    common = [need for need in choices[0] if all(need in choice for choice in choices)]
    rarest = [min(choice, key=attrgetter("rank")) for choice in choices]
    return tuple(dict.fromkeys([*common, rarest[0] if len(set(rarest)) == 1 else Need(rarest)]))


class WordSet(Need):
    def __init__(self, lexicon: Lexicon, attribute: str, words: frozenset[str]) -> None:
        self.lexicon = lexicon
        self.attribute = attribute
        self.words = words
        self.rank = _RANKS[attribute]

    def covers(self, word: str) -> bool:
        if word in self.words:
            return True
        wildcards = ("*", f"{word.partition(':')[0]}:*")
        return self.attribute == "deprel" and not self.words.isdisjoint(wildcards)

    def overlaps(self, other: "WordSet") -> bool:
        return any(map(self.covers, other.words)) or any(map(other.covers, self.words))

    @cached_property
    def numbers(self) -> frozenset[int]:
        known = self.lexicon.numbers[self.attribute]
        if self.attribute != "deprel" or not any(word.endswith("*") for word in self.words):
            return frozenset(map(known.__getitem__, self.words))
        unnamed = [0] if "*" in self.words else []
        return frozenset([*unnamed, *(known[word] for word in known if self.covers(word))])

    @cached_property
    def table(self) -> Mask:
        table = np.zeros(self.lexicon.size, bool)
        table[list(self.numbers)] = True
        return table
