"""The report's own sentences: its title, and the methods paragraph."""

from collections.abc import Mapping
from dataclasses import dataclass

from depie.report.comparison import Q_LEVEL, Comparison, spelled
from depie.report.table5 import NOTHING_TESTED


@dataclass(frozen=True, slots=True)
class Totals:
    """What the comparison rests on."""

    documents: int
    authors: int  # 0 when the documents have none
    extractions: int
    tests: int
    findings: int  # tests with q < 0.05

    @classmethod
    def of(cls, comparison: Comparison) -> "Totals":
        return cls(
            comparison.documents["doc_id"].nunique(),
            comparison.documents["author"].nunique(),
            len(comparison.relations),
            int(comparison.table["p"].count()),
            int((comparison.table["q"] < Q_LEVEL).sum()),
        )


def title(comparison: Comparison, targets: list[str]) -> str:
    names = targets or list(comparison.documents["target"].unique())
    if len(names) > 3:
        names = [*names[:2], f"{len(names) - 2:,} others"]
    who = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])) or "the target"
    if comparison.field == "target":
        return f"How the documents describe {who}"
    if comparison.kind == "two groups" and len(comparison.groups) == 2:
        return f"How {' and '.join(comparison.sides)} describe {who}"
    return f"How descriptions of {who} vary with {comparison.field}"


def paragraph(
    comparison: Comparison, totals: Totals, about: Mapping[str, object], counts: Mapping[str, int]
) -> str:
    """Return what was done, in a form that can be pasted into a paper."""
    tool = f"depie {about.get('depie', '')}".strip()
    parts = "".join(f"{name}: {about[name]}. " for name in ("Parser", "Patterns") if name in about)
    read = counts.get("records read")
    by = f" by {counted(totals.authors, 'author')}" if totals.authors else ""
    outcome = f"Of {counted(totals.tests, 'test')}, {totals.findings:,} had q < {Q_LEVEL}."
    outcome = outcome if totals.tests else NOTHING_TESTED
    return (
        "Relations were extracted from Universal Dependencies trees around each mention of a "
        f"target, following Eggleston and O’Connor (2022), with {tool}. {parts}"
        + (f"Of {counted(read, 'record')} read, the" if read else "The")
        + f" comparison used {counted(totals.documents, 'document')}{by}, with "
        f"{counted(totals.extractions, 'extraction')}. {comparison.method} {outcome}"
    )


def side_ranges(comparison: Comparison) -> list[str]:
    """Say which of a number's values lie on each side. Groups need no such words."""
    if comparison.kind != "number":
        return ["", ""]
    documents = comparison.documents
    sides = (documents.loc[documents["side"] == side, "value"] for side in comparison.sides)
    return [f"{spelled(s.min())} to {spelled(s.max())}" if len(s) else "" for s in sides]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
