"""The names in a text, whoever bears them: their extent, and what they say of the bearer."""

from dataclasses import dataclass

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.mentions.lexicon import INSTITUTIONS
from depie.mentions.pronouns.syntax import Syntax, at, numbered
from depie.mentions.pronouns.words import (
    BEFORE_SURNAME,
    BY_FIRST_NAME,
    BY_LONE_NAME,
    CERTAIN,
    GROUP,
    MAYBE_PERSON,
    PLACE,
    SOMEONE,
    THING,
    UNKNOWN,
)
from depie.mentions.view import REACH

_ENTITY_TYPES = ("PER", "LOC", "ORG", "MISC")
_NATURE_OF_TYPE = np.array([UNKNOWN, SOMEONE, PLACE, GROUP, THING])


@dataclass(frozen=True, slots=True, eq=False)
class NameWords:
    """One row for each word. The fields after `is_common` hold only for a name's head."""

    head: Indices  # of the name that the word is part of, or the word itself
    is_head: Mask
    is_common: Mask  # a noun that is a target, or a title alone: "nurses", "the President"
    first: Indices
    given: Indices  # the first word that is no title
    stop: Indices
    seat: Indices
    gender: Indices
    nature: Indices


def find_names(
    text: Syntax, targets: Indices, gender: Indices, nature: Indices, is_pronoun: Mask
) -> NameWords:
    """Group words into names, given the words that head targets' names and each word's `traits`."""
    is_target = np.zeros(len(text.word), bool)
    is_target[targets] = True
    is_tag = text.form.where(lambda form: len(form) > 1 and form[0] in "@#")
    is_title = text.is_word(BEFORE_SURNAME)
    is_proper = text.is_tagged("PROPN") | text.is_tagged("_") & text.form.where(str.istitle)
    is_proper = (is_proper & ~is_pronoun & text.lower.where(_is_wordlike)) | is_tag
    is_proper |= is_target & ~text.is_tagged("NOUN")
    head = _heads(text, is_proper, is_title, is_tag, is_target)
    parts = np.flatnonzero(head != text.word)
    first, last = text.word.copy(), text.word.copy()
    np.minimum.at(first, head[parts], parts)
    np.maximum.at(last, head[parts], parts)
    given = np.where(is_title, last, text.word)
    np.minimum.at(given, head[parts[~is_title[parts]]], parts[~is_title[parts]])

    heads_target = np.zeros(len(head), bool)
    heads_target[head[targets]] = True
    is_whole = (head == text.word) & (is_proper | is_proper[last])
    modifies = text.is_labelled("compound", "amod", "nmod:desc") & ~is_tag
    is_common = is_whole & is_title[last] & ~modifies & (text.determiner >= 0) & ~heads_target
    is_common |= heads_target & ~is_whole
    is_head = is_whole & ~is_common & (heads_target | ~modifies)
    is_dubbed = at(text.is_word(("named", "called")) & text.is_labelled("acl"), text.head, False)
    noun = np.select([text.is_labelled("appos"), is_dubbed], [text.head, text.head[text.head]], -1)
    seat = np.where(
        at(text.is_tagged("NOUN") & (nature >= MAYBE_PERSON), noun, False), noun, text.word
    )

    # A last word is a surname, unless it stands alone: "Ade John" may be a "she".
    lone = np.where(first == last, np.clip(gender, -BY_LONE_NAME, BY_LONE_NAME), 0)
    own = np.where(is_tag[last], gender[last], np.where(given < last, gender[given], lone))
    apposed = text.dependent(text.is_labelled("appos") & (abs(gender) == CERTAIN))
    for noun in (
        apposed,
        np.where(seat != text.word, seat, -1),
        np.where(is_title[first], first, -1),
    ):
        own = np.where(at(abs(gender) == CERTAIN, noun, False), gender[noun], own)

    kind = _NATURE_OF_TYPE[numbered(text.parse.ner.map(lambda tag: tag[2:]), _ENTITY_TYPES)[last]]
    kind = np.where((kind == UNKNOWN) & (text.determiner >= 0), THING, kind)
    seems_person = (abs(own) >= BY_LONE_NAME) | is_title[first] | (seat != text.word)
    kind = np.where(seems_person & (kind != SOMEONE), MAYBE_PERSON, kind)
    kind = np.where((abs(own) >= BY_FIRST_NAME) & (text.determiner < 0), SOMEONE, kind)
    kind = np.where((first < last) & text.is_word(INSTITUTIONS)[last], GROUP, kind)
    kind = np.where(is_tag[last] & ~is_title[first], nature[last], kind)
    return NameWords(head, is_head, is_common, first, given, last + 1, seat, own, kind)


def _is_wordlike(lower: str) -> bool:
    return lower[0].isalpha() and "/" not in lower


def _heads(text: Syntax, is_proper: Mask, is_title: Mask, is_tag: Mask, is_target: Mask) -> Indices:
    """Return the head of each word's name. A target that only modifies a name is one of its own."""
    is_near = (text.head >= 0) & (abs(text.head - text.word) <= REACH)
    follows = text.is_labelled("flat") & is_proper & (is_proper | is_title)[text.head]
    follows &= ~is_tag[text.head] & (~is_tag | is_title[text.head])
    precedes = text.is_labelled("compound", "nmod:desc") & is_proper[text.head] & ~is_target
    precedes &= is_title | (is_proper & ~is_tag & ~is_tag[text.head])
    head = np.where(is_near & (follows | precedes), text.head, text.word)
    for _ in range(2):
        head = head[head]
    return np.where(head[head] == head, head, text.word)
