"""How the settings name a field: `party`, `created_at:month`, `target.gender`, `state!=TX`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from depie.core.dates import ORDERS, to_dates
from depie.core.errors import UsageError, did_you_mean
from depie.core.lazy import lazy_regex
from depie.core.values import field_key, find_field, label_key

PERIODS = ("day", "week", "month", "quarter", "year")
READINGS = (*PERIODS, "trend", "groups")
ATTRIBUTE = "target."
VOLUME = "extractions"  # as a control, how much an author says of the target
# Whole names only: `user.created_at` is when an account was opened.
DATE_FIELDS = (
    *("createdat", "date", "datetime", "timestamp", "createdutc", "timeus", "created", "time"),
    *("tweetcreated", "tweettime", "postedat", "posted", "publishedat", "published", "datecreated"),
    "day",
)
_CONDITION = lazy_regex(r"(?P<name>.+?)\s*(?P<sign>!=|<>|>=|<=|==|=|<|>)\s*(?P<value>.*)", re.S)
_SIGNS = {"==": "=", "<>": "!="}


@dataclass(frozen=True, slots=True)
class FieldName:
    field: str  # as the documents spell it, or `target.ATTRIBUTE`
    reading: str = ""  # one of READINGS, or "cut"
    cut: str = ""  # the first day of the later side, as typed


@dataclass(frozen=True, slots=True)
class Where:
    """One --where."""

    name: str
    sign: str
    value: str  # for = and !=, commas may part several

    @classmethod
    def parse(cls, text: object) -> "Where":
        parts = _CONDITION.fullmatch(str(text).strip().replace("≥", ">=").replace("≤", "<="))
        if not parts or parts["value"].startswith(("<", ">", "=")):
            raise UsageError(
                f"--where {text}: this is no condition. Write one in quotes, as in "
                "--where 'party=R,I', 'state!=TX' or 'created_at>=2021-01-20'."
            )
        return cls(parts["name"], _SIGNS.get(parts["sign"], parts["sign"]), parts["value"])

    def __str__(self) -> str:
        return f"{self.name}{self.sign}{self.value}"


def named_field(flag: str, name: str, columns: Iterable[str]) -> FieldName:
    """Return the column that `FIELD`, `FIELD:READING` or `FIELD:DATE` names, and how to read it.

    An attribute of the targets is taken on trust: `check_attribute` knows which there are.
    """
    columns = [column for column in columns if isinstance(column, str)]
    if column := find_field(name, columns):
        return FieldName(column)
    for colon in (at for at, sign in enumerate(name) if sign == ":"):
        if column := find_field(name[:colon], columns) or _attribute(name[:colon]):
            return _with_reading(flag, name, column, name[colon + 1 :].strip())
    if attribute := _attribute(name):
        return FieldName(attribute)
    hint = did_you_mean(name.partition(":")[0] or name, columns)
    if not hint.endswith("?"):  # no misspelling
        hint += " If it is in another file, add --metadata FILE --on KEY."
    raise UsageError(f"{flag} {name}: the documents have no such field. {hint}")


def _attribute(name: str) -> str | None:
    is_attribute = label_key(name).startswith(ATTRIBUTE)
    return ATTRIBUTE + name.partition(".")[2].strip() if is_attribute else None


def _with_reading(flag: str, name: str, column: str, reading: str) -> FieldName:
    if label_key(reading) in READINGS:
        return FieldName(column, label_key(reading))
    if all(to_dates([reading], column, order) is None for order in ORDERS):
        raise UsageError(
            f"The part after the colon in {flag} {name} cannot be {reading!r}. "
            f"{did_you_mean(reading, READINGS)} A date such as 2021-01-20 also works."
        )
    return FieldName(column, "cut", reading)


def check_attribute(field: str, attributes: Sequence[str]) -> str:
    """Return the attribute that `target.ATTRIBUTE` names, as the targets spell it."""
    name = field.removeprefix(ATTRIBUTE)
    if found := find_field(name, attributes):
        return found
    example = f"Give each one in a targets file, as in `attributes: {{{name or 'gender'}: ...}}`."
    hint = did_you_mean(name, attributes) if attributes else example
    raise UsageError(f"{field}: no target has the attribute {name!r}. {hint}")


def date_fields(columns: Iterable[str]) -> list[str]:
    """Return the columns whose names say that they date a document, the likeliest first."""
    by_key = {field_key(name): name for name in reversed(list(columns)) if isinstance(name, str)}
    return [by_key[key] for key in DATE_FIELDS if key in by_key]


def is_volume(control: str, columns: Iterable[str]) -> bool:
    """Say whether a control means the number of extractions. A field of that name comes first."""
    return label_key(control) == VOLUME and not find_field(control, map(str, columns))
