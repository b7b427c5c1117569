"""One number for each word, tag and label that the patterns name, so that tests are look-ups."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from operator import attrgetter

import numpy as np

from depie.core.arrays import Coded, Indices, Mask
from depie.core.english import word_list
from depie.matcher.inventory import ATTRIBUTES, RENAMED_LABELS, UNIVERSAL_LABELS

FEW_ROWS = 100
MAX_TAGS = 256
_RANKS = {"form": 0, "lemma": 0, "deprel": 1, "initial": 1, "ner": 2, "upos": 2}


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
        """Give a new word the next number, and return it."""
        numbers = self.numbers[attribute]
        for form in written_forms(word):
            numbers[form] = self.size
        self.size += 1
        return numbers[word]

    def word_set(self, attribute: str, words: Iterable[str]) -> "WordSet":
        lower = map(str.lower, words)
        key = attribute, frozenset([it if it.isalpha() else plain_spelling(it) for it in lower])
        if key not in self._sets:
            for each in ("lemma", "form") if attribute == "lemma" else (attribute,):
                for word in key[1].difference(self.numbers[each]):
                    self._add(each, word)
            self._sets[key] = WordSet(self, *key)
        return self._sets[key]

    @cached_property
    def number_type(self) -> np.dtype:
        """The smallest type for the numbers, so that a batch stays in the processor's cache."""
        return np.min_scalar_type(self.size)

    @cached_property
    def lemma_of_form(self) -> Indices:
        """Return each form's number as a lemma, for words that come with no lemma."""
        lemmas = np.zeros(self.size, np.intp)
        for word, number in self.numbers["form"].items():
            lemmas[number] = self.numbers["lemma"].get(word, 0)
        return lemmas

    def keys(self, attribute: str, column: Coded) -> tuple[Indices, list[str]]:
        """Return each row's place in a list of few strings, spelt as `numbers` has them."""
        places: Indices
        strings: Iterable[str]
        if len(column) <= FEW_ROWS:
            places, strings = np.arange(len(column)), column.tolist()
        elif len(column.values) * FEW_ROWS < len(column):  # too few to be worth thinning
            places, strings = column.codes, column.values
        else:
            used = np.bincount(column.codes).astype(bool)
            places = (used.cumsum(dtype=np.int32) - 1).take(column.codes)
            strings = map(column.values.__getitem__, used.nonzero()[0].tolist())
        if attribute == "deprel":
            known, names = self.numbers["deprel"], map(_label_and_wildcard, strings)
            return places, [label if label in known else wildcard for label, wildcard in names]
        return places, list(map(entity_type if attribute == "ner" else str.lower, strings))


@lru_cache(MAX_TAGS)
def _label_and_wildcard(label: str) -> tuple[str, str]:
    label = RENAMED_LABELS.get(label := label.lower(), label)
    return label, f"{label.partition(':')[0]}:*"


@cache
def _abbreviations() -> frozenset[str]:
    sets = ("short_title", "honorific", "generation")
    return frozenset().union(*(word_list("names", name) for name in sets))


def plain_spelling(word: str) -> str:
    """Return a lower-case word with straight apostrophes, and a title without its dot."""
    word = word.replace("’", "'")
    return word[:-1] if word[-1:] == "." and word[:-1] in _abbreviations() else word


def written_forms(word: str) -> tuple[str, ...]:
    """Return the lower-case strings whose plain spelling is `word`."""
    if "'" in word:
        return word, word.replace("'", "’")
    return (word, f"{word}.") if word in _abbreviations() else (word,)


@lru_cache(MAX_TAGS)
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
    def has(self) -> Callable[[Indices], Mask]:
        """The function that says which of some numbers are those of members."""
        if len(self.numbers) == 1:  # several times faster than a look-up
            return partial(np.equal, np.array(min(self.numbers), self.lexicon.number_type))
        table = np.zeros(self.lexicon.size, bool)
        table[list(self.numbers)] = True
        return table.take
