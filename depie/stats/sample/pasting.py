"""Which extractions come from pasted sentences, and how much of a use each then counts for.

A pasted sentence is one voice, however many accounts repeat it, so its copies count as one use
together. They share that use, since keeping only the first would tilt it to the earlier period.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from depie.core.arrays import Indices
from depie.core.comparison import SEVERAL
from depie.stats.codes import combine, pairs, span
from depie.stats.copies import LONG_SENTENCE, wording_hashes
from depie.stats.sample.documents import Sample
from depie.stats.sample.terms import Cited
from depie.stats.sample.text import arrow_spellings
from depie.stats.settings import Settings


@dataclass(frozen=True, slots=True)
class Pasting:
    """The shares are None if nothing is pasted, or if the copies are to count in full."""

    wording: Indices  # of each row of the relations
    share: np.ndarray | None = None  # for each wording: 1 over its documents if it is pasted, or 1
    document_share: np.ndarray | None = None  # of its mentions: the mean share of its extractions


def find_pasting(
    relations: Cited, sample: Sample, settings: Settings, notes: list[str]
) -> Pasting | None:
    """Return the relations' wordings, of which the long ones that several authors have are pasted.

    Return None if the relations have no sentences.
    """
    hashes = _hashes(relations.table)
    if hashes is None:
        return None
    wording = combine([hashes])
    if sample.by is None or settings.reposts == "keep":
        return Pasting(wording)
    compared = relations.document >= 0
    rows = compared & (hashes < 0)
    own, document, _ = pairs(wording[rows], relations.document[rows])
    pasted = np.bincount(pairs(own, sample.author[document])[0], minlength=span(wording)) >= SEVERAL
    if not pasted.any():
        return Pasting(wording)
    n_documents = np.bincount(own, minlength=len(pasted))
    notes.append(
        f"Sentences of {LONG_SENTENCE} words or more that several authors wrote alike: "
        f"{pasted.sum():,}, with {n_documents[pasted].sum():,} copies. Each counts once in the "
        "tests; --reposts keep counts every copy."
    )
    share = 1 / np.where(pasted, n_documents, 1).astype(np.float32)
    document, size = relations.document[compared], len(sample.rows)
    lost = np.bincount(document, 1 - share[wording[compared]].astype(float), size)
    kept = 1 - lost / np.maximum(np.bincount(document, minlength=size), 1)
    return Pasting(wording, share, kept.astype(np.float32))


def _hashes(relations: pd.DataFrame) -> Indices | None:
    if "wording" in relations and relations["wording"].dtype == np.int64:
        return relations["wording"].to_numpy()
    if "sentence" not in relations:
        return None
    codes, sentences = arrow_spellings(relations["sentence"])
    return wording_hashes(sentences)[codes]
