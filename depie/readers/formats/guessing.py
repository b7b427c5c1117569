"""Telling a file's format from what it holds, when its ending does not say."""

from depie.core.errors import InputError
from depie.core.lazy import lazy_regex
from depie.core.values import field_key
from depie.readers.formats.companions import X_ARCHIVE
from depie.readers.formats.delimited import find_shape
from depie.readers.formats.news import is_news
from depie.readers.formats.prose import is_prose
from depie.readers.formats.speech import is_timed, is_transcript
from depie.readers.reading import Reading
from depie.readers.usual_names import AUTHOR_NAMES, ID_NAMES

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


def guessed_format(reading: Reading) -> str:
    """Return the format that a file's first bytes show."""
    source = reading.source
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
