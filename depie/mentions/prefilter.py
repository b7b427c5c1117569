"""Pick out the raw texts that may hold a name, so that the rest are never parsed.

An anchor is some folded strings, all of which are in a mention's folded text. In a plain text,
each run of letters in them is also a whole word, which keeps "ICE" from passing every "police",
or else the name is inside a handle or hashtag.
"""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import numpy as np

from depie.core.arrays import Mask
from depie.core.markup import HIDES_LETTERS
from depie.core.plain import plain_text
from depie.mentions.spelling import NamePieces, unaccented

if TYPE_CHECKING:
    import pyarrow as pa

# With more alternatives RE2's automaton outgrows its memory, and it falls back on a slow search.
STRINGS_PER_PASS = 400
FEW_TEXTS = 10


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
_UNSURE = f"{_NOT_PLAIN}|{HIDES_LETTERS}"
_LETTERS_ONLY = bytes(c if c in range(97, 123) else 32 for c in bytes(range(256)).lower())
_WORD = re.compile(rb"\w+")
# A tag, and the longer handle that it may start.
_TAG = re.compile(rb"(?=([#@]\w+)((?:[.-]\w+)*))")


class Prefilter:
    """Passes the texts that hold an anchor, or a tag that `holds_name` accepts.

    It is asked of the tags in which there is an anchor or one of the `surnames`.
    """

    def __init__(
        self,
        anchors: Iterable[NamePieces],
        surnames: Iterable[NamePieces],
        holds_name: Callable[[str], object],
    ) -> None:
        self._holds_name = holds_name
        self._needs: dict[bytes, list[frozenset[bytes]]] = {}  # anchors' words, by the longest
        longest, letterless = {max(surname, key=len) for surname in surnames}, set()
        for anchor in anchors:
            longest.add(piece := max(reversed(anchor), key=len))
            if words := " ".join(anchor).encode().translate(_LETTERS_ONLY).split():
                self._needs.setdefault(max(reversed(words), key=len), []).append(frozenset(words))
            else:
                letterless.add(piece)
        self._in_folded = _patterns(set(map(unaccented, longest)))
        self._unsure = [_UNSURE, *_patterns(letterless)]
        alone = {word.decode() for word, needs in self._needs.items() if {word} in needs}
        self._sure = [rf"(?i)\b(?:{words})\b" for words in _patterns(alone)[:1]]
        self._alone = frozenset(map(str.encode, alone))

    def passes(self, texts: "pa.Array") -> Mask:
        from depie.core.arrow import from_numpy, from_strings

        # An expression takes longer to compile than a few texts take to search.
        if len(texts) < FEW_TEXTS and all(map(self._has_lone_anchor, texts.to_pylist())):
            return np.ones(len(texts), bool)
        # For a few targets this is the only pass over most texts.
        few = len(self._in_folded) == 1
        found = _search(texts, [f"(?i:{self._in_folded[0]})|{_UNSURE}" if few else ""])
        rows = np.flatnonzero(found)
        rows = rows[~_search(texts.take(from_numpy(rows)), self._sure)]
        passed = texts.take(from_numpy(rows))
        unsure = _search(passed, self._unsure)
        folded = map(_folded, passed.filter(from_numpy(unsure)).to_pylist())
        found[rows[unsure]] = _search(from_strings(folded), self._in_folded)
        plain = passed.filter(from_numpy(~unsure)).cast("large_binary").to_pylist()
        found[rows[~unsure]] = list(map(self._has_anchor, plain))
        return found

    def _has_lone_anchor(self, text: str | None) -> bool:
        """Whether one word of a text is a whole anchor."""
        return not self._alone.isdisjoint(_WORD.findall((text or "").encode().lower()))

    def _has_anchor(self, text: bytes) -> bool:
        """Whether a plain text has an anchor's words, or a tag with a name.

        A word also counts without a last "s", for a possessive may lack its apostrophe.
        """
        text = text.replace(b"https://", b" https://").replace(b"http://", b" http://")
        letters = text.translate(_LETTERS_ONLY) + b" "
        words = {*letters.split(), *letters.replace(b"s ", b" ").split()}
        keys = self._needs.keys() & words
        if any(any(map(words.issuperset, self._needs[key])) for key in keys):
            return True
        tags = (tag for short, rest in _TAG.findall(text) for tag in {short, short + rest})
        return any(self._holds_name(tag.decode()) for tag in tags)


def _folded(text: str) -> str:
    """Return a text folded and unaccented, both as it is given and without its markup."""
    plain = plain_text(text)
    return unaccented(text if plain == text else f"{text} {plain}")


def _patterns(strings: set[str]) -> list[str]:
    escaped = ["".join(rf"\x{{{ord(c):x}}}" for c in string) for string in sorted(strings)]
    starts = range(0, len(escaped), STRINGS_PER_PASS)
    return ["|".join(escaped[at : at + STRINGS_PER_PASS]) for at in starts]


def _search(texts: "pa.Array", patterns: list[str]) -> Mask:
    import pyarrow.compute as pc

    from depie.core.arrow import scalar, to_numpy

    found = np.zeros(len(texts), bool)
    for pattern in patterns if len(texts) else ():
        matches = pc.match_substring_regex(texts, pattern)
        found |= to_numpy(matches.fill_null(scalar(False)) if matches.null_count else matches)
    return found
