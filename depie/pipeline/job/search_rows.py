"""The columns of a search's tables, from mentions and matches."""

from typing import Any

import numpy as np

from depie.core.arrays import Coded, Indices, Mask
from depie.core.mentions import Mentions
from depie.core.parse import Parse, texts_between
from depie.core.tables import NO_TARGET
from depie.mentions import Targets

Columns = dict[str, Any]  # each is Coded or an array

CONJUNCT = "AS_CONJUNCT"


def sentences_of(parse: Parse, words: Indices) -> Coded:
    """Return the sentence that each word is in."""
    sents, codes = np.unique(parse.sent_bounds.searchsorted(words, "right"), return_inverse=True)
    first, last = parse.sent_bounds[sents - 1], parse.sent_bounds[sents] - 1
    texts = texts_between(parse.texts, parse.docs_of(first), parse.start[first], parse.end[last])
    return texts.take(codes)


def taken(rows: Columns, at: Indices) -> Columns:
    return {name: column.take(at) for name, column in rows.items()}


def joined(one: Columns, other: Columns, by: str = "doc") -> Columns:
    """Return two tables' rows in the order of `doc` and then `by`; in a tie, `one`'s are first."""
    rows: Columns = {
        name: (Coded.concat if isinstance(column, Coded) else np.concatenate)([column, other[name]])
        for name, column in one.items()
    }
    return taken(rows, np.lexsort((rows[by], rows["doc"])))


def mention_rows(parse: Parse, mentions: Mentions) -> Columns:
    docs = parse.docs_of(mentions.word)
    start, end = parse.start[mentions.first], parse.end[mentions.stop - 1]
    rows: Columns = {
        "doc": docs,
        "target": mentions.target,
        "name": mentions.name,
        "via": Coded(mentions.is_pronoun.astype(np.int32), ("name", "pronoun")),
        "mention": texts_between(parse.texts, docs, start, end),
        "start": start,
        "end": end,
        "sentence": sentences_of(parse, mentions.word),
    }
    return taken(rows, np.lexsort((start, docs)))


def document_rows(mentions: Columns, n_searched: int) -> Columns:
    """Return each document's targets in the order of their first mentions, with their counts.

    The first `n_searched` documents also get a row for the patterns that have no target.
    """
    nobody = Coded(np.zeros(n_searched, np.int32), [NO_TARGET])
    doc = np.concatenate([mentions["doc"], np.arange(n_searched)])
    target = Coded.concat([mentions["target"], nobody])
    keys = doc * len(target.values) + target.codes
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    counts[first >= len(mentions["doc"])] = 0
    rows = {"doc": doc[first], "target": target.take(first), "n_mentions": counts}
    return taken(rows, np.lexsort((first, doc[first])))


def with_one_term_each(relations: Columns, mentions: Columns, targets: Targets) -> Columns:
    """Give each person one term as a conjunct or argument, and drop a target's own conjuncts."""
    if not len(relations["doc"]):
        return relations
    relations = relations | {"argument": relations["argument"].map(targets.term_for)}
    is_conjunct = relations["relation"].where(CONJUNCT.__eq__)
    if not is_conjunct.any():
        return relations
    term = relations["term"]
    codes = term.codes + len(term.values) * is_conjunct
    relations["term"] = Coded(codes, [*term.values, *map(targets.term_for, term.values)]).distinct()
    own = np.zeros(len(codes), bool)
    own[is_conjunct] = _is_own(taken(relations, np.flatnonzero(is_conjunct)), mentions)
    return taken(relations, np.flatnonzero(~own))


def _is_own(rows: Columns, mentions: Columns) -> Mask:
    """Return which rows' terms hold a mention of their own target."""
    if not len(mentions["doc"]):
        return np.zeros(len(rows["doc"]), bool)
    target = Coded.concat([rows["target"], mentions["target"]])
    owner = np.concatenate([rows["doc"], mentions["doc"]]) * len(target.values) + target.codes
    place = np.unique(owner, return_inverse=True)[1].astype(np.int64) << 32
    of_row, of_mention = place[: len(rows["doc"])], place[len(rows["doc"]) :]
    order = np.argsort(of_mention + mentions["start"])
    starts, ends = (of_mention + mentions["start"])[order], (of_mention + mentions["end"])[order]
    last = starts.searchsorted(of_row + rows["term_end"]) - 1
    return (last >= 0) & (ends[last] > of_row + rows["term_start"])
