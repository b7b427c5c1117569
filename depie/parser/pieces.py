"""Words as RoBERTa reads them: pieces by byte-pair encoding (Sennrich et al. 2016), and a case."""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, pairwise
from pathlib import Path

import numpy as np
import regex

from depie.core.arrays import Indices
from depie.core.memo import CACHED_WORDS
from depie.parser.spelling import canonical

START, PAD, END, _UNKNOWN = range(4)
_CASES = (str.islower, str.istitle, str.isupper, str.isalpha, bool)
N_CASES = 2 * len(_CASES) + 1  # a word's first piece and its later ones, and START or END
_KEPT = 4  # a longer word keeps its first three pieces and its last
# No piece crosses the border between two of these.
_RUNS = regex.compile(r"'(?:[stmd]|re|ve|ll)| ?(?:\p{L}+|\p{N}+|[^\s\p{L}\p{N}]+)|\s+(?!\S)|\s+")
# The vocabulary writes a byte that has no glyph in Latin-1 as a letter from U+0100 on.
_GLYPHS = dict(zip([*range(33), *range(127, 161), 173], count(256), strict=False))


class Pieces:
    def __init__(self, path: Path) -> None:
        """Read the vocabulary and the merges from a `tokenizer.json`."""
        model = json.loads(path.read_bytes())["model"]
        self._numbers: dict[str, int] = model["vocab"]
        pairs = (merge.split(" ") if isinstance(merge, str) else merge for merge in model["merges"])
        self._ranks = {(first, second): rank for rank, (first, second) in enumerate(pairs)}
        self._row = lru_cache(CACHED_WORDS)(self._row_of)

    def look_up(self, forms: Sequence[str]) -> Indices:
        """Return a row for each word: its letter case, and then its pieces, filled with PAD."""
        return np.array(list(map(self._row, forms)), np.int32).reshape(-1, 1 + _KEPT)

    def cut(self, text: str) -> list[int]:
        """Return the numbers of a text's pieces."""
        pieces = []
        for run in _RUNS.findall(text):
            parts = list(run.encode().decode("latin-1").translate(_GLYPHS))
            while merges := [
                (self._ranks[pair], at)
                for at, pair in enumerate(pairwise(parts))
                if pair in self._ranks
            ]:
                at = min(merges)[1]
                parts[at : at + 2] = [parts[at] + parts[at + 1]]
            pieces += parts
        return [self._numbers.get(piece, _UNKNOWN) for piece in pieces]

    def whole_words(self) -> list[str]:
        """Return the English words that are one piece."""
        words = (piece[1:] for piece in self._numbers if piece[0] == chr(_GLYPHS[ord(" ")]))
        return [word for word in words if word.isascii() and word.isalpha()]

    def _row_of(self, form: str) -> tuple[int, ...]:
        """Spell a word in the case that RoBERTa knows best, which has the fewest pieces.

        So "OBAMA" and "obama" are "Obama" to it. Their real case reaches it as an embedding.
        """
        word = canonical(form)
        usual = word.lower() if word.isupper() and len(word) > 3 else word
        spellings = dict.fromkeys((usual, word.lower(), word.capitalize(), word))
        pieces = min((self.cut(f" {spelling}") for spelling in spellings), key=len)
        pieces[_KEPT - 1 : -1] = []
        case = next((c for c, test in enumerate(_CASES) if test(word)), 0)
        return case, *pieces, *[PAD] * (_KEPT - len(pieces))
