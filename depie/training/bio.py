"""Entity files with one word a line and a blank line after each sentence."""

import re
from pathlib import Path

from depie.core.errors import InputError
from depie.readers.source import opened

TAG = re.compile(r"O|[BIESLU]-\S+")


def read_bio(path: str | Path) -> list[tuple[list[str], list[str]]]:
    """Return each sentence's words and its tags as written.

    A line holds the word first and its tag last (CoNLL 2003, WNUT), or a number, the word, its
    tag and two more columns (Universal NER). Tabs part the columns, or else spaces.
    """
    sentences: list[tuple[list[str], list[str]]] = [([], [])]
    for number, line in enumerate(read_lines(path), 1):
        line = line.rstrip(" \t")
        if not line or line.startswith("-DOCSTART-"):
            sentences.append(([], []))
        elif entry := _entry(line, f"{path}:{number}"):
            sentences[-1][0].append(entry[0])
            sentences[-1][1].append(entry[1])
    if not any(words for words, _ in sentences):
        raise InputError(f"{path}: the file has no words. Give one word a line, with its tag last.")
    return [sentence for sentence in sentences if sentence[0]]


def read_lines(path: str | Path) -> list[str]:
    with opened(Path(path)) as source:
        return [line.decode() for block in source.line_blocks() for line in block.splitlines()]


def _entry(line: str, place: str) -> tuple[str, str] | None:
    """Return a line's word and tag, or None for a comment or a blank word."""
    columns = line.split("\t") if "\t" in line else line.split()
    if line.startswith("# ") and (" = " in line or not TAG.fullmatch(columns[-1])):
        return None
    if len(columns) == 5 and columns[0].isdigit() and TAG.fullmatch(columns[2]):
        columns = columns[1:3]
    if len(columns) < 2 or not TAG.fullmatch(columns[-1]):
        raise InputError(
            f"{place}: found no tag such as O or B-PER. Give one word a line, with its tag last."
        )
    word = columns[0].strip()
    return (word, columns[-1]) if word else None
