"""Cut documents into passages: the stretches that the network reads at once.

A passage may hold several sentences, which the parser tells apart. A cut always ends a sentence,
so cuts are made only where layout or punctuation leaves little doubt, or the length forces one.
"""

import numpy as np

from depie.core.arrays import Indices, Mask, bounds_of
from depie.core.parse import Words
from depie.core.wrapping import sure_breaks

_SHORTEST, USUAL, LONGEST_PASSAGE = 32, 80, 160  # words; no cut for length in up to USUAL
_STOPS = ".!?…"
_CLOSERS = frozenset("\"'”’)]")


def passage_bounds(words: Words) -> Indices:
    """Return the bounds, in words, of passages that are not empty and cover every word."""
    opens = np.zeros(words.n_words + 1, bool)
    opens[words.doc_bounds] = True
    opens[_line_starts(words)] = True
    (bounds,) = opens.nonzero()
    (long,) = (bounds[1:] - bounds[:-1] > USUAL).nonzero()
    if not len(long):
        return bounds
    certainty = _certainty(words)
    for first, stop in zip(bounds[long].tolist(), bounds[long + 1].tolist(), strict=True):
        while stop - first > USUAL:
            window = certainty[first + _SHORTEST : min(first + LONGEST_PASSAGE + 1, stop)]
            best = int(window.argmax())
            if window[best] < 2 and stop - first <= LONGEST_PASSAGE:
                break
            first += _SHORTEST + (best if window[best] else len(window) - 1)
            opens[first] = True
    return np.flatnonzero(opens)


def _line_starts(words: Words) -> Indices:
    """Return the words that follow a line break at which a sentence surely ends."""
    texts = enumerate(words.texts)
    breaks = [(doc, at) for doc, text in texts if "\n" in text for at in sure_breaks(text)]
    if not breaks:
        return np.zeros(0, np.int64)
    text_bounds, (docs, offsets) = bounds_of(list(map(len, words.texts))), np.array(breaks).T
    start = words.start + text_bounds[words.doc_of_word()]
    return start.searchsorted(text_bounds[docs] + offsets)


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
