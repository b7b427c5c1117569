"""The keywords of the Python functions, which are the flags of the commands."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from os import PathLike
from typing import TYPE_CHECKING, Any

from depie.core.errors import UsageError, did_you_mean

if TYPE_CHECKING:
    from depie.matcher import Patterns

AnyPath = str | PathLike[str]


@dataclass(frozen=True, slots=True)
class Engine:
    """Which parser does the work, and where."""

    parser: AnyPath | None = None  # "fast", or whichever parsed a store
    base_model: AnyPath | None = None
    stanza_language: str = "en"
    stanza_dir: AnyPath | None = None
    jobs: int | None = None  # all usable cores
    scheduler: str | None = None
    progress: bool = True

    def __post_init__(self) -> None:
        if self.jobs is not None and not (isinstance(self.jobs, int) and self.jobs >= 1):
            raise UsageError(
                f"--jobs is {self.jobs!r}. Give 1 or more, or leave it out to use all cores."
            )


@dataclass(frozen=True, slots=True)
class Query:
    """What to look for."""

    target: str | Sequence[str] = ()
    pronouns: str | Sequence[str] | None = None
    targets: AnyPath | None = None
    all_entities: bool = False
    patterns: "AnyPath | Sequence[AnyPath] | Patterns" = ("tweetie",)
    skip: bool = True  # leave unparsed the documents that cannot mention a target

    def __post_init__(self) -> None:
        if not isinstance(self.targets, str | PathLike | None):
            raise UsageError("targets= is the path of a YAML file. Give names as target=[...].")


@dataclass(frozen=True, slots=True)
class Join:
    """A table of further fields, and the key that it shares with the records."""

    metadata: Any = None
    on: str | None = None

    def __post_init__(self) -> None:
        if self.metadata is not None and self.on is None:
            raise UsageError("--metadata needs --on, the field to join by, as in --on author.")
        if self.metadata is None and self.on is not None:
            raise UsageError("--on needs --metadata, the file to join.")


def sort_keywords(keywords: dict[str, Any], *kinds: type) -> list[Any]:
    """Return one of each kind of options, built from the keywords that belong to it."""
    names = [[field.name for field in fields(kind)] for kind in kinds]
    known = [name for own in names for name in own]
    for name in keywords:
        if name not in known:
            raise UsageError(f"There is no option {name!r} here. {did_you_mean(name, known)}")
    return [
        kind(**{name: keywords[name] for name in own if name in keywords})
        for kind, own in zip(kinds, names, strict=True)
    ]


def listed(value: Any) -> tuple[Any, ...]:
    """Return an option that takes one value or many as a tuple."""
    if value is None:
        return ()
    return (value,) if isinstance(value, str | PathLike) else tuple(value)
