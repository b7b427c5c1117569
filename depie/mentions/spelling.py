"""Spellings that count as the same name. Nothing here depends on how a text was cut into words."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category, normalize

NamePieces = tuple[str, ...]

SIGILS = ("#", "@")
_PLAIN = str.maketrans(
    {**dict.fromkeys("’‘ʼ´`", "'"), **dict.fromkeys("‐‑–", "-"), **dict.fromkeys("\u00ad\u2060")}
)
_VARIANT = re.compile(f"[{''.join(map(chr, _PLAIN))}]")  # `translate` is slow on a whole text
# A run of letters, a run of digits, an underscore at either end, or any other single character.
# Hyphens, dots, inner underscores and the joiners of emoji only part pieces.
_PIECE = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+|^_|_$|[^\s._\u200d\ufe0f-]")
_NOT_IN_TAG = re.compile(r"[\W_]")
_ACCENT = re.compile(r"[\u0300-\u036f]")

# Nouns for a group's members, which keep their capital in both numbers: "Democrats", "Muslim".
MEMBER = re.compile(r"(?:[ci]an|crat|ist|ive|ral|ant|olic|anic|latino|muslim|jew|hindu)s?$")


class Spelling(NamedTuple):
    target: int
    written: str  # the name, alias or exclusion that this spells
    excluded: bool
    lemma: str = ""  # set if this is `written` in the other number: the last word's singular
    is_surname: bool = False  # this is only the last word of `written`
    days: tuple[date, date] | None = None  # the first and last on which it holds


def fold(text: str) -> str:
    """Remove letter case, typographic variants and HTML's escapes. Accents stay."""
    if not text.isascii():
        plain = _VARIANT.sub(lambda found: found[0].translate(_PLAIN), text)
        text = normalize("NFKD", normalize("NFKD", plain).casefold())
    return text.lower().replace("`", "'").replace("&amp;", "&").replace("&#39;", "'")


def unaccented(text: str) -> str:
    """Return a text folded and without accents, as a handle and many writers spell a name."""
    return _ACCENT.sub("", fold(text))


@lru_cache(maxsize=1 << 17)
def pieces_of(text: str) -> NamePieces:
    """Return what must agree for two spellings to be one: `#COVID-19` gives `covid`, `19`."""
    words = [tag_body(word) or word for word in fold(text).split()]
    return tuple(piece for word in words for piece in _PIECE.findall(word))


def is_telling(piece: str) -> bool:
    """Whether a piece is letters, digits or an emoji, and so is in the raw text as it stands."""
    return piece[0].isalnum() or category(piece[0]) == "So"


def telling_pieces(text: str) -> NamePieces:
    return tuple(filter(is_telling, pieces_of(text)))


def squeezed(text: str) -> str:
    """Return the letters and digits of a text, folded and unaccented, as a handle holds them."""
    return _NOT_IN_TAG.sub("", fold(text))


def is_common(name: str) -> bool:
    """Whether a name is written as a common noun, unlike "Gates", which is no plural."""
    return name.split()[-1].islower() or bool(MEMBER.search(name.lower()))


@lru_cache(maxsize=1 << 16)
def tag_body(word: str) -> str:
    """Return the name in a hashtag or handle, and "" for any other word."""
    folded = fold(word)
    return folded[1:].removesuffix(".bsky.social") if folded.startswith(SIGILS) else ""
