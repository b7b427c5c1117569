"""The least that any search of a stored corpus must do. It loads nothing but pyarrow."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from benchmarks.task import Facts, Work

COLUMNS = ["doc_id", "author", "text", "_words"]
# Left as dictionary codes, which is the quickest way to read them.
CODED = [f"_words.list.element.{name}" for name in ("form", "lemma", "upos", "ner", "deprel")]


def read_store(store: str) -> Work:
    """Read what a search needs, a shard to a core: the text, the parse and the document's keys."""

    def read(shard: Path) -> int:
        return len(ParquetFile(shard, read_dictionary=CODED).read(COLUMNS, use_threads=False))

    def work() -> Facts:
        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            return {"documents": sum(pool.map(read, Path(store).glob("*.parquet")))}

    return work
