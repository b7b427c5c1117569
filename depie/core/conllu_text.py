"""The text that CoNLL-U rows spell, and each word's place in it."""

from collections.abc import Iterable

import numpy as np

from depie.core.arrays import Coded, Indices, bounds_of
from depie.core.arrow import from_numpy, from_strings, to_utf8
from depie.core.conllu_rows import Rows
from depie.core.lazy import lazy_regex

_ESCAPE = lazy_regex(r"\\u([0-9A-Fa-f]{4})|\\(.)")
_ESCAPED = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|"}
_COMMENT = lazy_regex(r"#[ \t]*(?:text[ \t]*=|(newpar)(?!\S))")
_SPACES = lazy_regex(r"\s*")


def misc_value(misc: str, key: str) -> str | None:
    """Return what a MISC cell gives for `key`."""
    if key not in misc:
        return None
    _, found, after = f"|{misc}".partition(f"|{key}=")
    return after.partition("|")[0].strip(" ") if found else None


def spell(rows: Rows, form: Coded, misc: Coded) -> tuple[list[str], Indices, Indices]:
    """Return each document's text, and each word's start and end in it.

    A gap is what SpacesAfter says; else what `# text` has, if the forms spell it; else what
    SpaceAfter says. A space parts sentences, and a blank line paragraphs.
    """
    tokens = np.flatnonzero(rows.is_token)
    cells = misc.codes[tokens]
    block_bounds = rows.word[tokens].searchsorted(rows.block_bounds)
    doc_bounds = rows.word[tokens].searchsorted(rows.doc_bounds)
    pieces = _Pieces(form.take(tokens))
    pieces.before[:] = pieces.add(_spaces(m, "SpacesBefore") or "" for m in misc.values)[cells]
    usual = (" " * (misc_value(m, "SpaceAfter") != "No") for m in misc.values)
    pieces.after[:] = pieces.add(usual)[cells]
    _follow_comments(rows, pieces, block_bounds)
    pieces.after[doc_bounds[doc_bounds > 0] - 1] = pieces.add([""])
    stated = [_spaces(m, "SpacesAfter") for m in misc.values]
    is_stated = np.array([gap is not None for gap in stated], bool)[cells]
    pieces.after[is_stated] = pieces.add(gap or "" for gap in stated)[cells[is_stated]]
    text, at = pieces.joined()
    cuts = at[3 * doc_bounds]
    shift = cuts[:-1].repeat(np.diff(doc_bounds))
    spans = (at[1::3] - shift, at[2::3] - shift)
    start, end = (span.repeat(rows.size[tokens]) for span in spans)
    _divide_tokens(rows, form, start, end)
    return [text[a:b] for a, b in zip(cuts.tolist(), cuts[1:].tolist(), strict=False)], start, end


class _Pieces:
    """What stands before each token, its form, and what stands after it, as codes of strings."""

    def __init__(self, form: Coded) -> None:
        self.form = form
        self._strings = list(form.values)
        self._known: dict[str, int] = {}
        self._codes = form.codes.astype(np.int64).repeat(3)
        self.before, self.after = self._codes[0::3], self._codes[2::3]

    def add(self, strings: Iterable[str]) -> Indices:
        """Return their codes."""
        first, known = len(self._strings), self._known
        return np.array([first + known.setdefault(each, len(known)) for each in strings], np.int64)

    def joined(self) -> tuple[str, Indices]:
        """Return the text, and the bounds of the pieces in it."""
        strings = [*self._strings, *self._known]
        data, _ = to_utf8(from_strings(strings).take(from_numpy(self._codes)))
        sizes = np.fromiter(map(len, strings), np.int64, len(strings))
        return str(data, "utf-8"), bounds_of(sizes[self._codes])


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


def _follow_comments(rows: Rows, pieces: _Pieces, block_bounds: Indices) -> None:
    comments = np.flatnonzero(rows.is_comment)
    blocks = np.append(rows.block, -1)[rows.line.searchsorted(comments)]
    spelled, at = pieces.joined()
    starts, ends = at[3 * block_bounds[:-1] + 1].tolist(), at[3 * block_bounds[1:] - 1].tolist()
    bounds, paragraphs = block_bounds.tolist(), []
    for line, block in zip(rows.lines(comments), blocks.tolist(), strict=True):
        if block < 0 or not (found := _COMMENT.match(line)):
            continue
        if found[1]:
            paragraphs.append(bounds[block] - 1)
        elif (text := line[found.end() :].strip()) != spelled[starts[block] : ends[block]]:
            first, stop = bounds[block : block + 2]
            if gaps := _gaps(text, pieces.form.take(slice(first, stop)).tolist()):
                pieces.after[first : stop - 1] = pieces.add(gaps[:-1])
    lasts = np.array(paragraphs, np.int64)  # -1 is the very last token, whose gap is set later
    pieces.after[lasts[pieces.after[lasts] != pieces.add([""])]] = pieces.add(["\n\n"])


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
