"""What is counted: the extractions' terms, a codebook's categories, and the target's names."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from depie.core.arrays import Coded, Indices, Mask
from depie.core.values import label_key
from depie.stats.codebook import apply_codebooks
from depie.stats.sample.attrition import Attrition, require
from depie.stats.sample.documents import Sample
from depie.stats.sample.exposure import Exposure, Form, by_form, forms, measure_exposure
from depie.stats.sample.terms import Cited, Counted, TermCoder, concat_counted
from depie.stats.sample.text import spellings
from depie.stats.settings import Settings


@dataclass
class Codebooks:
    """What the codebooks add to a comparison besides their rows."""

    appendices: dict[str, pd.DataFrame] = field(default_factory=dict)
    record: dict[str, Any] = field(default_factory=dict)
    method: str = ""
    words: Sequence[str] = ()  # which `Counted.word` counts


def count_terms(
    relations: Cited,
    mentions: Cited | None,
    documents: pd.DataFrame,
    sample: Sample,
    details: dict[str, str],
    settings: Settings,
    attrition: Attrition,
) -> tuple[Counted, Exposure, Codebooks]:
    """Return the terms with their uses, each document's exposure, and the codebooks' additions.

    `details` maps each --detail's name in the table to its column of the relations.
    """
    table, stop = relations.table, settings.stop_list()
    kept = _filtered(relations, settings, attrition)
    words = {name: spellings(table[name]) for name in ("relation", "kind", "term")}
    parts, codebooks = [], Codebooks()
    coder = TermCoder(table, relations.document, sample, details, settings)
    if settings.codebook:
        # A codebook may list a word of the built-in stop list, but not one that the user left out.
        if settings.stop_words is not None:
            _leave_out(kept, words["term"], stop, attrition)
        rows = np.flatnonzero(kept).astype(np.int32)
        coding = apply_codebooks(settings.codebook, *(own.take(rows) for own in words.values()))
        uses, document = coding.uses, relations.document[rows]
        coded = {"relation": uses.relation, "kind": uses.kind, "term": uses.term}
        parts.append(coder.terms(rows[uses.rows], coded, uses.value, uses.word))
        target, side = sample.target.take(document), sample.side.take(document)
        shown = coding.describe(
            target, side, document, sample.author[document], coder.asserted[rows]
        )
        attrition.notes += shown.notes
        codebooks = Codebooks(
            {"categories": shown.words},
            {"codebooks": shown.record},
            shown.method,
            coding.term.values,
        )
        merged = np.zeros(len(table), np.int32)
        merged[rows] = coding.term.codes
        words["term"] = Coded(merged, coding.term.values or [""])
    _leave_out(kept, words["term"], stop, attrition)
    rows = np.flatnonzero(kept).astype(np.int32)
    plain = coder.terms(rows, {name: own.take(rows) for name, own in words.items()})
    parts.insert(0, plain)

    n_documents, counts = len(sample.rows), None
    if mentions is not None:
        rows = np.flatnonzero(mentions.document >= 0).astype(np.int32)
        form = forms(mentions.table, rows)
        counts = by_form(mentions.document[rows], form, n_documents)
        if "n_mentions" in documents and not _agree(counts, documents["n_mentions"], sample):
            attrition.notes.append(
                "The mentions table does not have the mentions that the documents table counts. "
                "Names and titles are compared among those that it has."
            )
        unwanted = sample.pools_targets or settings.paper or settings.via == "pronoun"
        if "name" in mentions.table and not unwanted:
            parts.append(coder.names(mentions, rows[form != Form.PRONOUN]))
    n_mentions = documents["n_mentions"].iloc[sample.rows] if "n_mentions" in documents else None
    said = by_form(plain.document, plain.form, n_documents)
    exposure = measure_exposure(n_mentions, counts, said, settings.via, sample.by_volume)
    return concat_counted(parts), exposure, codebooks


def _agree(counts: Indices, n_mentions: pd.Series, sample: Sample) -> bool:
    stated = pd.to_numeric(n_mentions.iloc[sample.rows], errors="coerce").fillna(0)
    return bool(np.array_equal(counts.sum(axis=1), stated))


def _filtered(relations: Cited, settings: Settings, attrition: Attrition) -> Mask:
    table, kept = relations.table, relations.document >= 0
    attrition.counts["extractions from the documents compared"] = int(kept.sum())
    for name, wanted in ("mood", settings.moods), ("via", [settings.via] if settings.via else []):
        if wanted:
            require("relations", table, [name])
            passing = spellings(table[name]).map(label_key).where(wanted.__contains__)
            shown = f"{name} {' or '.join(wanted)}"
            attrition.keep(
                kept, passing, f"extractions with {shown}", f"Extractions without {shown}"
            )
    has_term = spellings(table["term"]).where(bool)
    attrition.keep(kept, has_term, "extractions with a term", "Extractions with no term")
    return kept


def _leave_out(kept: Mask, terms: Coded, stop: frozenset[str], attrition: Attrition) -> None:
    stopped = terms.map(label_key).where(lambda term: {term, term.removeprefix("not_")} & stop)
    attrition.keep(
        kept, ~stopped, "extractions not on the stop list", "Extractions on the stop list"
    )
