"""The text that CoNLL-U rows spell, and each word's place in it."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depie.core.arrays import Coded, Indices, bounds_of
from depie.core.conllu_rows import Rows

_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})|\\(.)")
_ESCAPED = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|"}
_COMMENT = re.compile(r"#[ \t]*(?:text[ \t]*=|(newpar)(?![^ \t]))")
_SPACES = re.compile(r"\s*")

Strings = NDArray[np.object_]


def misc_value(misc: str, key: str) -> str | None:
    """Return what a MISC cell gives for `key`."""
    if key not in misc:
        return None
    _, found, after = f"|{misc}".partition(f"|{key}=")
    return after.partition("|")[0] if found else None


def spell(rows: Rows, form: Coded, misc: Coded) -> tuple[list[str], Indices, Indices]:
    """Return each document's text, and each word's start and end in it.

    A gap is what SpacesAfter says; else what `# text` has, if the forms spell it; else what
    SpaceAfter says. A space parts sentences, and a blank line paragraphs.
    """
    tokens = np.flatnonzero(rows.is_token)
    token_form, token_misc = form.take(tokens), misc.take(tokens)
    block_bounds = rows.word[tokens].searchsorted(rows.block_bounds)
    doc_bounds = rows.word[tokens].searchsorted(rows.doc_bounds)
    pieces = np.empty((len(tokens), 3), object)  # before, form, after
    pieces[:, 0] = _each(token_misc, lambda cell: _spaces(cell, "SpacesBefore") or "")
    pieces[:, 1] = _each(token_form, str)
    pieces[:, 2] = _each(token_misc, lambda cell: " " * (misc_value(cell, "SpaceAfter") != "No"))
    _follow_comments(rows, pieces, block_bounds)
    pieces[doc_bounds[doc_bounds > 0] - 1, 2] = ""
    stated = _each(token_misc, lambda cell: _spaces(cell, "SpacesAfter"))
    is_stated = np.not_equal(stated, None)  # type: ignore[call-overload]
    pieces[is_stated, 2] = stated[is_stated]
    text, at = _joined(pieces)
    cuts = at[3 * doc_bounds]
    shift = cuts[:-1].repeat(np.diff(doc_bounds))
    spans = (at[1::3] - shift, at[2::3] - shift)
    start, end = (span.repeat(rows.size[tokens]) for span in spans)
    _divide_tokens(rows, form, start, end)
    return [text[a:b] for a, b in zip(cuts.tolist(), cuts[1:].tolist(), strict=False)], start, end


def _each(column: Coded, change: Callable[[str], Any]) -> Strings:
    return np.fromiter(map(change, column.values), object, len(column.values))[column.codes]


def _spaces(misc: str, key: str) -> str | None:
    value = misc_value(misc, key)
    return value and _ESCAPE.sub(
        lambda m: (
            chr(int(m[1], 16)).encode(errors="replace").decode()
            if m[1]
            else _ESCAPED.get(m[2], m[2])
        ),
        value,
    )


def _joined(pieces: Strings) -> tuple[str, Indices]:
    flat = pieces.ravel().tolist()
    return "".join(flat), bounds_of(np.fromiter(map(len, flat), np.int64, len(flat)))


def _follow_comments(rows: Rows, pieces: Strings, block_bounds: Indices) -> None:
    comments = np.flatnonzero(rows.is_comment)
    next_rows = rows.line.searchsorted(comments)
    blocks = np.append(rows.block, -1)[next_rows]
    bounds = block_bounds.tolist()
    forms, spelled = pieces[:, 1].tolist(), pieces[:, 1:].ravel().tolist()
    for line, block in zip(comments.tolist(), blocks.tolist(), strict=True):
        if block < 0 or not (found := _COMMENT.match(rows.lines[line])):
            continue
        first, stop = bounds[block], bounds[block + 1]
        if found[1]:
            if first and pieces[first - 1, 2]:
                pieces[first - 1, 2] = "\n\n"
            continue
        text = rows.lines[line][found.end() :].strip()
        is_same = text == "".join(spelled[2 * first : 2 * stop - 1])
        if not is_same and (gaps := _gaps(text, forms[first:stop])):
            pieces[first : stop - 1, 2] = gaps[:-1]


def _gaps(text: str, forms: list[str]) -> list[str] | None:
    """Return the spaces after each form, if the forms spell the text."""
    gaps, at = [], 0
    for form in forms:
        if not text.startswith(form, at):
            return None
        spaces = _SPACES.match(text, at + len(form))
        assert spaces  # it matches the empty string
        gaps.append(spaces[0])
        at = spaces.end()
    return gaps if at == len(text) else None


def _divide_tokens(rows: Rows, form: Coded, start: Indices, end: Indices) -> None:
    """Give the words of a multiword token their own parts of it, where they spell it."""
    ranges = np.flatnonzero(~rows.is_word)
    columns = (ranges, rows.word[ranges], rows.size[ranges])
    for row, first, size in zip(*(column.tolist() for column in columns), strict=True):
        parts = form.take(slice(row + 1, row + 1 + size)).tolist()
        if "".join(parts) == form[row]:
            for word, part in enumerate(parts[:-1], first):
                end[word] = start[word + 1] = start[word] + len(part)
