"""A text's outline: as long as the text, with one stand-in for each kind of non-ASCII character.

The rules read outlines, so they need neither Unicode classes nor a copy for each apostrophe.
"""

from unicodedata import category

LETTER = "é"
MARK = "\u0301"  # belongs to the character before it: an accent, a variation selector, a keycap
JOINER = "\u200d"  # belongs to the characters on both sides: also a soft hyphen
EMOJI = "☺"
FLAG_LETTER = "⚐"  # two spell a country's flag
FLAG_END = "⚑"  # of a region's
INVISIBLE = "\u200b"
OTHER_SIGN = "§"

_STAND_INS = {
    **dict.fromkeys("’ʼ´`＇", "'"),
    **dict.fromkeys("‐‑", "-"),
    **dict.fromkeys("\u00ad\u200c\u200d\u2060", JOINER),
    **dict.fromkeys("‼⁉ℹ↔⤴⤵◻◼◽◾〰〽", EMOJI),
    **dict.fromkeys("©®™°\ufffd", OTHER_SIGN),
    **dict.fromkeys(map(chr, range(0x1F1E6, 0x1F200)), FLAG_LETTER),
    "\U000e007f": FLAG_END,
    "＠": "@",
    "＃": "#",
    "‘": "‘",
    "…": "…",
}


def _stand_in(char: str) -> str:
    kind, point = category(char), ord(char)
    if kind[0] == "M" or 0xE0020 <= point <= 0xE007F:  # tag letters spell a region's flag
        return MARK
    if kind in ("Cc", "Cf"):
        return INVISIBLE
    if char.isascii():
        return char
    if kind[0] == "L":
        return LETTER
    if kind == "Nd":
        return "0"
    # The range also holds skin tones, and emoji newer than this Python's Unicode tables.
    return EMOJI if kind == "So" or 0x1F000 <= point <= 0x1FAFF else OTHER_SIGN


class _Table(dict[int, str]):
    def __missing__(self, point: int) -> str:
        char = chr(point)
        self[point] = stand_in = _STAND_INS.get(char) or _stand_in(char)
        return stand_in


_TABLE = _Table()


def outline(text: str) -> str:
    return text.translate(_TABLE)
