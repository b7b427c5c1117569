"""Speakers' labels at the starts of lines: `REED:`, `Ana Reed (00:03):`, `Mr. REED.`"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from depie.core.english import word_list
from depie.core.lazy import lazy_regex
from depie.core.wrapping import goes_on, page_width

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?"
_STAMP = rf"[\[(]?({_TIME})[\])]?"
_WORD = r"[^\W\d_][\w.'’-]{0,30}"
_LABEL = lazy_regex(
    rf"""\s*(?:{_STAMP}\s*(?:-\s)?)?(?:>>\s*)?\**
    (?P<name>{_WORD}(?:\ (?:{_WORD}|\#?\d{{1,3}})){{0,5}})
    (?P<role>(?:,\ [^:()]{{1,80}}?|\ \([^():]{{1,40}}\)|\ \[[^\[\]:]{{1,40}}\]){{0,4}})
    (?:(?:\s*{_STAMP})?\ ?:\**(?:\s+|$)(?:{_STAMP}$|[\[(]({_TIME})[\])]\s*)?
      |\s+{_STAMP}$)""",
    re.VERBOSE,
)
# Zoom's captions and chat, and IRC: names that are marked off, and so may be anything.
_MARKED = [
    lazy_regex(rf"\[(?P<name>[^\[\]]{{1,60}})\] (?P<time>{_TIME})$"),
    lazy_regex(
        rf"(?P<time>{_TIME})\s+From +(?P<name>[^:]{{1,60}}?)(?: +[tT]o [^:]{{1,80}})? ?:\s*"
    ),
    lazy_regex(rf"\[?(?P<time>{_TIME})\]? <[ @+]?(?P<name>[^<>\s]{{1,40}})> "),
]
# As in hearings, the Congressional Record and plays.
_DOTTED = lazy_regex(
    r"""\s*(?P<name>(?:(?i:mrs?|ms|dr)\.\ )?(?:[A-Z][\w'’-]+\ ){0,3}[A-Z][\w'’-]*)
    (?:\ of(?:\ [A-Z][a-z]+){1,2}|\ pro\ tempore)?(?:\ [\[(][^\[\]()]{1,40}[\])])?
    (?<!\bM[rs])(?<!\bMrs)(?<!\bDr)\.(?:\s+|$)""",
    re.VERBOSE,
)
_ANY, _LOWER, _TITLE, _UPPER = range(4)


class Label(NamedTuple):
    name: str
    time: str
    text: str  # the rest of the line
    case: int


class Labels:
    """Reads labels in the style that most of a file's first ones have.

    Where speakers are in capitals, "Okafor: a portrait" is what someone says. A label in a lower
    case needs a time or a role, or to come again.
    """

    def __init__(self, head: Sequence[str], are_cues: bool = False) -> None:
        styles = {read: list(map(read, head, ["", *head])) for read in (_label, _dotted_label)}
        self._read = max(styles, key=lambda read: sum(map(_is_name, styles[read])))
        found = list(filter(None, styles[self._read]))
        cases = Counter(label.case for label in found if _is_name(label))
        self._case = max(cases, key=cases.__getitem__, default=_UPPER)
        names = Counter(label.name for label in found if _is_name(label))
        self._known = {name for name, count in names.items() if count > 1}
        # Zoom labels every cue, with whatever name a device has.
        self._takes_any = are_cues and len(found) >= 0.9 * sum(map(bool, head))
        self._head, self._before = head, ""
        self._labels = [each if each and self._fits(each) else None for each in styles[self._read]]
        self._full_names: dict[str, set[str]] = {}  # by surname
        apart = zip(head, self._labels, strict=True)
        self.width = page_width([each for line, label in apart for each in ("", line)[not label :]])

    @property
    def are_speakers(self) -> bool:
        """Say whether the first lines are a transcript. Some posts open with a name too."""
        labels = self._labels
        names = [label.name for label in labels if label]
        n_turns, n_speakers = len(names), len(set(names))
        if n_speakers < 2:
            return False
        width, n_paragraphs = self.width, 0
        for at, (before, line) in enumerate(pairwise(["", *self._head])):
            is_labels_own = (label := labels[at - 1]) and not label.text
            runs_on = is_labels_own or (width and goes_on(before, line, width))
            n_paragraphs += bool(line and (labels[at] or not runs_on))
        if n_turns >= 0.6 * n_paragraphs:
            return (
                n_turns > n_speakers
                or (self._case == _UPPER and self._read is _label)
                or any(label.time for label in labels if label)
            )
        return n_turns >= max(4, 2 * n_speakers, n_paragraphs / 6)  # with turns of many paragraphs

    @property
    def are_usual(self) -> bool:
        """Say whether most of the first lines have a label, be it all one speaker's."""
        return 2 * sum(map(bool, self._labels)) > sum(map(bool, self._head))

    def read(self, line: str) -> Label | None:
        """Return a line's label. A surname stands for the one full name that had it before."""
        label, self._before = self._read(line, self._before), line
        if not label or not self._fits(label):
            return None
        known = self._full_names.setdefault(label.name.rpartition(" ")[2], set())
        if " " in label.name:
            known.add(label.name)
        elif len(known) == 1:
            return label._replace(name=next(iter(known)))
        return label

    def _fits(self, label: Label) -> bool:
        if self._takes_any or label.case >= self._case:
            return True
        has_role = label.name.split()[0].lower() in word_list("tokens", "speaker_role")
        return _is_name(label) and (has_role or bool(label.time) or label.name in self._known)


def _is_name(label: Label | None) -> bool:
    return label is not None and label.case > _ANY


def _dotted_label(line: str, before: str) -> Label | None:
    """Return a label that ends in a full stop: it has a title, or is in capitals."""
    if not (found := _DOTTED.match(line.replace("\xa0", " "))):
        return None
    name = found["name"]
    runs_on = before[-1:].isalnum() or before.endswith(",")
    if runs_on and not line[0].isspace() and not (" " in name and name[-2:].isupper()):
        return None  # a wrapped sentence ends in a name
    first, *rest = name.lower().replace(".", "").split()
    is_titled = any(first in word_list("names", kind) for kind in ("title", "honorific"))
    in_capitals = name.removeprefix("The ").isupper() and (len(name) > 2 or name in "QA")
    if first in word_list("tokens", "not_speaker") or not (
        in_capitals
        or (is_titled and rest)
        or re.fullmatch("The (Chair|Court|Clerk|Pres)\\w*", name)
    ):
        return None
    return Label(name, "", line[found.end() :], _UPPER)


def _label(line: str, _before: str) -> Label | None:
    if ":" not in line:
        return None
    if found := next(filter(None, (marked.match(line) for marked in _MARKED)), None):
        return Label(found["name"], found["time"], line[found.end() :], _UPPER)
    if not (found := _LABEL.match(line.replace("\xa0", " "))):
        return None
    name = found["name"]
    words = [word for word in name.split() if word not in word_list("names", "name_particle")]
    if not words or {name.lower(), words[0].lower()} & word_list("tokens", "not_speaker"):
        return None
    if re.sub(r"\b(?:Ma?c|De|La|Mrs?\.?|Ms\.?|Dr\.?) ?(?=[A-Z]{2})", "", " ".join(words)).isupper():
        case = _UPPER
    elif not any(word[0].islower() for word in words):
        case = _TITLE
    elif len(words) == 1 and not found["role"]:
        case = _LOWER
    else:
        case = _ANY
    if re.match(r", [a-z]", found["role"]):  # "Well, here it is: ..."
        return None
    time = next(filter(None, found.group(1, 4, 5, 6, 7)), "")
    return Label(name, time, line[found.end() :], case)
