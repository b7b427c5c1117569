"""CoNLL-U lines -> a parse."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from depie.core.arrays import Coded, bounds_of
from depie.core.errors import InputError
from depie.core.parse import Parse

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
ENTITY_TYPES = {
    **dict.fromkeys(("PER", "PERSON"), "PER"),
    **dict.fromkeys(("ORG", "ORGANIZATION", "CORPORATION", "GROUP"), "ORG"),
    **dict.fromkeys(("LOC", "LOCATION", "GPE", "FAC"), "LOC"),
}
ESCAPES = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|", "\\": "\\"}

Row = list[str]
Place = tuple[str, int]  # a file, and the line in it where a document starts


def read_conllu(documents: Sequence[str], places: Sequence[Place] | None = None) -> Parse:
    """Return the parse of documents, each a string of CoNLL-U lines."""
    texts, doc_sizes, sent_sizes = [], [], []
    words: list[Row] = []
    spans: list[tuple[int, int]] = []
    heads: list[int] = []
    ner: list[str] = []
    for index, document in enumerate(documents):
        name, first_line = places[index] if places else (f"document {index + 1}", 1)
        text, gap, first = "", "", len(words)
        for line, comments, rows in _blocks(document, name, first_line):
            block = [row for row in rows if row[0].isdigit()]
            if gap == " " and any(comment.startswith("# newpar") for comment in comments):
                gap = "\n\n"
            text, gap = _spell(text + gap if text else "", comments, rows, spans)
            tree, sizes = _trees(block, f"{name}:{line}")
            heads += [head + len(words) if head >= 0 else -1 for head in tree]
            words += block
            sent_sizes += sizes
        texts.append(text)
        doc_sizes.append(len(words) - first)
        ner += _entities(words[first:])
    offsets = np.array(spans, np.int64).reshape(-1, 2)
    return Parse(
        texts=texts,
        given=np.ones(len(texts), bool),
        doc_bounds=bounds_of(doc_sizes),
        sent_bounds=bounds_of(sent_sizes),
        start=offsets[:, 0].copy(),
        end=offsets[:, 1].copy(),
        head=np.array(heads, np.int64),
        ner=Coded.of(ner),
        **{
            name: Coded.of(row[COLUMNS.index(name)] for row in words)
            for name in ("form", "lemma", "upos", "deprel")
        },
    )


def word_column(documents: Sequence[str], name: str) -> list[str]:
    """Return one of `COLUMNS` as written, for each word of `read_conllu(documents)`."""
    at = COLUMNS.index(name)
    blocks = (block for document in documents for block in _blocks(document, "document", 1))
    return [row[at] for _, _, rows in blocks for row in rows if row[0].isdigit()]


def _blocks(document: str, name: str, first: int) -> Iterator[tuple[int, list[str], list[Row]]]:
    comments: list[str] = []
    rows: list[Row] = []
    for number, line in enumerate([*document.split("\n"), ""], first):
        if line.startswith("#"):
            comments.append(line)
        elif line.strip():
            row = line.rstrip("\r").split("\t")
            if len(row) != len(COLUMNS):
                raise InputError(f"{name}:{number}: found {len(row)} columns, not 10.")
            if "." not in row[0]:
                rows.append(row)
        elif rows:
            yield number - len(rows), comments, rows
            comments, rows = [], []


def _misc(row: Row) -> dict[str, str]:
    return dict(item.partition("=")[::2] for item in row[9].split("|"))


def _unescape(spaces: str) -> str:
    return re.sub(
        r"\\u([0-9A-Fa-f]{4})|\\(.)",
        lambda m: chr(int(m[1], 16)) if m[1] else ESCAPES.get(m[2], m[2]),
        spaces,
    )


def _spell(
    text: str, comments: list[str], rows: list[Row], spans: list[tuple[int, int]]
) -> tuple[str, str]:
    tokens: list[tuple[Row, list[str]]] = []
    at = 0
    while at < len(rows):
        low, _, high = rows[at][0].partition("-")
        size = int(high) - int(low) + 1 if high else 0
        tokens.append((rows[at], [row[1] for row in rows[at + 1 : at + 1 + size]] or [rows[at][1]]))
        at += 1 + size
    stated = next((c[8:].strip() for c in comments if c.startswith("# text =")), "")
    written, at = [], 0
    for row, _ in tokens:
        if not stated.startswith(row[1], at):
            break
        end = at = at + len(row[1])
        while at < len(stated) and stated[at].isspace():
            at += 1
        written.append(stated[end:at])
    spelled = len(written) == len(tokens) and at == len(stated)
    gap = ""
    for index, (row, parts) in enumerate(tokens):
        misc = _misc(row)
        text += gap + _unescape(misc.get("SpacesBefore", ""))
        at, whole = len(text), "".join(parts) != row[1]
        for part in parts:
            spans.append((at, at + len(row[1] if whole else part)))
            at += 0 if whole else len(part)
        text += row[1]
        if "SpacesAfter" in misc:
            text, gap = text + _unescape(misc["SpacesAfter"]), ""
        elif spelled and index < len(tokens) - 1:
            gap = written[index]
        else:
            gap = "" if misc.get("SpaceAfter") == "No" else " "
    return text, gap


def _trees(rows: list[Row], place: str) -> tuple[list[int], list[int]]:
    if not all(row[6].isdigit() and int(row[6]) <= len(rows) for row in rows):
        raise InputError(f"{place}: a HEAD in this sentence is not one of its words.")
    heads = [int(row[6]) - 1 for row in rows]
    top = [word if head < 0 else head for word, head in enumerate(heads)]
    for _ in range(len(rows).bit_length()):
        top = [top[word] for word in top]
    if any(heads[root] >= 0 for root in top):
        raise InputError(f"{place}: this sentence's heads form a cycle.")
    last = {root: word for word, root in enumerate(top)}
    sizes, reach, start, previous = [], 0, 0, -1
    for word, root in enumerate(top):
        if root == word:
            heads[word], rows[word][7] = previous, "root" if previous < 0 else "parataxis"
            previous = word
        reach = max(reach, last[root])
        if reach == word:
            sizes.append(word + 1 - start)
            start, previous = word + 1, -1
    return heads, sizes


def _entities(rows: list[Row]) -> list[str]:
    tags = [misc.get("NER", misc.get("ner")) for misc in map(_misc, rows)]
    if not any(tags):
        return ["_"] * len(rows)
    return [
        f"{'B' if tag[0] in 'BS' else 'I'}-{ENTITY_TYPES.get(tag[2:], 'MISC')}"
        if tag and tag != "O"
        else "O"
        for tag in tags
    ]


def token_bounds(documents: Sequence[str]) -> np.ndarray:
    opens: list[bool] = []
    for document in documents:
        for _, _, rows in _blocks(document, "document", 1):
            inside = range(0)
            for row in rows:
                low, _, high = row[0].partition("-")
                if high:
                    inside = range(int(low) + 1, int(high) + 1)
                else:
                    opens.append(int(low) not in inside)
    return np.flatnonzero([*opens, True])
