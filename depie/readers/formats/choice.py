"""Which reader a file needs."""

from collections.abc import Iterator

import pyarrow as pa

from depie.core.errors import InputError
from depie.core.lazy import lazy_regex
from depie.core.values import field_key
from depie.readers.formats.companions import X_ARCHIVE
from depie.readers.formats.delimited import find_shape, read_delimited
from depie.readers.formats.frames import read_parquet
from depie.readers.formats.jsons import read_json
from depie.readers.formats.labelled import read_spss, read_stata
from depie.readers.formats.news import is_news, read_news
from depie.readers.formats.plain import read_text_lines
from depie.readers.formats.prose import is_prose, read_prose
from depie.readers.formats.sheets import read_sheets
from depie.readers.formats.speech import is_timed, is_transcript, read_speech
from depie.readers.formats.treebank import read_conllu_records
from depie.readers.options import ENDINGS
from depie.readers.reading import Reading
from depie.readers.usual_names import AUTHOR_NAMES, ID_NAMES

READERS = {
    "text": read_text_lines,
    "prose": read_prose,
    "transcript": read_speech,
    "nexis": read_news,
    "csv": read_delimited,
    "tsv": read_delimited,
    "xlsx": read_sheets,
    "json": read_json,
    "jsonl": read_json,
    "parquet": read_parquet,
    "stata": read_stata,
    "spss": read_spss,
    "conllu": read_conllu_records,
}
_SIGNATURES = {
    b"PAR1\x15": "parquet",
    b"PK\x03\x04": "xlsx",
    b"\xd0\xcf\x11\xe0": "xlsx",
    b"<stata_dta>": "stata",
    b"$FL2": "spss",
    b"$FL3": "spss",
}
_JSON = lazy_regex(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^\n]*",\s*"')
_CONLLU = lazy_regex(r"(?>(?:[ \t\r]*\n|#.*\n)*)1(?:-\d+)?(?:\t[^\t\n]*){9}\r?(?:\n|$)")
_OTHER_PROGRAMS = {
    *(".tar", ".tgz", ".7z", ".rar"),
    *(".pdf", ".doc", ".odt", ".rtf", ".html", ".htm", ".xml", ".numbers"),
    *(".rds", ".rda", ".rdata", ".sas7bdat"),
    *(".feather", ".arrow", ".pkl", ".pickle", ".db", ".sqlite"),
}
_ENOUGH_TO_JUDGE = 10_000


def format_of(reading: Reading) -> str:
    """Return a file's format: by `--format`, else the ending. Text may hold anything."""
    source = reading.source
    if (said := reading.options.format or ENDINGS.get(source.ending, "text")) != "text":
        return said
    if reading.options.format:
        return said
    if source.ending in _OTHER_PROGRAMS:
        raise InputError(
            f"{source.name}: depie does not read {source.ending} files. "
            "Unpack it, or save it as text, CSV or JSON Lines."
        )
    if binary := [name for start, name in _SIGNATURES.items() if source.head.startswith(start)]:
        return binary[0]
    head = source.head_text()
    if _JSON.match(head) or X_ARCHIVE.match(head):
        return "json"
    if _CONLLU.match(head):
        return "conllu"
    if reading.is_side_table:
        return "csv"
    lines = source.head_lines()
    if is_timed(lines):
        return "transcript"
    if is_news(lines):
        return "nexis"
    if _is_table(head, reading):
        return "csv"
    return "transcript" if is_transcript(lines) else "prose" if is_prose(lines) else "text"


def _is_table(head: str, reading: Reading) -> bool:
    """Say whether there is a header. Prose may have one usual name: "Message, received"."""
    usual = reading.wanted | set(map(field_key, (*ID_NAMES, *AUTHOR_NAMES)))
    shape = find_shape(head, usual)
    if not shape or not shape.is_named:
        return False
    if reading.options.text_field:
        return True
    is_first = shape.dialect.count_lines(head[: shape.end].strip(), 0, shape.end) == 0
    is_regular = len(shape.header) > 1 and shape.regularity > 0.8 and shape.end < 2000
    if len(usual.intersection(map(field_key, shape.header))) > 1:
        return is_first or is_regular
    return is_first and is_regular and not shape.dialect.padded


def read_tables(reading: Reading, file_format: str) -> Iterator[pa.Table]:
    """Yield a file's records. A file that is mostly broken is an error."""
    if not reading.source.head:
        return
    summary = reading.summary
    before, sound = summary.malformed, -summary.not_posts
    for table in READERS[file_format](reading):
        sound += len(table)
        if summary.malformed - before > max(_ENOUGH_TO_JUDGE, 9 * (sound + summary.not_posts)):
            break
        yield table
    else:
        sound += summary.not_posts
    if (broken := summary.malformed - before) > sound:
        raise InputError(
            f"{(reading.first_problem or '').rstrip('.')}. Most of the file is broken ({broken:,} "
            "record(s)): export it again, or name its real kind with --format."
        )
