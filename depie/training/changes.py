"""Gold data rewritten as real posts differ from treebanks, with the same trees and tags owed."""

import random
import re
import string
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from depie.core.arrays import Coded, Mask
from depie.core.errors import UsageError, did_you_mean
from depie.core.parse import Parse, Words
from depie.training.gold import Gold

_HANDLE_MASK = re.compile(r"@USER\d*")
_LINK_MASK = re.compile(r"URL\d+")
# A writer's letter case does not reach what the platform puts in.
_NOT_TYPED = re.compile(r"@USER\d*|URL\d+|https?://.*|&(?:amp|lt|gt);")
_CALENDAR = re.compile(
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may|june|july"
    r"|august|september|october|november|december"
)
_ONSETS = ("b", "br", "d", "f", "g", "h", "j", "k", "kl", "l", "m", "n", "r", "s", "sh", "t", "v")
_ENDINGS = ("", "", "n", "r", "s", "l", "ck", "son", "ski", "ton", "ez", "ni")


def change_gold(gold: Gold, change: str) -> Gold:
    """Return `gold` with one of `CHANGES` made to its text. The result is the same in each run."""
    if change not in CHANGES:
        raise UsageError(f"There is no change {change!r}. {did_you_mean(change, CHANGES)}")
    chosen = _names(gold) if change == "names" else np.ones(gold.words.n_words, bool)
    return replace(gold, words=_rewritten(gold.words, chosen, CHANGES[change]))


def _lower(word: str) -> str:
    return word if _NOT_TYPED.fullmatch(word) else word.lower()


def _upper(word: str) -> str:
    return word if _NOT_TYPED.fullmatch(word) else word.upper()


def _unmasked(word: str) -> str:
    if _LINK_MASK.fullmatch(word):
        path = random.Random(word).choices(string.ascii_letters + string.digits, k=10)
        return f"https://t.co/{''.join(path)}"
    if _HANDLE_MASK.fullmatch(word):
        rng = random.Random(word)
        first, last, number = _invent(rng), _invent(rng), rng.randrange(100)
        shapes = first.title() + last.title(), f"{first}_{last}", f"{first}{number}", first.upper()
        return "@" + rng.choice(shapes)[:15]
    return word


def _unseen(word: str) -> str:
    name = _invent(random.Random(word.lower()))
    return name if word.islower() else name.upper() if word.isupper() else name.title()


CHANGES: dict[str, Callable[[str], str]] = {
    "lower": _lower,
    "upper": _upper,
    "unmasked": _unmasked,
    "names": _unseen,
}


def _invent(rng: random.Random) -> str:
    syllables = (rng.choice(_ONSETS) + rng.choice("aeiou") for _ in range(rng.randint(2, 3)))
    return "".join(syllables) + rng.choice(_ENDINGS)


def _names(gold: Gold) -> Mask:
    """Find the words that only ever name: "Ada", but not "President" if it is also a noun here."""
    words = gold.words
    if isinstance(words, Parse):
        naming = words.upos.where("PROPN".__eq__)
    else:
        naming = gold.ner.where("O".__ne__)
    lower = words.form.map(str.lower)
    common = set(lower.take(~naming).tolist())
    return lower.where(lambda w: w.isalpha() and w not in common and not _CALENDAR.fullmatch(w))


def _rewritten(words: Words, chosen: Mask, rewrite: Callable[[str], str]) -> Words:
    """Rewrite the chosen words in the text too. Words that share a span still do."""
    forms, start, end = words.form.tolist(), words.start.tolist(), words.end.tolist()
    texts, spans = [], []
    for doc, old in enumerate(words.texts):
        new, done = "", 0
        for word in range(words.doc_bounds[doc], words.doc_bounds[doc + 1]):
            respell = rewrite if chosen[word] else str
            forms[word] = respell(forms[word])
            if start[word] >= done:
                new += old[done : start[word]]
                piece, done = respell(old[start[word] : end[word]]), end[word]
                span = len(new), len(new) + len(piece)
                new += piece
            spans.append(span)
        texts.append(new + old[done:])
    first, last = np.array(spans).T
    return replace(words, texts=texts, form=Coded.of(forms), start=first, end=last)
