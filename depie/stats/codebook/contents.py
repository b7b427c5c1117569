"""What a category's result rests on: its words with their shares, and each codebook's coverage."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import xxhash

from depie.core.columns import json_bytes
from depie.core.comparison import CATEGORY
from depie.core.errors import did_you_mean
from depie.core.summary import count, series
from depie.stats.codebook.book import Codebook
from depie.stats.codebook.entries import BookEntry
from depie.stats.codebook.rules import Ruling, coded_entries
from depie.stats.codebook.word_table import AGENT, PATIENT

CATEGORY_KEY = ["target", "kind", "term", "asserted"]
MOST_NAMED = 5  # in a note
ENOUGH_USES = 20  # for a category's make-up to be worth a note
MOSTLY = 0.5
MIXED = 0.2  # the smaller role's share of a category, above which its two roles get a note


@dataclass(frozen=True, slots=True)
class Contents:
    words: pd.DataFrame
    record: list[dict[str, Any]]  # for each codebook
    notes: list[str]
    method: str


def describe_contents(
    books: list[Codebook],
    rulings: list[Ruling],
    rows: pd.DataFrame,
    targets: Sequence[str],
    sides: Sequence[str],
) -> Contents:
    """Describe the extractions in `rows`, whose `target`, `side` and `ruling` are codes."""
    words = _words(rulings, rows, targets, len(sides) == 2)
    record = [_coverage(book, rulings, rows, sides) for book in books]
    reach = [_reach(coverage) for coverage in record]
    notes = [
        *reach,
        *_unread(books),
        *_unused(books, rulings),
        *_shared(books),
        *_make_up(words, books),
    ]
    return Contents(words, record, notes, " ".join([*reach, *_rules(books)]) if books else "")


def _words(
    rulings: list[Ruling], rows: pd.DataFrame, targets: Sequence[str], two_sides: bool
) -> pd.DataFrame:
    codes = pd.DataFrame(
        [(at, r.relation, r.term, *code) for at, r in enumerate(rulings) for code in r.codes],
        columns=["ruling", "relation", "word", "kind", "term", "score"],
    ).astype({"ruling": np.int32, "score": float})
    names = ["kind", "term", "relation", "word"]
    codes["cell"] = codes.groupby(names, sort=False).ngroup().astype(np.int32)
    uses = rows.merge(codes[["ruling", "cell", "score"]], on="ruling")
    counts = uses.groupby(["target", "asserted", "cell"], as_index=False, dropna=False).agg(
        score=("score", "mean"),
        n_extractions=("side", "size"),
        n_authors=("author", "nunique"),
        n_high=("side", "sum"),
    )
    words = counts.merge(codes.drop_duplicates("cell")[["cell", *names]], on="cell")
    words["target"] = np.array(targets, object)[words["target"].to_numpy(int)]
    words["n_low"] = words["n_extractions"] - words["n_high"]
    total = words.groupby(CATEGORY_KEY, dropna=False)["n_extractions"].transform("sum")
    words["share"] = words["n_extractions"] / total
    order = [*CATEGORY_KEY, "n_extractions", "word", "relation"]
    words = words.sort_values(
        order, ascending=[name not in ("asserted", "n_extractions") for name in order]
    )
    shown = [*CATEGORY_KEY, "relation", "word", "score", "n_extractions", "n_authors"]
    return words[[*shown, *["n_low", "n_high"] * two_sides, "share"]].reset_index(drop=True)


def _coverage(
    book: Codebook, rulings: list[Ruling], rows: pd.DataFrame, sides: Sequence[str]
) -> dict[str, Any]:
    entries = _entries(book)
    reached = np.array([not entries.isdisjoint(ruled.entries) for ruled in rulings], bool)
    covered = pd.Series(reached[rows["ruling"]])
    by_side = covered.groupby(rows["side"].to_numpy()).mean()
    return {
        "name": book["name"],
        "hash": xxhash.xxh64_hexdigest(json_bytes(book | {"name": "", "unread": []})),
        "entries": len(entries),
        "entries_used": len(entries & {entry for ruled in rulings for entry in ruled.entries}),
        "extractions": len(rows),
        "extractions_covered": int(covered.sum()),
        "documents_covered": int(rows["document"][covered].nunique()),
        "coverage_by_side": {sides[side]: float(share) for side, share in by_side.items()},
    }


def _entries(book: Codebook) -> set[BookEntry]:
    variants = (text for texts in book["merge"].values() for text in texts)
    return {*map(BookEntry.parse, variants), *(entry for entry, _ in coded_entries(book))}


def _reach(coverage: dict[str, Any]) -> str:
    covered, by_side = coverage["extractions_covered"], coverage["coverage_by_side"]
    sides = "".join(f"; {side} {share:.1%}" for side, share in by_side.items() if len(by_side) == 2)
    return (
        f"The codebook {coverage['name']} covers {covered:,} of "
        f"{count(coverage['extractions'], 'extraction')} "
        f"({covered / max(coverage['extractions'], 1):.1%}{sides}), in "
        f"{count(coverage['documents_covered'], 'document')}, with {coverage['entries_used']:,} of "
        f"its {coverage['entries']:,} entries."
    )


def _rules(books: list[Codebook]) -> list[str]:
    sentences = {
        "merge": "Variants that the codebook merges were counted as one term.",
        "categories": "A category was tested as a term is, within each relation and over all, with "
        "its negated uses counted apart.",
        "scores": "Negated uses were given no score.",
    }
    return [text for section, text in sentences.items() if any(book.get(section) for book in books)]


def _unread(books: list[Codebook]) -> list[str]:
    return [
        f"Not read of {book['name']}: {series(book['unread'], MOST_NAMED)}. To count a column, "
        "head it as `category_2` or as a score such as `warmth`."
        for book in books
        if book.get("unread")
    ]


def _unused(books: list[Codebook], rulings: list[Ruling]) -> list[str]:
    """Name the relations and the categories that no row has, which may be misspelt."""
    relations = {ruled.relation.upper() for ruled in rulings}
    used = {entry for ruled in rulings for entry in ruled.entries}
    notes = []
    for book in books if rulings else ():
        absent = {entry.relation for entry in _entries(book)} - {"", *relations}
        notes += [
            f"{book['name']} names the relation {name}, which no extraction has. "
            + did_you_mean(name, sorted(relations))
            for name in sorted(absent - {AGENT, PATIENT})[:MOST_NAMED]
        ]
        idle = [
            n
            for n, texts in book["categories"].items()
            if used.isdisjoint(map(BookEntry.parse, texts))
        ]
        notes += [f"No extraction is in these categories: {series(idle, MOST_NAMED)}."] * bool(idle)
    return notes


def _shared(books: list[Codebook]) -> list[str]:
    names = pd.Series([name for book in books for name in book["categories"]], dtype=object)
    shared = names[names.duplicated()].unique().tolist()
    note = f"Categories that several codebooks name hold the words of each: {series(shared)}."
    return [note] * bool(shared)


def _make_up(words: pd.DataFrame, books: list[Codebook]) -> list[str]:
    """Name the categories that are mostly one word, or that pool doing with being done to."""
    words = words[words["kind"] == CATEGORY]
    counts = words.groupby(["term", "word"])["n_extractions"].sum()
    total = counts.groupby("term").sum().sort_values(ascending=False, kind="stable")
    lopsided, mixed = [], []
    for name in total.index[total >= ENOUGH_USES]:
        texts = [text for book in books for text in book["categories"].get(name, ())]
        if len(texts) > 1 and (share := counts[name].max() / total[name]) > MOSTLY:
            lopsided.append(f"{name} ({counts[name].idxmax()}, {share:.0%})")
        roles = words[words["term"] == name].groupby("relation")["n_extractions"].sum()
        smaller = roles.reindex([AGENT, PATIENT], fill_value=0).min() / total[name]
        if smaller > MIXED and any(not BookEntry.parse(text).relation for text in texts):
            mixed.append(name)
    notes = [f"Categories that are mostly one word: {series(lopsided, MOST_NAMED)}."] * bool(
        lopsided
    )
    return notes + [
        "Over all relations, these categories pool what the target does with what is done to it: "
        f"{series(mixed, MOST_NAMED)}. An entry such as AS_AGENT(attack) counts one role."
    ] * bool(mixed)
