"""A comparison's design in a reader's words: its title, sides, colours and relations."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from depie.core.comparison import ALL, CHANGE, NAMED, Axis, Comparison
from depie.core.summary import series
from depie.core.values import label_key
from depie.report.rows import ShownRow

# Okabe and Ito's blue and vermilion, dark enough for text, go to two groups in the order of their
# names, so that each keeps its colour whichever way round they are compared.
GROUP_COLOURS = ("#0068a5", "#b84d00")
# Less and more, where a side is no group. Readers who confuse red and green tell these apart too.
DIRECTION_COLOURS = ("#1b7837", "#762a83")

# The library's relations, in the order in which they are shown. A target may be plural.
_MEANINGS = {
    ALL: "all that is said of {}",
    NAMED: "the name used for {}",
    "IS_A": "descriptions of {}",
    "HAS_A": "what belongs to {}",
    "AS_AGENT": "what is done by {}",
    "AS_PATIENT": "what is done to {}",
    "AS_CONJUNCT": "who is listed with {}",
    "MODIFIES": "what is named after {}",
    "AS_TOPIC": "attitudes and acts directed at {}",
}


@dataclass(frozen=True)
class Design:
    comparison: Comparison

    @property
    def has_many_groups(self) -> bool:
        """Say whether the table has a row per term and group, each group against the rest."""
        return self.comparison.kind == "many groups"

    @property
    def has_two_sides(self) -> bool:
        """Say whether all rows have the same two sides: two groups, or a number's halves."""
        return self.comparison.kind in ("two groups", "number")

    @property
    def is_trend(self) -> bool:
        return self.comparison.by is not None and self.comparison.by.reading == "trend"

    @cached_property
    def targets(self) -> list[str]:
        """Return the targets as the table spells them, the most mentioned first."""
        counts = self.comparison.documents["target"].value_counts()
        return counts.index[counts > 0].tolist()

    @property
    def only_target(self) -> str:
        """Return the target, or "" if there are several."""
        return self.targets[0] if len(self.targets) == 1 else ""

    @property
    def field(self) -> str:
        return axis_name(self.comparison.by)

    @property
    def across(self) -> str:
        return axis_name(self.comparison.across)

    @property
    def strata(self) -> tuple[str, ...]:
        return self.comparison.across.groups if self.comparison.across else ()

    def sides(self, group: str = "") -> tuple[str, str]:
        """Return the names of the low and the high side, in a row of this group."""
        if self.comparison.by is None:
            return "", "all documents"
        if self.has_many_groups:
            return "the rest", group or f"the {self.field if self.is_by_date else 'group'}"
        return ("earlier", "later") if self.is_trend else self.comparison.sides

    @property
    def is_by_date(self) -> bool:
        return self.comparison.by is not None and bool(self.comparison.by.reading)

    @property
    def colours(self) -> tuple[str, str]:
        """Return the colours of the low and the high side."""
        if self.comparison.kind != "two groups" or self.is_by_date:
            return DIRECTION_COLOURS
        low, high = map(label_key, self.comparison.sides)
        return GROUP_COLOURS if low < high else (GROUP_COLOURS[1], GROUP_COLOURS[0])

    def value(self, value: float) -> str:
        """Return a value of a numeric covariate as it is printed: a trend's is a date."""
        if math.isnan(value):
            return ""
        if self.is_trend:
            return str(date(1970, 1, 1) + timedelta(round((value - 1970) * 365.2425)))
        return f"{value:.10g}".replace("-", "−")

    def who(self, target: str) -> str:
        """Return a target's name for a sentence. Pooled or absent targets have none."""
        by = self.comparison.by
        return target if target and not (by and by.pools_targets) else "the target"

    def meaning(self, relation: str, target: str) -> str:
        """Return a relation of the library in plain words, and nothing for a user's own."""
        return _MEANINGS.get(relation, "").format(self.who(target))

    def explained(self, relation: str, target: str) -> str:
        plain = self.meaning(relation, target)
        return f"{relation}: {plain}" if plain else relation

    def glossary(self, relations: Iterable[str]) -> str:
        """Return sentences that say what these relations mean."""
        known = (name for name in in_order(relations) if name in _MEANINGS)
        return " ".join(f"{self.explained(name, self.only_target)}." for name in known)

    def place(self, row: ShownRow) -> str:
        """Return what tells a row from the others of its term, but for being the test of change."""
        target = row.target if len(self.targets) > 1 else ""
        stratum = "" if row.stratum == CHANGE else row.stratum
        return ", ".join(filter(None, (row.relation, target, row.group, stratum)))

    def subject(self, target: str) -> str:
        """Return the title of a table about one target."""
        by = f" by {self.field}" * bool(self.field)
        return f"{target or 'Terms'}{by}" + f", in each {self.across}" * bool(self.across)

    @property
    def title(self) -> str:
        by, who = self.comparison.by, series(list(filter(None, self.targets)), 3) or "the target"
        if by is None:
            title = f"How the documents describe {who}"
        elif by.pools_targets:
            title = f"How the documents describe {series(by.groups, 3) or who}"
            title += f" (targets by {self.field})" * (by.field != "target")
        elif by.reading in ("trend", "cut"):
            title = f"How descriptions of {who} change over time"
        elif len(by.groups) == 2 and not by.reading:
            title = f"How {series(by.groups)} describe {who}"
        else:
            title = f"How descriptions of {who} vary by {self.field}"
        return title + f", in each {self.across}" * bool(self.across)


def axis_name(axis: Axis | None) -> str:
    """Return what a reader calls one of an axis's values, such as `party` or `month`."""
    if axis is None:
        return ""
    named = {"": axis.field.removeprefix("target."), "cut": "period", "trend": "date"}
    return named.get(axis.reading, axis.reading)


def in_order(relations: Iterable[str]) -> list[str]:
    """Return the distinct relations: the library's in their order, then any others by name."""
    found = set(relations)
    return [name for name in _MEANINGS if name in found] + sorted(found - {*_MEANINGS})
