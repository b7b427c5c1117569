"""Strict YAML for files that people write: every scalar is a word, and knows its line.

Nodes are built from the parser's events, so no tag is ever resolved and no code can run.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import yaml

from depie.core.errors import DepieError, did_you_mean

MAX_YAML_BYTES = 8 << 20
MAX_YAML_DEPTH = 30
MAX_NODES = 1_000_000  # an alias counts as a copy of all that it names
MAX_MESSAGE = 500

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LOST_HASHTAG = re.compile(r"[ \t,]*#\w+")
_HASHTAG_IN_BRACKETS = re.compile(r"[^#]*?(?:[\[{,]|\w:) *(#\w+)")
_PASTED = {
    "\t": "Indent with spaces.",
    "\xa0": "Replace the no-break spaces with plain ones.",
    "```": "Remove the ``` lines.",
}
_QUOTING = "Put quotes around text that starts with @ # * & ! % or holds [ ] { } ? or ': '."


@dataclass(frozen=True, slots=True)
class Origin:
    name: str
    error: type[DepieError]


@dataclass(slots=True, eq=False)
class Node:
    """A word, a list or a mapping. Its accessors raise `file:line: ...` on any other shape."""

    value: "str | list[Node] | dict[str, Node]"
    origin: Origin
    line: int  # of its key, for a value in a mapping
    key: str = ""  # the nearest key above it, for messages
    size: int = 1
    depth: int = 0

    @property
    def place(self) -> str:
        return f"{self.origin.name}:{self.line}"

    def fail(self, message: str) -> NoReturn:
        if len(message) > MAX_MESSAGE:  # it quotes a long value
            message = f"{message[: MAX_MESSAGE // 2]} ... {message[-MAX_MESSAGE // 2 :]}"
        raise self.origin.error(f"{self.place}: {message}")

    def word(self) -> str:
        if not isinstance(self.value, str):
            shape = "a list" if isinstance(self.value, list) else "a mapping"
            self.fail(f"{self._what()} should be text, not {shape}. {_QUOTING}")
        return self.value

    def items(self) -> "list[Node]":
        """Return a list's items. A lone value is a list of one."""
        return self.value if isinstance(self.value, list) else [self]

    def words(self) -> list[str]:
        return [item.word() for item in self.items()]

    def choice(self, choices: Collection[str]) -> str:
        """Return the one of `choices` that this word is, in any letter case."""
        word = self.word()
        for choice in choices:
            if choice.casefold() == word.casefold():
                return choice
        self.fail(f"{self._what()} cannot be {word!r}. {did_you_mean(word, choices)}")

    def flag(self) -> bool:
        return self.choice(("yes", "no", "true", "false")) in ("yes", "true")

    def mapping(
        self, keys: Collection[str] | None = None, required: Collection[str] = ()
    ) -> "dict[str, Node]":
        """Return a mapping's entries, having checked that it has only `keys`."""
        if not isinstance(self.value, dict):
            known = f" Its keys are: {', '.join(keys)}." if keys else ""
            self.fail(f"{self._what()} should be a mapping of `key: value` pairs.{known}")
        for key, entry in self.value.items():
            if keys is not None and key not in keys:
                entry.fail(f"unknown key {key!r}. {did_you_mean(key, keys)}")
        for key in required:
            if key not in self.value:
                self.fail(f"the key {key!r} is missing. Add it.")
        return self.value

    def plain(self) -> object:
        """Return the same content as strings, lists and dicts."""
        if isinstance(self.value, dict):
            return {key: entry.plain() for key, entry in self.value.items()}
        return self.value if isinstance(self.value, str) else [i.plain() for i in self.value]

    def _what(self) -> str:
        return repr(self.key) if self.key else "the file"


def load_yaml(path: str | Path, error: type[DepieError]) -> Node:
    """Read a UTF-8 file. Every fault, here or in a node's accessors, is raised as `error`."""
    return parse_yaml(read_text(path, error), str(path), error)


def read_text(path: str | Path, error: type[DepieError]) -> str:
    """Return the text of a small UTF-8 file that someone wrote by hand."""
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_YAML_BYTES + 1)
    except OSError as fault:
        raise error(f"{path}: {fault.strerror}. Check the file's name.") from None
    if len(content) > MAX_YAML_BYTES:
        raise error(f"{path}: the file is over the limit of {MAX_YAML_BYTES >> 20} MB. Split it.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        line = content.count(b"\n", 0, fault.start) + 1
        raise error(f"{path}:{line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def parse_yaml(text: str, name: str, error: type[DepieError]) -> Node:
    """Parse one YAML document; `name` stands for the file in messages."""
    try:
        return _Builder(text, Origin(name, error)).document()
    except yaml.MarkedYAMLError as fault:
        raise error(_syntax_message(fault, text, name)) from None
    except yaml.reader.ReaderError as fault:
        line = text.count("\n", 0, max(text.find(chr(int(fault.character))), 0)) + 1
        raise error(f"{name}:{line}: YAML allows no control characters. Remove it.") from None


def _syntax_message(fault: yaml.MarkedYAMLError, text: str, name: str) -> str:
    mark = fault.problem_mark or fault.context_mark
    line = mark.line + 1 if mark else 1
    opened = fault.context_mark.line + 1 if fault.context_mark else line
    context = f" ({fault.context} from line {opened})" if opened != line else ""
    lines = text.split("\n")[:line]
    for number in range(max(opened - 2, 0), len(lines)):
        lost = _HASHTAG_IN_BRACKETS.match(lines[number])
        if lost and sum(map(lost[0].count, "[{")) > sum(map(lost[0].count, "]}")):
            return f"{name}:{number + 1}: YAML reads {lost[1]} as a comment. Put it in quotes."
    nearby = "".join(lines[-2:])
    causes = (advice for sign, advice in _PASTED.items() if sign in nearby)
    advice = next(causes, f"Check the indents and brackets. {_QUOTING}")
    return f"{name}:{line}: broken YAML: {fault.problem}{context}. {advice}"


class _Builder:
    def __init__(self, text: str, origin: Origin) -> None:
        self.lines_with_hash = {at: it for at, it in enumerate(text.split("\n")) if "#" in it}
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.origin = origin
        self.anchors: dict[str, Node] = {}
        self.n_nodes = 0

    def document(self) -> Node:
        root = None
        for event in self.events:
            if not isinstance(event, yaml.NodeEvent) or _is_empty(event):
                continue
            if root is not None:
                self.blank(event, "").fail("a second YAML document starts here. Remove the `---`.")
            root = self.node(event, "", 0)
        if root is None:
            raise self.origin.error(f"{self.origin.name}: the file is empty. Fill it in.")
        return root

    def blank(self, event: Any, key: str) -> Node:
        return Node("", self.origin, event.start_mark.line + 1, key)

    def node(self, event: Any, key: str, depth: int) -> Node:
        """Return the node that an event opens, having read all the events inside it."""
        node = self.blank(event, key)
        self.n_nodes += 1
        if tag := getattr(event, "tag", None):
            node.fail(f"YAML tags such as {tag!r} are not allowed. {_QUOTING}")
        if isinstance(event, yaml.ScalarEvent):
            node.value = event.value
            self.check_word(event, node)
        else:
            self.nest(event, node, depth)
        if self.n_nodes > MAX_NODES:
            node.fail(f"the file has over {MAX_NODES:,} values, counting aliases. Split it.")
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def check_word(self, event: Any, node: Node) -> None:
        """Refuse an empty value, and `[a, #b`, where YAML would drop a hashtag as a comment."""
        if not node.value and _is_empty(event):
            node.fail(
                f"{node._what()} has an empty value. "
                "Put any #name, {name} or text with a comma in quotes."
            )
        line = self.lines_with_hash.get(event.end_mark.line)
        lost = line and _LOST_HASHTAG.match(line, event.end_mark.column)
        if lost and "," in lost[0]:
            node.fail(f"YAML reads {lost[0].strip(', ')} as a comment. Put it in quotes.")

    def nest(self, event: yaml.Event, node: Node, depth: int) -> None:
        """Give a node the content of an alias, a list or a mapping."""
        before = self.n_nodes
        if isinstance(event, yaml.AliasEvent):
            self.copy(str(event.anchor), node)
        elif depth < MAX_YAML_DEPTH:
            self.fill(node, isinstance(event, yaml.SequenceStartEvent), depth + 1)
        else:
            node.depth = 1
        if depth + node.depth > MAX_YAML_DEPTH:
            node.fail(f"nesting is over the limit of {MAX_YAML_DEPTH} levels. Flatten it.")
        node.size += self.n_nodes - before

    def copy(self, anchor: str, node: Node) -> None:
        if (named := self.anchors.get(anchor)) is None:
            node.fail(f"no anchor &{anchor} is complete before this alias. {_QUOTING}")
        node.value, node.depth = named.value, named.depth
        self.n_nodes += named.size - 1

    def fill(self, node: Node, is_list: bool, depth: int) -> None:
        items: list[Node] = []
        entries: dict[str, Node] = {}
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                break
            item = self.node(event, node.key, depth)
            if not is_list:
                key, line = item.word(), item.line
                if key in entries:
                    item.fail(
                        f"duplicate key {key!r}, first on line {entries[key].line}. Merge them."
                    )
                item = entries[key] = self.node(next(self.events), key, depth)
                item.line = line
            items.append(item)
        node.value = items if is_list else entries
        node.depth = 1 + max([item.depth for item in items], default=0)


def _is_empty(event: yaml.Event) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.value and not event.style
