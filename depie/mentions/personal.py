"""The parts of a person's name, as a user gives it, a text spells it or a handle joins it."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple
from unicodedata import is_normalized

from depie.core.english import word_list
from depie.core.vocabulary import Kind, kind_of
from depie.mentions.definition import Target
from depie.mentions.lexicon import (
    BEFORE_NAME,
    FIRST_NAMES,
    GENERATIONS,
    PARTICLES,
    PLACE_EPITHETS,
    PLACES_BEFORE,
    SLOGAN_WORDS,
    TITLE_OPENERS,
)
from depie.mentions.people import PERSON, Fits, gender_of_word
from depie.mentions.spelling import SIGILS, squeezed, unaccented

MAX_GIVEN = 3
_DERIVED = re.compile(r"\w{4}(?:ing|ed|ous|ful|less|ness|ism|ist|[ct]i[oó]n|ville)$")
_SAME_NAMES = [set(group.split("/")) for group in word_list("names", "same_name")]
_DISTRICTS = word_list("names", "district")
_STATES, _STATE_CODES = word_list("names", "state"), word_list("names", "state_code")
_WORDLIKE_CODES = word_list("names", "wordlike_state_code")
_HANDLE_PREFIXES = word_list("names", "handle_prefix") | _STATES | _STATE_CODES
_HANDLE_SUFFIXES = word_list("names", "handle_suffix") | _STATES | GENERATIONS
_RUN_FOR = word_list("names", "office") | _STATES | _STATE_CODES


class Name(NamedTuple):
    """What stands before a surname, as written."""

    title: str = ""  # or honorific
    given: tuple[str, ...] = ()  # first and middle names, and initials

    @property
    def spelt(self) -> list[str]:
        """The given names that are no initials."""
        return [
            word.rstrip(".") for word in self.given if len(bare(word)) > 1 and "." not in bare(word)
        ]


class Person(NamedTuple):
    """Whom a target means by a surname."""

    surname: str  # as written, with its particles
    full_name: str  # "" where any bearer counts
    first: frozenset[str]  # in lower case
    middle: frozenset[str]
    alone: bool  # the surname is a name of the target's in itself
    junior: bool  # "Jr." is part of the name
    also_place: bool  # a district has the surname too, and may go by it alone
    is_human: bool  # "he" or "she" is among the stated pronouns, and "it" is not
    gender: Fits  # by the first name, or else by the stated pronouns

    def may_be(self, name: Name) -> bool:
        """Whether the title and first names before the surname leave it this person's."""
        if not self.first or not any(name):
            return True
        if spelt := [word.lower() for word in name.spelt]:
            own = any(may_be_one_name(word, first) for word in spelt for first in self.first)
            return own or spelt[0] in self.middle
        if name.given and not any(own[0] == name.given[0][0].lower() for own in self.first):
            return False
        if re.search("(?<!wo)man$", name.title.lower()):  # an alderman may be a woman
            return True
        gender = gender_of_word(name.title.lower())
        return gender == PERSON or bool(gender & self.gender)


def bare(word: str) -> str:
    return word.lower().rstrip(".")


@lru_cache(maxsize=1 << 14)
def may_be_one_name(one: str, other: str) -> bool:
    """Whether one person could go by both first names, as by "Joe" and "Joseph"."""
    one, other = unaccented(one), unaccented(other)
    if not gender_of_word(one) & gender_of_word(other):
        return False
    alike = one[:4].startswith(other[:4]) or other[:4].startswith(one[:4])
    if not alike and min(len(one), len(other)) > 5:  # misspelt, or played on: "Killary"
        alike = bool(get_close_matches(one, [other], 1, 0.85))
    return alike or any({one, other} <= group for group in _SAME_NAMES)


@lru_cache(maxsize=1 << 16)
def is_given(word: str) -> bool:
    """Whether a word before a surname is a first name: a known one, or no English word at all."""
    lower = word.lower()
    if lower in SLOGAN_WORDS or lower in BEFORE_NAME or lower in PLACES_BEFORE:
        return False
    if unaccented(lower) in PLACE_EPITHETS:
        return False
    if (kind := kind_of(lower) or kind_of(unaccented(lower))) == Kind.GIVEN:
        return not (word.isupper() and lower in _STATE_CODES)
    if lower in FIRST_NAMES:
        return word[0].isupper()
    return not kind and word.istitle() and _may_be_unheard_of(lower)


def _may_be_unheard_of(lower: str) -> bool:
    """Whether an unknown word is no compound, derived word or misspelt title."""
    if "-" in lower:
        return all(
            part and kind_of(part) in (Kind.UNKNOWN, Kind.GIVEN) for part in lower.split("-")
        )
    if len(lower) < 3 or not lower.isalpha() or _DERIVED.search(lower) or kind_of(f"{lower}g"):
        return False
    return is_normalized("NFKC", lower) and (
        len(lower) < 7 or not get_close_matches(lower, BEFORE_NAME, 1, 0.85)
    )


def is_particle(word: str) -> bool:
    """Whether a word belongs to the surname after it, as "Van" and "al" do and "Al" does not."""
    return word.lower() in PARTICLES and (word.islower() or word.lower() not in FIRST_NAMES)


def is_initials(word: str) -> bool:
    return word.isupper() and all(len(letter) == 1 for letter in word.rstrip(".").split("."))


def name_before(words: Sequence[str], own: Collection[str] = ()) -> Name:
    """Return the name that the words just before a surname give. `own` are known first names."""
    at = len(words)
    while at and is_particle(words[at - 1]):
        at -= 1
    start = at
    for place in range(at - 1, max(at - MAX_GIVEN, 0) - 1, -1):
        word = words[place]
        if word.lower() in own or is_given(word):
            start = place
        elif not is_initials(word) and not (place == at - 1 and _may_be_middle(word)):
            break
    title = words[start - 1] if start and bare(words[start - 1]) in BEFORE_NAME else ""
    return Name(title, tuple(words[start:at]))


def _may_be_middle(word: str) -> bool:
    """Whether a word is a name of some kind, as in "Amy Coney Barrett"."""
    return (
        word[0].isupper() and kind_of(word.lower()) == Kind.PROPER and bare(word) not in BEFORE_NAME
    )


def name_in_tag(
    before: Sequence[str], after: Sequence[str], own: Collection[str] = ()
) -> Name | None:
    """Return the name in a handle's words on each side of its surname, if that is all they are."""
    title, given = "", []
    is_titled = any(word.lower() in BEFORE_NAME for word in before)
    for word in before:
        lower = word.lower()
        if lower in own or len(word) == 1:
            given.append(word)
        elif lower in BEFORE_NAME and not given:
            title = title if lower == "elect" else word
        elif not given and (lower in _HANDLE_PREFIXES or (is_titled and lower in TITLE_OPENERS)):
            continue
        elif is_given(word.title()) or (given and not kind_of(lower) & Kind.COMMON):
            given.append(word)
        elif len(word) == 2 and not kind_of(lower) & Kind.COMMON:
            given += word
        else:
            return None
    rest = [word.lower() for word in after]
    if rest[:1] == ["for"]:
        return Name(title, tuple(given)) if "".join(rest[1:]) in _RUN_FOR else None
    if not given and len(rest) == 1 and rest[0] in own:
        return Name(title, (after[0],))
    rest = [word for word in rest if word not in _HANDLE_SUFFIXES]
    # "me", "in" and "ok" are states only in capitals, or after a first name or title.
    is_state = "".join(rest) in _WORDLIKE_CODES and (given or title or after[-1].isupper())
    known = not rest or is_state or "".join(rest) in _RUN_FOR - _WORDLIKE_CODES
    return Name(title, tuple(given)) if known else None


def name_parts(text: str) -> tuple[Name, str, bool]:
    """Return the parts of a name that stands alone: its opening, its surname, and any "Jr."."""
    words = text.replace(",", " ").split()
    junior = len(words) > 1 and bare(words[-1]) in GENERATIONS
    *opening, surname = words[:-1] if junior else words
    title = ""
    while opening and bare(opening[0]) in BEFORE_NAME:
        title = opening.pop(0)
    while opening and is_particle(opening[-1] if text != text.lower() else opening[-1].title()):
        surname = f"{opening.pop()} {surname}"
    return Name(title, tuple(opening)), surname, junior


@lru_cache(maxsize=1 << 16)
def surname_key(surname: str) -> str:
    """Return what all spellings of a surname share: the letters of its last word."""
    return squeezed(surname.split()[-1])


def people_of(target: Target) -> dict[str, Person]:
    """Return whom each surname in a target's names means, by `surname_key`."""
    if target.person is False:
        return {}
    parts = {name: name_parts(name) for name in target.names if not name.startswith(SIGILS)}
    alone = {surname_key(name) for name, (opening, _, _) in parts.items() if opening == Name()}
    full: dict[str, list[str]] = {}
    for name, (opening, surname, _) in parts.items():
        if opening.given and (target.person or is_given(opening.given[0].title())):
            full.setdefault(surname_key(surname), []).append(name)
        elif name == target.name and opening == Name() and _may_be_surname(surname):
            full.setdefault(surname_key(surname), [])
    people = {}
    for key, names in full.items():
        surname = parts[names[0] if names else target.name][1]
        names = [] if target.everyone and key in alone else names
        given = [[bare(word) for word in parts[name][0].given] for name in names]
        gender = frozenset().union(*(gender_of_word(words[0]) for words in given)) or PERSON
        people[key] = Person(
            surname,
            full_name=names[0] if names else "",
            first=frozenset(words[0] for words in given),
            middle=frozenset(word for words in given for word in words[1:]),
            alone=key in alone,
            junior=any(parts[name][2] for name in names),
            also_place=any(_is_district(name, key) for name in target.exclude),
            is_human=not PERSON.isdisjoint(target.pronouns) and "it" not in target.pronouns,
            gender=(gender == PERSON and gender.intersection(target.pronouns)) or gender,
        )
    return {key: person for key, person in people.items() if key and not re.search(r"\d", key)}


def _is_district(name: str, key: str) -> bool:
    *rest, last = name.split()
    return bare(last) in _DISTRICTS and bool(rest) and surname_key(rest[-1]) == key


def _may_be_surname(word: str) -> bool:
    """Whether a name of one word is neither a common noun nor an acronym."""
    if word.islower():
        return kind_of(word) != Kind.COMMON
    return not (word.isupper() and len(word) < 5)
