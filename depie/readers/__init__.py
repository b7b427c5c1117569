"""Files and data frames -> documents. Names load on first use, so `options` stays light."""

from typing import TYPE_CHECKING

from depie.core.lazy import lazy_names
from depie.readers.options import ReadKeywords, ReadOptions

if TYPE_CHECKING:
    from depie.readers.files import input_files
    from depie.readers.formats.treebank import read_treebank, treebank_column, treebank_tokens
    from depie.readers.ledger import Ledger
    from depie.readers.metadata import Coverage, Metadata, read_metadata
    from depie.readers.records import read_apart, read_records

_MODULES = {
    "files": ("input_files",),
    "formats.treebank": ("read_treebank", "treebank_column", "treebank_tokens"),
    "ledger": ("Ledger",),
    "metadata": ("Coverage", "Metadata", "read_metadata"),
    "records": ("read_apart", "read_records"),
}

__all__ = [
    "Coverage",
    "Ledger",
    "Metadata",
    "ReadKeywords",
    "ReadOptions",
    "input_files",
    "read_apart",
    "read_metadata",
    "read_records",
    "read_treebank",
    "treebank_column",
    "treebank_tokens",
]
__getattr__ = lazy_names(
    __name__,
    {name: f"{__name__}.{module}" for module, names in _MODULES.items() for name in names},
)
