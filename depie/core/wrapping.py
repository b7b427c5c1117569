"""Telling lines that were broken to fit a page from lines that their writer ended."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from depie.core.lazy import lazy_regex

_NARROWEST, _WIDEST = 24, 160  # characters in the lines of a wrapped text
_LONG = 50  # characters in a line that may have been wrapped, though its text shows no width
_UNFINISHED = frozenset(
    "& a an and are as at by for from is of or our that the to was with".split()  # noqa: SIM905
)
_SLACK = 0.85  # typists and proportional fonts break a line a little early
_ENDS_SENTENCE = lazy_regex(r"""[.!?…:]["'”’)\]_*]*$""")
_OPENS_LOW = lazy_regex(r"""["'“‘(_*]*(?!https?:|www\.)[a-z]""")
_LISTED = lazy_regex(r"[-*•–] |\d{1,2}[.)] ")
_WORD = lazy_regex(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = lazy_regex(r"[^\W\d_]{1,40}(?=-$)")


def page_width(lines: Sequence[str], narrowest: int = _NARROWEST) -> int | None:
    """Return the width at which these lines were wrapped, or None if their writer broke them.

    In wrapped text, lines are full and sentences run on from one to the next. Lines have no
    spaces at their ends.
    """
    lengths = sorted(filter(None, map(len, lines)))
    n_sticking_out = max(len(lengths) // 20, len(lengths) > 4)  # with a link, or after an edit
    width = lengths[-1 - n_sticking_out] if lengths else 0
    if not narrowest <= width <= _WIDEST:
        return None
    pairs = [pair for pair in pairwise(lines) if all(pair)]
    full = [pair for pair in pairs if _is_full(*pair, width)]
    n_open = sum(_is_open(*pair) for pair in full)
    # A short line that ends no sentence: a post, a heading or a verse.
    n_cut = sum(not (_is_full(*pair, width) or ends_sentence(pair[0])) for pair in pairs)
    is_regular = 2 * len(full) > len(pairs) and 4 * n_cut <= len(full)
    ended = [ends_sentence(line) for line, _ in full]
    is_one_sentence = bool(full) and not any(ended) and ends_sentence(full[-1][1])
    runs_on = 3 * n_open >= len(full) and (n_open > 1 or len(full) == 1 or is_one_sentence)
    return width if is_regular and runs_on else None


def ends_sentence(line: str) -> bool:
    return bool(_ENDS_SENTENCE.search(line[-8:]))


def goes_on(line: str, following: str, width: int) -> bool:
    """Say whether a paragraph of a wrapped text goes on in the following line."""
    if not (line and following):
        return False
    is_set_off = _LISTED.match(following) or _indent(following) > _indent(line)
    opens = is_set_off and ends_sentence(line)
    return _is_open(line, following) or (_is_full(line, following, width) and not opens)


def joint(line: str, following: str, words: set[str]) -> tuple[int, str]:
    """Return how much of a wrapped line's end to drop, and what to put before the following line.

    A hyphen goes if the text's `words` have the word without it, and never with it.
    """
    if not (line.endswith("-") and line[-2:-1].isalnum() and following.lstrip()[0].isalnum()):
        return 0, " "
    head, tail = _BROKEN_WORD.search(line[-41:]), _WORD.match(following.lstrip())
    if head and tail and f"{head[0]}-{tail[0]}".lower() not in words:
        return int(f"{head[0]}{tail[0]}".lower() in words), ""
    return 0, ""


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def joins(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield the stretches between the lines of a wrapped text, each with what unwraps it."""
    whole = text.split("\n")
    lines = list(map(str.rstrip, whole))
    if (width := page_width(lines)) is None:
        return
    words = words_of(text) if any(line.endswith("-") for line in lines) else set()
    at = 0
    for saved, line, following in zip(whole, lines, lines[1:], strict=False):
        end, at = at + len(line), at + len(saved) + 1
        if goes_on(line, following, width):
            dropped, between = joint(line, following, words)
            yield end - dropped, at + _indent(following), between


def sure_breaks(text: str) -> Iterator[int]:
    """Yield the offsets of the line breaks that no sentence runs over, whatever the width."""
    at = -1
    for saved, following in pairwise(text.split("\n")):
        at += len(saved) + 1
        line, following = saved.strip(), following.strip()
        may_be_wrapped = len(line) >= _LONG and line[-1].isalnum() and following[:1].isalpha()
        if line and not (following and (may_be_wrapped or _may_run_on(line, following))):
            yield at


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_full(line: str, following: str, width: int) -> bool:
    first_word = following.split(None, 1)[0]
    is_early = len(line) + 1 + len(first_word) <= (1 if ends_sentence(line) else _SLACK) * width
    return not is_early


def _is_open(line: str, following: str) -> bool:
    """Say whether a sentence runs on over this line break."""
    return _may_run_on(line, following.lstrip()) and not ends_sentence(line)


def _may_run_on(line: str, following: str) -> bool:
    is_unfinished = line[-1] == "," or line.rpartition(" ")[2].lower() in _UNFINISHED
    return is_unfinished or bool(_OPENS_LOW.match(following))
