"""Telling paths from texts among the things that the Python functions accept."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from depie.core.arrays import Mask
from depie.core.errors import InputError
from depie.readers.options import ENDINGS, MAX_CHARACTERS

_ENDINGS = "|".join(re.escape(ending.lstrip(".")) for ending in (*ENDINGS, "depie"))
_DATA_FILE = re.compile(rf"(?!.*://).*\.({_ENDINGS})(\.(gz|bz2|xz|zst))?/?", re.IGNORECASE)
_PATH_WITHOUT_ENDING = re.compile(r"(\.{0,2}|~)/[^\s/]+/\S*|(\.{1,2}|~)/\S+|[^\s:]+/\*")


@dataclass(frozen=True, slots=True)
class Texts:
    """Strings that are the documents themselves, whatever they look like."""

    texts: list[str]


def classify(inputs: Any) -> Texts | list[Path] | Any:
    """Return texts, paths, or something else as it is, such as a data frame."""
    if isinstance(inputs, str | os.PathLike):
        inputs = [inputs]
    elif getattr(inputs, "ndim", None) == 1:  # a pandas Series or numpy array is never of paths
        return as_texts(inputs.tolist())
    elif isinstance(inputs, Mapping):
        return [dict(inputs)]
    elif hasattr(inputs, "columns") or hasattr(inputs, "to_frame") or isinstance(inputs, Texts):
        return inputs
    elif isinstance(inputs, bytes) or not isinstance(inputs, Iterable):
        raise InputError(
            f"Cannot read a {type(inputs).__name__}. Give paths, texts or a data frame."
        )
    items = list(inputs)
    if items and isinstance(items[0], Mapping):
        return items
    # One tweet among many may happen to name a file, and one path among many may be misspelt.
    if items and all(isinstance(item, str | os.PathLike) for item in items):
        sample = items[:50]
        if 2 * sum(map(_is_path, sample)) >= len(sample):
            return [Path(item).expanduser() for item in items]
    return as_texts(items)


def as_texts(items: Iterable[object]) -> Texts:
    """A missing value is an empty text, so that positions are kept."""
    texts = []
    for number, item in enumerate(items, 1):
        if isinstance(item, str):
            _check_size(len(item), f"Text {number}")
            if not item.isascii() and re.search("[\ud800-\udfff]", item):
                raise InputError(f"Text {number} holds half of a surrogate pair. Remove it.")
            texts.append(str(item))
        elif item is None or str(item) in ("nan", "<NA>"):
            texts.append("")
        else:
            raise InputError(f"Text {number} is of type {type(item).__name__}. Give strings.")
    return Texts(texts)


def are_reposts(texts: Iterable[str]) -> Mask:
    return np.array([text.startswith("RT @") for text in texts], bool)


def _check_size(n_characters: int, name: str) -> None:
    if n_characters > MAX_CHARACTERS:
        raise InputError(
            f"{name} has {n_characters:,} characters, and the limit for one document is "
            f"{MAX_CHARACTERS:,}. Split it."
        )


def _is_path(item: str | os.PathLike[str]) -> bool:
    """A name that ends as data files do is a path even if it is missing, so that a typo shows."""
    if not isinstance(item, str):
        return True
    if len(item) > 4096 or "\n" in item or not re.search(r"\w", item):
        return False
    looks_like_one = _DATA_FILE.fullmatch(item) or _PATH_WITHOUT_ENDING.fullmatch(item)
    return bool(looks_like_one) or os.path.exists(item)
