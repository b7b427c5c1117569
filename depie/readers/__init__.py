"""Files and data frames -> documents."""

from depie.readers.treebank import read_treebank, treebank_column, treebank_ids

__all__ = ["read_treebank", "treebank_column", "treebank_ids"]
