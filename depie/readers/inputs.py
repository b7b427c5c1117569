"""Telling texts, paths and records apart among the things that the Python functions accept."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from depie.core.arrays import Mask
from depie.core.errors import InputError
from depie.readers.options import COMPRESSIONS, ENDINGS, MAX_CHARACTERS, ZIP

# A retweet by hand or by button, and one in quotes, as Twitter's apps once made them.
REPOST_START = r'^(?:RT @|["“]@[A-Za-z0-9_]+: )'
REPOST_BYTES = 'R"“'.encode()  # its first byte is among these
_REPOST = re.compile(REPOST_START)

_ENDINGS = "|".join(re.escape(ending.lstrip(".")) for ending in (*ENDINGS, ZIP, "depie"))
_PACKED = "|".join(map(re.escape, COMPRESSIONS))
_DATA_FILE = re.compile(rf"(?!.*://).*\.({_ENDINGS})({_PACKED})?/?", re.IGNORECASE)
_PATH_WITHOUT_ENDING = re.compile(r"(\.{0,2}|~)/[^\s/]+/\S*|(\.{1,2}|~)/\S+|[^\s:]+/\*")


@dataclass(frozen=True, slots=True)
class Texts:
    """Strings that are the documents themselves, whatever they look like."""

    texts: list[str]


@dataclass(frozen=True, slots=True)
class Records:
    """Records in memory: a data frame, an Arrow table, a dict of columns, or dicts."""

    data: Any


def classify(inputs: Any) -> Texts | Records | list[Path]:
    """Return what the inputs are. A `Path` is always a path; a string, if it looks like one."""
    if isinstance(inputs, Texts | Records):
        return inputs
    if isinstance(inputs, str | os.PathLike):
        inputs = [inputs]
    elif isinstance(inputs, Mapping):
        return Records(inputs)
    elif getattr(inputs, "ndim", None) == 1:  # a pandas Series or numpy array is never of paths
        items = inputs.tolist()
        return Records(items) if items and isinstance(items[0], Mapping) else as_texts(items)
    elif hasattr(inputs, "to_frame"):  # a polars Series
        return Records(inputs.to_frame("text"))
    elif hasattr(inputs, "to_pylist") and not hasattr(inputs, "schema"):  # an Arrow column
        inputs = inputs.to_pylist()
    elif is_frame(inputs):
        return Records(inputs)
    elif isinstance(inputs, bytes) or not isinstance(inputs, Iterable):
        raise InputError(
            f"Cannot read a {type(inputs).__name__}. Give paths, texts or a data frame."
        )
    rest = iter(inputs)
    items = list(islice(rest, 1))
    if items and isinstance(items[0], Mapping):
        return Records(chain(items, rest) if rest is inputs else inputs)
    items += rest
    # One tweet among many may happen to name a file, and one path among many may be misspelt.
    if items and all(isinstance(item, str | os.PathLike) for item in items):
        sample = items[:50]
        if 2 * sum(map(_is_path, sample)) >= len(sample):
            return [Path(item).expanduser() for item in items]
    return as_texts(items)


def is_frame(data: object) -> bool:
    """Say whether this is a pandas data frame, or offers Arrow's stream interface."""
    return hasattr(data, "iloc") or hasattr(data, "__arrow_c_stream__")


def as_texts(items: Iterable[object]) -> Texts:
    """Return items as `Texts`. A missing value is an empty text, so that positions are kept."""
    texts = []
    for number, item in enumerate(items, 1):
        if isinstance(item, str):
            if len(item) > MAX_CHARACTERS:
                raise InputError(
                    f"Text {number} has {len(item):,} characters, and the limit for one document "
                    f"is {MAX_CHARACTERS:,}. Split it."
                )
            try:
                item.encode()
            except UnicodeEncodeError:
                raise InputError(
                    f"Text {number} holds half of a surrogate pair. Remove it."
                ) from None
            texts.append(str(item))
        elif item is None or str(item) in ("nan", "<NA>"):
            texts.append("")
        else:
            raise InputError(f"Text {number} is of type {type(item).__name__}. Give strings.")
    return Texts(texts)


def are_reposts(texts: Iterable[str]) -> Mask:
    """Return which texts open as a repost does."""
    return np.fromiter(map(bool, map(_REPOST.match, texts)), bool)


def _is_path(item: str | os.PathLike[str]) -> bool:
    """Say whether this names a file, even a missing one, so that a typo shows."""
    if not isinstance(item, str):
        return True
    if len(item) > 4096 or "\n" in item or not re.search(r"\w", item):
        return False
    looks_like_one = _DATA_FILE.fullmatch(item) or _PATH_WITHOUT_ENDING.fullmatch(item)
    return bool(looks_like_one) or os.path.exists(item)
