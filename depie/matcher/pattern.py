"""One entry of `patterns:`, compiled: its plan, and how a match becomes a row."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches

from depie.core.tables import MOODS, OWN_COLUMNS
from depie.core.yamlfile import Node
from depie.matcher.examples import Example, read_examples
from depie.matcher.inventory import KINDS
from depie.matcher.moves import Move
from depie.matcher.plan import START, Plan
from depie.matcher.planner import TARGET, Planner
from depie.matcher.rules import RULE_KEYS, check_node, nodes_of, read_rule
from depie.matcher.scope import Scope
from depie.matcher.syntax import IDENTIFIER, Edge, Template, parse_template

ARGUMENT = "argument"
PRESUPPOSED = "presupposed"  # asserted whatever its clause, unless it is quoted

_KEYS = (
    *("name", "relation", *RULE_KEYS, "term", "kind", "negation", "mood", "argument"),
    *("export", "distribute", "description", "examples"),
)


@dataclass(frozen=True, slots=True, eq=False)
class Pattern:
    name: str
    relation: str
    place: str
    plan: Plan
    start: str  # the node that the plan grows from
    term: Template
    anchor: str  # the node whose word the row points at
    kind: str | None  # None: by the anchor's tag
    negation: tuple[str, ...]  # a negator on any of these nodes negates the term
    mood: str  # the node whose clause has it, or "=" and a mood or PRESUPPOSED
    argument: Move | None  # from the anchor to the other party
    exports: dict[str, Template]
    examples: tuple[Example, ...]

    @property
    def needs_target(self) -> bool:
        return self.start == TARGET


def read_pattern(source: Node, scope: Scope) -> Pattern:
    entries = source.mapping(_KEYS, required=("name", "relation", "path"))
    rule = read_rule(source, scope)
    required, nodes = nodes_of(rule.paths), nodes_of(rule.paths, *rule.optional)
    if TARGET in nodes_of(*rule.optional, *rule.unless) and TARGET not in required:
        source.fail("`target` is in `optional` or `unless` alone. Use it in `path` too.")
    if TARGET not in required:
        for node in required:
            if get_close_matches(node.lower(), [TARGET], cutoff=0.8):
                entries["path"].fail(
                    f"the node {node!r} would match any word. Did you mean {TARGET!r}? "
                    "If not, rename it."
                )
    last = rule.paths[0].nodes[-1]
    term = Template("{}", ((last, "term"),))
    if "term" in entries:
        term = _template(entries["term"], nodes)
        term = replace(term, layout=term.layout.lower())
    named = [node for node, _ in term.slots]
    anchor = next((node for node in named if node in required), last)
    negation = _negation(entries.get("negation"), nodes, named or [anchor])
    moods = [*MOODS, PRESUPPOSED, *required]
    mood = entries["mood"].choice(moods) if "mood" in entries else anchor
    exports = _exports(entries["export"], nodes) if "export" in entries else {}
    outputs = [START, anchor, *named, *negation, *([mood] if mood in required else [])]
    outputs += [node for template in exports.values() for node, _ in template.slots]
    start = TARGET if TARGET in required else required[0]
    distribute = "distribute" not in entries or entries["distribute"].flag()
    return Pattern(
        name=_name(entries["name"]),
        relation=_name(entries["relation"]),
        place=source.place,
        plan=Planner(rule, scope.move, start, distribute).plan(outputs),
        start=start,
        term=term,
        anchor=anchor,
        kind=entries["kind"].choice(KINDS) if "kind" in entries else None,
        negation=negation,
        mood=mood if mood in required else f"={mood}",
        argument=_argument(entries[ARGUMENT], scope) if ARGUMENT in entries else None,
        exports=exports,
        examples=tuple(read_examples(source, start == TARGET)),
    )


def _name(source: Node) -> str:
    if not (name := " ".join(source.word().split())):
        source.fail(f"{source.key!r} is blank. Give it a word.")
    return name


def _template(source: Node, nodes: list[str]) -> Template:
    template = parse_template(source)
    if template.layout in nodes:
        source.fail(f'to use the node, put braces around it: "{{{template.layout}}}".')
    if not template.layout.strip():
        source.fail('the template is blank. Write "{node}".')
    for node, _ in template.slots:
        check_node(node, nodes, source)
    return template


def _argument(source: Node, scope: Scope) -> Move:
    labels = tuple(word.lower() for word in source.words())
    if not labels:
        source.fail("'argument' has no edge to follow. Give a label, such as obj, or a link.")
    return scope.move(Edge("", "", labels, True, 1, 1, ""), True, False, source)


def _negation(source: Node | None, nodes: list[str], default: list[str]) -> tuple[str, ...]:
    names = default if source is None else [check_node(it, nodes, source) for it in source.words()]
    return tuple(dict.fromkeys(names))


def _exports(source: Node, nodes: list[str]) -> dict[str, Template]:
    if isinstance(source.value, dict):
        exports = {column: _template(item, nodes) for column, item in source.value.items()}
    else:
        names = [check_node(item.word(), nodes, item) for item in source.items()]
        exports = {name: Template("{}", ((name, "term"),)) for name in names}
    for column in exports:
        if column in {"doc", *OWN_COLUMNS} - {ARGUMENT} or not re.fullmatch(IDENTIFIER, column):
            source.fail(f'{column!r} cannot be a new column. Write export: {{other: "{{node}}"}}.')
    return exports
