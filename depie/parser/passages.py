"""Cut documents into passages: the stretches that the network reads at once.

A passage may hold several sentences, which the parser tells apart. A cut always ends a sentence,
so cuts are made only where layout or punctuation leaves little doubt, or the length forces one.
"""

import numpy as np

from depie.core.arrays import Indices, Mask, bounds_of
from depie.core.parse import Words

SHORTEST, USUAL, LONGEST = 32, 80, 160  # words; no cut is made for length in up to USUAL
WRAPPED = 50  # characters; a line this long may have been broken only to fit a page
_UNFINISHED = frozenset(
    ", & &amp; a an and are as at by for from is of or our that the to was with".split()  # noqa: SIM905
)
_STOPS = ".!?…"
_CLOSERS = frozenset("\"'”’)]")


def passage_bounds(words: Words) -> Indices:
    """Return the bounds, in words, of passages that are not empty and cover every word."""
    opens = np.zeros(words.n_words + 1, bool)
    opens[words.doc_bounds] = True
    opens[_line_starts(words)] = True
    bounds = np.flatnonzero(opens)
    long = np.flatnonzero(bounds[1:] - bounds[:-1] > USUAL)
    if not len(long):
        return bounds
    certainty = _certainty(words)
    for first, stop in zip(bounds[long].tolist(), bounds[long + 1].tolist(), strict=True):
        while stop - first > USUAL:
            window = certainty[first + SHORTEST : min(first + LONGEST + 1, stop)]
            best = int(window.argmax())
            if window[best] < 2 and stop - first <= LONGEST:
                break
            first += SHORTEST + (best if window[best] else len(window) - 1)
            opens[first] = True
    return np.flatnonzero(opens)


def _line_starts(words: Words) -> Indices:
    """Return the words that follow a blank line, or a line break that ends a thought."""
    text = "".join(words.texts)
    if "\n" not in text or not words.n_words:
        return np.zeros(0, np.int64)
    characters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    breaks = np.flatnonzero(characters == ord("\n"))
    text_bounds = bounds_of([len(text) for text in words.texts])
    start = words.start + text_bounds[words.doc_of_word()]
    line_start = np.maximum(
        np.append(0, breaks[:-1]), text_bounds[text_bounds.searchsorted(breaks, "right") - 1] - 1
    )
    word = start.searchsorted(breaks).clip(max=words.n_words - 1)
    real = start[word] > breaks
    word, line_length = word[real], (breaks - line_start)[real]
    blank = np.append(word[1:] == word[:-1], False)[: len(word)]
    before, after = words.form.take(word - 1).distinct(), words.form.take(word).distinct()
    runs_on = (
        after.where(lambda form: form[:1].islower())
        | before.where(lambda form: form.lower() in _UNFINISHED)
        | (before.where(lambda form: form[:1].isalnum()) & (line_length >= WRAPPED))
    )
    return word[blank | ~runs_on]


def _certainty(words: Words) -> Indices:
    """Rate each word as a sentence's first: 3 sure, 2 likely, 1 at least after punctuation."""

    def previous(mask: Mask) -> Mask:
        return np.roll(mask, 1)

    form = words.form
    stop = form.where(lambda form: not form.strip(_STOPS))
    touches = words.start == np.roll(words.end, 1)
    closes = form.where(_CLOSERS.__contains__) & touches & previous(form.where(".".__eq__))
    ended = previous(stop | closes) & ~touches & form.where(lambda form: form[:1].isalnum())
    capital = form.where(lambda form: form[:1].isupper())
    pause = previous(form.where(lambda form: not form[:1].isalnum()))
    return np.select([ended & capital, ended, pause], [3, 2, 1]).astype(np.int8)
