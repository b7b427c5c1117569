"""Leave out the sentences that no match can lie in, so that only the rest are indexed."""

from dataclasses import replace

import numpy as np

from depie.core.arrays import Coded, Indices, bounds_of, ranges
from depie.core.mentions import Mentions
from depie.core.parse import ANNOTATIONS, Parse
from depie.matcher.moves import is_reply

MIN_WORDS = 2_000  # in a smaller batch, the copy costs more than it saves


def around_mentions(parse: Parse, mentions: Mentions) -> tuple[Parse, Mentions]:
    """Return the sentences that have a mention, and the whole of each reply that has one.

    Documents, texts and offsets stay as they are.
    """
    if parse.n_words < MIN_WORDS:
        return parse, mentions
    wanted = np.zeros(len(parse.sent_bounds) - 1, bool)
    sentence = np.arange(len(wanted), dtype=np.int32).repeat(np.diff(parse.sent_bounds))
    for column in (mentions.word, mentions.first, mentions.stop - 1):
        wanted[sentence.take(column)] = True
    docs = np.unique(parse.docs_of(mentions.word))
    replies = docs[is_reply(parse, docs)]
    first, stop = parse.sent_bounds.searchsorted(parse.doc_bounds[[replies, replies + 1]])
    wanted[ranges(first, stop - first)] = True
    starts, sizes = parse.sent_bounds[:-1][wanted], np.diff(parse.sent_bounds)[wanted]
    words, bounds = ranges(starts, sizes), bounds_of(sizes)
    shifts = bounds[:-1] - starts
    head = parse.head.take(words)
    np.add(head, shifts.repeat(sizes), out=head, where=head >= 0)
    narrow = Parse(
        texts=parse.texts,
        given=parse.given,
        doc_bounds=bounds[starts.searchsorted(parse.doc_bounds)],
        sent_bounds=bounds,
        start=parse.start.take(words),
        end=parse.end.take(words),
        head=head,
        **{name: _compact(getattr(parse, name), words) for name in ("form", *ANNOTATIONS)},
    )
    shift = shifts.take(wanted.cumsum().take(sentence.take(mentions.word)) - 1)
    return narrow, replace(
        mentions,
        word=mentions.word + shift,
        first=mentions.first + shift,
        stop=mentions.stop + shift,
    )


def _compact(column: Coded, words: Indices) -> Coded:
    """Return these rows with the smallest codes: new memory costs more than filling it does."""
    codes = column.codes.take(words).astype(np.min_scalar_type(len(column.values)))
    return Coded(codes, column.values)
