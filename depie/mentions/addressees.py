"""The handles that open a reply or a repost."""

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.core.parse import Parse


def leading(mask: Mask, doc: Indices) -> Mask:
    """Return the rows that pass `mask`, as do all before them in their document."""
    n_others = np.append(0, (~mask).cumsum())
    n_before = np.append(0, np.bincount(doc).cumsum())
    return n_others[1:] == n_others[n_before][doc]


def opening_handles(parse: Parse) -> Mask:
    """Return which words are the handles that their document opens with, after any "RT"."""
    is_handle = parse.form.where(lambda form: form[0] == "@" and len(form) > 1)
    is_repost = parse.form.where(("RT", "Rt", "rt").__contains__)
    return is_handle & leading(is_handle | is_repost, parse.doc_of_word())
