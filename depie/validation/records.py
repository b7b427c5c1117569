"""Scored samples as run.json keeps them, and which of them still describe a comparison."""

from collections.abc import Mapping, Sequence
from math import isfinite, isnan, nan
from typing import Any, NamedTuple

import pandas as pd

from depie.core.validation import Estimate, Validation
from depie.validation.populations import StudyTables, comparison_digest
from depie.validation.samples import Key

SavedRecord = Mapping[str, Any]


class Standing(NamedTuple):
    """What a run's scored samples say of one comparison."""

    validation: Validation | None  # from the samples that describe it
    table: pd.DataFrame | None  # validation.csv: all samples' rows, and which are `current`
    notes: list[str]  # on the others


def as_record(key: Key, scored: Validation) -> dict[str, Any]:
    """Return a sample's results, with what `standing` needs to tell whether they still apply."""
    kept = ("name", "unit", "run", "comparison", "field", "categories")
    estimates = [
        {name: _as_json(value) for name, value in row._asdict().items()} for row in scored.estimates
    ]
    results = {"method": scored.method, "notes": scored.notes, "estimates": estimates}
    return {name: getattr(key, name) for name in kept} | results


def from_records(records: Sequence[SavedRecord]) -> Validation:
    """Return the results of some samples as one."""
    return Validation(
        [_estimate(row) for record in records for row in record["estimates"]],
        " ".join(record["method"] for record in records),
        [note for record in records for note in record["notes"]],
    )


def standing(records: Sequence[SavedRecord], source: StudyTables) -> Standing:
    current = [
        record
        for record in records
        if record["run"] == source.run
        and record["comparison"] == comparison_digest(source.comparison, record["categories"])
    ]
    tables = [from_records([record]).table.assign(current=record in current) for record in records]
    notes = [_left_out(record) for record in records if record not in current]
    table = pd.concat(tables, ignore_index=True) if tables else None
    return Standing(from_records(current) if current else None, table, notes)


def _left_out(record: SavedRecord) -> str:
    by = f", by {record['field']}" if record["field"] else ""
    return (
        f"The validation of {record['unit']} is left out of the report, since it describes an "
        f"earlier comparison{by}, with other rows or sides. validation.csv keeps it."
    )


def _as_json(value: Any) -> Any:
    """Return a value in a form that JSON holds: None for NaN, and an infinity as text."""
    if isinstance(value, float) and not isfinite(value):
        return None if isnan(value) else str(value)
    return value


def _estimate(row: dict[str, Any]) -> Estimate:
    figures = (row[name] for name in ("estimate", "ci_low", "ci_high"))
    value, low, high = (nan if figure is None else float(figure) for figure in figures)
    return Estimate(row["measure"], row["group"], value, low, high, row["n"], row["by"])
