"""Telling pasted copies of a sentence from sentences of a writer's own."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# What differs between pasted copies of one sentence: links, handles and the retweet mark, and
# then the hashtags, emoji and punctuation at its end.
PASTED_PARTS = (r"^rt @\w+:?| ?(?:https?://\S+|@\w+)", r"(?:#\w+|[^\pL\pN])+$")


def wording_hashes(sentences: pa.Array | pa.ChunkedArray) -> NDArray[np.int64]:
    """Return a hash of each sentence without its case and `PASTED_PARTS`, the same in any batch."""
    if isinstance(sentences, pa.ChunkedArray):
        return np.concatenate([np.empty(0, np.int64), *map(wording_hashes, sentences.chunks)])
    coded = sentences.cast(pa.large_string()).fill_null("").dictionary_encode()
    bare = pc.utf8_lower(coded.dictionary)
    for part in PASTED_PARTS:
        bare = pc.replace_substring_regex(bare, part, "")
    texts = pc.ascii_ltrim_whitespace(bare).to_numpy(zero_copy_only=False)
    return pd.util.hash_array(texts, categorize=False).view(np.int64)[coded.indices.to_numpy()]
