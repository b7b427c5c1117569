"""Drawing a sample: a blind sheet for the coders, and the key by which it is scored."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import xxhash

from depie.core.arrays import Indices
from depie.core.errors import InputError, UsageError
from depie.validation.claims import category_claim, extraction_claim, marked_text
from depie.validation.correction import found_share
from depie.validation.design import draw_items, n_needed
from depie.validation.populations import (
    DOCUMENTS,
    EXTRACTIONS,
    StudyTables,
    comparison_digest,
    counted_extractions,
    counts_facts,
    found_categories,
    side_names,
)

LETTERS = "bcdfghjklmnpqrstvwxz"  # of a sample's name, which so spells no month and no word
CELL = 16_000  # characters that fit a spreadsheet's cell, even if each takes two units


@dataclass(frozen=True, slots=True)
class Key:
    """All that scoring needs, and that coders must not see. Its fields are plain JSON."""

    name: str  # which starts each item's name
    unit: str  # EXTRACTIONS or DOCUMENTS
    seed: int
    run: str  # its `StudyTables.run`
    comparison: str  # its `comparison_digest`
    field: str  # by which it compared
    sides: list[str]
    categories: list[str]
    strata: str  # in words
    n_population: int
    items: list[dict[str, Any]]  # item, claim, doc_id, stratum, size, side, and the unit's own
    cells: list[dict[str, Any]]  # of documents: each subject and side's `found_share`


def sample_extractions(source: StudyTables, n: int, seed: int) -> tuple[pd.DataFrame, Key]:
    """Draw from the counted extractions, by side and relation as far as `n` allows."""
    counted = counted_extractions(source.comparison)
    if counted.empty:
        raise InputError("The comparison counted no extractions, so there are none to judge.")
    counted = counted.assign(relation=source.relations["relation"].array[counted.index], whole=0)
    levels = [["side", "relation"]] * (counted["side"].nunique() > 1) + [["relation"]]
    by = next((by for by in levels if n_needed(_strata(counted[by])) <= n), [])
    drawn = draw_items(_strata(counted[by or ["whole"]]), n, seed)
    chosen = counted.iloc[drawn["position"]]
    rows = source.relations.iloc[chosen.index]
    records = rows.to_dict("records")
    items = drawn.assign(
        doc_id=rows["doc_id"].tolist(),
        side=chosen["side"].astype(str).tolist(),
        relation=rows["relation"].tolist(),
        pattern=rows["pattern"].astype(object).fillna("").tolist() if "pattern" in rows else "",
        text=list(map(marked_text, source.trees(rows["doc_id"].tolist()).texts, records)),
        claim=list(map(extraction_claim, records)),
    )
    return _sheet_and_key(source, items, seed, " and ".join(by), len(counted), [], [])


def sample_documents(
    source: StudyTables, n: int, seed: int, examples: Mapping[str, Sequence[tuple[str, str]]]
) -> tuple[pd.DataFrame, Key]:
    """Draw from the compared documents, with an item for each category that `examples` names.

    On each side, the documents found in a category are a stratum, and so are those found in none.
    """
    comparison, categories = source.comparison, list(examples)
    documents = comparison.documents
    if documents.empty:
        raise InputError("The comparison counted no documents, so there are none to judge.")
    found = found_categories(comparison, categories)
    rarest_first = found[found.sum().sort_values(kind="stable").index].to_numpy()
    rarest = np.where(rarest_first.any(axis=1), rarest_first.argmax(axis=1), -1)
    strata = _strata(documents[["target", "side"]].assign(found=rarest))
    if n < (needed := n_needed(strata)):
        raise UsageError(
            f"These targets, sides and categories need a sample of at least {needed:,} documents. "
            f"Give -n {needed}, or choose fewer with --category."
        )
    drawn = draw_items(strata, n, seed)
    chosen = documents.iloc[drawn["position"]]
    named = source.documents["target"].iloc[chosen.index].astype(object).fillna("").tolist()
    ids = chosen["doc_id"].tolist()
    drawn = drawn.assign(
        doc_id=ids, side=chosen["side"].astype(str).tolist(), text=list(source.trees(ids).texts)
    )
    as_fact, many = counts_facts(comparison), documents["target"].nunique() > 1
    parts = [
        drawn.assign(
            category=category,
            subject=[_subject(category, target, many) for target in chosen["target"]],
            found=found[category].to_numpy()[drawn["position"]],
            claim=[category_claim(name, category, examples[category], as_fact) for name in named],
        )
        for category in categories
    ]
    items = pd.concat(parts).sort_index(kind="stable", ignore_index=True)
    words = "side and by " * (documents["side"].nunique() > 1) + "whether a category was found"
    return _sheet_and_key(
        source, items, seed, words, len(documents), categories, _cells(source, found, many)
    )


def _strata(columns: pd.DataFrame) -> Indices:
    """Number the distinct rows in order of appearance, which no column's type changes."""
    groups = columns.groupby(list(columns.columns), observed=True, dropna=False)
    return pd.factorize(groups.ngroup())[0]


def _subject(category: str, target: str, many_targets: bool) -> str:
    return f"{target}: {category}" if many_targets else category


def _cells(source: StudyTables, found: pd.DataFrame, many_targets: bool) -> list[dict[str, Any]]:
    documents = source.comparison.documents
    authors = pd.factorize(documents["author"])[0]
    clusterings = [
        np.where(authors < 0, -1 - np.arange(len(authors)), authors),  # each unknown is another
        pd.factorize(source.documents["target"].iloc[documents.index])[0],  # if they are pooled
    ]
    sides = side_names(source.comparison)
    members = documents.groupby(["target", "side"], observed=True).indices
    return [
        {"subject": _subject(category, target, many_targets), "side": side}
        | found_share(found[category].to_numpy()[rows], [c[rows] for c in clusterings])._asdict()
        for category in found.columns
        for target in documents["target"].unique()
        for side in sides
        if (rows := members.get((target, side))) is not None
    ]


def _sheet_and_key(
    source: StudyTables,
    items: pd.DataFrame,
    seed: int,
    strata: str,
    n_population: int,
    categories: list[str],
    cells: list[dict[str, Any]],
) -> tuple[pd.DataFrame, Key]:
    comparison = source.comparison
    state = comparison_digest(comparison, categories)
    identity = [source.run, state, seed, items["position"].tolist(), items["claim"].tolist()]
    number = xxhash.xxh64_intdigest(ascii(identity).encode())
    name = "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(6))
    width = len(str(len(items)))
    items = items.assign(item=[f"{name}-{at:0{width}}" for at in range(1, len(items) + 1)])
    items["text"] = items["text"].map(html.unescape)  # Twitter and Reddit write & as &amp;
    texts = {
        f"text {start // CELL + 1}" if start else "text": items["text"].str[start : start + CELL]
        for start in range(0, max(1, *map(len, items["text"])), CELL)
    }
    shown = ["item", *texts, *["category"] * bool(categories), "claim"]
    key = Key(
        name,
        DOCUMENTS if categories else EXTRACTIONS,
        seed,
        source.run,
        state,
        comparison.field,
        side_names(comparison),
        categories,
        strata,
        n_population,
        items.drop(columns="text").to_dict("records"),
        cells,
    )
    return items.assign(**texts)[shown].assign(verdict="", note=""), key
