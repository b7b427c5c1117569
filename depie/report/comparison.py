"""What this stage reads of a comparison of groups."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import pandas as pd

KEY = ["target", "relation", "kind", "term"]
Q_LEVEL = 0.05
_LIBRARY_ORDER = ("IS_A", "HAS_A", "AS_AGENT", "AS_PATIENT", "AS_CONJUNCT")


class Settings(Protocol):
    @property
    def date_order(self) -> str | None: ...


class Comparison(Protocol):
    """`relations` and `documents` are the counted rows, indexed by position in the full tables."""

    @property
    def table(self) -> "pd.DataFrame": ...
    @property
    def relations(self) -> "pd.DataFrame": ...
    @property
    def documents(self) -> "pd.DataFrame": ...
    @property
    def settings(self) -> Settings: ...
    @property
    def kind(self) -> str: ...
    @property
    def field(self) -> str: ...
    @property
    def sides(self) -> tuple[str, str]: ...
    @property
    def groups(self) -> Sequence[str]: ...
    @property
    def counts(self) -> Mapping[str, int]: ...
    @property
    def notes(self) -> Sequence[str]: ...
    @property
    def method(self) -> str: ...


def has_many_groups(comparison: Comparison) -> bool:
    """Say whether the table has a row per term and group, each group against the rest."""
    return comparison.kind == "many groups"


def relations_of(table: "pd.DataFrame") -> list[str]:
    """Return a table's relations: the library's in the paper's order, then any others by name."""
    found = set(table["relation"].unique())
    return [name for name in _LIBRARY_ORDER if name in found] + sorted(found - {*_LIBRARY_ORDER})


def targets_of(table: "pd.DataFrame") -> list[str]:
    """Return a table's targets, those with the most rows first."""
    sizes = table["target"].value_counts()
    return sorted(sizes.index[sizes > 0], key=lambda target: (-sizes[target], target))


def labelled(table: "pd.DataFrame") -> "pd.DataFrame":
    """Number the rows, and add `label`: the term, and its kind if a relation has it in two."""
    keys = list(zip(*(table[name].tolist() for name in KEY), strict=True))
    kinds: dict[tuple[str, str, str], set[str]] = {}
    for target, relation, kind, term in keys:
        kinds.setdefault((target, relation, term), set()).add(kind)
    labels = [
        f"{term} ({kind})" if len(kinds[target, relation, term]) > 1 else term
        for target, relation, kind, term in keys
    ]
    return table.reset_index(drop=True).assign(label=labels)


def strongest(table: "pd.DataFrame") -> "pd.DataFrame":
    """Return the rows by falling |t|, those without a t last."""
    return table.sort_values("t", key=abs, ascending=False, kind="stable")
