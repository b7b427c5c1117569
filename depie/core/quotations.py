"""Which words stand between quotation marks."""

import re

import numpy as np

from depie.core.arrays import Indices
from depie.core.parse import Parse

# A straight mark opens a quotation only before a word, and one that is never closed opens none.
# A curly one that is left open, as in a post cut short, holds to the end of a short paragraph.
_QUOTATION = re.compile(
    r"""
    “ [^“”"]* [”"]
    | “ [^“\n]{0,400} (?=“|\n|\Z)
    | « [^«»]* »
    | " (?<![\w.,!?]") (?!\s) [^“”"]* ["”] (?!\w)
    | ‘ (?<!\w‘) (?:[^‘’]|’(?=\w))* ’
    | ' (?<!\S') (?!(?:em|till?|tis|cause|bout|n|s)\b) [^\W\d] (?:[^']|(?<=\w)'(?=\w))* ' (?!\w)
    """,
    re.VERBOSE | re.DOTALL,
)
_OPENING_APOSTROPHE = re.compile(r"'(?<!\S')")


def _has_mark(text: str) -> bool:
    """Say whether a text may hold a quotation, much faster than the search for one."""
    if '"' in text or "“" in text or "‘" in text or "«" in text:
        return True
    return "'" in text and _OPENING_APOSTROPHE.search(text) is not None


def quotation_starts(parse: Parse, words: Indices) -> Indices:
    """Return the offset of the mark that opens each word's quotation, or -1 outside any.

    It reads the text, since a quotation may span sentences.
    """
    docs = parse.docs_of(words)
    spans = [
        doc << 32 | bound
        for doc in np.bincount(docs).nonzero()[0].tolist()
        if _has_mark(text := parse.texts[doc])
        for quotation in _QUOTATION.finditer(text)
        for bound in quotation.span()
    ]
    bounds = np.array([-1, *spans], np.int64)
    passed = bounds.searchsorted(docs << 32 | parse.start[words], "right") - 1
    return np.where(passed % 2 == 1, bounds[passed] & 0xFFFFFFFF, -1)
