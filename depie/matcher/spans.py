"""Stretches of words, and their text."""

from itertools import repeat

import numpy as np

from depie.core.arrays import Indices
from depie.matcher.graph import Graph
from depie.matcher.moves import Move

MAX_REACH = 15  # words from a term to the end of its name or phrase

Spans = tuple[Indices, Indices]  # first and last words


def spans(graph: Graph, parts: Move, words: Indices) -> Spans:
    """Return the stretch that each word covers together with its `parts`."""
    rows, reached = parts.apply(graph, words)
    if not len(rows):
        return words, words
    near = (abs(reached - words.take(rows)) <= MAX_REACH).nonzero()[0]
    rows, reached = rows.take(near), reached.take(near)
    first, last = words.copy(), words.copy()
    np.minimum.at(first, rows, reached)
    np.maximum.at(last, rows, reached)
    return first, last


def excerpts(graph: Graph, first: Indices, last: Indices) -> list[str]:
    """Return the text from each first word to each last, as given."""
    parse = graph.parse
    texts = parse.texts
    docs = graph.doc_of[first]
    places = zip(docs.tolist(), parse.start[first].tolist(), parse.end[last].tolist(), strict=True)
    return [texts[doc][start:end] for doc, start, end in places]


def plain_excerpts(graph: Graph, first: Indices, last: Indices) -> list[str]:
    """Return excerpts in lower case, with single spaces and straight apostrophes."""
    texts = map(str.replace, excerpts(graph, first, last), repeat("’"), repeat("'"))
    return list(map(" ".join, map(str.split, map(str.lower, texts))))
