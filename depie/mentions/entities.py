"""Every named entity as a target of its own."""

import numpy as np

from depie.core.arrays import Coded, Indices, Mask, bounds_of, owners, ranges
from depie.core.english import word_list
from depie.core.mentions import Mentions
from depie.core.parse import Parse
from depie.mentions.lexicon import BEFORE_NAME, HONORIFICS, POSSESSIVES, TITLES
from depie.mentions.spelling import SIGILS
from depie.mentions.view import is_minor

_NOT_AT_EDGE = word_list("names", "name_joiner") | POSSESSIVES


def entity_mentions(parse: Parse) -> Mentions:
    """Return the entities, named in lower case so that "BIDEN" and "Biden" are one target."""
    bare = parse.form.map(lambda form: form.lower().rstrip("."))
    honorific = bare.where(HONORIFICS.__contains__) & parse.upos.where("VERB".__ne__)
    opens_sentence = np.zeros(parse.n_words + 1, bool)
    opens_sentence[parse.sent_bounds] = True
    first, stop = _runs(parse, opens_sentence)
    first, stop = _trimmed(parse, bare, honorific, first, stop)
    # A tagger may cut "President Okafor" into two entities.
    is_title = bare.where(BEFORE_NAME.__contains__)[first] & (stop - first == 1)
    kept = ~(is_title & (stop == np.append(first[1:], -1)) & ~opens_sentence[stop])
    first, stop = first[kept], stop[kept]
    names = _names(parse, first, stop)
    free = first > np.append(0, stop[:-1])
    first = first - (honorific[first - 1] & free & ~opens_sentence[first])
    heads = _heads(parse, first, stop)
    return Mentions(names, heads, first, stop, np.zeros(len(first), bool), names)


def _runs(parse: Parse, opens_sentence: Mask) -> tuple[Indices, Indices]:
    """Return the tagged entities or, where the parse has no such tags, the proper nouns."""
    proper = parse.ner.where("_".__eq__) & parse.upos.where("PROPN".__eq__)
    proper &= ~parse.form.where(lambda form: form.startswith("@"))
    inside = proper | parse.ner.where(lambda tag: tag.startswith(("B-", "I-")))
    flat = parse.deprel.where(lambda label: label.startswith("flat"))
    modifier = parse.deprel.where(("compound", "nmod:desc").__contains__)
    joined = parse.ner.where(lambda tag: tag.startswith("I-"))
    joined[1:] |= proper[1:] & (flat[1:] | modifier[:-1])
    joined[1:] &= inside[:-1]
    joined &= ~opens_sentence[:-1]
    is_last = inside & ~np.append(joined[1:], False)
    return np.flatnonzero(inside & ~joined), np.flatnonzero(is_last) + 1


def _trimmed(
    parse: Parse, bare: Coded, honorific: Mask, first: Indices, stop: Indices
) -> tuple[Indices, Indices]:
    """Drop punctuation and "the" from the ends, and all up to a person's last title."""
    solid = bare.where(lambda form: form not in _NOT_AT_EDGE and any(map(str.isalnum, form)))
    place = np.arange(parse.n_words)
    stop = np.maximum.accumulate(np.where(solid, place, -1))[stop - 1] + 1
    first, stop = first[first < stop], stop[first < stop]
    person = parse.ner.where(lambda tag: tag == "_" or tag.endswith("PER"))
    title = honorific | (person & bare.where(TITLES.__contains__))
    last_title = np.maximum.accumulate(np.where(title, place, -1))[np.maximum(stop - 2, 0)]
    first = np.where(stop - first > 1, np.maximum(first, last_title + 1), first)
    return np.minimum.accumulate(np.where(solid, place, len(place))[::-1])[::-1][first], stop


def _names(parse: Parse, first: Indices, stop: Indices) -> Coded:
    docs = parse.docs_of(first)
    places = zip(
        docs.tolist(), parse.start[first].tolist(), parse.end[stop - 1].tolist(), strict=True
    )
    return (
        Coded.of(parse.texts[doc][start:end] for doc, start, end in places).map(_plain).distinct()
    )


def _plain(name: str) -> str:
    name = " ".join(name.lower().split()).replace("’", "'").replace("&amp;", "&")
    return name.lstrip("".join(SIGILS))


def _heads(parse: Parse, first: Indices, stop: Indices) -> Indices:
    """Return the word of each span that `View.head_of` would choose."""
    words, bounds = ranges(first, stop - first), bounds_of(stop - first)
    span, head = owners(bounds), parse.head[words]
    outward = (head < first[span]) | (head >= stop[span])
    rank = outward * (2 - parse.deprel.where(is_minor)[words].astype(np.int64))
    if not len(first):
        return first
    return np.maximum.reduceat(rank * parse.n_words + words, bounds[:-1]) % parse.n_words
