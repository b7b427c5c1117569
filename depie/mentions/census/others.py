"""One term for each person who is named near a target, whether as Biden, Joe Biden or @JoeBiden."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from depie.core.vocabulary import Kind, kind_of
from depie.mentions.census.bearers import MIN_IN_FULL, Bearers
from depie.mentions.census.tally import ranked
from depie.mentions.census.uses import Use
from depie.mentions.lexicon import FIRST_NAMES, HONORIFICS
from depie.mentions.personal import bare, surname_key
from depie.mentions.spelling import SIGILS
from depie.mentions.tags import Substrings

MAX_SURNAMES = 500


def uses_by_surname(uses: Mapping[Use, int], keys: Collection[str]) -> dict[str, Counter[Use]]:
    """Return the uses of each of these surnames, with those of the tags that hold its letters."""
    grouped: dict[str, Counter[Use]] = {key: Counter() for key in keys}
    in_tag = Substrings(keys).in_tag
    for use, count in uses.items():
        is_tag = use.word.startswith(SIGILS)
        for key in in_tag(use.word) if is_tag else [surname_key(use.word)]:
            if key in grouped:
                grouped[key][use] = count
    return grouped


def other_people(uses: Mapping[Use, int], taken: Collection[str]) -> dict[str, tuple[str, ...]]:
    """Return each person's spellings, other than the commonest full name, under that name.

    `taken` are the names of the targets, in lower case.
    """
    uses = {use: count for use, count in uses.items() if use.word[0] != "#"}
    in_full: Counter[str] = Counter()
    for use, count in uses.items():
        if use.name.given and (use.name.title or not use.doubtful):
            in_full[surname_key(use.word)] += count
    keys = [key for key in ranked(in_full) if len(key) > 2][:MAX_SURNAMES]
    found: list[tuple[int, str, list[str]]] = []
    for key, own in uses_by_surname(uses, keys).items():
        if own.total() >= MIN_IN_FULL:
            found += _spellings(key, Bearers(key, own))
    people, seen = {}, set(taken)
    for _, name, spellings in sorted(found, key=lambda it: (-it[0], it[1])):
        fresh = {it.lower(): it for it in reversed(spellings) if it.lower() not in seen}
        fresh.pop(name.lower(), None)
        if fresh and name.lower() not in seen:
            people[name] = tuple(sorted(fresh.values()))
            seen.update(fresh, [name.lower()])
    return people


def _spellings(key: str, bearers: Bearers) -> Iterator[tuple[int, str, list[str]]]:
    is_word = kind_of(key) == Kind.COMMON  # "young" is not Todd Young, and "Tax Hike" is no one
    for bearer in bearers.people:
        is_listed = bearer.first in FIRST_NAMES or kind_of(bearer.first) == Kind.GIVEN
        is_likely = bearer.titles or not kind_of(bearer.first)
        is_person = is_listed or (bearer.first and is_likely and not is_word)
        if is_person and bearer.spellings and bearer.count >= MIN_IN_FULL:
            spellings = [*ranked(bearer.spellings), *ranked(bearer.tags)]
            spellings += [it for it in ranked(bearer.titled) if bare(it.split()[0]) in HONORIFICS]
            is_sure = bearer.first in FIRST_NAMES or is_likely or bearer.tags
            is_only = len(bearers.people) == 1 and not bearers.is_thing
            is_only = is_only and 3 * bearer.count >= bearers.total
            if (bearer is bearers.dominant or is_only) and is_sure:
                spellings += [*ranked(bearers.plain_tags), *[bearers.surname] * (not is_word)]
            yield bearer.count, bearer.name, spellings
