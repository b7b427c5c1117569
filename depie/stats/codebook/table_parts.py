"""The parts of a codebook's table that code nothing: remarks, row numbers and a row of totals."""

import re
from collections.abc import Collection

from depie.core.values import field_key

TextColumns = dict[str, list[str]]

_REMARKS = re.compile(
    r"(note|comment|remark|example|definition|description|gloss|source|coder|author|count|total)s?"
    r"|id|pos|partofspeech|no|n|row|index|rank|freq|frequency|date|(added|coded)(by|on)"
    r"|column1|unnamed:0"
)
_OF_CATEGORIES = re.compile(
    r"categor|^cat\d*$|class|code|label|theme|topic|type|group|frame|foundation|dimension|concept"
    r"|construct|domain|sentiment|polarity|valence|emotion|tag"
)
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)


def remarks(columns: TextColumns) -> list[str]:
    """Return the columns that their headings show to be remarks, and those that number the rows."""
    return [
        name
        for name, cells in columns.items()
        if _REMARKS.fullmatch(field_key(name)) or (_counts_up(cells) and len(columns) > 1)
    ]


def _counts_up(cells: list[str]) -> bool:
    runs = ([str(n + first) for n in range(len(cells))] for first in (0, 1))
    return len(cells) > 3 and cells in runs


def stray_names(names: Collection[str], has_values: bool) -> list[str]:
    """Return the columns of names that are not headed as categories, if others code the words."""
    stray = [name for name in names if not _OF_CATEGORIES.search(field_key(name))]
    return stray if has_values or len(stray) < len(names) else []


def ends_in_totals(words: list[str], columns: TextColumns) -> bool:
    """Say whether the last row adds the others up. In lower case, `total` may be a word."""
    if len(words) < 2 or not _TOTAL.fullmatch(words[-1]):
        return False
    if not words[-1].islower():
        return True
    counts = (
        (cells[-1], sum(c not in ("", "0") for c in cells[:-1])) for cells in columns.values()
    )
    return any(last == str(count) and count > 1 for last, count in counts)
