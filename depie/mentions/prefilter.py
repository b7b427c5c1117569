"""Pick out the raw texts that may hold a name, so that the rest are never parsed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from depie.core.arrays import Mask
from depie.mentions.spelling import fold

if TYPE_CHECKING:
    import pyarrow as pa

# With more alternatives RE2's automaton outgrows its memory, and it falls back on a slow search.
ANCHORS_PER_PASS = 400

# ASCII, common punctuation and emoji: folding one never makes, joins or changes a word's letters.
PLAIN_RANGES = (
    (0x00, 0x7F),
    (0xA0, 0xA0),
    (0x200D, 0x200D),
    (0x2010, 0x205E),
    (0x2600, 0x27BF),
    (0xFE0F, 0xFE0F),
    (0x1F1E6, 0x1F1FF),
    (0x1F300, 0x1FAFF),
)
_NOT_PLAIN = "[^" + "".join(rf"\x{{{a:x}}}-\x{{{b:x}}}" for a, b in PLAIN_RANGES) + "]"


class Prefilter:
    """Searches for anchors: folded strings, one of which is in every mention."""

    def __init__(self, anchors: Iterable[str]) -> None:
        ordered = sorted(set(anchors))
        groups = [
            ordered[at : at + ANCHORS_PER_PASS] for at in range(0, len(ordered), ANCHORS_PER_PASS)
        ]
        self._in_raw = [_as_words(group) for group in groups]
        self._in_folded = [_any_of(group) for group in groups]

    def passes(self, texts: "pa.Array") -> Mask:
        import pyarrow as pa

        # Most texts are plain and hold no name, and this is the only pass over those.
        found = _search(texts, [f"{self._in_raw[0]}|{_NOT_PLAIN}", *self._in_raw[1:]])
        passed = np.flatnonzero(found)
        kept = texts.take(passed)
        unsure = np.flatnonzero(_search(kept, [_NOT_PLAIN]))
        folded = pa.array(map(fold, kept.take(unsure).to_pylist()), pa.large_string())
        found[passed[unsure]] = _search(folded, self._in_folded)
        return found


def _any_of(anchors: Iterable[str]) -> str:
    escaped = ("".join(c if c.isalnum() else rf"\x{{{ord(c):x}}}" for c in a) for a in anchors)
    return f"(?:{'|'.join(escaped)})"


def _as_words(anchors: list[str]) -> str:
    """Keep "ICE" from passing every "police". A possessive may lack its apostrophe."""
    words = [anchor for anchor in anchors if anchor.isalpha()]
    others = [anchor for anchor in anchors if not anchor.isalpha()]
    choices = [f"(?:^|[^a-z]){_any_of(words)}s?(?:[^a-z]|$)"] if words else []
    return "(?i)" + "|".join(choices + ([_any_of(others)] if others else []))


def _search(texts: "pa.Array", patterns: list[str]) -> Mask:
    import pyarrow.compute as pc

    found = np.zeros(len(texts), bool)
    for pattern in patterns if len(texts) else ():
        found |= np.asarray(pc.match_substring_regex(texts, pattern).fill_null(False))
    return found
