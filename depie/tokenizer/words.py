"""Cut many documents at once, and find each word's offsets."""

from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np

from depie.core.arrays import Coded, Indices, bounds_of, ranges
from depie.core.memo import Memo
from depie.core.parse import Words
from depie.tokenizer.given import place_tokens
from depie.tokenizer.rules import chunks_of, spaced

# Whether each code point is one that `str.split` keeps. The last entry stands for all above it.
_VISIBLE = np.ones(0x3002, bool)
_VISIBLE[[*range(0x09, 0x0E), *range(0x1C, 0x21), 0x85, 0xA0, 0x1680]] = False
_VISIBLE[[*range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000]] = False

_BLOCK = 256  # texts whose characters are looked at together, within the processor's cache
_SPACED = Memo(spaced)


def tokenize(texts: Sequence[str], tokens: Sequence[Sequence[str] | None] | None = None) -> Words:
    """Cut texts into words. Every character but white space belongs to exactly one word.

    A document with an entry in `tokens` keeps those words instead.
    """
    given = np.zeros(len(texts), bool)
    if tokens is not None:
        given[:] = [words is not None for words in tokens]
    if tokens is None or not given.any():
        form = _cut(texts)
        doc_bounds, start, end = _offsets(texts, form)
        return Words(texts, given, doc_bounds, form, start, end)
    placed = [
        place_tokens(text, _cut([text]).tolist() if words is None else words)
        for text, words in zip(texts, tokens, strict=True)
    ]
    form = Coded.of(chain.from_iterable(doc.forms for doc in placed))
    start = np.fromiter(chain.from_iterable(doc.starts for doc in placed), np.int64, len(form))
    doc_bounds = bounds_of([len(doc.forms) for doc in placed])
    texts = [doc.text for doc in placed]
    return Words(texts, given, doc_bounds, form, start, start + _lengths(form))


def _cut(texts: Sequence[str]) -> Coded:
    """Return the words of all the texts. Each distinct chunk is cut once."""
    chunks = Coded.of(chain.from_iterable(map(chunks_of, texts)))
    cut = list(map(_SPACED.__getitem__, chunks.values))
    sizes = np.fromiter(map(str.count, cut, repeat(" ")), np.int64, len(cut)) + 1
    firsts = sizes.cumsum() - sizes
    return Coded.of(" ".join(cut).split()).take(ranges(firsts[chunks.codes], sizes[chunks.codes]))


def _lengths(form: Coded) -> Indices:
    return np.fromiter(map(len, form.values), np.int64, len(form.values))[form.codes]


def _offsets(texts: Sequence[str], form: Coded) -> tuple[Indices, Indices, Indices]:
    """Return the texts' bounds in words, and each word's start and end in its text.

    The words spell the visible characters, so their lengths alone say where each starts.
    """
    lengths, text_bounds = _lengths(form), bounds_of(list(map(len, texts)))
    start = lengths.cumsum() - lengths  # at first, among the visible characters alone
    first = n_seen = 0
    for doc in range(0, len(texts), _BLOCK):
        block = "".join(texts[doc : doc + _BLOCK]).encode("utf-32-le", "surrogatepass")
        (visible,) = _VISIBLE.take(np.frombuffer(block, np.uint32), mode="clip").nonzero()
        own = start[first : first + start[first:].searchsorted(n_seen + len(visible))]
        own[:] = visible[own - n_seen] + text_bounds[doc]
        first, n_seen = first + len(own), n_seen + len(visible)
    doc_bounds = start.searchsorted(text_bounds)
    start -= text_bounds[:-1].repeat(doc_bounds[1:] - doc_bounds[:-1])
    return doc_bounds, start, start + lengths
