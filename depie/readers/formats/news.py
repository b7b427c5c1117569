"""Nexis's exports, as text or as Word files: a document for each article."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import pyarrow as pa

from depie.core.lazy import lazy_regex
from depie.core.wrapping import page_width
from depie.readers.columns import table_of
from depie.readers.formats.prose import unwrapped
from depie.readers.reading import Reading

BATCH_ARTICLES = 500
_OPENS = lazy_regex(r"\s*(?:FOCUS - )?\d+ of \d+ DOCUMENTS?$")  # in the older, plain text export
_CLOSES, _BODY = "End of Document", "Body"  # in Nexis Uni's
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = lazy_regex(rf"\s*({_MONTH} (?:\d\d?, ?)?\d{{4}}|\d\d? {_MONTH} \d{{4}})\b.{{0,40}}$")
_ABOVE = "byline|section|length|dateline|source|highlight|show|guests|anchors"
_BELOW = (
    "load-date|language|publication-type|document-type|journal-code|pub-type|graphic|url|type"
    "|subject|organization|company|ticker|industry|person|geographic|city|state|country"
    "|correction(?:-date)?|distribution|notes"
)
_FIELD = lazy_regex(rf"({_ABOVE}|{_BELOW}):\s*(.*)", re.I | re.S)
_ENDS_BODY = lazy_regex(
    rf"(?:{_BELOW.upper()}):|Load-Date:|(?:Graphic|Classification|Notes)$|\s{{5,}}Copyright \d{{4}}"
)


def is_news(lines: Sequence[str]) -> bool:
    has_length = any(line.lower().startswith(("length:", "load-date:")) for line in lines)
    return has_length and (_BODY in lines or any(map(_OPENS.match, lines)))


def read_news(reading: Reading) -> Iterator[pa.Table]:
    """Yield the headline and body as `text`; `outlet`, `date`, `byline` and the rest as fields."""
    head = reading.source.head_lines()
    width = page_width(head) or (max(map(len, head)) if any(map(_OPENS.match, head)) else None)
    records: list[dict[str, str]] = []
    for lines in _articles(reading.source.lines()):
        records.append(_record(lines, width))
        if len(records) == BATCH_ARTICLES:
            yield table_of(records)
            records = []
    if records:
        yield table_of(records)


def _articles(lines: Iterator[str]) -> Iterator[list[str]]:
    """Yield each article's lines. What stands before the first one is a cover page."""
    article: list[str] = []
    is_open = False
    for line in lines:
        opens = bool(_OPENS.match(line))
        if opens or line.strip() == _CLOSES:
            if is_open or not opens:
                yield article
            article, is_open = [], opens
        else:
            article.append(line)
    if is_open or _BODY in article:
        yield article


def _record(lines: list[str], width: int | None) -> dict[str, str]:
    if _BODY in lines:  # a line is a paragraph, and the headline stands above the outlet
        at = lines.index(_BODY)
        above, rest = [line.strip() for line in lines[:at] if line], lines[at + 1 :]
        day = max(
            (n for n, line in enumerate(above) if _DAY.match(line)), default=min(len(above), 2)
        )
        headline, outlet = [["", "", *above][day + n] for n in (0, 1)]
    else:
        blocks = [list(block) for filled, block in groupby(lines, bool) if filled]
        n_above = _n_above(blocks)
        above = [" ".join(map(str.strip, block)) for block in blocks[:n_above]]
        rest = [line for block in blocks[n_above:] for line in (*block, "")]
        day = next((n for n, block in enumerate(blocks[:n_above]) if _DAY.match(block[0])), 1)
        above[day : day + 1] = [block[0] for block in blocks[day:n_above][:1]]
        outlet = "".join(above[max(day - 1, 0) : day])
        headline = " ".join(line for line in above[day + 1 :] if not _FIELD.match(line))
    end = next((n for n, line in enumerate(rest) if _ENDS_BODY.match(line)), len(rest))
    date = _DAY.match("".join(above[day : day + 1]))
    fields = {"outlet": outlet, "date": date[1] if date else "", "headline": headline, "byline": ""}
    for found in filter(None, map(_FIELD.match, [*above, *rest[end:]])):
        fields["article_source" if (name := found[1].lower()) == "source" else name] = found[2]
    return {"text": f"{headline}\n\n{unwrapped(rest[:end], width)}".strip(), **fields}


def _n_above(blocks: list[list[str]]) -> int:
    """Count the blocks above the body: outlet, date, headline, then a run of fields."""
    is_field = [bool(re.match(rf"(?:{_ABOVE.upper()}):", block[0])) for block in blocks]
    first = is_field.index(True) if any(is_field[:8]) else min(2, len(blocks))
    return next((n for n in range(first, len(blocks)) if not is_field[n]), len(blocks))
