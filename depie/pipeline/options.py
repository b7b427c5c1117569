"""The pipeline's own options, and the sorting of keywords among all the groups of options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any, TypedDict

from depie.core.errors import UsageError, did_you_mean
from depie.core.options import AnyPath, listed, option
from depie.readers.options import check_encoding

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from depie.matcher import Patterns


@dataclass(frozen=True, slots=True)
class SearchOptions:
    """Whom and what to look for."""

    target: str | Sequence[str] = option((), "whom to study", "NAME", repeatable=True)
    pronouns: str | Sequence[str] | Mapping[str, str] | None = option(
        None,
        "also follow these pronouns; NAME=she gives one target its own",
        "he|she|they|it",
        repeatable=True,
    )
    targets: AnyPath | None = option(None, "a YAML file of targets, aliases and pronouns", "FILE")
    all_entities: bool = option(False, "every named entity is a target")
    about: str | None = option(
        None, "the field that says whom a document is about, named or not; or `all`", "FIELD"
    )
    patterns: "AnyPath | Sequence[AnyPath] | Patterns" = option(
        ("tweetie",), "pattern files, in place of the library", "FILE", repeatable=True
    )
    skip: bool = option(
        True, "also parse the documents that cannot mention a target", names=["--no-skip"]
    )

    def __post_init__(self) -> None:
        if not isinstance(self.targets, str | PathLike | None):
            raise UsageError("targets= is the path of a YAML file. Give names as target=[...].")
        if not all(isinstance(name, str) for name in listed(self.target)):
            raise UsageError(
                f"--target is {self.target!r}. Give a name in quotes, or a list of them."
            )
        if not isinstance(self.about, str | None):
            raise UsageError("--about needs the name of one field, or `all`.")


class SearchKeywords(TypedDict, total=False):
    """`SearchOptions` as the keywords of the Python functions."""

    target: str | Sequence[str]
    pronouns: str | Sequence[str] | Mapping[str, str] | None
    targets: AnyPath | None
    all_entities: bool
    about: str | None
    patterns: "AnyPath | Sequence[AnyPath] | Patterns"
    skip: bool


@dataclass(frozen=True, slots=True)
class Join:
    """A table of further fields, and the key that it shares with the records."""

    metadata: Any = option(None, "a table of further fields", "FILE")
    on: str | None = option(None, "the field that both have, or FIELD=COLUMN", "KEY")
    metadata_encoding: str = option("utf-8", "of the metadata file", "NAME")

    def __post_init__(self) -> None:
        if self.metadata is not None and self.on is None:
            raise UsageError("--metadata needs --on, the field to join by, as in --on author.")
        if self.metadata is None and self.on is not None:
            raise UsageError("--on needs --metadata, the file to join.")
        check_encoding(self.metadata_encoding, "--metadata-encoding")


class JoinKeywords(TypedDict, total=False):
    """`Join` as the keywords of the Python functions."""

    metadata: "AnyPath | pd.DataFrame | pa.Table | None"
    on: str | None
    metadata_encoding: str


@dataclass(frozen=True, slots=True)
class Engine:
    """Which parser does the work, and where."""

    # None is "fast", or whichever parsed a store.
    parser: AnyPath | None = option(
        None, "fast (the default), accurate, stanza, or a trained model", "NAME"
    )
    base_model: AnyPath | None = option(None, "a local roberta-base, for --parser accurate", "DIR")
    stanza_language: str = option("en", "for --parser stanza", "CODE")
    stanza_dir: AnyPath | None = option(None, "where Stanza's models are", "DIR")
    jobs: int | None = option(
        None, "worker processes (default: all cores)", "N", names=["-j", "--jobs"]
    )
    scheduler: str | None = option(None, "do the work on this Dask cluster", "ADDRESS")
    progress: bool = option(True, "print no progress and no summary", names=["-q", "--quiet"])

    def __post_init__(self) -> None:
        if self.jobs is not None and not (isinstance(self.jobs, int) and self.jobs >= 1):
            raise UsageError(
                f"--jobs is {self.jobs!r}. Give 1 or more, or leave it out to use all cores."
            )


class EngineKeywords(TypedDict, total=False):
    """`Engine` as the keywords of the Python functions."""

    parser: AnyPath | None
    base_model: AnyPath | None
    stanza_language: str
    stanza_dir: AnyPath | None
    jobs: int | None
    scheduler: str | None
    progress: bool


def sort_keywords(keywords: Mapping[str, Any], *kinds: type) -> list[Any]:
    """Return one of each kind of options, built from the keywords that belong to it."""
    known = _keywords(kinds)
    given: dict[type, dict[str, Any]] = {kind: {} for kind in kinds}
    for name, value in keywords.items():
        if name not in known:
            raise UsageError(f"There is no option {name!r} here. {did_you_mean(name, known)}")
        for kind in known[name]:
            given[kind][name] = value
    return [kind(**own) if own else _defaults(kind) for kind, own in given.items()]


# One call for each text is a common way to use depie.
@cache
def _keywords(kinds: tuple[type, ...]) -> dict[str, list[type]]:
    """Return each keyword, with the kinds of options that it belongs to."""
    owners: dict[str, list[type]] = {}
    for kind in kinds:
        for field in fields(kind):
            owners.setdefault(field.name, []).append(kind)
    return owners


@cache
def _defaults(kind: type) -> Any:
    return kind()
