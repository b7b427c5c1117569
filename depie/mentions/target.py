"""One target as the user states it, from the command line or a YAML file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from depie.core.errors import InputError, UsageError, did_you_mean
from depie.core.yamlfile import Node, load_yaml
from depie.mentions.lexicon import PRONOUNS
from depie.mentions.spelling import fold, is_telling, pieces_of

MAX_NAME_LENGTH = 200
_KEYS = ("name", "aliases", "pronouns", "exclude")


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    aliases: tuple[str, ...] = ()
    pronouns: tuple[str, ...] = ()  # of he, she, they, it
    exclude: tuple[str, ...] = ()


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > MAX_NAME_LENGTH:
        raise UsageError(
            f"The name {name[:30]!r}... is over the limit of {MAX_NAME_LENGTH} characters. "
            "Give each name on its own."
        )
    if not any(map(is_telling, pieces_of(name))) or re.search("[\ud800-\udfff]", name):
        raise UsageError(f"{text!r} cannot be a target's name. Give one with a letter or digit.")
    return name


def checked_pronouns(given: Iterable[str]) -> tuple[str, ...]:
    """Read pronouns as people write them: `he`, `She/Her`, `she, they`."""
    words = [word for text in given for word in re.findall(r"[^\s,/;]+", text.lower())]
    choices = ("he", "she", "they", "it")
    for word in words:
        if PRONOUNS.get(word) not in choices:
            raise UsageError(f"{word!r} is not a known pronoun. {did_you_mean(word, choices)}")
    return tuple(sorted({PRONOUNS[word] for word in words}))


def read_targets(path: str | Path) -> list[Target]:
    """Read a list of targets, or a mapping from their names, with or without `targets:` above."""
    root = load_yaml(path, InputError)
    if isinstance(root.value, dict) and "targets" in root.value:
        root = root.mapping(["targets"])["targets"]
    targets: dict[str, tuple[Target, Node]] = {}
    for item in root.items():
        for target, node in _read_item(item):
            if first := targets.get(fold(target.name)):
                node.fail(f"{target.name!r} is already on line {first[1].line}. Merge the two.")
            targets[fold(target.name)] = target, node
    if not targets:
        root.fail("the file lists no targets. Add one, as in `- name: Okafor`.")
    return [target for target, _ in targets.values()]


def _read_item(item: Node) -> list[tuple[Target, Node]]:
    if not isinstance(item.value, dict):
        return [(Target(_name(item, item.word())), item)]
    if any(key.lower() in (*_KEYS, "names", "alias", "target") for key in item.value):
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
    aliases, exclude = _names(fields.get("aliases")), _names(fields.get("exclude"))
    own = {fold(alias) for alias in (name, *aliases)}
    for excluded in exclude:
        if fold(excluded) in own:
            fields["exclude"].fail(f"{excluded!r} is both a name and excluded. Remove one.")
    if (node := fields.get("pronouns")) is None:
        return Target(name, aliases, (), exclude)
    try:
        return Target(name, aliases, checked_pronouns(node.words()), exclude)
    except UsageError as fault:
        node.fail(str(fault))


def _names(node: Node | None) -> tuple[str, ...]:
    if node is None:
        return ()
    if isinstance(node.value, str) and re.search("[,;] ", node.value):
        node.fail(f"{node.value!r} could be one name or several. Write a list, as in [a, b].")
    return tuple(_name(item, item.word()) for item in node.items())


def _name(node: Node, text: str) -> str:
    try:
        return checked_name(text)
    except UsageError as fault:
        node.fail(str(fault))
