"""CoNLL-U lines -> columns of rows, with their form checked."""

from collections.abc import Callable, Sequence

import numpy as np

from depie.core.arrays import Coded, Indices, Mask, bounds_of
from depie.core.arrow import cut_utf8, from_numpy, to_numpy
from depie.core.errors import InputError
from depie.core.lazy import lazy_regex

CONLLU_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")

Place = tuple[str, int]  # a file, and the line in it where a document starts

_ID = lazy_regex(r"([0-9]{1,9})(?:-([0-9]{1,9})|(\.[0-9]+))?")
_TAB, _NEWLINE, _SPACE, _HASH = b"\t\n #"


class Rows:
    """The word and multiword-token lines of some documents. A block is one run of them."""

    def __init__(self, documents: Sequence[str], places: Sequence[Place] | None = None) -> None:
        self._places = places
        self._doc_lines = bounds_of([document.count("\n") + 2 for document in documents])
        data = b"\n\n".join([*(each.encode(errors="replace") for each in documents), b""])
        is_blank, self.is_comment = self._cut(data)
        n_tabs = np.diff(self._line_bounds) - 1
        is_row = ~(is_blank | self.is_comment)
        self.line = np.flatnonzero(is_row)
        self.check(
            n_tabs[is_row] != len(CONLLU_COLUMNS) - 1,
            lambda row: (
                f"the line has {n_tabs[self.line[row]] + 1} column(s). CoNLL-U has 10, "
                "with tabs between them."
            ),
        )
        self._read_ids()
        self.run_of_line = is_blank.cumsum()
        self._check_numbering()

    def _cut(self, text: bytes) -> tuple[Mask, Mask]:
        """Find the cells and lines, and return which lines are blank and which are comments."""
        text = text.replace(b"\r\n", b"\n") if b"\r" in text else text
        data = np.frombuffer(text, np.uint8)
        marks = np.flatnonzero(data - np.uint8(_TAB) <= _NEWLINE - _TAB)
        starts = np.append(0, marks + 1)
        self._line_bounds = np.append(0, np.flatnonzero(data[marks] == _NEWLINE) + 1)  # in cells
        self._cells = cut_utf8(text, starts)  # each with its tab or line end
        self._lines = cut_utf8(text, starts[self._line_bounds])
        first = data[starts[self._line_bounds[:-1]]]
        is_blank = first == _NEWLINE
        indented = np.flatnonzero((first <= _SPACE) & ~is_blank)
        is_blank[indented] = [line.isspace() for line in self.lines(indented)]
        return is_blank, first == _HASH

    def _read_ids(self) -> None:
        ids = self.column("id")
        found = list(map(_ID.fullmatch, ids.values))
        self.check(
            ids.where(lambda value: not _ID.fullmatch(value)),
            lambda row: f"{ids[row][:20]!r} is not an ID. Write one like 3, 3-4 or 3.1.",
        )
        parts = [(int(m[1]), int(m[2] or -1), not m[3]) for m in found if m]
        low, high, kept = np.array(parts, np.int64).reshape(-1, 3)[ids.codes].T
        kept = kept.astype(bool)  # all but the empty nodes
        self.line, self.low, self.high = self.line[kept], low[kept], high[kept]
        self.is_word = self.high < 0
        self.words = np.flatnonzero(self.is_word)

    def _check_numbering(self) -> None:
        opens = np.diff(self.run_of_line[self.line], prepend=-1) != 0
        self.block = opens.cumsum() - 1
        words_before = bounds_of(self.is_word)
        self.block_bounds = words_before[np.append(np.flatnonzero(opens), len(opens))]  # in words
        self.word = words_before[:-1]  # each row's word; a multiword token's first
        expected = self.word - self.block_bounds[self.block] + 1
        self.check(
            self.low != expected,
            lambda row: (
                f"found word {self.low[row]} where word {expected[row]} should be. "
                "Number each sentence from 1, with a blank line before it."
            ),
        )
        self.size = np.maximum(self.high - self.low + 1, 1)  # in words
        covered = np.maximum.accumulate(np.where(self.is_word, 0, self.word + self.size))
        self.is_token = self.word >= np.append(0, covered)[:-1]
        is_sound = (self.size > 1) & (self.word + self.size <= self.block_bounds[self.block + 1])
        self.check(
            ~self.is_word & ~(is_sound & self.is_token),
            lambda row: (
                f"the range {self.low[row]}-{self.high[row]} does not fit its words. "
                "Correct its ID."
            ),
        )

    @property
    def doc_bounds(self) -> Indices:
        """(n_docs + 1,) in words."""
        return self.line[self.words].searchsorted(self._doc_lines)

    def column(self, name: str) -> Coded:
        at = self._line_bounds[self.line] + CONLLU_COLUMNS.index(name)
        cells = self._cells.take(from_numpy(at)).dictionary_encode()
        return Coded(to_numpy(cells.indices), [cell[:-1] for cell in cells.dictionary.to_pylist()])

    def lines(self, numbers: Indices) -> list[str]:
        return self._lines.take(from_numpy(numbers)).to_pylist()

    def check(self, is_wrong: Mask, fault: Callable[[int], str]) -> None:
        """Raise for the first wrong row."""
        if is_wrong.any():
            row = int(is_wrong.argmax())
            doc = int(self._doc_lines.searchsorted(self.line[row], "right")) - 1
            name, first = self._places[doc] if self._places else (f"document {doc + 1}", 1)
            raise InputError(
                f"{name}:{first + self.line[row] - self._doc_lines[doc]}: {fault(row)}"
            )
