"""A rule as written: `path`, `optional`, `unless` and `where`, checked but not yet compiled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import regex

from depie.core.errors import did_you_mean
from depie.core.yamlfile import Node
from depie.matcher.conditions import AnyOf, Condition, Expression, Not, OneOf, Opens
from depie.matcher.inventory import ATTRIBUTES, ENTITY_TYPES, UPOS
from depie.matcher.lexicon import Lexicon
from depie.matcher.moves import Move
from depie.matcher.syntax import Path, parse_path

MAX_EDGES = 100
MAX_COPIES = 10_000
RULE_KEYS = ("path", "optional", "unless", "where")

_BAR = re.compile(r"(?<=\w) ?\| ?(?=\w)")


class Namespace(Protocol):
    """What the names in a file stand for. Rules use definitions, which are made of rules."""

    lexicon: Lexicon

    @property
    def links(self) -> list[str]: ...
    def expand(self, source: Node) -> list[Node]: ...
    def label(self, label: str, user: Node, others: Sequence[str] = ()) -> str: ...
    def link(self, name: str, forward: bool, user: Node) -> Move: ...
    def word_class(self, name: str, user: Node) -> Condition: ...


@dataclass(frozen=True, slots=True)
class Test:
    node: str
    condition: Condition
    text: str


@dataclass(frozen=True, slots=True)
class Order:
    earlier: str
    later: str
    source: Node


@dataclass(frozen=True, slots=True)
class Rule:
    """Each entry of `optional` and `unless` is a group of paths that match together."""

    paths: list[Path]
    optional: list[list[Path]]
    unless: list[list[Path]]
    tests: list[Test]
    orders: list[Order]
    source: Node


def nodes_of(*groups: list[Path]) -> list[str]:
    return list(dict.fromkeys(node for paths in groups for path in paths for node in path.nodes))


def read_rule(source: Node, scope: Namespace, lone_node: str = "") -> Rule:
    """Read a rule. With `lone_node`, `path` may be left out, and is then that node alone."""
    entries = source.mapping(required=() if lone_node else ["path"])
    paths = _paths(entries.get("path") or Node(lone_node, source.origin, source.line))
    optional, unless = (
        [_paths(group) for group in entries[key].items()] if key in entries else []
        for key in ("optional", "unless")
    )
    rule = Rule(paths, optional, unless, [], [], source)
    if sum(len(path.edges) for each in (paths, *optional, *unless) for path in each) > MAX_EDGES:
        source.fail(f"this pattern is over the limit of {MAX_EDGES} edges. Split it.")
    nodes = nodes_of(paths, *optional, *unless)
    for node, tests in entries["where"].mapping().items() if "where" in entries else ():
        check_node(node, nodes, tests)
        _read_tests(node, tests, rule, nodes, scope)
    return rule


def check_node(name: str, nodes: list[str], source: Node) -> str:
    if name not in nodes:
        source.fail(f"{name!r} is not a node that can be used here. {did_you_mean(name, nodes)}")
    return name


def _paths(source: Node) -> list[Path]:
    if not source.items():
        source.fail("the list of paths is empty. Write one, such as `target <-nsubj- verb`.")
    return [parse_path(item) for item in source.items()]


def _read_tests(node: str, source: Node, rule: Rule, nodes: list[str], scope: Namespace) -> None:
    for key, value in source.mapping((*ATTRIBUTES, "opens", "is", "before", "after")).items():
        if key in ("before", "after"):
            for other in value.words():
                check_node(other, [name for name in nodes if name != node], value)
                pair = (node, other) if key == "before" else (other, node)
                rule.orders.append(Order(*pair, value))
        else:
            text = f"{node}: {{{key}: {_flow(value)}}}"
            rule.tests.extend(Test(node, each, text) for each in _conditions(key, value, scope))


def _flow(source: Node) -> str:
    if isinstance(source.value, dict):
        return "{" + ", ".join(f"{key}: {_flow(it)}" for key, it in source.value.items()) + "}"
    if isinstance(source.value, str):
        return source.value
    more = ", ..." if len(source.value) > 8 else ""
    return f"[{', '.join(map(_flow, source.value[:8]))}{more}]"


def _conditions(key: str, source: Node, scope: Namespace) -> list[Condition]:
    """Return conditions that must all hold."""
    if not source.value:
        source.fail(f"{key!r} has nothing to test. Give it a word or a list.")
    if not isinstance(source.value, dict):
        return [_choice(key, source, scope)]
    conditions: list[Condition] = []
    for how, value in source.mapping(
        ("in", "not") if key in ("is", "opens") else ("in", "not", "regex")
    ).items():
        if how == "regex":
            conditions.append(_expression(key, value.word(), value))
        elif how == "in":
            conditions.extend(_conditions(key, value, scope))
        else:
            conditions.append(AnyOf.of([Not(each) for each in _conditions(key, value, scope)]))
    return conditions


def _choice(key: str, source: Node, scope: Namespace) -> Condition:
    if key == "is":
        return AnyOf.of([scope.word_class(item.word(), item) for item in source.items()])
    if key == "opens":
        return Opens(scope.lexicon, [_pair(item) for item in scope.expand(source)])
    words: list[str] = []
    choices: list[Condition] = []
    for item in scope.expand(source):
        if key in ("form", "lemma") and isinstance(word := item.value, str) and word.isalpha():
            words.append(word)  # as nearly all are
        elif len(word := item.word()) > 2 and word[0] == word[-1] == "/":
            choices.append(_expression(key, word[1:-1], item))
        elif key == "initial":
            if len(word) != 1:
                item.fail(f"{word!r} is not one character. For more, write form: /^{word}/.")
            words.append(word)
        elif key in ("form", "lemma"):
            words.extend(_word(each, item) for each in _BAR.split(word))
        else:
            words.extend(_tag(key, each.strip(), item, scope) for each in word.split("|"))
    return AnyOf.of([OneOf(scope.lexicon.word_set(key, words))] * bool(words) + choices)


def _word(word: str, source: Node) -> str:
    """Refuse what was surely meant as more than a word, and would silently match nothing."""
    if word.split() != [word] or re.search(r"[^\W\d],[^\W\d]", word):
        source.fail(f"{word!r} is not one word. List words as [a, b], or give each a node.")
    if re.fullmatch(r"\w{3,}\.?\*|\.?\*\w{2,}|\^\w+\$?", word):
        source.fail(f"{word!r} would match only itself. For a wildcard, write {{regex: '^stem'}}.")
    if re.fullmatch(r"!\w+", word):
        source.fail(f"{word!r} would match only itself. To negate, write {{not: {word[1:]}}}.")
    return word


def _pair(source: Node) -> list[str]:
    if len(words := source.word().split()) != 2:
        source.fail(f"{source.word()!r} is not two words. Write a phrase such as `lame duck`.")
    return words


def _tag(key: str, word: str, source: Node, scope: Namespace) -> str:
    if key == "deprel":
        return scope.label(word.lower(), source)
    known = UPOS if key == "upos" else ENTITY_TYPES
    if word.upper() not in known:
        source.fail(f"unknown {key} tag {word!r}. {did_you_mean(word, known)}")
    return word


def _expression(key: str, text: str, source: Node) -> Condition:
    copies = 1  # compiling spells out each counted repeat
    for count in re.findall(r"(?<!\\[A-Za-z])\{ *0*([1-9]\d{0,8})", text):
        if (copies := copies * int(count)) > MAX_COPIES:
            source.fail(
                f"the repeats of this regular expression multiply to over the limit of "
                f"{MAX_COPIES:,}. Use + or * for some."
            )
    try:
        return Expression(key, regex.compile(text, regex.IGNORECASE), source.place)
    except (regex.error, RecursionError, OverflowError) as fault:
        source.fail(f"{text[:60]!r} is not a regular expression: {fault}. Correct it.")
