"""Cut a chunk, a run of text with no white space, into words.

Time is linear in the chunk: a rule either takes what it scans, or scans a bounded stretch.
Repeated groups are atomic, `(?>(?:...)*)`, as `(?:...)*+` matches wrongly before Python 3.11.5.
"""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from depie.core.lazy import lazy_regex
from depie.tokenizer import english
from depie.tokenizer.outline import (
    EMOJI,
    FLAG_END,
    FLAG_LETTER,
    INVISIBLE,
    JOINER,
    LETTER,
    MARK,
    outline,
)


def _any_of(words: Iterable[str], flags: str = "i") -> str:
    return f"(?{flags}:{'|'.join(map(re.escape, sorted(words, key=lambda w: (-len(w), w))))})"


_L = f"[A-Za-z{LETTER}]"
_W = f"[A-Za-z0-9{LETTER}{MARK}]"
_END = f"(?!{_W})"
_ENTITY = r"&(?:(?i:amp)|lt|gt|quot|apos|nbsp|\#[0-9]{2,6}|\#x[0-9A-Fa-f]{2,5});"
_CLITIC = rf"(?:(?i:n['‘]t)|['‘](?i:s|m|d|re|ve|ll|em)){_END}"
_STOP = r"\.(?!\.)"

_IN_LINK = rf"(?:&amp;|(?!&[lg]t;|&quot;|\.\.\.)[\w{MARK}/%=&\#+~@$*.,:;!?'-])"
_PATH = rf"(?:{_IN_LINK}|\((?>{_IN_LINK}{{0,200}})\)|\[\w{{0,40}}\])*(?<![.,:;!?'*])"
_ENDING = rf"\.{_any_of(english.LINK_ENDINGS)}{_END}"
_ANY_ENDING = rf"""\.(?:
    (?!{_any_of(english.NOT_LINK_ENDINGS)}{_END})[a-z]{{2,18}}+{_END} | [a-z]{{2}}(?=/\w*[0-9]))"""
_LINK = rf"""
    (?i:https?://|ftp://|www\.(?=\w)|mailto:(?=\w)){_PATH}
  | [@\#]?\w{{1,100}}?(?=https?://)  # the word to which a link is stuck
  | (?=[\w.+-]{{1,64}}+@[\w-]{{1,63}}+\.{_L}){_W}[\w.+-]*+@[\w-]++(?:\.[\w-]++)+
  | (?=[\w-]{{1,63}}+\.\w){_W}[\w-]*+(?:\.[\w-]{{1,63}}+){{0,4}}
    (?:(?:{_ENDING}/|{_ANY_ENDING}/(?=[\w@?]))
       {_PATH}(?:[?:]?(?:\.\.\.|…)$)?  # Bluesky cuts it short
      |{_ENDING})
"""
_HANDLE = rf"""
    @[a-z0-9-]{{1,63}}+(?:\.[a-z0-9-]{{1,63}}+){{0,4}}{_ANY_ENDING}
  | @[\w-]{{1,63}}+(?:\.[\w-]{{1,63}}+){{0,3}}{_ENDING}
  | @\w++(?:@[\w-]{{1,63}}+(?:\.[a-z]++)+)?
  | \#(?![0-9]++(?!\w))\w[\w{MARK}ー]*+
  | \$[A-Z]{{1,5}}{_END}
"""
_EMOTICON = rf"""
    (?:>|&gt;)?[:;=]'?[-^]?(?:\)++|\(++(?!{_W})|(?:D++|[PpOoSsLx3c]|[\]\[|*/\\]){_END}(?![/*]))
  | (?:<|&lt;)/?3++(?![0-9]|[.,][0-9])
  | (?<![(])\(-?[:;](?![\w)(])
  | (?:[-^*=;T>]|&gt;)(?:_{{1,20}}+)(?:[-^*=;T<]|&lt;){_END}
  | \^\.\^ | -\.- | (?:>|&gt;)\.(?:<|&lt;) | [oO0]_[oO0]{_END} | (?:o\.O|O\.o){_END} | \\[om]/
  | ¯\\_\(.\)_/¯
""".replace("¯", outline("¯"))
_ABBREVIATION = rf"""
    (?<!{_W}\.)(?={_L}{{1,6}}+\.)(?:
        (?:[A-Za-z]\.){{1,12}}[A-Za-z](?:{_STOP}|{_END})
      | {_any_of(english.ABBREVIATIONS)}{_STOP}
      | {_any_of(english.EXACT_ABBREVIATIONS, "")}{_STOP}
      | ^{_any_of(english.NUMBERING, "")}$
      | (?<![\w'&;-])[A-HJ-Z]{_STOP}
    )
  | (?i:w/o(?:ut)?|(?<![/'])[a-vx-z]/[a-z]){_END}(?!/) | [wW]/(?!/) | (?<![\w+])C(?:\+\+|\#)
"""
_NUMBER = rf"""
    [0-9]{{3}}-[0-9]{{3,4}}-[0-9]{{4}}{_END} | 1-[0-9]{{3}}-[0-9]{{3}}-[0-9]{{4}}{_END}
  | [0-9]{{3}}-[0-9]{{4}}{_END} | [0-9]{{1,4}}-[0-9]{{1,2}}-[0-9]{{2,4}}{_END}
  | [0-9]{{1,4}}(?:/[0-9]{{1,4}}){{1,2}}{_END}
  | [0-9]++(?>(?:[.:][0-9]++|,[0-9]{{3}}(?![0-9]))+)(?:(?:s|th){_END})?
  | (?<![\w.!?)])\.[0-9]++{_END}
  | [0-9]++(?={_any_of(english.UNITS)}{_END})
  | [1-9][0-9]*+(?=x[0-9]++{_END}) | (?<=[0-9])x(?=[0-9])
  | ^\+[0-9]++(?![\w.,:/-]\w)(?!\w) | [0-9]-[0-9]-[0-9]{_END}
  | [0-9]{{2,4}}'s{_END} | (?<!{_W})['‘][0-9]{{2}}s?(?![\w'%]|[.,:][0-9])
"""
# Letters and digits, and what may stand between them: "O'Neil", "AT&T", "f*ck", "snake_case".
_INNER = rf"""
    [{JOINER}_]++ | (?<={_L})(?:(?!{_CLITIC})'|\*{{1,5}}+|\$)(?={_L})
"""
_STEM = rf"""
    {_W}(?>(?:(?!(?i:n['‘]t){_END}){_W}|(?:{_INNER})(?={_W}))*)
"""
_WORD = rf"""
    (?:[A-Z]{{1,4}}(?:&(?i:amp);|&)[A-Z]{{1,3}}s?|[a-z](?:&amp;|&)[a-z]){_END}
  | (?<!['‘])(?:[a-z]{{3,12}}(?<![aeo])|go|do)in'(?![\w'])
  | (?i:covid-?19|sars-cov-2){_END}
  | (?<!-)(?:[A-Za-z]-){{2,40}}[A-Za-z]{_END}
  | (?:(?={_L}{{1,7}}+-)(?<!{_W}-){_any_of(english.PREFIXES)}-(?={_W}))?(?:{_STEM})
"""
_SYMBOL = rf"""
    {_ENTITY}
  | {EMOJI}[{EMOJI}{MARK}{JOINER}]*+{FLAG_END}? | {FLAG_LETTER}{{1,2}}{MARK}*+
  | [!?][!?.]*+ | \.{{2,}}+ | \.[!?]*+ | …[….]*+
  | <[-=]++>? | [-=]++(?:>++|&gt;)? | ''
  | {INVISIBLE}++
  | (?P<repeated>[*<>+~^_/\\|$:,&\[\]])(?P=repeated)*{MARK}*+
  | .{MARK}*+
"""
_ELISION = rf"(?<!{_W})'{_any_of(english.ELISIONS)}{_END}"
_KEYCAP = rf"[0-9\#*]{MARK}++"
# What the other rules would make of the commonest words, without trying them all.
_PLAIN = rf"""
    {_L}++(?=[,!?")]*+$) | {_L}{{7,}}+(?=\.$) | [.,!?"]$
"""
_RULES = (
    _PLAIN,
    _KEYCAP,
    _LINK,
    _HANDLE,
    _EMOTICON,
    _CLITIC,
    _ELISION,
    _ABBREVIATION,
    _NUMBER,
    _WORD,
    _SYMBOL,
)
_NEXT_WORD = lazy_regex("|".join(_RULES), re.VERBOSE | re.DOTALL)
_MAY_KEEP_STOP = english.ABBREVIATIONS.union(
    ascii_lowercase,
    (word.lower().rstrip(".") for word in english.EXACT_ABBREVIATIONS | english.NUMBERING),
)
_AMBIGUOUS = english.NUMBERING.union(english.FUSED_BEFORE)


def chunks_of(text: str) -> list[str]:
    """Cut a text at white space, and inside a chunk whose cut depends on the next one."""
    chunks = text.split()
    if _AMBIGUOUS.isdisjoint(chunks):
        return chunks
    parts: list[str] = []
    for chunk, after in zip(chunks, [*chunks[1:], ""], strict=True):
        cut = _cut_before(chunk, after) if chunk in _AMBIGUOUS else 0
        parts += (chunk[:cut], chunk[cut:]) if cut else (chunk,)
    return parts


def _cut_before(chunk: str, after: str) -> int:
    """Return where an ambiguous chunk is cut, or 0: "it|s a", "its own", "No|. I", "No. 1"."""
    if chunk in english.NUMBERING:
        return 0 if after[:1].isdecimal() else len(chunk) - 1
    cut, following = english.FUSED_BEFORE[chunk]
    return cut if after.lower().rstrip(".,!?") in following else 0


def spaced(chunk: str) -> str:
    """Return a chunk with a space between its words. Most chunks need no rule."""
    if chunk.isalpha() and chunk.isascii():
        return _unfuse(chunk)
    word, last = chunk[:-1], chunk[-1]
    if not (last in ',!?:;")' or (last == "." and word.lower() not in _MAY_KEEP_STOP)):
        word, last = chunk, ""
    letters = word[1:] if chunk[0] in "@#" else word
    if letters.isalpha() and letters.isascii():
        return f"{_unfuse(word)} {last}" if last else word
    return _spaced_by_rules(chunk)


def _spaced_by_rules(chunk: str) -> str:
    matches = _NEXT_WORD.finditer(outline(chunk))
    return " ".join([_unfuse(chunk[match.start() : match.end()]) for match in matches])


def _unfuse(word: str) -> str:
    cut = english.FUSED.get(word.lower())
    return f"{word[:cut]} {word[cut:]}" if cut else word
