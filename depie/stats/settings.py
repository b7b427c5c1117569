"""What to compare, and what to leave out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from numbers import Integral
from os import PathLike, fspath
from typing import Any, TypedDict

from depie.core.dates import ORDERS
from depie.core.errors import UsageError, did_you_mean
from depie.core.options import AnyPath, listed, option
from depie.core.tables import MOODS, TERM_KEY
from depie.core.values import find_field, label_key
from depie.stats.field_names import (
    ATTRIBUTE,
    FieldName,
    Where,
    check_attribute,
    date_fields,
    is_volume,
    named_field,
)

DECIMALS = {"point": ".", "comma": ","}
Attributes = Mapping[str, Mapping[str, Any]]  # {target: {attribute: value}}

CodebookSource = AnyPath | Mapping[str, Any]  # a file, or what a YAML file would hold


class SettingsKeywords(TypedDict, total=False):
    by: str | None
    groups: str | Sequence[object]
    cluster: str | None
    control: str | Sequence[str] | None
    where: str | Sequence[str] | None
    across: str | None
    detail: str | Sequence[str] | None
    codebook: CodebookSource | Sequence[CodebookSource] | None
    min_authors: int
    reposts: str
    moods: str | Sequence[str] | None
    pool_moods: bool
    via: str | None
    stop_words: AnyPath | Sequence[str] | None
    paper: bool
    decimal: str | None
    date_order: str | None


@dataclass(frozen=True)
class Settings:
    """The statistics flags. A list of names may also be given as one string, `"A,B"`."""

    by: str | None = option(
        None,
        "a number, groups, a date (FIELD:week, FIELD:month, FIELD:2021-01-20, ...), `target` or "
        "`target.ATTRIBUTE`; without it the target is described",
        "FIELD",
    )
    groups: Sequence[str] = option(
        (), "the groups to compare; a positive t means the second", "A,B"
    )
    cluster: str | None = option(None, "cluster the errors by this field", "FIELD")
    control: Sequence[str] = option(
        (), "adjust for a field, or for `extractions`", "FIELD", commas=True
    )
    where: Sequence[str] = option(
        (),
        "count only these documents: 'party=R,I', 'state!=TX', 'created_at>=2021-01-20'",
        "CONDITION",
        repeatable=True,
    )
    across: str | None = option(
        None, "compare within each value of this field, and test whether they differ", "FIELD"
    )
    detail: Sequence[str] = option(
        (), "count a column of the relations with the term, such as argument", "COLUMN", commas=True
    )
    codebook: Sequence[CodebookSource] = option(
        (), "merge terms, and test categories of them", "FILE", repeatable=True
    )
    min_authors: int = option(20, "test the terms that so many authors use", "N")
    reposts: str = option("drop", "whether reposts and pasted copies count", "drop|keep")
    moods: Sequence[str] = option(
        (), f"count only these moods: {', '.join(MOODS)}", "MOOD", names=["--mood"], commas=True
    )
    pool_moods: bool = option(False, "count asserted and other uses of a term together")
    via: str | None = option(None, "count only these mentions", "name|pronoun")
    stop_words: str | Sequence[str] | None = option(
        None, "the terms to leave out, or `none`", "FILE"
    )
    paper: bool = option(
        False, "give TweetIE's Table 5 as published: moods pooled, terms listed by t_paper"
    )
    decimal: str | None = option(None, "when a field's values leave 1,234 ambiguous", "point|comma")
    date_order: str | None = option(None, "when they leave 01/02/2020 ambiguous", "dmy|mdy|ymd")
    # The user said, by --author-field none, that every document has a different writer.
    distinct_writers: bool = False

    def __post_init__(self) -> None:
        tidied = {
            "groups": _names(self.groups),
            "control": _names(self.control),
            "detail": _names(self.detail),
            "where": tuple(str(Where.parse(text)) for text in listed(self.where)),
            "codebook": _codebooks(self.codebook),
            "moods": tuple(_choice("--mood", mood, MOODS) for mood in _names(self.moods)),
            "reposts": _choice("--reposts", self.reposts, ("drop", "keep")),
            "via": self.via and _choice("--via", self.via, ("name", "pronoun")),
            "decimal": self.decimal and _choice("--decimal", self.decimal, list(DECIMALS)),
            "date_order": self.date_order and _choice("--date-order", self.date_order, ORDERS),
        }
        if isinstance(self.stop_words, str | PathLike):
            tidied["stop_words"] = fspath(self.stop_words)
        elif self.stop_words is not None:
            tidied["stop_words"] = tuple(self.stop_words)
        for name, value in tidied.items():
            object.__setattr__(self, name, value)
        self._check()

    def _check(self) -> None:
        for name, example in ("by", "party"), ("cluster", "county"), ("across", "chamber"):
            given = getattr(self, name)
            if given is not None and not (isinstance(given, str) and given.strip()):
                raise UsageError(
                    f"--{name} needs the name of one field, such as --{name} {example}."
                )
        for name in ("groups", "cluster", "control", "across", "paper"):
            if getattr(self, name) and self.by is None:
                raise UsageError(f"--{name} is for a comparison. Add one, such as --by party.")
        if not isinstance(self.min_authors, Integral) or self.min_authors < 1:
            raise UsageError(f"--min-authors is {self.min_authors!r}. Give a count of 1 or more.")
        if len(self.groups) == 1 or len(set(map(label_key, self.groups))) < len(self.groups):
            raise UsageError(
                f"--groups is {','.join(self.groups)!r}. "
                "Name two or more different groups, with commas and no spaces, as in --groups R,D."
            )
        self.stop_list()

    def describe(self) -> dict[str, Any]:
        """Return JSON-able keywords that build these settings again."""
        described = asdict(self) | {"min_authors": int(self.min_authors)}
        return {k: list(v) if isinstance(v, tuple) else v for k, v in described.items()}

    def fields(self, columns: Iterable[str]) -> list[str]:
        """Return the documents' columns that the comparison reads, as `columns` spells them.

        They are those that the settings name, and any that may hold the documents' dates. A
        setting that names no column raises.
        """
        columns = [*columns, "doc_id", "author", "target"]
        named = [name.field for name in self._named(columns) if name.field in columns]
        return list(dict.fromkeys([*named, *date_fields(columns)]))

    def check_fields(self, columns: Iterable[str]) -> None:
        """Raise if a field that the settings name is not among `columns`."""
        self.fields(columns)

    def check_attributes(self, columns: Iterable[str], attributes: Attributes | None) -> None:
        """Raise if the settings name a `target.ATTRIBUTE` that no target has."""
        columns = [*columns, "doc_id", "author", "target"]
        known = list(dict.fromkeys(name for own in (attributes or {}).values() for name in own))
        for name in self._named(columns):
            if name.field not in columns and name.field.startswith(ATTRIBUTE):
                check_attribute(name.field, known)

    @property
    def needs_authors(self) -> bool:
        return self.by is not None and not self.distinct_writers

    def check_authors(self, has_authors: bool) -> None:
        """Raise if groups are to be compared and nothing says who wrote what."""
        if self.needs_authors and not has_authors:
            raise UsageError(
                "The documents name no author, and a test that takes one person's many posts for "
                "many people gives false findings. Pass --author-field FIELD, or "
                "--author-field none if every document has a different writer."
            )

    def details(self, columns: Iterable[str]) -> list[str]:
        """Return the relations' columns that --detail names, as `columns` spells them."""
        columns = [column for column in map(str, columns) if column not in TERM_KEY]
        found = {name: find_field(name, columns) for name in self.detail}
        for name in (name for name, column in found.items() if column is None):
            raise UsageError(
                f"--detail {name}: the relations have no such column to add to the term. "
                + did_you_mean(name, columns)
            )
        return list(dict.fromkeys(filter(None, found.values())))

    def _named(self, columns: list[str]) -> list[FieldName]:
        flags = {
            "--by": listed(self.by),
            "--across": listed(self.across),
            "--control": [name for name in self.control if not is_volume(name, columns)],
            "--cluster": listed(self.cluster),
            "--where": [Where.parse(text).name for text in self.where],
        }
        named = {
            flag: [named_field(flag, name, columns) for name in names]
            for flag, names in flags.items()
        }
        for flag in ("--control", "--across"):
            for name in set(named["--by"]) & set(named[flag]):
                raise UsageError(f"{name.field!r} is both --by and {flag}. Leave it out of {flag}.")
        return [name for names in named.values() for name in names]

    def stop_list(self) -> frozenset[str]:
        """Return the terms that are left out, folded."""
        from depie.stats.stop_words import read_stop_words  # so that --help loads no YAML

        return read_stop_words(self.stop_words)


def _codebooks(given: Any) -> tuple[CodebookSource, ...]:
    sources = [given] if isinstance(given, Mapping) else listed(given)
    if not all(isinstance(source, str | PathLike | Mapping) for source in sources):
        raise UsageError("--codebook takes files, or dicts in the shape of a codebook's YAML.")
    return tuple(one if isinstance(one, Mapping) else fspath(one) for one in sources)


def _names(given: object) -> tuple[str, ...]:
    if given is None:
        return ()
    parts = given.split(",") if isinstance(given, str) else given
    names = map(str, parts) if isinstance(parts, Iterable) else [str(parts)]
    return tuple(filter(None, map(str.strip, names)))


def _choice(flag: str, given: object, choices: Sequence[str]) -> str:
    if label_key(str(given)) not in choices:
        raise UsageError(f"{flag} cannot be {given!r}. {did_you_mean(str(given), choices)}")
    return label_key(str(given))
