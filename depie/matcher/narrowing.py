"""Leave out the sentences that no match can lie in, so that only the rest are indexed."""

from dataclasses import replace

import numpy as np

from depie.core.arrays import Indices, bounds_of, ranges
from depie.core.mentions import Mentions
from depie.core.parse import ANNOTATIONS, Parse

MIN_WORDS = 2_000  # in a smaller batch, the copy costs more than it saves


def around_mentions(parse: Parse, mentions: Mentions) -> tuple[Parse, Mentions]:
    """Return the sentences that have a mention. Documents, texts and offsets stay as they are."""
    if parse.n_words < MIN_WORDS:
        return parse, mentions
    wanted = np.zeros(len(parse.sent_bounds) - 1, bool)
    for column in (mentions.word, mentions.first, mentions.stop - 1):
        wanted[parse.sent_bounds.searchsorted(column, "right") - 1] = True
    starts, sizes = parse.sent_bounds[:-1][wanted], np.diff(parse.sent_bounds)[wanted]
    words, bounds = ranges(starts, sizes), bounds_of(sizes)
    head = parse.head[words]
    narrow = replace(
        parse,
        doc_bounds=bounds[starts.searchsorted(parse.doc_bounds)],
        sent_bounds=bounds,
        start=parse.start[words],
        end=parse.end[words],
        head=np.where(head < 0, -1, head + (bounds[:-1] - starts).repeat(sizes)),
        **{name: getattr(parse, name).take(words) for name in ("form", *ANNOTATIONS)},
    )
    moved: Indices = words.searchsorted(mentions.word)
    shift = moved - mentions.word
    return narrow, replace(
        mentions, word=moved, first=mentions.first + shift, stop=mentions.stop + shift
    )
