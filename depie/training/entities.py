"""Entity data sets brought to one set of tags, and to the words that the tokenizer would give."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path

from depie.core.arrays import Coded, Indices, bounds_of
from depie.core.entities import TYPES
from depie.core.parse import Parse
from depie.parser.spelling import HANDLE, canonical
from depie.training.bio import read_bio

O_OR_MISC = "O?"  # outside the entities of a data set that does not mark all of MISC


def load_entities(path: Path) -> tuple[Coded, Coded, Indices]:
    """Return the words, their tags and the sentences' bounds."""
    sentences = [_rejoined(words, tags) for words, tags in read_bio(path)]
    words = [word for sentence in sentences for word in sentence]
    outside = "O" if any(tag.endswith("-MISC") for _, tag in words) else O_OR_MISC
    tags, previous = [], "O"
    for form, tag in words:
        if form.startswith("#") or canonical(form) == HANDLE:
            # Tweebank-NER, whose scheme this is, marks neither.
            previous = "O"
        elif tag == "O":
            previous = outside
        else:
            kind = TYPES.get(tag[2:].upper(), "MISC")
            previous = f"{'I' if tag[0] in 'IEL' and previous[2:] == kind else 'B'}-{kind}"
        tags.append(previous)
    sizes = [len(sentence) for sentence in sentences]
    return Coded.of(form for form, _ in words), Coded.of(tags), bounds_of(sizes)


def with_entities(parse: Parse, data_sets: Sequence[tuple[Coded, Coded, Indices]]) -> Parse:
    """Tag the passages that a data set also has, so that one reading teaches trees and entities."""
    known: dict[tuple[str, ...], list[str]] = {}
    for form, tags, bounds in data_sets:
        known.update(zip(map(tuple, _cut(form, bounds)), _cut(tags, bounds), strict=True))
    passages = zip(*(_cut(c, parse.doc_bounds) for c in (parse.form, parse.ner)), strict=True)
    tagged = (known.get(tuple(words), own) for words, own in passages)
    return replace(parse, ner=Coded.of(chain.from_iterable(tagged)))


def _cut(column: Coded, bounds: Indices) -> list[list[str]]:
    values = column.tolist()
    return [values[first:stop] for first, stop in pairwise(bounds.tolist())]


def _rejoined(words: list[str], tags: list[str]) -> list[tuple[str, str]]:
    """Join "@" and "#" to the word after, which the Broad Twitter Corpus parts them from."""
    joined: list[tuple[str, str]] = []
    for word, tag in zip(words, tags, strict=True):
        # An "@" outside an entity and before one is the word "at".
        if joined and joined[-1][0] in ("@", "#") and (joined[-1] != ("@", "O") or tag == "O"):
            joined[-1] = joined[-1][0] + word, tag
        else:
            joined.append((word, tag))
    return joined
