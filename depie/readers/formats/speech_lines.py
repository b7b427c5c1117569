"""What each kind of speech file says on its lines, without its labels, times and notices."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from depie.core.lazy import lazy_regex
from depie.readers.formats.speakers import Labels

_TIMING = lazy_regex(r"\s*((?:\d+:)?\d\d?:\d\d?)(?:[.,]\d+)?\s*-->\s*\d")
_VOICE = lazy_regex(r"<v(?:\.[\w.-]+)?\s+([^>]*)>")
_WORD_TIME = lazy_regex(r"<\d[\d:.]*>")
_UNSPOKEN = lazy_regex(r"</?[a-zA-Z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|\([A-Z ]+\)|[♪♫]")
_NEW_VOICE = lazy_regex(r"(?:[-–](?!-)|>>|&gt;&gt;)\s*")
_DIRECTION = lazy_regex(r"\s*[\[(][^\[\]()]{1,60}[\])]:?$")

_MARKS = "\u200e\u200f\u202a\u202c"  # of writing direction
_DAY = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_MESSAGE = lazy_regex(  # the day stands after the clock in messages that were copied on a computer
    rf"""[{_MARKS}]?\[?(?:(?P<day>{_DAY})\.?,?\s(?:(?:à|às|um|at|kl\.?|klo)\s)?)?
    (?P<clock>\d\d?[:.]\d\d(?:[:.]\d\d)?)(?P<half>\s?[aApP]\.?\s?[mM]\.?)?
    (?(day)|,\s(?P<late_day>{_DAY}))(?:[]:]|\s[-–])\s
    (?:(?P<name>[^:"“]{{1,80}}|[^\s:]+\ ["“]\w+["”][^:"“]{{0,40}}):(?:\s|$))?""",
    re.VERBOSE,
)
# On an iPhone, all that WhatsApp itself writes opens with a mark.
_STUB = lazy_regex(
    r"\u200e.*|.* \u200edocument omitted|<[A-Z][^<>]+ [^<>]+>|null"
    r"|This message was deleted\.?|You deleted this message\.?"
    r"|Missed (?:voice|video) call|Waiting for this message|(?:image|video|audio|sticker) omitted"
    r"|location: https://\S+|live location shared|POLL:"
)
_ATTACHED = lazy_regex(
    r"\u200e?<(?:This message was edited|attached: [^<>]*)>|^.* \(file attached\)$"
    r"| \u200e\w+ omitted$|@\u2068|\u2069"  # the last two are around a person who is tagged
)


class Said(NamedTuple):
    text: str
    opens: bool = False  # a turn, which the rest describes
    speaker: str = ""
    time: str = ""
    is_notice: bool = False


def labelled_lines(lines: Iterable[str], labels: Labels) -> Iterator[Said]:
    """Read a transcript. A line such as (APPLAUSE) is nobody's."""
    for line in lines:
        if label := labels.read(line):
            # Padded to its width on the page, which tells whether the line was wrapped.
            yield Said(label.text and label.text.rjust(len(line)), True, label.name, label.time)
        elif not _DIRECTION.match(line):
            yield Said(line)


def is_chat(lines: Sequence[str]) -> bool:
    filled = list(filter(None, lines[:200]))
    messages = list(filter(None, map(_MESSAGE.match, filled)))
    opens_so = any(map(_MESSAGE.match, filled[:3])) and 10 * len(messages) >= len(filled)
    return opens_so and 3 * sum(bool(each["name"]) for each in messages) >= len(messages)


def chat_lines(lines: Iterable[str]) -> Iterator[Said]:
    """Read a WhatsApp export, from Android or an iPhone."""
    for line, following in pairwise(chain(lines, [""])):
        if not (found := _MESSAGE.match(line)):
            yield Said(_ATTACHED.sub("", line))
            continue
        text, name = (
            line[found.end() :],
            " ".join((found["name"] or "").split()).strip(f"{_MARKS}~ "),
        )
        half = re.sub(r"\W", "", found["half"] or "").upper()
        time = (
            f"{found['day'] or found['late_day']} {found['clock'].replace('.', ':')} {half}".strip()
        )
        is_notice = not name or bool(_STUB.fullmatch(text))
        if is_notice and text == "<Media omitted>" and following and not _MESSAGE.match(following):
            text, is_notice = "", False  # its caption follows
        yield Said(_ATTACHED.sub("", text), True, name, time, is_notice)


def is_subtitles(lines: Sequence[str]) -> bool:
    filled = list(filter(None, lines[:200]))
    return "".join(filled[:1]).startswith("WEBVTT") or any(map(_TIMING.match, filled[:4]))


def cue_lines(lines: Iterable[str], head: Sequence[str]) -> Iterator[Said]:
    """Read SRT or WebVTT. A turn goes on over cues until a dash or another speaker ends it."""
    rolls = any(map(_WORD_TIME.search, head))  # YouTube's own captions show each line twice
    spoken = [_UNSPOKEN.sub("", line).strip() for _, line in _cues(head)]
    labels = Labels(spoken, are_cues=True)
    labels = labels if labels.are_speakers or labels.are_usual else Labels([])
    speaker, last = None, ""
    for time, line in _cues(lines):
        parts = _VOICE.split(line)
        for voice, part in zip(["", *parts[1::2]], parts[::2], strict=True):
            text = " ".join(_UNSPOKEN.sub("", part).split())
            if dash := _NEW_VOICE.match(text):
                text = text[dash.end() :]
            if label := labels.read(text):
                voice, text = voice or label.name, label.text
            if (rolls and text == last) or not (text or voice):
                continue
            opens = speaker is None or (voice.strip() != speaker if voice else bool(dash))
            speaker, last = voice.strip() if opens else speaker, text
            if text or opens:
                yield Said(text, opens, speaker or "", time)


def _cues(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield the lines that are shown, each with its cue's start. Notes and styles are not."""
    time, before = "", ""
    for line, following in pairwise(chain(lines, [""])):
        if timing := _TIMING.match(line):
            time = timing[1]
        elif not before and re.match(r"(?:NOTE|STYLE|REGION)(?:\s|$)", line):
            time = ""
        elif time and line:
            names_cue = _TIMING.match(following) and (not before or line.strip().isdecimal())
            if not names_cue:
                yield time, line
        before = line
