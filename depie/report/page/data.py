"""What the page's scripts read: the rows as text, their wordings and their evidence."""

from typing import Any

import pandas as pd

from depie.core.comparison import CHANGE, CHECKS, LEVEL
from depie.report import figures
from depie.report.design import Design
from depie.report.material import Material
from depie.report.measures import TableColumn
from depie.report.page import evidence
from depie.report.page.packing import packed, page_json
from depie.report.page.search_words import search_words
from depie.report.rows import marks

MOST_PAGE_BYTES = 8_000_000  # with the limits on rows and plots, this keeps a report under 10 MB

_TEXT = ("label", "target", "relation", "group", "stratum", "fragile")
_PLAIN = (
    *("number", "high", "link"),
    *(f"n_{unit}{side}" for unit in ("docs", "authors") for side in ("", "_low", "_high")),
)


def page_data(
    design: Design,
    material: Material,
    rows: pd.DataFrame,
    measures: dict[str, TableColumn],
    files: dict[str, str],
) -> bytes:
    """Return the data as JSON. `files` are those that the page's buttons save or copy."""
    comparison, each = design.comparison, list(rows.itertuples())
    columns: dict[str, Any] = {name: packed(rows[name].tolist()) for name in _TEXT}
    columns |= {name: rows[name].tolist() for name in _PLAIN} | {
        "finding": (rows["q"] < LEVEL).tolist(),
        "claim": packed(figures.claim(design, row) for row in each),
        "gap": packed(figures.gap(design, row) + marks(row) for row in each),
    }
    data = {
        "field": design.field,
        "sides": design.sides(),
        "high": comparison.sides[1] if comparison.by else None,  # as an example's `side` spells it
        "ranges": _ranges(design),
        "strata": design.strata,
        "change": CHANGE,
        "checks": CHECKS,
        "rows": columns,
        "texts": {key: packed(map(measure.text, each)) for key, measure in measures.items()},
        "ranks": {  # to sort by; 0 where there is no value
            key: rows[key].rank(method="dense").fillna(0).astype(int).tolist()
            for key, measure in measures.items()
            if measure.is_number and measure.is_column
        },
        "wordings": search_words(material, rows),
        "files": files,
        "per_side": evidence.PER_SIDE,
    }
    room = max(MOST_PAGE_BYTES - len(page_json(data)), MOST_PAGE_BYTES // 3)
    examples = evidence.pack(design, material, evidence.sample(design, rows), room)
    return page_json(data | {"examples": examples})


def _ranges(design: Design) -> list[str]:
    """Say which of a number's values lie on each side. Groups need no such words."""
    if design.comparison.kind != "number":
        return ["", ""]
    documents = design.comparison.documents
    sides = (documents.loc[documents["side"] == side, "value"] for side in design.comparison.sides)
    return [f"{design.value(s.min())} to {design.value(s.max())}" if len(s) else "" for s in sides]
