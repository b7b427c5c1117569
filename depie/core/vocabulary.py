"""How frequent each English word is, and whether it is an ordinary word or a name.

`depie.training.vocabulary` counts the file. Each line has a cost, a kind and the words with both.
Its sources and their terms are in `vocabulary.NOTICE`.
"""

import gzip
from functools import cache
from pathlib import Path
from typing import NamedTuple

VOCABULARY_FILE = Path(__file__).with_name("vocabulary.txt.gz")


class Kind:
    """A word's kind is a sum of these. They are plain numbers, as rules test them very often."""

    UNKNOWN = 0
    COMMON = 1  # an ordinary word: "liar"
    PROPER = 2  # nearly always capitalised, and no first name: "beijing". "bush" is also COMMON
    GIVEN = 4  # a first name. "bill" is also COMMON


class KnownWord(NamedTuple):
    cost: float  # minus the natural log of the word's share of all words
    kind: int


@cache
def vocabulary() -> dict[str, KnownWord]:
    """Return the entry of each word, which is in lower case."""
    entries: dict[str, KnownWord] = {}
    for line in gzip.decompress(VOCABULARY_FILE.read_bytes()).decode().splitlines():
        cost, kind, *words = line.split()
        entries.update(dict.fromkeys(words, KnownWord(float(cost), int(kind))))
    return entries


def kind_of(lower: str) -> int:
    entry = vocabulary().get(lower)
    return entry.kind if entry else Kind.UNKNOWN
