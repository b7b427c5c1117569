"""The least that any search of a stored corpus must do. It loads nothing but pyarrow."""

from pathlib import Path

from pyarrow.parquet import ParquetFile

from benchmarks.task import Work


def read_store(store: str) -> Work:
    """Read what a search needs, a shard at a time: the text, the parse and the document's keys."""
    shards = sorted(Path(store).glob("*.parquet"))
    columns = ["doc_id", "author", "text", "_words"]
    return lambda: {"documents": sum(len(ParquetFile(shard).read(columns)) for shard in shards)}
