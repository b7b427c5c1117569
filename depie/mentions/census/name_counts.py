"""Count the documents that use each name for a target, and each name that might be one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from depie.mentions.census.bearers import Bearers
from depie.mentions.census.proposals import MIN_BESIDE, MIN_OF_USES, period_of, person_of
from depie.mentions.census.tally import ranked
from depie.mentions.definition import Period, Target
from depie.mentions.lexicon import BEFORE_NAME
from depie.mentions.personal import bare
from depie.mentions.spelling import SIGILS
from depie.mentions.targets import Targets

MAX_OF_KIND = 4
ANY_NAME = "any name counted"
# What a name is, and the share of its documents that must name the target for it to be shown.
COUNTED, PROPOSED_HANDLE, NICKNAME = "counted", "proposed handle", "proposed nickname"
FIRST_NAME, PHRASE, LEFT_OUT = "proposed first name", "proposed phrase", "left out"
_MIN_TOGETHER = {NICKNAME: 0.02, FIRST_NAME: 0.6}
MAX_GAP = 30  # characters of titles between a handle and the name after it


class Seen(NamedTuple):
    """A name in a document."""

    target: str
    name: str
    start: int
    end: int


class NameCount(NamedTuple):
    target: str
    status: str
    period: Period  # with the name
    documents: Counter[str]  # by group
    n_new: int = 0  # of them, those that have no name which is counted


def candidates(
    target: Target, bearers: Bearers, handles: Iterable[str], nicknames: Mapping[str, int]
) -> dict[str, str]:
    """Return the names to count for a target besides its own, with what each would be."""
    if (person := person_of(target)) is None:
        return {}
    least = max(MIN_BESIDE, MIN_OF_USES * bearers.total)
    full = person.full_name.replace("-", " ").split()
    initials = ["".join(word[0] for word in full)] * (len(full) > 2)
    found = {
        PROPOSED_HANDLE: list(handles),
        NICKNAME: [*(name for name in ranked(nicknames) if nicknames[name] > 1), *initials],
        FIRST_NAME: full[:1],
        PHRASE: [name for name in ranked(bearers.phrases) if bearers.phrases[name] >= least],
        LEFT_OUT: [name for name in target.exclude if not name.startswith(SIGILS)],
    }
    own = {name.lower() for name in (*target.names, *(it.alias for it in target.periods))}
    own |= {name.lower() for name in target.exclude if name.startswith(SIGILS)}
    chosen: dict[str, str] = {}
    for status, names in found.items():
        for name in names[: MAX_OF_KIND * (3 if status == NICKNAME else 1)]:
            if name.lower() not in own:
                own.add(name.lower())
                chosen[name] = status
    return chosen


class NameCounter:
    """Counts the documents of each name, a document at a time.

    `extra` has the `candidates` of each target, which `probe` finds as targets of their own.
    """

    def __init__(self, targets: Targets, extra: Mapping[str, Mapping[str, str]]) -> None:
        self._targets, self._extra = targets, extra
        names = sorted({name for own in extra.values() for name in own})
        self.probe = Targets([Target(name, person=False) for name in names])
        self._owners = {name: [it for it, own in extra.items() if name in own] for name in names}
        self._counted: dict[str, Counter[tuple[str, str]]] = {it: Counter() for it in targets.names}
        # By target and candidate: documents by day and group, and by day those that have it beside
        # the name, and those that do not name the target.
        self._uses: dict[tuple[str, str], Counter[tuple[date | None, str]]] = {}
        self._beside: dict[tuple[str, str], Counter[date | None]] = {}
        self._alone: dict[tuple[str, str], Counter[date | None]] = {}

    def add(
        self, text: str, own: Sequence[Seen], probed: Sequence[Seen], day: date | None, group: str
    ) -> None:
        """Count one document, given what the targets and the probe find in it."""
        for target, name in {(it.target, name) for it in own for name in (it.name, ANY_NAME)}:
            self._counted[target][name, group] += 1
        for name in {it.target for it in probed}:
            for target in self._owners[name]:
                key, named = (target, name), [it for it in own if it.target == target]
                ends = [it.end for it in probed if it.target == name]
                is_beside = any(_leads(text, end, it.start) for it in named for end in ends)
                self._uses.setdefault(key, Counter())[day, group] += 1
                self._beside.setdefault(key, Counter())[day] += is_beside
                self._alone.setdefault(key, Counter())[day] += not named

    def counts(self) -> list[NameCount]:
        """Return each target's names, commonest first, and then what is proposed and left out."""
        rows = []
        for target in self._targets.targets:
            groups: dict[str, Counter[str]] = {ANY_NAME: Counter()}
            for (name, group), count in self._counted[target.name].items():
                groups.setdefault(name, Counter())[group] = count
            totals = {name: own.total() + (name == ANY_NAME) for name, own in groups.items()}
            periods = {
                it.alias.lower(): it._replace(alias=it.alias.lower()) for it in target.periods
            }
            for name in ranked(totals):
                period = periods.get(name, Period(name))
                rows.append(NameCount(target.name, COUNTED, period, groups[name]))
            for name, status in self._extra.get(target.name, {}).items():
                rows += self._candidate(target.name, name, status)
        return rows

    def _candidate(self, target: str, name: str, status: str) -> list[NameCount]:
        uses = self._uses.get((target, name), Counter())
        alone, period = self._alone.get((target, name), Counter()), Period(name)
        if status in _MIN_TOGETHER:
            together = uses.total() - alone.total()
            if (
                min(together, alone.total()) < MIN_BESIDE
                or together < _MIN_TOGETHER[status] * uses.total()
            ):
                return []
        if status == PROPOSED_HANDLE:
            daily: Counter[date] = Counter()
            for (day, _), count in uses.items():
                daily.update({day: count} if day else {})
            period = period_of(name, daily, {day: self._beside[target, name][day] for day in daily})
        is_open = not period.is_dated
        days = {day for day in alone if is_open or (day and period.first <= day <= period.last)}
        documents: Counter[str] = Counter()
        for (day, group), count in uses.items():
            documents.update({group: count} if day in days else {})
        n_new = sum(alone[day] for day in days)
        return [NameCount(target, status, period, documents, n_new)] if documents else []


def _leads(text: str, end: int, start: int) -> bool:
    """Whether nothing but titles parts the end of one name from the start of the next."""
    gap = text[end:start].split() if 0 < start - end <= MAX_GAP else ["far"]
    return all(bare(word) in BEFORE_NAME for word in gap)


def with_handles(target: Target, counts: Iterable[NameCount]) -> Target:
    """Return a target with its proposed handles as aliases."""
    own = [it.period for it in counts if it.target == target.name and it.status == PROPOSED_HANDLE]
    return replace(
        target,
        aliases=(*target.aliases, *(it.alias for it in own if not it.is_dated)),
        periods=(*target.periods, *(it for it in own if it.is_dated)),
    )
