"""Texts without their markup, and the way between their offsets and those of the texts as given.

The parser and the search work on the plain texts, so neither knows of markup. What is stored or
written refers to the texts as given: there a word's form is `n&#39;t`, and a tag is in no word.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import compress, count
from typing import Any, NamedTuple

import numpy as np

from depie.core.arrays import Coded, Indices, Mask, ranges
from depie.core.markup import REPAIRS, Edit
from depie.core.parse import Parse, texts_between

_DOC = 32  # a place is `doc << _DOC | offset`
_SPANS = (("target_start", "target_end"), ("start", "end"), ("term_start", "term_end"))


def plain_text(text: str) -> str:
    """Return a text as its writer meant it: no markup, escapes, garbling or wrapping."""
    for may_need, repair in REPAIRS:
        if may_need(text) and (edits := list(repair(text))):
            text = _edited(text, edits, 0, [])
    return text


class _Stretches(NamedTuple):
    """The places that one repair changed, before it or after it."""

    start: Indices
    end: Indices


class PlainTexts:
    """Some texts as `given`, and as plain `texts`. A document that is `kept` stays as it is."""

    def __init__(self, given: Sequence[str], kept: Container[int] = ()) -> None:
        self.given, self.texts = given, list(given)
        self._changed = np.zeros(len(given), bool)
        self._steps: list[tuple[_Stretches, _Stretches]] = []
        for may_need, repair in REPAIRS:
            places = [(-1, -1, -1, -1)]
            for doc in compress(count(), map(may_need, self.texts)):
                if doc not in kept and (edits := list(repair(self.texts[doc]))):
                    self.texts[doc] = _edited(self.texts[doc], edits, doc << _DOC, places)
                    self._changed[doc] = True
            if len(places) > 1:
                columns = np.array(places, np.int64).T.copy()
                self._steps.append((_Stretches(*columns[:2]), _Stretches(*columns[2:])))

    def restore(self, parse: Parse) -> Parse:
        """Return a parse of the plain texts as one of the texts as given."""
        return self._moved(parse, self.given, back=True)

    def view(self, parse: Parse) -> Parse:
        """Return a parse of the texts as given as one of the plain texts, word for word."""
        return self._moved(parse, self.texts, back=False)

    def restore_rows(self, rows: Mapping[str, Any], parse: Parse) -> dict[str, Any]:
        """Return rows of `view(parse)` with their offsets, `mention` and `sentence` as given."""
        rows = dict(rows)
        at = np.flatnonzero(self._changed[rows["doc"]])
        if not len(at):
            return rows
        docs = rows["doc"][at]
        for first, last in (names for names in _SPANS if names[0] in rows):
            start, end = rows[first].copy(), rows[last].copy()
            placed = at[start[at] >= 0]  # a pattern may have no target
            spans = self._spans(rows["doc"][placed], start[placed], end[placed], back=True)
            start[placed], end[placed], _ = spans
            rows[first], rows[last] = start, end
            if first != "term_start":
                cut = texts_between(self.given, docs, start[at], end[at])
                rows["mention"] = _with(rows["mention"], at, cut)
        firsts, lasts = parse.sent_bounds[:-1], parse.sent_bounds[1:] - 1
        sentences = _places(parse.docs_of(firsts), parse.start[firsts])
        inside = sentences.searchsorted(_places(docs, end[at]), "left") - 1
        inside, rank = np.unique(inside, return_inverse=True)  # one sentence has many rows
        bounds = parse.start[firsts[inside]], parse.end[lasts[inside]]
        cut = texts_between(self.given, sentences[inside] >> _DOC, *bounds)
        return rows | {"sentence": _with(rows["sentence"], at, Coded(rank, cut.values))}

    def _moved(self, parse: Parse, texts: Sequence[str], back: bool) -> Parse:
        if not self._steps:
            return parse
        changed = np.flatnonzero(self._changed)
        sizes = np.diff(parse.doc_bounds)[changed]
        words, docs = ranges(parse.doc_bounds[changed], sizes), changed.repeat(sizes)
        start, end = parse.start.copy(), parse.end.copy()
        start[words], end[words], touched = self._spans(docs, start[words], end[words], back)
        words, docs = words[touched], docs[touched]
        if not back:  # another tool's word may be a tag, or a part of an escape: it keeps its form
            again = self._spans(docs, start[words], end[words], back=True)
            whole = (again[0] == parse.start[words]) & (again[1] == parse.end[words])
            words, docs = words[whole], docs[whole]
        form = _with(parse.form, words, texts_between(texts, docs, start[words], end[words]))
        own = list(parse.texts)
        for doc in changed.tolist():
            own[doc] = texts[doc]
        return replace(parse, texts=own, form=form.distinct(), start=start, end=end)

    def _spans(
        self, docs: Indices, start: Indices, end: Indices, back: bool
    ) -> tuple[Indices, Indices, Mask]:
        """Return spans on the other side of the repairs, and which of them hold an edit."""
        start, end, touched = _places(docs, start), _places(docs, end), np.zeros(len(docs), bool)
        for here, there in [step[::-1] for step in self._steps[::-1]] if back else self._steps:
            first = here.start.searchsorted(start, "right") - 1
            last = here.start.searchsorted(end, "left") - 1
            opens_inside = start < here.end[first]
            touched |= opens_inside | (last > first)
            shift = there.end - here.end
            start = np.where(
                opens_inside,
                there.start[first],
                start + shift[first] * (here.end[first] >> _DOC == docs),
            )
            end = np.where(
                end <= here.end[last],
                there.end[last],
                end + shift[last] * (here.end[last] >> _DOC == docs),
            )
            end = np.maximum(start, end)
        return start - _places(docs, 0), end - _places(docs, 0), touched


def _edited(
    text: str, edits: list[Edit], base: int, places: list[tuple[int, int, int, int]]
) -> str:
    """Return the text after edits, and add to `places` where each lay before and lies after."""
    pieces: list[str] = []
    done, shift = 0, base
    for start, end, new in edits:
        pieces += text[done:start], new
        places.append((base + start, base + end, shift + start, shift + start + len(new)))
        done, shift = end, shift + len(new) - (end - start)
    return "".join(pieces) + text[done:]


def _places(docs: Indices, offsets: Indices | int) -> Indices:
    return (docs.astype(np.int64) << _DOC) + offsets


def _with(column: Coded, rows: Indices, new: Coded) -> Coded:
    """Return a column with `new` values in these rows."""
    codes = column.codes.astype(np.int32)
    codes[rows] = len(column.values) + new.codes
    return Coded(codes, [*column.values, *new.values])
