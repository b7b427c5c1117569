"""Settle whom a target's name means, given the bearers of its surname."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from depie.core.errors import UsageError
from depie.core.summary import series
from depie.core.vocabulary import Kind, kind_of
from depie.mentions.census.bearers import MIN_IN_FULL, MIN_USES, Bearers
from depie.mentions.census.tally import Bearer, ranked
from depie.mentions.definition import Target
from depie.mentions.homonyms import may_end_other_names, may_open_other_name
from depie.mentions.lexicon import FIRST_NAMES
from depie.mentions.people import gender_of_word
from depie.mentions.personal import Person, is_given, name_parts, people_of, surname_key
from depie.mentions.spelling import SIGILS, fold, unaccented

MAX_LISTED = 6  # in a message
MAX_EXCLUDED = 40  # namesakes. The rules for first names and places catch the rarer ones.
MAX_OF_THING = 0.01  # the share of a thing's uses that come with a title or first name
MAX_UNFITTING = 0.2  # of the uses; with more, it is the stated pronouns that are in doubt
MIN_OF_OWN = 0.1  # of a thing's uses, for a longer name to be its own
MAX_OF_PLACE = 0.05  # of the uses follow "in", unless the name is a place's


def surname_of(target: Target) -> str:
    """Return the surname that a target's name is or ends in, or "" if it can be no person's."""
    if target.everyone or target.person is False or target.name.startswith(SIGILS):
        return ""
    name, surname, _ = name_parts(target.name)
    if surname_key(surname) in people_of(target):
        return surname
    # "Chip Roy" is a person if the corpus says "Rep. Chip Roy".
    may_be = len(name.given) == 1 and not kind_of(surname.lower()) & Kind.COMMON
    return surname if may_be and surname.isalpha() else ""


def settle_target(target: Target, bearers: Bearers) -> tuple[Target, list[str]]:
    """Return the target as the one person whom it means, and notes on who is counted."""
    surname = surname_of(target)
    person = people_of(replace(target, person=True))[surname_key(surname)]
    main = bearers.dominant
    if person.first:
        return _chosen(target, person, bearers)
    unfitting = _unfitting(person, bearers)
    if main and main.first and main.spellings and main not in unfitting:
        return _as_person(target, surname, main, bearers)
    if unfitting and not bearers.has_rivals:
        note = f'Left out of {target.name}, who is "{min(person.gender)}": '
        names = [name for bearer in unfitting for name in ranked(bearer.spellings + bearer.tags)]
        return extended(target, [], names[:MAX_EXCLUDED]), [f"{note}{_listed(_counts(unfitting))}."]
    if bearers.has_rivals:
        listed = _listed(_counts(bearers.people))
        note = f"Every {surname} that is not excluded counts, and the corpus has {listed}."
        return target, [f"{note} To count one person, give the full name as --target."]
    target = replace(target, person=False) if _is_thing(target, bearers) else target
    return _with_longer_names(target, bearers)


def refuse_shared(counted: Iterable[tuple[Target, Bearers | None]]) -> None:
    """Raise UsageError if a target is only a surname that several people share."""
    shared = [
        (it.name, bearers) for it, bearers in counted if bearers and _must_choose(it, bearers)
    ]
    if not shared:
        return
    (surname, bearers), *others = shared
    listed = _listed(_counts(bearers.people))
    example = next((it.name for it in bearers.people if it.spellings), "FULL NAME")
    likewise = f" The same goes for {series([name for name, _ in others])}." if others else ""
    raise UsageError(
        f'{surname} names several people here: {listed}. Choose one, as in --target "{example}", '
        f"or count them all with `- {{name: {surname}, everyone: yes}}` in a targets file."
        + likewise
    )


def each_bearer(target: Target, bearers: Bearers) -> list[Target]:
    """Return a target for each of the commonest bearers, if the user must choose among them."""
    if not _must_choose(target, bearers):
        return [target]
    named = [it for it in bearers.people if it.first and it.spellings and it.count >= MIN_IN_FULL]
    return [replace(target, name=bearer.name) for bearer in named[:MAX_LISTED]] or [target]


def _must_choose(target: Target, bearers: Bearers) -> bool:
    """Whether a shared surname is all that the user gave."""
    has_chosen = target.aliases or target.exclude or target.periods
    return bearers.is_shared and not has_chosen and target.name == surname_of(target)


def _chosen(target: Target, person: Person, bearers: Bearers) -> tuple[Target, list[str]]:
    """Settle a target whose full name the user gave."""
    own, surname = bearers.called(person.first), person.surname
    if own and own.spellings and (own is bearers.dominant or (person.alone and bearers.is_shared)):
        return _as_person(target, surname, own, bearers)
    seems_person = target.person or own or is_given(min(person.first).title())
    if person.alone or not seems_person or bearers.is_thing or bearers.total < MIN_USES:
        return target, []
    rivals = [bearer for bearer in bearers.people if bearer is not own]
    # Here "@RepJohnson" could be anyone's, and a handle with a first name speaks for itself.
    unsure = bearers.plain_tags + sum((rival.tags for rival in rivals[:MAX_EXCLUDED]), Counter())
    exclude = [tag for tag in ranked(unsure) if bearers.is_titled(tag)] if rivals else []
    reason = "the corpus does not show whom it names"
    if bearers.dominant or bearers.has_rivals:
        reason = f"it also names {_listed(_counts(rivals))}"
    note = (
        f"{surname} alone counts as {target.name} only after the full name, as {reason}. "
        f"To count it everywhere, give the alias {surname} in a targets file."
    )
    target = replace(target, person=True) if own else target
    return extended(target, [], exclude), [note]


def _unfitting(person: Person, bearers: Bearers) -> list[Bearer]:
    """Return the minor bearers whose first names the stated pronouns rule out."""
    most = MAX_UNFITTING * bearers.total * (bearers.total >= MIN_USES)
    minor = (bearer for bearer in bearers.people if bearer.count < most)
    return [bearer for bearer in minor if not gender_of_word(bearer.first) & person.gender]


def _as_person(
    target: Target, surname: str, main: Bearer, bearers: Bearers
) -> tuple[Target, list[str]]:
    stated = {bearers.called(person.first) for person in people_of(target).values()}
    rivals = [bearer for bearer in bearers.people if bearer is not main and bearer not in stated]
    # One use of an unheard-of first name is as likely a slip, and the tree will judge it.
    rivals = [it for it in rivals if it.count > 1 or not it.first or kind_of(it.first)]
    left_out = _counts(rivals) | bearers.places | bearers.stray_titles(main)
    exclude = [name for name in ranked(left_out)[:MAX_EXCLUDED] if not name.startswith(SIGILS)]
    for rival in rivals[:MAX_EXCLUDED]:
        exclude += [*ranked(rival.titled), *filter(bearers.is_titled, ranked(rival.tags))]
    if bearers.has_junior(main) and not any(name_parts(name)[2] for name in target.names):
        exclude.append(f"{surname} Jr.")
        left_out[f"{main.name} Jr."] = bearers.juniors.total()
    note = f"Counted as {target.name}: {main.name}, and {surname} alone."
    if left_out:
        note += f" Left out: {_listed(left_out)}."
        note += " To count every bearer of a name, give `everyone: yes` in a targets file."
    accented = [it for it in bearers.written if unaccented(it) == unaccented(surname)]
    return extended(replace(target, person=True), [main.name, surname, *accented], exclude), [note]


def extended(target: Target, aliases: list[str], exclude: list[str]) -> Target:
    """Add names and exclusions, none of which overrules what the user stated."""
    seen = {*map(fold, (*target.names, *target.exclude, *(it.alias for it in target.periods)))}

    def new(names: list[str]) -> tuple[str, ...]:
        fresh = {fold(name): name for name in reversed(names) if fold(name) not in seen}
        seen.update(fresh)
        return tuple(name for name in dict.fromkeys(names) if name in fresh.values())

    return replace(
        target, aliases=target.aliases + new(aliases), exclude=target.exclude + new(exclude)
    )


def _is_thing(target: Target, bearers: Bearers) -> bool:
    """Whether a word is surely no person's name, so that "@JaneInTexas" is not Texas."""
    key = surname_key(target.name)
    impersonal = bearers.personal < MAX_OF_THING * bearers.total and bearers.total >= 3 * MIN_USES
    is_known = bool(kind_of(key)) and key not in FIRST_NAMES
    return target.person is None and (bearers.is_thing or (impersonal and is_known))


def _with_longer_names(target: Target, bearers: Bearers) -> tuple[Target, list[str]]:
    """Settle the names that end in a thing's, as "Manchester United" does in "United".

    The commonest is the target's own, if it is common and no firm shows. The others are left out,
    unless the name may be a person's, or is a place's ("Wuhan China").
    """
    if not may_end_other_names(surname_key(target.name)):
        return target, []
    stated = set(map(fold, target.names))
    counts = {it: n for it, n in bearers.longer.items() if n and may_open_other_name(it.split()[0])}
    may_be_person = target.person is not False and bearers.personal
    if not may_be_person:  # an unknown word before the name was taken for a first name
        unknown = (it for it in bearers.people if it.first and not kind_of(it.first))
        counts |= _counts(it for it in unknown if it.spellings)
    least = max(MIN_IN_FULL, MIN_OF_OWN * bearers.total, bearers.of_thing)
    own = [name for name in ranked(counts)[:1] if counts[name] >= least]
    others = {name: n for name, n in counts.items() if name not in own and fold(name) not in stated}
    if may_be_person or bearers.of_place > MAX_OF_PLACE * bearers.total:
        others = {}
    notes = [f"Counted as {target.name}: {name} ({counts[name]:,})." for name in own]
    if others:
        notes += [
            f"Left out of {target.name}: {_listed(others)}. To count one, give it as an alias."
        ]
    return extended(target, own, ranked(others)[:MAX_EXCLUDED]), notes


def _counts(people: Iterable[Bearer]) -> dict[str, int]:
    return {bearer.name: bearer.count for bearer in people}


def _listed(counts: dict[str, int]) -> str:
    return series([f"{name} ({counts[name]:,})" for name in ranked(counts)], MAX_LISTED)
