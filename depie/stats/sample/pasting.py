"""Which extractions come from pasted sentences, and how much of a use each then counts for.

A pasted sentence is one voice, however many accounts repeat it, so its copies count as one use
together. They share that use, since keeping only the first would tilt it to the earlier period.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from depie.core.arrays import Indices
from depie.core.comparison import SEVERAL
from depie.stats.codes import combine, pairs
from depie.stats.copies import LONG_SENTENCE, wording_hashes
from depie.stats.sample.documents import Sample
from depie.stats.sample.terms import Cited
from depie.stats.sample.text import arrow_spellings
from depie.stats.settings import Settings


@dataclass(frozen=True, slots=True)
class Pasting:
    """The shares are None if nothing is pasted, or if the copies are to count in full."""

    wording: Indices  # of each row of the relations
    share: np.ndarray | None = None  # of each row: 1 over its sentence's copies if pasted, or 1
    document_share: np.ndarray | None = None  # of its mentions: the mean share of its extractions


def find_pasting(
    relations: Cited, sample: Sample, settings: Settings, notes: list[str]
) -> Pasting | None:
    """Return the relations' wordings, of which the long ones that several authors have are pasted.

    A sentence is one use for each target that it mentions, so no target's figures depend on the
    others. Return None if the relations have no sentences.
    """
    hashes = _hashes(relations.table)
    if hashes is None:
        return None
    wording = combine([hashes])
    if sample.by is None or settings.reposts == "keep":
        return Pasting(wording)
    compared = relations.document >= 0
    rows = np.flatnonzero(compared & (hashes < 0))
    sentence = combine([wording[rows], sample.person.codes[relations.document[rows]]])
    own, document, _ = pairs(sentence, relations.document[rows])
    pasted = np.bincount(pairs(own, sample.author[document])[0]) >= SEVERAL
    if not pasted.any():
        return Pasting(wording)
    n_copies = np.bincount(own)
    each = ", once for each target" * (len(sample.person.values) > 1)
    notes.append(
        f"Sentences of {LONG_SENTENCE} words or more that several authors wrote alike{each}: "
        f"{pasted.sum():,}, with {n_copies[pasted].sum():,} copies. Each counts once in the "
        "tests; --reposts keep counts every copy."
    )
    share = np.ones(len(wording), np.float32)
    share[rows] = 1 / np.where(pasted, n_copies, 1)[sentence]
    document, size = relations.document[compared], len(sample.rows)
    lost = np.bincount(document, 1 - share[compared].astype(float), size)
    kept = 1 - lost / np.maximum(np.bincount(document, minlength=size), 1)
    return Pasting(wording, share, kept.astype(np.float32))


def _hashes(relations: pd.DataFrame) -> Indices | None:
    if "wording" in relations and relations["wording"].dtype == np.int64:
        return relations["wording"].to_numpy()
    if "sentence" not in relations:
        return None
    codes, sentences = arrow_spellings(relations["sentence"])
    return wording_hashes(sentences)[codes]
