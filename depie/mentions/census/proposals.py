"""What may stand for a target though no spelling shows it: role handles, nicknames and phrases."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

from depie.core.vocabulary import vocabulary
from depie.mentions.census.bearers import Bearers
from depie.mentions.census.meaning import surname_of
from depie.mentions.census.tally import ranked
from depie.mentions.census.uses import Use
from depie.mentions.definition import Period, Target
from depie.mentions.lexicon import BEFORE_NAME, TITLES
from depie.mentions.names import NameIndex
from depie.mentions.personal import Person, people_of, surname_key

MIN_BESIDE, MIN_OF_USES = 3, 0.01
MIN_SHARE = 0.4  # of the times that a handle is near a target's name, it is just before the name
TITLE_LEEWAY = 8  # how much less evidence will do for a handle that is a title, as @POTUS is
MIN_EXPECTED = 5  # times beside the name that are missing from a period, for it to be cut off
RARER_OUTSIDE = 20  # how much rarer that is taken to be outside a handle's period
MIN_EPITHET_COST = 10  # "Sleepy Joe", but not "Today Joe"

_NICKNAME = r"@?[A-Z][\w'’-]+(?: [A-Z][\w'’-]+){0,2}|@\w+"


def person_of(target: Target) -> Person | None:
    """Return whom a target's surname means, if it counts by itself."""
    surname = surname_of(target)
    person = people_of(target).get(surname_key(surname)) if surname else None
    return person if person and person.alone else None


def role_handles(target: Target, bearers: Bearers, near: Mapping[Use, int]) -> dict[str, int]:
    """Return the handles that often come just before the name, as in "@POTUS Biden".

    One that is only listed with the target, or speaks of it, is more often a few words away.
    """
    if (person := person_of(target)) is None:
        return {}
    beside = bearers.handles_before(bearers.called(person.first))
    spellings = {it: Counter[str]() for it in ranked(beside) if beside[it] >= MIN_BESIDE}
    for use, count in near.items() if spellings else ():
        if use.word.lower() in spellings:
            spellings[use.word.lower()][use.word] += count
    index = NameIndex([target])

    def is_role(handle: str, n_near: int) -> bool:
        leeway = TITLE_LEEWAY if handle[1:] in TITLES else 1
        is_often = leeway * beside[handle] >= max(MIN_SHARE * n_near, MIN_OF_USES * bearers.total)
        return is_often and not index.spellings_of(handle)

    return {
        ranked(written)[0]: beside[handle]
        for handle, written in spellings.items()
        if written and is_role(handle, written.total())
    }


class Nicknames:
    """Finds what texts put beside a person's name as another name for them."""

    def __init__(self, person: Person) -> None:
        surname = re.escape(person.surname)
        first = "|".join(re.escape(name.title()) for name in sorted(person.first)) or "(?!)"
        self._quoted = re.compile(
            rf"{surname},? (?:\([\"“]?({_NICKNAME})[\"”]?\)|a\.?k\.?a\.? [\"“]?({_NICKNAME}))"
            rf"|(?:{first}) [\"“(]({_NICKNAME})[\"”)] {surname}"
        )
        self._epithet = re.compile(rf"\b([A-Z][a-z]+) ({first}) {surname}")
        self._surname = person.surname

    def __call__(self, text: str) -> Iterator[str]:
        """Yield those of "Okafor (Bus Lady)", "Okafor, aka AO" and "Amazing Amara Okafor"."""
        if self._surname not in text:
            return
        for found in self._quoted.findall(text):
            if not re.fullmatch("[DRI]-.*", nickname := "".join(found)):  # a party and a state
                yield nickname
        for epithet, first in self._epithet.findall(text):
            entry = vocabulary().get(epithet.lower())
            if epithet.lower() not in BEFORE_NAME and (not entry or entry.cost >= MIN_EPITHET_COST):
                yield f"{epithet} {first}"


def period_of(alias: str, uses: Mapping[date, int], beside: Mapping[date, int]) -> Period:
    """Return the days on which an alias stands beside the name, given both counts for each day.

    They are the run of days that is likeliest to have the higher of two Poisson rates. An end is
    left open unless the alias is much used beyond it, and hardly ever beside the name.
    """
    days = sorted(uses)
    if not any(beside.values()):
        return Period(alias)
    first, last = 0, len(days) - 1
    for _ in range(3):
        inside = days[first : last + 1]
        rate = sum(beside.get(day, 0) for day in inside) / sum(uses[day] for day in inside)
        best, total, start = -math.inf, 0.0, 0
        for at, day in enumerate(days):
            if total <= 0:
                total, start = 0.0, at
            total += beside.get(day, 0) * math.log(RARER_OUTSIDE) - uses[day] * rate
            if total > best:
                best, first, last = total, start, at

    def is_without(outside: list[date]) -> bool:
        expected = rate * sum(uses[day] for day in outside)
        return (
            expected >= MIN_EXPECTED and 10 * sum(beside.get(day, 0) for day in outside) < expected
        )

    return Period(
        alias,
        days[first] if is_without(days[:first]) else date.min,
        days[last] if is_without(days[last + 1 :]) else date.max,
    )
