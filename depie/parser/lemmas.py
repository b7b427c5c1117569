"""Lemmas from a learned lexicon and suffix rules, held to English spelling and its irregular words.

The network says only what needs context, as a word's *inflection*: whether the lemma is the word
itself or its first or second other reading ('s: be, have), and which letter case the lemma has.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

from depie.core.inflections import irregular_lemma, lemmas, regularised
from depie.core.vocabulary import vocabulary
from depie.parser.spelling import EMAIL, HANDLE, LINK, canonical, plain

CASES: tuple[Callable[[str], str], ...] = (str.lower, str.capitalize, str.upper, str)
N_INFLECTIONS = 3 * len(CASES)
LONGEST_ENDING = 6  # the longest ending that a rule is filed under
_LEAST_VOTE = 1e-3  # for a word that spelling allows and no learned rule gives
_INFLECTED = ("NOUN", "VERB", "ADJ")  # even as a hashtag: "they are #liars"
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")


class Guesses(NamedTuple):
    """What gives the lemma of an inflected word that the treebanks lack."""

    rules: dict[str, list[tuple[int, str, float]]]  # ending -> (letters cut, letters added, share)
    known: dict[str, int]  # lemmas, and how often each was seen

    def to_json(self) -> str:
        return json.dumps(self, separators=(",", ":"))


@dataclass(frozen=True)
class Lemmatizer:
    """Tables of lower-case words, each keyed with its tag by `key`."""

    readings: dict[str, list[str]]  # lemmas other than the word itself, commonest first
    settled: dict[str, str]  # words that have one lemma whatever the network says
    guesses_json: str  # it is large, and most sentences do without it

    @cached_property
    def guesses(self) -> Guesses:
        return Guesses(*json.loads(self.guesses_json))

    def lemma(self, form: str, upos: str, inflection: int) -> str:
        if not (form.isascii() and form.isalpha()):
            if form.startswith("#") and form[1:].isalpha() and upos in _INFLECTED:
                return self._of_hashtag(form, upos)
            if form.startswith("#") or canonical(form) in (HANDLE, LINK, EMAIL):
                return form
            form = _THOUSANDS.sub("", plain(form))
        reading, case = divmod(inflection, len(CASES))
        low = form.lower()
        lemma = irregular_lemma(low, "verb") if upos == "VERB" else None
        lemma = lemma or self.settled.get(key(low, upos))
        if "/" in low and key(low, upos) in self.readings:
            reading = 1  # "w/" and "b/c" stand for other words in any context
        if lemma is None:
            lemma = self._other(low, upos, reading) if reading else low
        if CASES[case] is str:  # as written, as far as the word and its lemma agree
            kept = len(commonprefix([low, lemma]))  # noqa: RUF071
            return form[:kept] + lemma[kept:]
        return CASES[case](lemma)

    def inflection(self, form: str, upos: str, lemma: str) -> int:
        """Return what the network must say for a word to get this lemma."""
        low, lemma = plain(form).lower(), plain(lemma)
        second = self.readings.get(key(low, upos), [])[1:] == [lemma.lower()]
        reading = 0 if lemma.lower() == low else 1 + second
        return reading * len(CASES) + next(i for i, to in enumerate(CASES) if to(lemma) == lemma)

    def _of_hashtag(self, form: str, upos: str) -> str:
        """Ask the lexicon alone, since no treebank shows the network a hashtag's lemma."""
        low = form[1:].lower()
        lemma = self.settled.get(key(low, upos)) or self._other(low, upos, 1)
        known = self.guesses.known
        inflected = known.get(key(lemma, upos), 0) > known.get(key(low, upos), 0)
        return f"#{lemma}" if inflected else form

    def _other(self, low: str, upos: str, reading: int) -> str:
        if readings := self.readings.get(key(low, upos)):
            return readings[:reading][-1]
        votes: dict[str, float] = {}
        for size in range(1, min(LONGEST_ENDING, len(low)) + 1):
            for cut, added, share in self.guesses.rules.get(key(low[-size:], upos), ()):
                if cut < len(low) - 1:
                    lemma = low[: len(low) - cut] + added
                    votes[lemma] = votes.get(lemma, 0) + share * 2**size
        if upos in _INFLECTED and low.isalpha():
            if irregular := irregular_lemma(low, upos.lower()):
                return irregular
            spelt = f"{low}g" if upos == "VERB" and low.endswith("in") else low  # "lookin"
            possible = lemmas(spelt, upos.lower())
            words = [it for it in possible if key(it, upos) in self.guesses.known]
            words = words or (regularised(low) if upos == "VERB" else [])
            words = words or [it for it in possible if it in vocabulary()]
            kept = words or [it for it in possible if it in votes]
            votes = {it: votes.get(it, 0) + _LEAST_VOTE for it in kept}
        # A rule that gives a known lemma beats a far commoner one that does not.
        return max(votes, key=lambda w: votes[w] * self._weight(w, upos), default=low)

    def _weight(self, lemma: str, upos: str) -> float:
        if seen := self.guesses.known.get(key(lemma, upos)):
            return 100 * min(seen, 10)
        return 20 if key(lemma, "NOUN") in self.guesses.known else 1


def key(word: str, upos: str) -> str:
    return f"{word} {upos}"
