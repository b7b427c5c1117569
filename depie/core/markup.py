"""What stands between a text as saved and the text that its writer meant: escapes, tags, garbling.

Each of `REPAIRS` finds one kind, as edits. An edit gives at most one character that is not a space,
so every word of the repaired text has a stretch of its own in the saved one. The expressions that
few texts need are compiled on first use.
"""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import starmap
from unicodedata import is_normalized, normalize

from depie.core.lazy import lazy_regex
from depie.core.wrapping import joins

Edit = tuple[int, int, str]  # this stretch becomes that

# The only texts, beside those that are not plain ASCII, whose repair can make or join letters.
# Both `re` and Arrow take this expression. It passes over &amp; &lt; and &gt;, which are common.
HIDES_LETTERS = (
    r"&(?:amp;)*(?:#\w|[^alg\W]\w|a[^m\W]|am[^p\W]|amp\w|[lg][^t\W]|[lg]t\w)\w*;"
    r"|(?:<|&(?:amp;)*lt;)[!/A-Za-z]|\\[uUx'nr]|\w-\r?\n|\w\]\(|\w\*+\w|n\?+t"
)

_REFERENCE = lazy_regex(r"&(?:(?i:amp);)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{2,32};)")

_HEX = "[0-9a-fA-F]"
_BYTE = r"(?:\\x{0}|<{0}>)".format
_NEXT_BYTE = _BYTE(f"[89abAB]{_HEX}")
_POINT = r"(?:\\u{0}|<U\+{0}>)".format
_ESCAPE = rf"""(?x)
    (?P<points>{_POINT(f"[dD][89abAB]{_HEX}{{2}}")}{_POINT(f"[dD][c-fC-F]{_HEX}{{2}}")}
                   |{_POINT(f"{_HEX}{{4}}")}|\\U000{_HEX}{{5}}|<U\+0{{0,3}}{_HEX}{{5}}>)
      | (?P<bytes>{_BYTE(f"[cdCD]{_HEX}")}{_NEXT_BYTE}|{_BYTE(f"[eE]{_HEX}")}{_NEXT_BYTE}{{2}}
                  |{_BYTE("[fF][0-4]")}{_NEXT_BYTE}{{3}})
      | (?<=\w)(?:\\'|{_BYTE("92")})(?=\w)"""


@cache
def _misread_as(*encodings: str) -> tuple[re.Pattern[str], dict[int, int]]:
    """Return what one character's UTF-8 looks like in these encodings, and each letter's byte."""
    bytes_of = {
        ord(letter): byte
        for encoding in encodings
        for byte in range(0x80, 0x100)
        for letter in bytes([byte]).decode(encoding, "ignore")
    }
    of_2, of_3, of_4, rest = (
        "[" + "".join(chr(point) for point, byte in bytes_of.items() if low <= byte < high) + "]"
        for low, high in ((0xC2, 0xE0), (0xE0, 0xF0), (0xF0, 0xF5), (0x80, 0xC0))
    )
    return re.compile(f"{of_2}{rest}|{of_3}{rest}{{2}}|{of_4}{rest}{{3}}"), bytes_of


_MISREADINGS = (("latin-1", "cp1252"), ("mac_roman",))  # Excel's, on a Mac
_ODD_LETTER = lazy_regex(r"[\x80-\x9f\xa1-\xffƒ√≈∆\ufffd]")  # all garbling of Latin text has one
_AUXILIARY = r"\b(?i:do|does|did|is|are|was|were|has|have|had|ca|wo|ai|must|need|(?:c|sh|w)ould)"
# What is left when a byte was lost as well, or Windows-1252 was taken for Latin-1.
_REMAINS = r"""(?x)
    (?=[\x80-\x9câÂ\ufffd])(?:
        (?P<windows>[\x80\x82-\x8c\x91-\x9c])
      | (?P<quote>â€[?\ufffd]?(?![^\s.,;:!?)]))
      | (?P<space>(?<=[a-z.,;:!?])Â(?=\ ))
      | (?<=\w)(?:â€?[?\ufffd]{1,2}|\ufffd{1,3})(?=(?i:t|s|m|d|re|ve|ll)\b))"""
# What saving as ASCII, stripping marks, or escaping for SQL or a link leaves of an apostrophe.
_LOST = r"""(\?{1,3}|''|%27|â€?|["; ])[tT](?![\w'’-])"""
_MAY_HAVE_LOST = re.compile(f"[nN]{_LOST}")
_LOST_IN_NOT = f"{_AUXILIARY}[nN]{_LOST}"
_ACCENTED = lazy_regex(r"[^\W\d_][\u0300-\u036f]{1,3}")
_WINDOWS_PATH = lazy_regex(r"\b[C-H]:\\")
_LINE_END = r"(?:\\r|_x000[dD]_)?\\n|_x000[dD]_"  # as Python and Excel spell one

_BLOCKS = "p|div|li|[uod]l|d[td]|h[1-6r]|t(?:r|able|head|body|itle)|blockquote|pre|section|article"
_BLOCKS += "|header|footer|fig(?:ure|caption)|html|head|body|center"
_INLINE = "[abiusq]|em|strong|span|font|small|big|su[bp]|code|tt|del|ins|strike|mark|abbr|cite|time"
_INLINE += "|wbr|meta|link|o:p"
_VALUE = r"""(?:"[^"]{0,4000}+"|'[^']{0,4000}+'|[^\s<>]++)"""
_ATTRIBUTES = rf"(?:\s++[\w:-]++={_VALUE}(?:\s++[a-z]++(?![:=-]))?){{0,40}}"
_TAG = rf"""(?xi)
    <(?:(?P<code>script|style)\b[^<>]*+>[^<]*+</(?P=code) | !--[^<>]*-- | !doctype[^<>]*+
           | /?(?:(?P<block>{_BLOCKS})|(?P<line>br)|(?P<cell>t[dh]|img)|{_INLINE})
             {_ATTRIBUTES}\s*+/?)>"""
_IN_PLACE_OF = {"block": "\n\n", "line": "\n", "cell": " "}

_LINK = r"""(?x)
    !?\[(?P<inside>[^\[\]]{1,1000}+)\]\((?:[a-z]++:|www\.|[/#]|[\w-]++\.[a-z]{2})
        (?>(?:[^\s()]|\([^\s()]*+\)){0,2000})(?:\ "[^"\n]*+")?\)"""
_TAGGED = r"@\[\d+:\d+:(?P<inside>[^\[\]]{1,200})\]"  # a person, in Facebook's export
_EMPHASIS = r"""(?x)
    (?<![^\s(\["“‘'—-])(?P<mark>\*{1,3}+|_{1,3}+)(?=[\w"“@\#])
        (?P<inside>[^*_]{1,500}+)(?<=[\w.,!?"”’])(?P=mark)(?![\w*])"""
_RUNS_ON = lazy_regex(r"\s+[a-z]|[.,;:!?'’]")
_LEADS_IN = lazy_regex(r"(?<![\w@#])(?:[a-z'’]+|I)\s+$")


def _references(text: str) -> Iterator[Edit]:
    """Find HTML's references. One with no `;` is left, or `&copy=1` in a link would be `©=1`."""
    from html import unescape
    from html.entities import html5

    for found in _REFERENCE.finditer(text):
        if found[1][0] == "#" or found[1] in html5:
            yield *found.span(), unescape(f"&{found[1]}")
        elif found.start(1) > found.start() + 1:
            yield found.start(), found.start(1), "&"


def _escapes(text: str) -> Iterator[Edit]:
    """Find what R and Python print for a character: `<U+2019>`, `\\u2019`, `<e2><80><99>`."""
    for found in re.finditer(_ESCAPE, text):
        numbers = [int(digits, 16) for digits in re.findall(f"{_HEX}+", found[0])]
        if found.lastgroup == "points":
            data = "".join(map(chr, numbers)).encode("utf-16-le", "surrogatepass")
            yield *found.span(), data.decode("utf-16-le", "replace")
        else:
            yield *found.span(), bytes(numbers).decode(errors="replace")[0] if found[2] else "’"


def _garbled(text: str) -> list[Edit]:
    """Find UTF-8 that was read in another encoding. ftfy says whether the text may be meant so."""
    edits: list[Edit] = []
    for sequence, bytes_of in starmap(_misread_as, _MISREADINGS):
        own = [
            (*found.span(), letter)
            for found in sequence.finditer(text)
            if (letter := found[0].translate(bytes_of).encode("latin-1").decode(errors="ignore"))
        ]
        edits = max(edits, own, key=lambda each: sum(end - start for start, end, _ in each))
    if not edits:
        return []
    from ftfy.badness import is_bad

    return edits if is_bad(text) else []


def _remains(text: str) -> Iterator[Edit]:
    for found in re.finditer(_REMAINS, text):
        if found["windows"]:
            yield *found.span(), codecs.decode(found[0].encode("latin-1"), "cp1252")
        else:
            yield *found.span(), "”" if found["quote"] else "" if found["space"] else "’"


def _split_accents(text: str) -> Iterator[Edit]:
    """Find letters that are saved apart from their accents, as macOS and PDF files may do."""
    for found in _ACCENTED.finditer(text):
        for size in range(len(found[0]), 1, -1):
            if len(letter := normalize("NFC", found[0][:size])) == 1:
                yield found.start(), found.start() + size, letter
                break


def _lost_apostrophes(text: str) -> Iterator[Edit]:
    """Find `don?t`, `don t` and the like."""
    return ((*found.span(1), "’") for found in re.finditer(_LOST_IN_NOT, text))


def _line_ends(text: str) -> Iterator[Edit]:
    """Find line ends that are spelt out, unless the backslashes are those of a path."""
    if _WINDOWS_PATH.search(text):
        return iter(())
    return (
        (*found.span(), "\n" if found[0][-1] == "n" else "\r")
        for found in re.finditer(_LINE_END, text)
    )


def _tags(text: str) -> Iterator[Edit]:
    """Find HTML's own tags. `<sarcasm>` and `a <b and c> d` are their writers' words."""
    for found in re.finditer(_TAG, text):
        yield *found.span(), _IN_PLACE_OF.get(found.lastgroup or "", "")


def _links(text: str) -> Iterator[Edit]:
    for found in re.finditer(_LINK, text):
        yield from _around(found)


def _tagged(text: str) -> Iterator[Edit]:
    for found in re.finditer(_TAGGED, text):
        yield from _around(found)


def _emphasis(text: str) -> Iterator[Edit]:
    """Find Markdown's emphasis. `*sigh*` and `**BREAKING**` keep what sets them apart."""
    for found in re.finditer(_EMPHASIS, text):
        before = text[max(found.start() - 40, 0) : found.start()]
        may_open = not found["inside"].islower() or before.rstrip()[-1:].isalnum()
        is_last = " " in found["inside"] and not text[found.end() : found.end() + 2].strip()
        leads_in = _LEADS_IN.search(before) and not is_last
        in_sentence = leads_in or (may_open and _RUNS_ON.match(text, found.end()))
        if in_sentence or not (found["mark"] == "*" or found["inside"].isupper()):
            yield from _around(found)


def _around(found: re.Match[str]) -> tuple[Edit, Edit]:
    return (found.start(), found.start("inside"), ""), (found.end("inside"), found.end(), "")


def _has_odd_letters(text: str) -> bool:
    return not text.isascii() and bool(_ODD_LETTER.search(text))


def _has(sign: str, other: str = "") -> Callable[[str], bool]:
    """Return a test for either of two characters. Longer signs are much slower to find."""
    other = other or sign
    return lambda text: sign in text or other in text


# In order, each with a quick test for the texts that it is tried on.
REPAIRS: tuple[tuple[Callable[[str], object], Callable[[str], Iterable[Edit]]], ...] = (
    (_has("&"), _references),
    (_has("<", "\\"), _escapes),
    (_has_odd_letters, _garbled),
    (_has_odd_letters, _garbled),  # a file may be misread twice
    (_has_odd_letters, _remains),
    (lambda text: not is_normalized("NFC", text), _split_accents),
    (_MAY_HAVE_LOST.search, _lost_apostrophes),
    (_has("\\", "_"), _line_ends),
    (_has("<"), _tags),
    (_has("]"), _links),
    (_has("]"), _tagged),
    (_has("*", "_"), _emphasis),
    (_has("\n"), joins),
)
