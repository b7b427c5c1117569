"""--author-field for documents that are already read: those of a store, a parse or a run."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pyarrow as pa

from depie.core.columns import as_text
from depie.core.values import field_key, require_field
from depie.readers.fields import as_name

if TYPE_CHECKING:
    import pandas as pd

NO_AUTHORS = "none"  # as --author-field: every document has a different writer


def declares_no_authors(field: str | None) -> bool:
    return field is not None and field_key(field) == NO_AUTHORS


def author_column(field: str | None, columns: Sequence[str]) -> str | None:
    """Return the column that --author-field names, or `NO_AUTHORS`."""
    if field is None or declares_no_authors(field):
        return field and NO_AUTHORS
    return require_field("--author-field", field, columns)


def with_authors(documents: "pd.DataFrame", column: str | None) -> "pd.DataFrame":
    """Return the documents with the authors of an `author_column`."""
    if column is None:
        return documents
    return documents.assign(author=None if column == NO_AUTHORS else documents[column])


def records_with_authors(records: pa.Table, column: str | None) -> pa.Table:
    """Return records with the authors of an `author_column`, which a store's shard may lack."""
    if column is None:
        return records
    names = records.column_names
    has_authors = column != NO_AUTHORS and column in names
    authors = (
        as_name(as_text(records[column])) if has_authors else pa.nulls(len(records), pa.string())
    )
    return records.set_column(names.index("author"), "author", authors)
