"""What a word's spelling alone says of who or what it stands for."""

import re
from collections.abc import Iterable
from functools import lru_cache

from depie.core.english import word_list
from depie.core.first_names import census_names
from depie.core.segment import segment
from depie.core.vocabulary import Kind, kind_of
from depie.mentions.lexicon import BEFORE_NAME, COLLECTIVES, FIRST_NAMES, HONORIFICS, PRONOUNS
from depie.mentions.people import (
    FEMALE_NAMES,
    FEMALE_NOUNS,
    MALE_NAMES,
    MALE_NOUNS,
    is_person_noun,
)
from depie.mentions.spelling import unaccented


class Bit:
    """A set of pronouns is a sum of these."""

    HE, SHE, THEY, IT, YOU = 1, 2, 4, 8, 16
    PERSON = HE | SHE


BITS = {"he": Bit.HE, "she": Bit.SHE, "they": Bit.THEY, "it": Bit.IT, "you": Bit.YOU}

# How sure a gender is. A gender is one of these, negative for "he" and positive for "she", or 0.
BY_ENDING, BY_LONE_NAME, BY_FIRST_NAME, CERTAIN = 1, 2, 3, 4

# What a word names.
THING, PLACE, GROUP, UNKNOWN, MAYBE_PERSON, SOMEONE = range(6)

BEFORE_SURNAME = BEFORE_NAME | MALE_NOUNS | FEMALE_NOUNS
_ORGANISATION = word_list("pronouns", "organisation")
_AGENT_ENDING = re.compile(r"[a-z]{3}(?:er|or|ant|ent|ee|ian|ist|ess|ite|crat)$")
_FEMALE_ENDING = re.compile(r"[a-z]{2}(?:a|ah|ie|ine|elle|ette|lyn|een)$")
_MALE_ENDING = re.compile(r"[a-z]{2}(?:o|us|[dkmrt]|[ao]n)$")


def bits_of(pronouns: Iterable[str]) -> int:
    return sum({BITS[pronoun] for pronoun in pronouns})


def pronoun_bit(lower: str) -> int:
    """Return the pronoun that a word is a form of, or 0."""
    return BITS[PRONOUNS[lower]] if lower in PRONOUNS else 0


@lru_cache(maxsize=1 << 16)
def traits(form: str) -> tuple[int, int]:
    """Return the gender of a word as a noun or as the start of a name, and what it names."""
    if len(form) > 1 and form[0] in "@#":
        return _tag_traits(form)
    lower = unaccented(form).rstrip(".")
    if lower in MALE_NOUNS or lower in FEMALE_NOUNS:
        return CERTAIN * (1 if lower in FEMALE_NOUNS else -1), SOMEONE
    if lower in MALE_NAMES or lower in FEMALE_NAMES:
        return BY_FIRST_NAME * (1 if lower in FEMALE_NAMES else -1), UNKNOWN
    if is_person_noun(lower) or lower in HONORIFICS:
        return 0, SOMEONE
    if lower in COLLECTIVES:
        return 0, GROUP
    if kind_of(lower) == Kind.GIVEN and (gender := census_names().get(lower)):
        return BY_LONE_NAME * gender, UNKNOWN
    ending = 1 if _FEMALE_ENDING.search(lower) else -1 if _MALE_ENDING.search(lower) else 0
    return BY_ENDING * ending, MAYBE_PERSON if _AGENT_ENDING.search(lower) else THING


def _tag_traits(tag: str) -> tuple[int, int]:
    """Read a tag: "@RepAnnReyes" is a woman, "@CityNews" a group, "#GoVote" none."""
    parts = [part.lower() for part in segment(tag[1:]) if part.isalpha()]
    if not _ORGANISATION.isdisjoint(parts):
        return 0, GROUP
    is_handle = tag[0] == "@"
    if parts and (is_handle or len(parts) <= 3):
        first = next((part for part in parts[:2] if part in FIRST_NAMES), "")
        if first or parts[0] in BEFORE_SURNAME:
            gender = traits(first or parts[0])[0]
            return max(-BY_FIRST_NAME, min(gender, BY_FIRST_NAME)), SOMEONE
    return 0, UNKNOWN if is_handle or len(parts) == 1 else THING
