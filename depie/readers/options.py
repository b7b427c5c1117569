"""How to read the inputs. The command line imports this, so it loads nothing heavy."""

import codecs
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from depie.core.errors import UsageError, did_you_mean

MAX_CHARACTERS = 10_000_000  # in one document; War and Peace has 3.2 million
MAX_RECORD_BYTES = 256 << 20  # in one line of a file, or one JSON value

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst", ".zstd")
ENDINGS = {
    ".txt": "text",
    ".text": "text",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".psv": "csv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".xls": "xlsx",
    ".ods": "xlsx",
    ".json": "json",
    ".js": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".conllu": "conllu",
    ".conll": "conllu",
}
FORMATS = tuple(dict.fromkeys(ENDINGS.values()))


@dataclass(frozen=True, slots=True)
class ReadOptions:
    text_field: str | None = None
    id_field: str | None = None  # "none" numbers the documents
    author_field: str | None = None  # "source" is the file's name; "none" leaves authors unknown
    encoding: str = "utf-8"
    format: str | None = None
    sheet: str | None = None
    file_per_document: bool = False
    exclude: Sequence[str | os.PathLike[str]] = ()  # what a folder or a glob must not pick up

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding)
            codecs.getincrementaldecoder(self.encoding)
        except LookupError:
            raise UsageError(
                f"--encoding {self.encoding!r} is not known. Try utf-8, cp1252 or utf-16."
            ) from None
        if self.format is not None and self.format not in FORMATS:
            raise UsageError(
                f"--format {self.format!r} is not known. {did_you_mean(self.format, FORMATS)}"
            )

    @property
    def named_fields(self) -> list[str]:
        return list(filter(None, (self.text_field, self.id_field, self.author_field)))

    def describe(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "exclude"}
