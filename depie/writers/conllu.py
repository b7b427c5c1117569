"""A parse -> CoNLL-U, from which the same words, entities, text and offsets can be read back."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depie.core.arrays import Coded, Indices, bounds_of
from depie.core.parse import Parse

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}
_UNSAFE_IN_ID = re.compile(r"[\s/%]")  # UD allows no space in a sentence's id, and reserves /
_SPACE = ord(" ")
_BLOCK = 2048  # words whose lines are joined at once, within the processor's cache

Strings = NDArray[np.object_]


def conllu_bytes(parse: Parse, doc_ids: Sequence[str]) -> bytes:
    """Return the documents as UTF-8. One with no words has no form in CoNLL-U, and is left out.

    Each line is put together from pieces that are made once for all the words that share them.
    """
    if not parse.n_words:
        return b""
    firsts, sizes = parse.sent_bounds[:-1], np.diff(parse.sent_bounds)
    first_of_word = firsts.repeat(sizes)
    numbers = range(sizes.max() + 1)
    form = _cells(parse.form)
    gaps = _Gaps(parse)
    pieces = np.empty((parse.n_words, 7), object)
    pieces[:, 0] = _objects([f"{n + 1}\t" for n in numbers])[
        np.arange(parse.n_words) - first_of_word
    ]
    pieces[:, 1] = _column(form, "\t")
    pieces[:, 2] = _column(_cells(parse.lemma), "\t")
    pieces[:, 3] = _column(parse.upos, "\t_\t_\t")
    pieces[:, 4] = _objects([f"{n}\t" for n in numbers])[
        np.maximum(parse.head + 1 - first_of_word, 0)
    ]
    pieces[:, 5] = _column(parse.deprel, "\t_\t")
    pieces[:, 6] = _misc(parse, gaps)
    for first, stop, surface, misc in gaps.multiword_tokens:
        low = first - first_of_word[first] + 1
        line = f"{low}-{low + stop - first - 1}\t{surface}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n"
        pieces[first, 0] = _latin(line) + pieces[first, 0]
    pieces[firsts, 0] = _comments(parse, doc_ids, form, gaps) + pieces[firsts, 0]
    pieces[0, 0], pieces[-1, -1] = pieces[0, 0][1:], pieces[-1, -1] + "\n"  # move a blank line
    blocks = (pieces[at : at + _BLOCK].ravel() for at in range(0, len(pieces), _BLOCK))
    return b"".join("".join(block.tolist()).encode("latin-1") for block in blocks)


class _Gaps:
    """What lies between the words: mostly a space or nothing, and rarely something else."""

    def __init__(self, parse: Parse) -> None:
        self.text = "".join(parse.texts)
        text_bounds = bounds_of([len(text) for text in parse.texts])
        sizes = np.diff(parse.doc_bounds)
        shift = text_bounds[:-1].repeat(sizes)
        self.start, self.end = parse.start + shift, parse.end + shift
        docs = np.flatnonzero(sizes)
        firsts, lasts = parse.doc_bounds[docs], parse.doc_bounds[docs + 1] - 1
        following = np.append(self.start[1:], 0)
        following[lasts] = text_bounds[docs + 1]
        width = following - self.end
        characters = np.frombuffer(self.text.encode("latin-1", "replace") + b" ", np.uint8)
        self.touching = width == 0
        is_usual = self.touching | ((width == 1) & (characters[self.end] == _SPACE))
        is_usual[lasts], self.touching[lasts] = width[lasts] == 0, False
        self.unusual = np.flatnonzero(~is_usual)
        self.items: dict[int, list[str]] = {}  # word: what MISC must say of its spaces
        for word in firsts[parse.start[firsts] > 0].tolist():
            before = self.text[shift[word] : self.start[word]]
            self.items[word] = [f"SpacesBefore={_escaped(before)}"]
        after = self.unusual[width[self.unusual] > 0]
        for word, end, stop in zip(*_lists(after, self.end[after], following[after]), strict=True):
            self.items.setdefault(word, []).insert(
                0, f"SpacesAfter={_escaped(self.text[end:stop])}"
            )
        self.multiword_tokens = self._multiword_tokens(width < 0)

    def _multiword_tokens(self, overlaps_next: Any) -> list[tuple[int, int, str, str]]:
        """Find the multiword tokens.

        Words that share a span (`gonna`: going, to) leave their spaces to a line above them.
        """
        if not overlaps_next.any():
            return []
        tokens = []
        edges = np.flatnonzero(np.diff(overlaps_next, prepend=False)).reshape(-1, 2)
        for first, last in edges.tolist():
            items = ["SpaceAfter=No"] * int(self.touching[last])
            items += self.items.pop(last, []) + self.items.pop(first, [])
            self.touching[last] = False
            surface = _cell(self.text[self.start[first] : self.end[last]])
            tokens.append((first, last + 1, surface, "|".join(items) or "_"))
        return tokens


def _misc(parse: Parse, gaps: _Gaps) -> Strings:
    tags = [[f"NER={tag}"] * (tag != "_") for tag in parse.ner.values]
    items = [tag + space for tag in tags for space in ([], ["SpaceAfter=No"])]
    codes = parse.ner.codes.astype(np.intp) * 2 + gaps.touching
    misc = _objects([("|".join(each) or "_") + "\n" for each in items])[codes]
    words = list(gaps.items)
    misc[words] = [
        _latin("|".join(items[code] + spaces) + "\n")
        for code, spaces in zip(codes[words].tolist(), gaps.items.values(), strict=True)
    ]
    return misc


def _comments(parse: Parse, doc_ids: Sequence[str], form: Coded, gaps: _Gaps) -> Strings:
    """Return what precedes each sentence's first word, from the blank line on."""
    firsts, lasts = parse.sent_bounds[:-1], parse.sent_bounds[1:] - 1
    spans = zip(*_lists(gaps.start[firsts], gaps.end[lasts]), strict=True)
    texts = [gaps.text[start:end] for start, end in spans]
    if form is not parse.form:
        irregular = range(len(texts))
    else:
        inner = np.setdiff1d(gaps.unusual, lasts, assume_unique=True)
        irregular = set(lasts.searchsorted(inner).tolist())  # type: ignore[assignment]
    for sentence in irregular:
        texts[sentence] = _one_line(gaps, int(firsts[sentence]), int(lasts[sentence]) + 1)
    comments = []
    bounds = parse.sent_bounds.searchsorted(parse.doc_bounds).tolist()
    for doc_id, first, stop in zip(doc_ids, bounds[:-1], bounds[1:], strict=True):
        name = _UNSAFE_IN_ID.sub(lambda found: f"%{ord(found[0]):02X}", doc_id)
        opening = f"\n# newdoc id = {' '.join(doc_id.split())}\n"
        for number, text in enumerate(texts[first:stop], 1):
            comments.append(_latin(f"{opening}# sent_id = {name}-{number}\n# text = {text}\n"))
            opening = "\n"
    return _objects(comments)


def _one_line(gaps: _Gaps, first: int, stop: int) -> str:
    """Return a sentence with one space for each gap, as its forms and SpaceAfter spell it."""
    start, end = int(gaps.start[first]), int(gaps.end[stop - 1])
    parts = []
    for word in gaps.unusual[slice(*gaps.unusual.searchsorted((first, stop - 1)))].tolist():
        if gaps.end[word] < gaps.start[word + 1]:
            parts.append(gaps.text[start : gaps.end[word]])
            start = gaps.start[word + 1]
    return _cell(" ".join([*parts, gaps.text[start:end]]))


def _cells(column: Coded) -> Coded:
    """Return the column, changed only if a given word is empty or holds a tab or a line break."""
    values = column.values
    is_safe = "\t".join(values).split() == list(values)
    return column if is_safe else column.map(_cell)


def _cell(text: str) -> str:
    return " ".join(text.split()) or "_"


def _column(column: Coded, after: str) -> Strings:
    if len(column.values) > 4 * len(column) + 64:  # a few words of a large vocabulary
        column = Coded(np.arange(len(column)), column.tolist())
    pieces = _latin(f"{after}\n".join([*column.values, ""])).split("\n")
    return _objects(pieces)[column.codes]


@lru_cache(1 << 8)
def _escaped(spaces: str) -> str:
    return "".join(
        _ESCAPES.get(c) or (f"\\u{ord(c):04X}" if ord(c) <= 0xFFFF else c) for c in spaces
    )


def _latin(text: str) -> str:
    """Return UTF-8 bytes as a string. Joining these is a plain copy, even beside an emoji."""
    return text.encode(errors="replace").decode("latin-1")


def _objects(strings: list[str]) -> Strings:
    return np.fromiter(strings, object, len(strings))


def _lists(*columns: Indices) -> list[list[int]]:
    return [column.tolist() for column in columns]
