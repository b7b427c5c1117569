"""Plain text: a document on each line, or in each file."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from depie.core.arrays import Mask
from depie.core.arrow import cut_utf8
from depie.core.errors import InputError
from depie.readers.options import MAX_CHARACTERS
from depie.readers.reading import Reading
from depie.readers.source import Source


def read_text_lines(reading: Reading) -> Iterator[pa.Table]:
    for block in reading.source.line_blocks():
        lines = cut_utf8(block, np.append(0, np.flatnonzero(_line_ends(block)) + 1))
        yield pa.table({"text": pc.ascii_rtrim_whitespace(lines)})


def _line_ends(block: bytes) -> Mask:
    """Find the line ends: \\n and \\r alone, and so not at U+2028 inside a post."""
    data = np.frombuffer(block, np.uint8)
    ends = data == ord("\n")
    if b"\r" in block:
        ends |= (data == ord("\r")) & ~np.append(ends[1:], False)
    return ends


def whole_text(source: Source) -> str:
    text = ""
    for block in source.blocks():
        text += block.decode()
        if len(text) > MAX_CHARACTERS:
            raise too_long(source.name)
    return text


def whole_bytes(source: Source) -> bytes:
    """Return a file that is one record."""
    data = bytearray()
    for block in source.blocks():
        data += block
        source.check_size(len(data))
    return bytes(data)


def too_long(place: str) -> InputError:
    return InputError(
        f"{place}: the text is over the limit of {MAX_CHARACTERS:,} characters for one document. "
        "Split it into chapters or lines."
    )
