"""Pick out the raw texts that may hold a name, so that the rest are never parsed.

An anchor is some folded strings, all of which are in a mention's folded text. In a plain text,
each run of letters in them is also a whole word, which keeps "ICE" from passing every "police".
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from depie.core.arrays import Mask
from depie.mentions.spelling import Pieces, fold

if TYPE_CHECKING:
    import pyarrow as pa

# With more alternatives RE2's automaton outgrows its memory, and it falls back on a slow search.
STRINGS_PER_PASS = 400

# Folding one of these never makes, joins or changes letters: ASCII, common punctuation and emoji.
PLAIN_RANGES = (
    (0x00, 0x7F),
    (0xA0, 0xA0),
    (0x200B, 0x200F),
    (0x2010, 0x205E),
    (0x2066, 0x2069),
    (0x2600, 0x27BF),
    (0x2B00, 0x2BFF),
    (0xFE0F, 0xFE0F),
    (0x1F1E6, 0x1F1FF),
    (0x1F300, 0x1FAFF),
)
_NOT_PLAIN = "[^" + "".join(rf"\x{{{a:x}}}-\x{{{b:x}}}" for a, b in PLAIN_RANGES) + "]"
_LETTERS_ONLY = bytes(c if c in range(97, 123) else 32 for c in bytes(range(256)).lower())


class Prefilter:
    def __init__(self, anchors: Iterable[Pieces]) -> None:
        self._needs: dict[bytes, list[frozenset[bytes]]] = {}  # anchors' words, by the longest
        longest, letterless = set(), set()
        for anchor in anchors:
            longest.add(piece := max(reversed(anchor), key=len))
            if words := " ".join(anchor).encode().translate(_LETTERS_ONLY).split():
                self._needs.setdefault(max(reversed(words), key=len), []).append(frozenset(words))
            else:
                letterless.add(piece)
        self._in_folded = _patterns(longest)
        self._unsure = [_NOT_PLAIN, *_patterns(letterless)]

    def passes(self, texts: "pa.Array") -> Mask:
        from depie.core.arrow import from_numpy, from_strings

        # For a few targets this is the only pass over most texts.
        few = len(self._in_folded) == 1
        found = _search(texts, [f"(?i:{self._in_folded[0]})|{_NOT_PLAIN}" if few else ""])
        rows = np.flatnonzero(found)
        passed = texts.take(from_numpy(rows))
        unsure = _search(passed, self._unsure)
        folded = map(fold, passed.filter(from_numpy(unsure)).to_pylist())
        found[rows[unsure]] = _search(from_strings(folded), self._in_folded)
        plain = passed.filter(from_numpy(~unsure)).cast("large_binary").to_pylist()
        found[rows[~unsure]] = list(map(self._has_anchor, plain))
        return found

    def _has_anchor(self, text: bytes) -> bool:
        """A word also counts without a last "s", for a possessive may lack its apostrophe."""
        letters = text.translate(_LETTERS_ONLY) + b" "
        words = {*letters.split(), *letters.replace(b"s ", b" ").split()}
        keys = self._needs.keys() & words
        return any(any(map(words.issuperset, self._needs[key])) for key in keys)


def _patterns(strings: set[str]) -> list[str]:
    escaped = ["".join(rf"\x{{{ord(c):x}}}" for c in string) for string in sorted(strings)]
    starts = range(0, len(escaped), STRINGS_PER_PASS)
    return ["|".join(escaped[at : at + STRINGS_PER_PASS]) for at in starts]


def _search(texts: "pa.Array", patterns: list[str]) -> Mask:
    import pyarrow.compute as pc

    from depie.core.arrow import scalar, to_numpy

    found = np.zeros(len(texts), bool)
    for pattern in patterns if len(texts) else ():
        found |= to_numpy(pc.match_substring_regex(texts, pattern).fill_null(scalar(False)))
    return found
