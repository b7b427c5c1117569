"""The records inside a JSON value: a page of an API, a chat's export, a table saved by columns."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from depie.core.values import field_key
from depie.readers.exports import ENVELOPES, NESTS, NOTICES

_RETWEET = re.compile(r"RT @\w+: ")


def roots_of(named: Iterable[str]) -> set[str]:
    """Return the outermost keys of some dotted fields."""
    return {field.partition(".")[0] for field in named}


def records_in(value: Any, roots: set[str], wanted: frozenset[str]) -> Iterable[Any]:
    """Return what a value holds, which may be itself. `roots` are fields that the user named."""
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return _each_unnested(value, roots)
    if not isinstance(value, dict) or type(value.get("text")) is str:
        return [value]
    for key, beside in ENVELOPES.items():
        inner = value.get(key)
        if isinstance(inner, dict | list) and key not in roots and value.keys() - beside == {key}:
            posts = inner if isinstance(inner, list) else [inner]
            return _each_unnested(with_includes(posts, value.get("includes")), roots)
    nested = {key: inner for key, inner in value.items() if isinstance(inner, dict | list)}
    if not nested:
        return [value]
    records = list(_unnested(value, roots))
    if len(records) != 1 or records[0] is not value or len(value) > len(nested) + len(NOTICES):
        return records
    is_named = any(field_key(str(key)) in wanted for key in value)
    if len(nested) == len(value) and is_named and (rows := _by_column(nested)):
        return rows
    # A file such as {"count": 2, "posts": [...]}.
    lists = [inner for inner in nested.values() if _holds_records(inner, wanted)]
    is_record = any(field_key(str(key)) in wanted for key in value.keys() - nested.keys())
    return lists[0] if len(lists) == 1 and not is_record and not roots & value.keys() else [value]


def with_includes(posts: list[Any], includes: Any) -> list[Any]:
    """Put in each post its author and a repost's whole text, which a v2 page lists apart."""
    users = _by_id(at_path(includes, "users"))
    originals = _by_id(at_path(includes, "tweets") or at_path(includes, "posts"))
    for post in posts if users or originals else ():
        if isinstance(post, dict):
            if user := users.get(str(post.get("author_id"))):
                post.setdefault("author", user)
            complete_repost(post, originals)
    return posts


def complete_repost(post: dict[str, Any], originals: Mapping[str, Any]) -> None:
    """Give a v2 repost its original's whole text, from `originals` or where twarc has put it."""
    cited = post.get("referenced_tweets") or post.get("referenced_posts")
    if not isinstance(cited, list) or not (opening := _RETWEET.match(str(post.get("text")))):
        return
    for each in cited:
        if at_path(each, "type") in ("retweeted", "reposted"):
            original = originals.get(str(each.get("id")), each)
            texts = (at_path(original, f"{at}text") for at in ("note_post.", "note_tweet.", ""))
            if isinstance(text := next(filter(None, texts), None), str):
                post["text"] = opening[0] + text


def _by_id(items: Any) -> dict[str, Any]:
    return {str(at_path(each, "id")): each for each in items} if isinstance(items, list) else {}


def at_path(value: Any, path: str) -> Any:
    """Return what a dotted path leads to, or None."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _each_unnested(items: Iterable[Any], roots: set[str]) -> Iterator[Any]:
    for item in items:
        is_plain = not isinstance(item, dict) or type(item.get("text")) is str
        yield from [item] if is_plain else _unnested(item, roots)


def _unnested(value: dict[str, Any], roots: set[str]) -> Iterable[Any]:
    """Return the records of one of `NESTS`, at any depth, or else the value as a record."""
    for nest in NESTS:
        if not nest.marks <= value.keys() or roots.intersection(nest.paths):
            continue
        found = [at_path(value, path) for path in nest.paths]
        lists = [[each] if isinstance(each, dict) else each for each in found]
        if lists := [each for each in lists if isinstance(each, list)]:
            shared = {name: at_path(value, path) for name, path in nest.shared.items()}
            items = (i | shared if isinstance(i, dict) else i for each in lists for i in each)
            return _each_unnested(items, roots)
    return [_whole(value)]


def _whole(record: dict[str, Any]) -> dict[str, Any]:
    """Put together what Telegram and Facebook write in pieces, and mend Messenger's names."""
    text, data = record.get("text"), record.get("data")
    if isinstance(text, list) and record.get("type") in ("message", "service"):
        return record | {"text": _joined(text)}
    if record.get("type") == "message" and isinstance(rich := record.get("rich_message"), dict):
        rest = {key: each for key, each in record.items() if key != "rich_message"}
        return rest | {"text": "\n\n".join(filter(None, _paragraphs(rich)))}
    if "timestamp_ms" in record and isinstance(name := record.get("sender_name"), str):
        with suppress(UnicodeError):  # it writes each byte of UTF-8 as a character
            return record | {"sender_name": name.encode("latin-1").decode()}
    data = data if isinstance(data, list) and "timestamp" in record else None
    if data and all(isinstance(one, dict) and len(one) < 2 and "text" not in one for one in data):
        return record | {"data": {key: each[key] for each in data for key in each}}
    return record


def _joined(pieces: Any) -> str:
    """Return the text of Telegram's pieces, in which one style may hold another.

    A block quotation is someone else's words, and becomes spaces as on Reddit.
    """
    if isinstance(pieces, list):
        return "".join(map(_joined, pieces))
    if not isinstance(pieces, dict):
        return str(pieces or "")
    text = _joined(pieces.get("text"))
    return re.sub(r"[^\n]", " ", text) if pieces.get("type") == "blockquote" else text


def _paragraphs(block: Any) -> Iterator[str]:
    """Yield the texts in a rich message of Telegram's: its headings, items, cells and captions."""
    if isinstance(block, list):
        for each in block:
            yield from _paragraphs(each)
    elif isinstance(block, dict):
        yield _joined(block)
        for key in ("title", "block", "blocks", "items", "rows", "cells", "caption"):
            yield from _paragraphs(block.get(key))


def _holds_records(inner: Any, wanted: frozenset[str]) -> bool:
    first = inner[0] if isinstance(inner, list) and inner else None
    return isinstance(first, dict) and any(field_key(str(key)) in wanted for key in first)


def _by_column(columns: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the rows of `{"text": {"0": ...}, "author": {"0": ...}}`, as pandas saves a table."""
    first, *others = columns.values()
    if not others or not all(
        isinstance(c, dict) and c.keys() == first.keys() for c in columns.values()
    ):
        return []
    return [{name: column[row] for name, column in columns.items()} for row in first]
