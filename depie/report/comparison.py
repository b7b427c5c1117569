"""What this stage reads of a comparison of groups."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import pandas as pd

KEY = ["target", "relation", "kind", "term"]
Q_LEVEL = 0.05
LEAST_T = 2  # of a term in Table 5
# The library's relations in the paper's order, in words for a reader who has not met them.
_MEANINGS = {
    "IS_A": "describing {}",
    "HAS_A": "belonging to {}",
    "AS_AGENT": "done by {}",
    "AS_PATIENT": "done to {}",
    "AS_CONJUNCT": "listed with {}",
}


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
    return [name for name in _MEANINGS if name in found] + sorted(found - {*_MEANINGS})


def meaning(comparison: Comparison, relation: str, target: str) -> str:
    """Return a relation of the library in plain words, and nothing for a user's own."""
    who = "the target" if comparison.field == "target" else target
    return _MEANINGS.get(relation, "").format(who)


def spelled(value: float) -> str:
    """Return a value of the covariate as it would be printed, and nothing for NaN."""
    return "" if value != value else f"{value:.10g}".replace("-", "−")


def targets_of(table: "pd.DataFrame") -> list[str]:
    """Return a table's targets: first by rows with q < 0.05, then with |t| > 2, then by all."""
    counts = table[["target"]].assign(
        holding=table["q"] < Q_LEVEL, strong=table["t"].abs() > LEAST_T, rows=1
    )
    totals = counts.groupby("target", observed=True).sum()
    return totals.sort_values(list(totals), ascending=False, kind="stable").index.tolist()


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
