"""Read and write the targets file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import yaml

from depie.core.errors import InputError, UsageError
from depie.core.yamlfile import Node, load_yaml
from depie.mentions.definition import Period, Target, checked_name, checked_pronouns
from depie.mentions.spelling import fold

_LISTS = ("aliases", "pronouns", "exclude")
_FLAGS = ("everyone", "person", "settled")
_KEYS = ("name", *_LISTS, "attributes", *_FLAGS)
# In a mapping with none of these keys, each key is a target's name.
_TELLING_KEYS = ("name", *_LISTS, "names", "alias", "target")


@dataclass(frozen=True, slots=True)
class TargetsFile:
    """All that decides which mentions are found."""

    targets: tuple[Target, ...] = ()
    others: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # a person's spellings
    all_entities: bool = False
    entity_pronouns: tuple[str, ...] = ()

    def describe(self) -> dict[str, object]:
        """Return the file's content as JSON's types."""
        return {
            "targets": [_described(target) for target in self.targets],
            "all_entities": self.all_entities,
            "entity_pronouns": list(self.entity_pronouns),
            "others": {name: list(spellings) for name, spellings in self.others.items()},
        }

    def to_yaml(self) -> str:
        """Return text that `read_targets` reads back as this, without what is empty."""
        content = {key: value for key, value in self.describe().items() if value}
        content["targets"] = [
            {key: value for key, value in _described(target).items() if value not in ([], {})}
            for target in self.targets
        ]
        return yaml.safe_dump(
            content, sort_keys=False, default_flow_style=None, allow_unicode=True, width=96
        )


def _described(target: Target) -> dict[str, object]:
    dated = [
        {"name": alias}
        | ({"from": first.isoformat()} if first > date.min else {})
        | ({"until": last.isoformat()} if last < date.max else {})
        for alias, first, last in target.periods
    ]
    flags = {"everyone": target.everyone or None, "person": target.person}
    flags["settled"] = target.settled or None
    return {
        "name": target.name,
        "aliases": [*target.aliases, *dated],
        "pronouns": list(target.pronouns),
        "exclude": list(target.exclude),
        "attributes": dict(target.attributes),
    } | {key: value for key, value in flags.items() if value is not None}


def read_targets(path: str | Path) -> TargetsFile:
    """Read a list of targets, or a mapping from their names, with or without `targets:` above."""
    root = load_yaml(path, InputError)
    parts = {"targets": root}
    if isinstance(root.value, dict) and "targets" in root.value:
        parts = root.mapping(["targets", "others", "all_entities", "entity_pronouns"])
    targets: dict[str, tuple[Target, Node]] = {}
    for item in parts["targets"].items():
        for target, node in _read_item(item):
            if first := targets.get(fold(target.name)):
                node.fail(f"{target.name!r} is already on line {first[1].line}. Merge the two.")
            targets[fold(target.name)] = target, node
    all_entities = bool(_flag(parts.get("all_entities")))
    if not targets and not all_entities:
        parts["targets"].fail("the file lists no targets. Add one, as in `- name: Okafor`.")
    others = parts["others"].mapping() if "others" in parts else {}
    return TargetsFile(
        tuple(target for target, _ in targets.values()),
        {_name(node, name): _names(node) for name, node in others.items()},
        all_entities,
        _pronouns(parts.get("entity_pronouns")),
    )


def _read_item(item: Node) -> list[tuple[Target, Node]]:
    if not isinstance(item.value, dict):
        return [(Target(_name(item, item.word())), item)]
    if any(key.lower() in _TELLING_KEYS for key in item.value):
        fields = item.mapping(_KEYS, required=["name"])
        return [(_target(_name(fields["name"], fields["name"].word()), fields), item)]
    return [
        (_target(_name(node, name), _fields_under_name(node)), node)
        for name, node in item.value.items()
    ]


def _fields_under_name(node: Node) -> dict[str, Node]:
    if isinstance(node.value, str):
        node.fail(
            f"{node.value!r} could be an alias or a pronoun of {node.key!r}. "
            "Put it under `aliases:` or `pronouns:`."
        )
    return {"aliases": node} if isinstance(node.value, list) else node.mapping(_KEYS[1:])


def _target(name: str, fields: dict[str, Node]) -> Target:
    periods = [_period(item) for item in _items(fields.get("aliases"))]
    exclude = _names(fields.get("exclude"))
    own = {fold(name), *(fold(period.alias) for period in periods)}
    for excluded in exclude:
        if fold(excluded) in own:
            fields["exclude"].fail(f"{excluded!r} is both a name and excluded. Remove one.")
    attributes = fields["attributes"].mapping() if "attributes" in fields else {}
    return Target(
        name,
        aliases=tuple(it.alias for it in periods if not it.is_dated),
        pronouns=_pronouns(fields.get("pronouns")),
        exclude=exclude,
        periods=tuple(it for it in periods if it.is_dated),
        attributes=tuple((key, node.word()) for key, node in attributes.items()),
        everyone=bool(_flag(fields.get("everyone"))),
        person=_flag(fields.get("person")),
        settled=bool(_flag(fields.get("settled"))),
    )


def _period(node: Node) -> Period:
    if not isinstance(node.value, dict):
        return Period(_name(node, node.word()))
    fields = node.mapping(["name", "from", "until"], required=["name"])
    first = _day(fields["from"]) if "from" in fields else date.min
    last = _day(fields["until"]) if "until" in fields else date.max
    if first > last:
        node.fail(f"`from` {first} is later than `until` {last}. Swap them.")
    return Period(_name(fields["name"], fields["name"].word()), first, last)


def _day(node: Node) -> date:
    try:
        return date.fromisoformat(node.word())
    except ValueError:
        node.fail(f"{node.word()!r} is not a day. Write it as in 2021-01-20.")


def _flag(node: Node | None) -> bool | None:
    return None if node is None else node.flag()


def _pronouns(node: Node | None) -> tuple[str, ...]:
    if node is None:
        return ()
    try:
        return checked_pronouns(node.words())
    except UsageError as fault:
        node.fail(str(fault))


def _items(node: Node | None) -> list[Node]:
    if node is None:
        return []
    if isinstance(node.value, str) and re.search("[,;] ", node.value):
        node.fail(f"{node.value!r} could be one name or several. Write a list, as in [a, b].")
    return node.items()


def _names(node: Node | None) -> tuple[str, ...]:
    return tuple(_name(item, item.word()) for item in _items(node))


def _name(node: Node, text: str) -> str:
    try:
        return checked_name(text)
    except UsageError as fault:
        node.fail(str(fault))
