"""What `depie targets` found: a table of names, and a targets file to edit."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from depie.core.files import output_errors, write_text
from depie.core.options import AnyPath, as_path
from depie.core.tables import free_names
from depie.mentions import Targets
from depie.mentions.census.name_counts import COUNTED, LEFT_OUT, PROPOSED_HANDLE, NameCount

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("target", "name", "status", "from", "until", "uncounted", "documents")
MAX_GROUPS = 8  # the largest, which get a column each

_HEADING = """\
# Check these names, and then give this file as --targets FILE.
# Remove `settled` from a target to have the corpus asked again whom its name means.
"""
_PROPOSED = """
# Also seen. To count one, add it to its target's aliases. A phrase's verbs then count as the
# target's own; to keep them apart, make the phrase a target instead.
"""


@dataclass(frozen=True, slots=True)
class NameSurvey:
    """The names that a corpus uses for some targets."""

    targets: Targets  # as the corpus shows them, with the proposed handles as aliases
    counts: list[NameCount]
    notes: list[str]

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each name, with the documents that use it in all and in each group."""
        import pandas as pd

        header, rows = self.cells()
        return pd.DataFrame(rows, columns=header)

    def cells(self) -> tuple[list[str], list[list[str | int]]]:
        """Return the table's header and rows."""
        sizes = sum((it.documents for it in self.counts), Counter[str]())
        groups = sorted(filter(None, sizes), key=lambda it: (-sizes[it], it))[:MAX_GROUPS]
        rows: list[list[str | int]] = [
            [
                *(target, name, status),
                *("" if day in (date.min, date.max) else day.isoformat() for day in days),
                *(n_new, documents.total(), *(documents[group] for group in groups)),
            ]
            for target, status, (name, *days), documents, n_new in self.counts
        ]
        return [*COLUMNS, *free_names(groups, "group", COLUMNS)], rows

    def to_yaml(self) -> str:
        """Return the targets file. Proposals other than handles are in comments."""
        proposed = [
            f"#   {it.target}: {it.period.alias} "
            f"({it.documents.total():,} documents, {it.n_new:,} uncounted)\n"
            for it in self.counts
            if it.status not in (COUNTED, PROPOSED_HANDLE, LEFT_OUT)
        ]
        targets, key, others = self.targets.to_yaml().partition("\nothers:")
        comments = "".join([f"\n{_PROPOSED}", *proposed]) if proposed else ""
        return _HEADING + targets.rstrip("\n") + comments + (key + others or "\n")

    def save(self, path: AnyPath) -> Path | None:
        """Write the targets file. A different one there may hold edits: return where it went."""
        path, text, kept = as_path(path), self.to_yaml(), None
        with output_errors(path):
            if path.is_file() and path.read_bytes() not in (b"", text.encode()):
                names = (path.with_stem(f"{path.stem}.{number}") for number in count(1))
                kept = next(name for name in names if not name.exists())
                kept.write_bytes(path.read_bytes())
        write_text(path, text)
        return kept
