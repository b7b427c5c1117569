"""Plain text: a document on each line, or in each file."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from depie.core.arrow import from_utf8
from depie.core.errors import InputError
from depie.readers.options import MAX_CHARACTERS
from depie.readers.reading import Reading
from depie.readers.source import Source


def read_lines(reading: Reading) -> Iterator[pa.Table]:
    for block in reading.source.line_blocks():
        # Unlike a string's, these break only at \n and \r, and so not at U+2028 inside a post.
        lines = from_utf8(block.splitlines())
        yield pa.table({"text": pc.ascii_rtrim_whitespace(lines)})


def whole_text(source: Source) -> str:
    text = ""
    for block in source.blocks():
        text += block.decode()
        if len(text) > MAX_CHARACTERS:
            raise too_long(source.name)
    return text


def too_long(place: str) -> InputError:
    return InputError(
        f"{place}: the text is over the limit of {MAX_CHARACTERS:,} characters for one document. "
        "Split it into chapters or lines."
    )
