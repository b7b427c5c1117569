"""The sentences and trees behind each term, sampled to a bounded size and packed as columns."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from depie.core.arrays import Coded, Indices, bounds_of, owners, ranges
from depie.core.arrow import from_strings, to_numpy
from depie.core.comparison import CHANGE, NAMED
from depie.core.parse import Parse
from depie.core.tables import OFFSET_COLUMNS
from depie.report.design import Design
from depie.report.material import Material
from depie.report.page.packing import packed
from depie.report.rows import shortened
from depie.report.uses import Citations, coded, is_name, marked, texts, turns

PER_SIDE = 30
FIRST = 10  # sentences that each side of a listed term gets before other terms get any
MOST_EXAMPLES = 25_000
LONGEST_TREE = 150  # words; a longer sentence is shown around its term, with no tree
LONGEST_TEXT = 1_200  # characters of a sentence
CONTEXT = 200  # characters before a pronoun's sentence, to show whom it stands for
LONGEST_NAME = 120  # characters of an id, an author or a pattern's name
_EXAMPLE_BYTES, _WORD_BYTES = 60, 16  # of their numbers
_FOR_SENTENCES = 0.9  # of the room; the trees, which are larger, get what the sentences leave


def sample(design: Design, rows: pd.DataFrame) -> Citations:
    """Return uses of these rows' terms, most wanted first, so that any first part is a fair sample.

    A cell is a term's uses on one side and in one stratum. Its order is random, but no author comes
    twice before all have come once. Cells take turns, and those of listed rows go far ahead.
    """
    comparison = design.comparison
    uses = Citations.of(comparison, marked(comparison, rows["number"]))
    uses = uses.take(np.random.default_rng(0).permutation(len(uses.term)))
    side, stratum, author = (
        coded(comparison.documents[name])[0][uses.document]
        for name in ("side", "stratum", "author")
    )
    cell = _joined(_joined(uses.term, side), stratum)
    order = np.argsort(turns(_joined(cell, author)), kind="stable")
    turn = turns(cell[order])
    uses, turn = uses.take(order[turn < PER_SIDE]), turn[turn < PER_SIDE]
    rank = _ranks(design, rows, uses)
    is_listed = np.append(rows["listed"].to_numpy(bool), False)[rank]
    want = np.where(is_listed, turn, FIRST + PER_SIDE * turn)
    return uses.take(np.lexsort([rank, want])[:MOST_EXAMPLES])


def _joined(codes: Indices, more: Indices) -> Indices:
    return codes.astype(np.int64) * (more.max(initial=0) + 1) + more


def _ranks(design: Design, rows: pd.DataFrame, uses: Citations) -> Indices:
    """Return the position of the strongest row that each use is evidence for, or `len(rows)`."""
    documents = design.comparison.documents[["side", "stratum"]].iloc[uses.document]
    keys = pd.MultiIndex.from_frame(
        rows[["number", "group", "stratum"]].astype({"group": object, "stratum": object})
    )
    group = texts(documents["side"]) if design.has_many_groups else [""] * len(documents)
    found = (
        keys.get_indexer(pd.MultiIndex.from_arrays([uses.term, group, stratum]))
        for stratum in (texts(documents["stratum"]), [CHANGE] * len(documents))
    )
    return np.minimum(*(np.where(at < 0, len(rows), at) for at in found))


def pack(design: Design, material: Material, chosen: Citations, room: int) -> dict[str, Any]:
    """Return as many of the chosen uses as fit in `room` bytes, as columns for the page.

    `target` and `term` hold offsets into `text`; example i has words `bounds[i]:bounds[i + 1]`.
    `before` is the text that leads up to a pronoun's sentence.
    """
    if not len(chosen.term):
        return {"number": []}
    documents = design.comparison.documents.iloc[chosen.document]
    found = _sources(material, chosen)
    offsets = found[list(OFFSET_COLUMNS)].astype(float).fillna(-1).to_numpy(np.int64)
    details = {name: _names(documents[name]) for name in ("doc_id", "author")}
    details |= {name: Coded.of(texts(documents[name])) for name in ("side", "stratum")}
    details |= {name: _names(found[name]) for name in ("pattern", "mood", "via")}
    if design.comparison.kind == "number":
        details["value"] = Coded.of(map(design.value, documents["value"].tolist()))
    docs = Coded.of(texts(documents["doc_id"]))
    parse = material.trees(docs.values)
    sentences, shift, first, sizes = _sentences(parse, docs.codes, offsets.max(1) - 1)
    before = [""] * len(sentences)
    for at in np.flatnonzero(details["via"].where("pronoun".__eq__)).tolist():
        before[at] = _lead_up(parse.texts[docs.codes[at]], int(shift[at]))
    details |= {"text": Coded.of(sentences), "before": Coded.of(before)}
    cost = np.cumsum(sum(map(_bytes, details.values())) + _EXAMPLE_BYTES)
    kept = slice(int(np.searchsorted(cost, _FOR_SENTENCES * room)))
    left = room - cost[kept].max(initial=0)
    sizes = np.where(np.cumsum(_WORD_BYTES * sizes) < left, sizes, 0)
    spans = np.where(offsets < 0, -1, offsets - shift[:, None])[kept]
    return {
        "number": chosen.term[kept].tolist(),
        "target": spans[:, :2].tolist(),
        "term": spans[:, 2:].tolist(),
        "bounds": bounds_of(sizes[kept]).tolist(),
        "words": _words(parse, first[kept], sizes[kept], shift[kept]),
    } | {name: packed(column.take(kept)) for name, column in details.items()}


def _sources(material: Material, chosen: Citations) -> pd.DataFrame:
    """Return the relation behind each use, or where the term is a name the mention."""
    columns = ["pattern", "mood", "via", *OFFSET_COLUMNS]
    named = is_name(material.comparison)[chosen.term]
    parts = [material.relations.iloc[chosen.row[~named]].set_axis(np.flatnonzero(~named))]
    if material.mentions is not None and named.any():
        mentions = material.mentions.iloc[chosen.row[named]].set_axis(np.flatnonzero(named))
        offsets = mentions[["start", "end"]].add_prefix("term_")
        parts.append(offsets.assign(pattern=NAMED))
    return pd.concat(part.reindex(columns=columns).astype(object) for part in parts).sort_index()


def _names(column: pd.Series) -> Coded:
    return Coded.of(texts(column)).map(lambda text: shortened(text, LONGEST_NAME))


def _bytes(column: Coded) -> Indices:
    """Return about what each row's text adds to the page, where a text that came before is free."""
    values = from_strings(column.values)
    escapes = pc.count_substring_regex(values, r'[<"\\\x00-\x1f]')
    sizes = to_numpy(pc.binary_length(values)) + 5 * to_numpy(escapes) + 3
    return np.where(turns(column.codes) == 0, sizes[column.codes], 0)


def _sentences(
    parse: Parse, doc: Indices, at: Indices
) -> tuple[list[str], Indices, Indices, Indices]:
    """Find the sentence at an offset of each document: its text, offset, first word and size."""
    # Offsets into all the texts laid end to end, which rise with the words.
    base = bounds_of([len(text) + 1 for text in parse.texts])
    openers = parse.sent_bounds[:-1]
    opens = parse.start[openers] + base[parse.doc_of_word()[openers]]
    sentence = np.searchsorted(opens, base[doc] + at, "right") - 1
    sentence = np.maximum(sentence, np.searchsorted(opens, base[doc]))  # a row may have no offsets
    first, stop = parse.sent_bounds[sentence], parse.sent_bounds[sentence + 1]
    start, end = parse.start[first].astype(np.int64), parse.end[stop - 1]
    is_long = end - start > LONGEST_TEXT
    begin = np.where(is_long, np.maximum(start, at - LONGEST_TEXT * 3 // 4), start)
    finish = np.minimum(end, begin + LONGEST_TEXT)
    places = np.column_stack([doc, begin, finish, begin > start, finish < end]).tolist()
    shown = ["…" * before + parse.texts[d][a:b] + "…" * after for d, a, b, before, after in places]
    return (
        shown,
        begin - (begin > start),
        first,
        np.where(is_long | (stop - first > LONGEST_TREE), 0, stop - first),
    )


def _lead_up(text: str, end: int) -> str:
    if end <= CONTEXT:
        return text[:end]
    return "…" + text[end - CONTEXT : end].split(" ", 1)[-1]


def _words(parse: Parse, first: Indices, sizes: Indices, shift: Indices) -> dict[str, Any]:
    words = ranges(first, sizes)
    example = owners(bounds_of(sizes))
    head = parse.head[words]
    return {
        "start": (parse.start[words] - shift[example]).tolist(),
        "length": (parse.end[words] - parse.start[words]).tolist(),
        "head": np.where(head < 0, -1, head - first[example]).tolist(),
        "deprel": packed(parse.deprel.take(words)),
        "upos": packed(parse.upos.take(words)),
    }
