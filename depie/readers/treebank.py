"""CoNLL-U files, cut into documents, paragraphs or blocks."""

import gzip
import re
from pathlib import Path
from typing import Literal

from depie.core.conllu import read_conllu, word_column
from depie.core.parse import Parse

Unit = Literal["document", "paragraph", "block"]
OPENERS = {"document": "newdoc", "paragraph": "new(?:doc|par)"}


def _pieces(path: str | Path, by: Unit) -> list[tuple[int, str]]:
    with (gzip.open if str(path).endswith(".gz") else open)(path, "rt", encoding="utf-8-sig") as f:
        text = f.read()
    opener = re.compile(rf"^#\s*{OPENERS.get(by)}\b", re.M)
    whole = by != "block" and opener.search(text)
    pieces: list[tuple[int, list[str]]] = []
    line = 1
    for block in text.split("\n\n"):
        if block.strip():
            if not pieces or not whole or opener.search(block):
                pieces.append((line, []))
            pieces[-1][1].append(block + "\n\n")
        line += block.count("\n") + 2
    return [(line, "".join(blocks)) for line, blocks in pieces]


def read_treebank(path: str | Path, by: Unit = "document") -> Parse:
    """Return a CoNLL-U file's parse, with one document for each `by`."""
    pieces = _pieces(path, by)
    return read_conllu([lines for _, lines in pieces], [(str(path), line) for line, _ in pieces])


def treebank_column(path: str | Path, name: str) -> list[str]:
    """Return a column (`misc`, `head`, `feats`, ...) as written, for each word of the parse."""
    return word_column([lines for _, lines in _pieces(path, "block")], name)


def treebank_ids(path: str | Path, by: Unit = "document") -> list[str | None]:
    """Return the id of each document of `read_treebank(path, by)`, where it has one."""
    keys = "newdoc id|tweet_id|sent_id" if by == "document" else "tweet_id|sent_id"
    found = (re.search(rf"^# (?:{keys}) = (.+)", lines, re.M) for _, lines in _pieces(path, by))
    return [match[1] if match else None for match in found]
