"""Choosing, from their stored words, the documents in which some patterns can match."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from depie.core.arrays import Mask
from depie.core.arrow import from_numpy, from_strings, to_numpy
from depie.core.plain import plain_text

_MAY_CHANGE = r"[&<\\[:^ascii:]]"  # as plain text, or in Python's lower case


@dataclass(slots=True)
class NeededWords:
    """Passes the documents that have one of `words` as a form or lemma.

    A hashtag that `may_name` a target passes too, for the words inside it are not stored.
    """

    words: frozenset[str]
    may_name: Callable[[pa.Array], Mask] | None
    has_skipped: bool = False

    def __call__(self, documents: pa.ListArray) -> Mask:
        """Return which lists of words pass. Their strings are dictionary codes."""
        found = np.zeros(len(documents), bool)
        ends = to_numpy(documents.value_lengths()).cumsum()
        for name in ("form", "lemma"):
            column = documents.flatten().field(name)
            codes, wanted = to_numpy(column.indices), np.zeros(len(column.dictionary), bool)
            wanted[codes] = True
            used = column.dictionary.filter(from_numpy(wanted))
            wanted[wanted] = self._are_wanted(used, with_hashtags=name == "form")
            found[ends.searchsorted(np.flatnonzero(wanted[codes]), "right")] = True
        if not found.all():
            self.has_skipped = True
        return found

    def _are_wanted(self, words: pa.Array, with_hashtags: bool) -> Mask:
        wanted = to_numpy(pc.is_in(pc.ascii_lower(words), from_strings(self.words))).copy()
        is_odd = pc.match_substring_regex(words, _MAY_CHANGE)
        plain = list(map(plain_text, words.filter(is_odd).to_pylist()))
        wanted[to_numpy(is_odd)] = [word.lower() in self.words for word in plain]
        if with_hashtags and self.may_name is not None:
            words = pc.replace_with_mask(words, is_odd, from_strings(plain))
            is_hashtag = pc.starts_with(words, "#")
            wanted[to_numpy(is_hashtag)] |= self.may_name(words.filter(is_hashtag))
        return wanted
