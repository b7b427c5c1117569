"""One file's bytes: unpacked, checked to be text, and handed out in blocks."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from depie.core.errors import InputError
from depie.readers.archives import ZIP_DAMAGE, Entry, damage_error
from depie.readers.compression import STREAM_DAMAGE, unpacked
from depie.readers.options import COMPRESSIONS, MAX_RECORD_BYTES

STDIN = Path("-")
BLOCK_BYTES = 4 << 20
HEAD_BYTES = 1 << 18
_CACHED_BYTES = 1 << 17  # work on so many needs no fresh memory
_DAMAGE: Any = (OSError, *STREAM_DAMAGE, *ZIP_DAMAGE)
_LINE_END = re.compile(r"\r*\n|\r")


class Source:
    """An open file. `head` is its start, which does not use it up."""

    def __init__(
        self, path: Entry, stream: BinaryIO, encoding: str, flag: str, head_bytes: int, errors: str
    ) -> None:
        self.path, self.encoding, self._stream = path, encoding, stream
        self._flag = flag  # that sets the encoding, if any does
        self._errors = errors  # what to do with bad bytes, as `codecs` names it
        self.name = "standard input" if path == STDIN else str(path)
        self.stem, self.ending = split_name(path)
        self.head = stream.read(head_bytes)
        self._is_all_head = len(self.head) < head_bytes

    def head_text(self) -> str:
        """Return the start as text, for a look at its shape. `blocks` reports bad bytes."""
        decoder = codecs.getincrementaldecoder(self.encoding)
        try:
            return decoder(self._errors).decode(self.head).lstrip("\ufeff")
        except UnicodeError as error:
            raise self._undecodable(error, 0) from None

    def head_lines(self) -> list[str]:
        """Return the whole lines of the start, as `lines` will."""
        lines = split_lines(self.head_text() + "\n")
        return lines if self._is_all_head else lines[:-1]

    def lines(self) -> Iterator[str]:
        """Yield the lines, with no spaces at their ends."""
        return chain.from_iterable(split_lines(block.decode()) for block in self.line_blocks())

    def seekable(self) -> BinaryIO:
        """Return the whole file, for formats that keep their index at the end."""
        if isinstance(getattr(self._stream, "raw", None), io.FileIO) and self._stream.seekable():
            self._stream.seek(0)
            return self._stream
        return io.BytesIO(self.head + self._stream.read())

    def blocks(self) -> Iterator[bytes]:
        """Yield the text as UTF-8 with no byte-order mark, in blocks of whole characters."""
        is_utf8 = codecs.lookup(self.encoding).name in ("utf-8", "utf-8-sig")
        decoder = codecs.getincrementaldecoder("utf-8" if is_utf8 else self.encoding)(self._errors)
        raw = iter(partial(self._stream.read, BLOCK_BYTES), b"")
        lines = 0
        for index, block in enumerate(chain([self.head + next(raw, b"")], raw, [b""])):
            try:
                if not (is_utf8 and block and not decoder.getstate()[0] and _is_utf8(block)):
                    block = decoder.decode(block, final=not block).encode()
            except UnicodeError as error:
                raise self._undecodable(error, lines) from None
            if not index and block.count(b"\0", 0, 1000) * 4 > min(len(block), 1000):
                raise self._undecodable(UnicodeError(), 0)  # UTF-16, which can pass for UTF-8
            lines += count_lines(block)
            if block := block if index else block.removeprefix(codecs.BOM_UTF8):
                yield block

    def line_blocks(self) -> Iterator[bytes]:
        """Yield blocks of whole lines, each ending in a line end."""
        open_line: list[bytes] = []
        for block in self.blocks():
            cut = block.rfind(b"\n") + 1 or block.rfind(b"\r", 0, -1) + 1
            if cut:
                yield b"".join([*open_line, memoryview(block)[:cut]])
                open_line = []
            open_line.append(block[cut:])
            self.check_size(sum(map(len, open_line)))
        if last := b"".join(open_line):
            yield last + b"\n"

    def check_size(self, record_bytes: int) -> None:
        if record_bytes > MAX_RECORD_BYTES:
            raise InputError(
                f"{self.name}: one record is over the limit of {MAX_RECORD_BYTES >> 20} MB. "
                "Save the file with a record on each line."
            )

    def room_after(self, record_bytes: int) -> int:
        """Return by how much a record of this size may still grow."""
        return MAX_RECORD_BYTES - record_bytes

    def _undecodable(self, error: UnicodeError, lines: int) -> InputError:
        if isinstance(error, UnicodeDecodeError):
            lines += error.object[: error.start].decode(self.encoding, "replace").count("\n")
        or_flag = f", or pass {self._flag} (Windows saves cp1252 or utf-16)" if self._flag else ""
        return InputError(
            f"{self.name}:{lines + 1}: this is not {self.encoding} text. Save it as UTF-8{or_flag}."
        )


@contextmanager
def opened(
    path: Entry,
    encoding: str = "utf-8",
    flag: str = "--encoding",
    head_bytes: int = 0,
    errors: str = "strict",
) -> Iterator[Source]:
    """Open a file, and turn whatever goes wrong while it is read into an `InputError`."""
    try:
        with ExitStack() as stack:
            file: Any = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            if not hasattr(file, "peek"):
                file = io.BufferedReader(file)
            source = Source(path, unpacked(file), encoding, flag, head_bytes or HEAD_BYTES, errors)
            if _is_word(source):
                from depie.readers.word import word_text

                text = io.BytesIO(word_text(source.seekable(), source.name).encode())
                source = Source(path, text, "utf-8", flag, head_bytes or HEAD_BYTES, errors)
            yield source
    except _DAMAGE as error:
        if reason := getattr(error, "strerror", None):
            raise InputError(f"{path}: cannot be read ({reason}). Check the path.") from None
        raise damage_error(path, error) from None


def split_name(path: Entry) -> tuple[str, str]:
    """Return a file's name without its ending, and that ending less any compression's."""
    if path == STDIN:
        return "stdin", ""
    name = Path(os.fsencode(path.name).decode(errors="replace"))
    if name.suffix.lower() in COMPRESSIONS:
        name = Path(name.stem)
    ending = name.suffix.lower()
    is_ending = re.fullmatch(r"\.[a-z]\w*", ending)  # unlike the tail of `posts.2020`
    return (name.stem, ending) if is_ending else (name.name, "")


def split_lines(text: str) -> list[str]:
    """Return the lines of a text that ends in a line end."""
    return [line.rstrip().lstrip("\ufeff") for line in _LINE_END.split(text)[:-1]]


def _is_word(source: Source) -> bool:
    if source.ending == ".docx":
        return bool(source.head)
    return not source.ending and source.head[:2] == b"PK" and b"word/document" in source.head


def count_lines(block: bytes, end: int = -1) -> int:
    """Count the line feeds, several times as fast as `bytes.count`."""
    data = np.frombuffer(block, np.uint8, end)
    parts = (data[at : at + _CACHED_BYTES] for at in range(0, len(data), _CACHED_BYTES))
    return sum(int(np.count_nonzero(part == ord("\n"))) for part in parts)


def _is_utf8(block: bytes) -> bool:
    """Check without decoding, which takes several times as long."""
    ends = pa.py_buffer(bytes(8) + len(block).to_bytes(8, sys.byteorder))
    try:
        pa.Array.from_buffers(pa.large_string(), 1, [None, ends, pa.py_buffer(block)]).validate(
            full=True
        )
    except pa.ArrowInvalid:
        return False
    return True
