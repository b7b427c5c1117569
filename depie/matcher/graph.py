"""A batch of trees, indexed for matching. Whatever is derived from it is derived once."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from itertools import repeat
from operator import itemgetter
from typing import Any, TypeVar
from weakref import ref

import numpy as np

from depie.core.arrays import Coded, Indices, Mask
from depie.core.errors import PatternError
from depie.core.mentions import Mentions
from depie.core.parse import Parse
from depie.matcher.inventory import ATTRIBUTES
from depie.matcher.lexicon import FEW_ROWS, Lexicon, WordSet

MAX_MATCHES = 250_000  # of one pattern, whole or partial, in one sentence
MANY_WORDS = 2_000
NOTHING: Indices = np.empty(0, np.intp)

T = TypeVar("T")
Work = Callable[["Graph", Indices], T]

_INITIAL = itemgetter(slice(1))
_SIGNS = np.array([-1, 1], np.int8)


class CrowdedError(Exception):
    """The sentence of `word` is past MAX_MATCHES."""

    def __init__(self, word: int) -> None:
        self.word = word

    def refusal(self, graph: "Graph", culprit: str) -> PatternError:
        parse = graph.parse
        text = parse.texts[graph.doc_of[self.word]]
        opening = text[parse.start[self.word] :][:40]
        return PatternError(
            f"{culprit} is over the limit of {MAX_MATCHES:,} matches in one sentence, which "
            f"starts {opening!r}. Narrow the pattern, or split that sentence."
        )


def _forget(weak_graph: "ref[Graph]", key: int, _: object) -> None:
    if (graph := weak_graph()) is not None:
        del graph._results[key]


def _with_possessives(parse: Parse, words: Indices) -> Parse:
    codes = parse.deprel.codes.astype(np.int32)
    codes[words] = len(parse.deprel.values)
    return replace(parse, deprel=Coded(codes, [*parse.deprel.values, "nmod:poss"]))


class Graph:
    def __init__(self, parse: Parse, mentions: Mentions | None, lexicon: Lexicon) -> None:
        if mentions and len(mentions.owners):
            parse = _with_possessives(parse, mentions.word[mentions.owners])
        self.parse = parse
        self.mentions = mentions
        self.head = parse.head.astype(np.intp, copy=False)
        self.numbers: dict[str, Indices] = {}
        self.keys: dict[str, tuple[Indices, list[str]]] = {}  # as `Lexicon.keys`
        self.present: set[int] = set()  # has the number of every word's every attribute
        for name in ATTRIBUTES:
            if name == "initial":
                codes, forms = self.keys["form"]
                keys = list(map(_INITIAL, forms))
            else:
                codes, keys = lexicon.keys(name, getattr(parse, name))
            numbers = list(map(lexicon.numbers[name].get, keys, repeat(0)))
            self.numbers[name] = np.fromiter(numbers, lexicon.number_type, len(keys)).take(codes)
            self.present.update(numbers)
            self.keys[name] = codes, keys
        if lexicon.no_lemma in self.present:
            bare = self.numbers["lemma"] == lexicon.no_lemma
            self.numbers["lemma"][bare] = lexicon.lemma_of_form[self.numbers["form"][bare]]
            self.present.update(lexicon.lemma_of_form[list(self.present)].tolist())
            (at_form, forms), (at_lemma, lemmas) = self.keys["form"], self.keys["lemma"]
            places = np.where(bare, at_form.astype(np.intp) + len(lemmas), at_lemma)
            self.keys["lemma"] = places, lemmas + forms
        self._count = NOTHING
        self._key_arrays: dict[str, np.ndarray] = {}
        self._masks: dict[WordSet, np.ndarray] = {}
        self._verdicts: dict[object, np.ndarray] = {}
        self._results: dict[int, tuple[object, dict[object, Any]]] = {}  # by the words' id

    def once(self, owner: object, work: Work[T], words: Indices) -> T:
        """Share a result between patterns that reach the very same array of words.

        The result goes when the array does: memory that is used again is faster than new memory.
        """
        if (entry := self._results.get(key := id(words))) is None:
            entry = self._results[key] = ref(words, partial(_forget, ref(self), key)), {}
        if (known := entry[1].get(owner)) is None:
            known = entry[1][owner] = work(self, words)
        result: T = known
        return result

    def count(self, size: int) -> Indices:
        """Return `arange(size)`, as a view that must not be changed."""
        if size > len(self._count):
            self._count = np.arange(size)
        return self._count[:size]

    def remembered(
        self, owner: object, size: int, asked: Indices, work: Work[Mask], likely: Mask | None = None
    ) -> Mask:
        """Return `work`'s verdict on each of `asked`, all below `size`, reusing earlier ones.

        When it is asked again, and only of `likely` ones, it settles all of those at once: one
        call on many is quicker than many calls on a few.
        """
        verdicts = self._verdicts.get(owner)
        if verdicts is None:
            verdicts = self._verdicts[owner] = np.zeros(size, np.int8)  # 1 is yes, -1 is no
            new = asked
        else:
            known = verdicts.take(asked)
            if np.count_nonzero(known) == len(asked):
                return known > 0
            new = asked.take((known == 0).nonzero()[0])
            if likely is not None and likely.take(asked).all():
                new = (likely & (verdicts == 0)).nonzero()[0]
        if len(new) > max(FEW_ROWS, size >> 5):  # enough that dropping the repeats pays
            wanted = np.zeros(size, bool)
            wanted[new] = True
            new = wanted.nonzero()[0]
        verdicts[new] = _SIGNS.take(work(self, new))
        return verdicts.take(asked) > 0

    def among(self, members: WordSet, words: Indices) -> Mask:
        """Return which of the words are members."""
        return members.has(self._taken(self.numbers[members.attribute], words))

    def _taken(self, column: np.ndarray, words: Indices) -> np.ndarray:
        """Return a column at these words. Many words are most often the start of several rules."""
        if len(words) < MANY_WORDS:
            return column.take(words)
        return self.once(id(column), lambda _, words: column.take(words), words)

    def heads_any(self, labels: WordSet, words: Indices) -> Mask:
        """Return which of the words have a dependent with one of these labels."""
        bits, headed = self._labels_headed
        if (mask := self._masks.get(labels)) is None:
            present = map(bits.__getitem__, labels.numbers & bits.keys())
            mask = self._masks[labels] = np.array(sum(present), headed.dtype)
        return (self._taken(headed, words) & mask).astype(bool)

    @cached_property
    def _labels_headed(self) -> tuple[dict[int, int], np.ndarray]:
        """A bit for each label's number, and (n_words,) the bits of each word's dependents."""
        counts = np.bincount(self.numbers["deprel"])
        bits = {label: 1 << place for place, label in enumerate(counts.nonzero()[0].tolist())}
        table = np.zeros(len(counts), np.min_scalar_type(1 << len(bits) - 1))  # object past 64
        table[list(bits)] = list(bits.values())
        headed = np.zeros(len(self.head) + 1, table.dtype)  # the spare place takes the roots' -1
        np.bitwise_or.at(headed, self.head, table.take(self.numbers["deprel"]))
        return bits, headed

    @cached_property
    def dependents(self) -> tuple[Indices, Indices, Indices]:
        """(n_words + 1,) bounds, and between them each word's dependents in order, and labels."""
        edges = self.head + 1  # the roots come first
        bounds = np.bincount(edges, minlength=len(edges) + 1)
        bounds.cumsum(out=bounds)
        edges <<= 32
        edges |= np.arange(len(edges))
        edges.sort()  # faster than an argsort
        edges &= 0xFFFFFFFF
        return bounds, edges, self.numbers["deprel"].take(edges)

    @cached_property
    def doc_of(self) -> Indices:
        """(n_words,) each word's document."""
        return self.parse.doc_of_word()

    def sentence_of(self, words: Indices) -> Indices:
        return self.parse.sent_bounds.searchsorted(words, "right") - 1

    def check_room(self, words: Indices) -> None:
        """Raise CrowdedError if one sentence has too many of these words, one for each match."""
        if len(words) > MAX_MATCHES:
            load = np.bincount(self.sentence_of(words))
            if load.max() > MAX_MATCHES:
                raise CrowdedError(int(self.parse.sent_bounds[load.argmax()]))

    def strings(self, attribute: str, words: Indices) -> list[str]:
        """Return these words' strings in lower case. A missing lemma is the form."""
        strings: list[str] = self.spelt(attribute, self.keys[attribute][0].take(words)).tolist()
        return strings

    def spelt(self, attribute: str, places: Indices) -> np.ndarray:
        """Return the strings at these places in an attribute's `keys`."""
        if (array := self._key_arrays.get(attribute)) is None:
            keys = self.keys[attribute][1]
            array = self._key_arrays[attribute] = np.fromiter(keys, object, len(keys))
        return array.take(places)

    @cached_property
    def opens_sentence(self) -> Mask:
        """(n_words + 1,) true also one past the last word."""
        opens = np.zeros(len(self.head) + 1, bool)
        opens[self.parse.sent_bounds] = True
        return opens

    @cached_property
    def entity_bounds(self) -> Indices:
        """Return the bounds of runs of words: each entity is one, and so is each other word."""
        inside = self.parse.ner.where(lambda tag: tag.startswith("I-"))
        opens = self.opens_sentence.copy()
        opens[:-1] |= ~inside
        return opens.nonzero()[0]

    @cached_property
    def heads_mention(self) -> Mask:
        """(n_words,) which words are the head of a mention."""
        heads = np.zeros(len(self.head), bool)
        heads[self.mentions.word if self.mentions else NOTHING] = True
        return heads

    @cached_property
    def mention_reach(self) -> Indices:
        """(2, n_words) how far the mentions that each word heads go before it, and after it."""
        if not (mentions := self.mentions):
            return np.zeros((2, len(self.head)), np.uint8)
        sides = np.array([mentions.word - mentions.first, mentions.stop - 1 - mentions.word])
        reach = np.zeros((2, len(self.head)), np.min_scalar_type(sides.max()))
        for furthest, side in zip(reach, sides.astype(reach.dtype), strict=True):
            np.maximum.at(furthest, mentions.word, side)
        return reach

    @cached_property
    def has_long_mentions(self) -> bool:
        mentions = self.mentions
        return mentions is not None and bool(np.count_nonzero(mentions.stop - mentions.first - 1))
