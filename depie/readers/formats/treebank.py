"""CoNLL-U files, cut into documents, paragraphs or blocks."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import pyarrow as pa

from depie.core.arrays import Indices
from depie.core.conllu import read_conllu, token_bounds, word_column
from depie.core.errors import InputError
from depie.core.lazy import lazy_regex
from depie.core.parse import Parse
from depie.readers.columns import table_of
from depie.readers.reading import Reading
from depie.readers.source import Source, opened

Unit = Literal["document", "paragraph", "block"]

_BLOCK_END = lazy_regex(r"\n(?:[ \t]*\n)+")
_COMMENTS = lazy_regex(r"\s*(?:#.*\n)*")
_NEWDOC = lazy_regex(r"^#[ \t]*newdoc\b.*\n", re.M)
_OPENERS = {"document": _NEWDOC, "paragraph": lazy_regex(r"^#[ \t]*new(?:doc|par)\b", re.M)}
_PAIR = lazy_regex(r"\n#[ \t]*(?:meta::)?([^=\n]*[^=\s])[ \t]*=[ \t]*(.*)")
_NOT_FIELDS = lazy_regex(r"(text|sent_id|tweet_id|newdoc[ _]id|doc_id|conllu)$|newpar|global\.")
_ID_KEYS = ("newdoc id", "newdoc_id", "doc_id", "tweet_id", "sent_id")


class Piece(NamedTuple):
    line: int
    lines: str


def read_treebank(path: str | Path, by: Unit = "document") -> Parse:
    """Return a CoNLL-U file's parse, with one document for each `by`."""
    return _parse(_all_pieces(path, by), str(path))


def treebank_column(path: str | Path, name: str) -> list[str]:
    """Return a column (`misc`, `head`, `feats`, ...) as written, for each word of the parse."""
    return word_column([piece.lines for piece in _all_pieces(path, "document")], name)


def treebank_tokens(path: str | Path) -> Indices:
    """Return the `n + 1` bounds, in words, of the file's `n` tokens, multiword or not."""
    return token_bounds([piece.lines for piece in _all_pieces(path, "document")])


def read_conllu_records(reading: Reading) -> Iterator[pa.Table]:
    """Yield documents as records: id, text, their lines, and their own comments as fields."""
    name = reading.source.name
    for pieces in _pieces(reading.source, "document"):
        try:
            texts = _parse(pieces, name).texts
        except InputError:
            pieces = [piece for piece in pieces if _is_sound(piece, reading)]
            texts = _parse(pieces, name).texts
        if pieces:
            yield table_of([_record(p.lines, text) for p, text in zip(pieces, texts, strict=True)])


def with_id(lines: str, doc_id: str) -> str:
    """Return a document's lines with a `# newdoc` that gives this id."""
    newdoc = f"# newdoc id = {' '.join(doc_id.split())}\n"
    found = _NEWDOC.search(lines)
    return lines[: found.start()] + newdoc + lines[found.end() :] if found else newdoc + lines


def _parse(pieces: list[Piece], name: str) -> Parse:
    return read_conllu([piece.lines for piece in pieces], [(name, piece.line) for piece in pieces])


def _is_sound(piece: Piece, reading: Reading) -> bool:
    try:
        _parse([piece], reading.source.name)
    except InputError as error:
        reading.skip_placed(str(error))
        return False
    return True


def _record(lines: str, text: str) -> dict[str, str | None]:
    """Return a document's record.

    A comment that later sentences repeat is about sentences, not about the document.
    """
    comments = dict(_PAIR.findall("\n" + _leading(lines)))
    doc_id = next((comments[key].strip() for key in _ID_KEYS if comments.get(key)), None)
    fields = {key: value for key, value in comments.items() if not _NOT_FIELDS.match(key)}
    if fields:
        uses = Counter(key for key, _ in set(_PAIR.findall("\n" + lines)))
        fields = {key: value for key, value in fields.items() if uses[key] == 1}
    lines = lines.strip("\n") + "\n\n"
    return {"doc_id": doc_id, "text": text, "conllu": lines, **fields}


def _leading(block: str) -> str:
    return _COMMENTS.match(block)[0]  # type: ignore[index]  # it matches the empty string


def _all_pieces(path: str | Path, by: Unit) -> list[Piece]:
    with opened(Path(path)) as source:
        return [piece for pieces in _pieces(source, by) for piece in pieces]


def _pieces(source: Source, by: Unit) -> Iterator[list[Piece]]:
    """Group the blocks into documents.

    A block stands alone until the first one that opens a `by`; later ones join the open one.
    """
    opener, is_open = _OPENERS.get(by), False
    parts: list[str] = []
    start = line = 1
    for blocks in _blocks(source):
        done = []
        for block in blocks:
            opens = bool(opener and "new" in block and opener.search(_leading(block)))
            if parts and (opens or not is_open):
                done.append(Piece(start, "".join(parts)))
                start, parts = line, []
            is_open |= opens
            parts.append(block)
            line += block.count("\n")
        source.check_size(sum(map(len, parts)))
        yield done
    if parts:
        yield [Piece(start, "".join(parts))]


def _blocks(source: Source) -> Iterator[list[str]]:
    """Yield sentence blocks with their blank lines. Comments on their own join the next block."""
    rest = ""
    for data in source.line_blocks():
        text = data.decode()
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        text, blocks, start, previous = rest + text, [], 0, 0
        for end in _BLOCK_END.finditer(text):
            if "\t" in text[previous : end.start()]:
                blocks.append(text[start : end.end()])
                start = end.end()
            previous = end.end()
        rest = text[start:]
        source.check_size(len(rest))
        yield blocks
    if rest[len(_leading(rest)) :].strip():
        yield [rest]
