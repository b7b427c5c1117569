"""A codebook as plain data, which is what every format is read into and what run.json holds."""

import json
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from math import isnan
from typing import Any, TypedDict

from depie.core.errors import InputError
from depie.core.values import to_numbers
from depie.core.yamlfile import Node, parse_yaml
from depie.stats.codebook.entries import BookEntry

BOOK_SECTIONS = ("merge", "categories", "scores")


class Codebook(TypedDict):
    """The shape of our YAML, so that a recorded codebook can be given again."""

    name: str
    merge: dict[str, list[str]]  # term: its variants
    categories: dict[str, list[str]]  # category: its entries
    scores: dict[str, dict[str, float]]  # score: {entry: value}
    unread: list[str]  # the parts of a table that code nothing


def empty_codebook(name: str) -> Codebook:
    return {"name": name, "merge": {}, "categories": {}, "scores": {}, "unread": []}


def poles(score: str) -> tuple[str, str]:
    """Return the names of the categories that hold a score's high and low entries."""
    return f"high_{score}", f"low_{score}"


def from_mapping(given: Mapping[str, Any]) -> Codebook:
    """Check a codebook that was written in Python or recorded, as a YAML file is checked."""
    text = json.dumps(dict(given), ensure_ascii=False, default=_plain)
    return from_yaml(parse_yaml(text, "the codebook", InputError), "given in Python")


def _plain(value: Any) -> Any:
    return sorted(value) if isinstance(value, set | frozenset) else str(value)


def from_yaml(root: Node, name: str) -> Codebook:
    """Read our YAML, or quanteda's, which is our `categories` with nothing around it."""
    book = empty_codebook(name)
    sections = (
        root.mapping(("name", "unread", *BOOK_SECTIONS)) if _is_ours(root) else {"categories": root}
    )
    if "name" in sections:
        book["name"] = sections["name"].word()
    if "unread" in sections:
        book["unread"] = sections["unread"].words()
    if "merge" in sections:
        book["merge"] = _merges(sections["merge"])
    if "categories" in sections:
        for key, node in sections["categories"].mapping().items():
            if not key.strip():
                node.fail("a category has no name. Give it one.")
            for category, entry in _members(node, [key]):
                book["categories"].setdefault(category, []).append(entry)
    if "scores" in sections:
        for score, node in sections["scores"].mapping().items():
            book["scores"][score] = {key: _number(n) for key, n in node.mapping().items()}
    return book


def _is_ours(root: Node) -> bool:
    """Say whether a YAML file is in depie's layout.

    A misspelt section counts too, or it would silently become a category of quanteda's.
    """
    return any(
        isinstance(node.value, dict) and get_close_matches(key.lower(), BOOK_SECTIONS, cutoff=0.8)
        for key, node in root.mapping().items()
    ) or set(root.mapping()) <= {"name", *BOOK_SECTIONS}


def _members(node: Node, names: list[str]) -> Iterator[tuple[str, str]]:
    """Yield (category, entry). An entry of a nested category is also one of those above it."""
    for item in node.items():
        if isinstance(item.value, str):
            yield from ((name, _entry(item)) for name in names)
        elif isinstance(item.value, list):
            yield from _members(item, names)
        else:
            for key, inner in item.value.items():  # quanteda files a parent's own words under ''
                yield from _members(inner, [*names, f"{names[-1]}.{key}"] if key else names)


def _entry(node: Node) -> str:
    text = node.word()
    if ", " in text:
        node.fail(f"{text!r} would be one entry. Put brackets around a list: [{text}].")
    if any(map(str.isalpha, text)) and text.count("(") != text.count(")"):
        node.fail(f"{text!r} has an unmatched bracket. Write one term in each: AS_AGENT(lie).")
    return text


def _merges(section: Node) -> dict[str, list[str]]:
    merges = section.mapping()
    into = {BookEntry.parse(term): term for term in merges}
    for term, node in merges.items():
        for item in node.items():
            if (other := into.setdefault(BookEntry.parse(_entry(item)), term)) != term:
                item.fail(f"{item.word()!r} is under both {other!r} and {term!r}. Keep one.")
    return {term: node.words() for term, node in merges.items()}


def _number(node: Node) -> float:
    numbers = to_numbers([node.word()], node.key, ".")
    if numbers is None or isnan(numbers[0]):
        node.fail(f"the score of {node.key!r} is {node.word()!r}. Give a number, such as -0.5.")
    return float(numbers[0])
