"""Telling pasted copies of a sentence from sentences of a writer's own."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# What differs between pasted copies of one sentence: links, handles and the retweet mark, and
# then the hashtags, emoji and punctuation at its end.
PASTED_PARTS = (r"^rt @\w+:?| ?(?:https?://\S+|@\w+)", r"(?:#\w+|[^\pL\pN])+$")
# Words. Many write a shorter sentence by themselves ("Thank you, Mayor Vega"). Of the distinct
# sentences about Biden in the Congress tweets, several members have 17% of those of three words,
# 2% of those of seven, and half of the latter within one week.
LONG_SENTENCE = 7


def wording_hashes(sentences: pa.Array | pa.ChunkedArray) -> NDArray[np.int64]:
    """Return a hash of each sentence without its case and `PASTED_PARTS`, the same in any batch.

    It is negative if what is left is a `LONG_SENTENCE`.
    """
    if isinstance(sentences, pa.ChunkedArray):
        return np.concatenate([np.empty(0, np.int64), *map(wording_hashes, sentences.chunks)])
    coded = sentences.cast(pa.large_string()).fill_null("").dictionary_encode()
    bare = pc.utf8_lower(coded.dictionary)
    for part in PASTED_PARTS:
        bare = pc.replace_substring_regex(bare, part, "")
    bare = pc.ascii_ltrim_whitespace(bare)
    hashes = pd.util.hash_array(bare.to_numpy(zero_copy_only=False), categorize=False) >> 1
    is_long = pc.count_substring(bare, " ").to_numpy() >= LONG_SENTENCE - 1
    return np.where(is_long, ~hashes, hashes).view(np.int64)[coded.indices.to_numpy()]
