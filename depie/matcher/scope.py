"""What names mean in one pattern file: its own sets, links and classes, then those it includes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from depie.core.errors import did_you_mean
from depie.core.yamlfile import MAX_NODES, Node
from depie.matcher.conditions import (
    Capitalized,
    Condition,
    Inflected,
    InQuotes,
    OpensText,
    OrdinaryWord,
)
from depie.matcher.defined import Link, WordClass
from depie.matcher.edges import BUILT_IN_LINKS, Edges
from depie.matcher.examples import RuleExample, read_rule_examples
from depie.matcher.inventory import ENGLISH_SUBTYPES, NEAREST_LABELS, ROW_NAMES, UNIVERSAL_LABELS
from depie.matcher.lexicon import Lexicon
from depie.matcher.moves import Move
from depie.matcher.plan import START, Plan
from depie.matcher.planner import Planner
from depie.matcher.rules import RULE_KEYS, nodes_of, read_rule
from depie.matcher.syntax import IDENTIFIER, Edge

MAX_NESTING = 20
DEFINITION_KEYS = ("sets", "links", "classes")

_BUILT_IN_CLASSES = {
    "inflected": Inflected(),
    "capitalized": Capitalized(),
    "ordinary_word": OrdinaryWord(),
    "opens_text": OpensText(),
    "in_quotes": InQuotes(),
}


@dataclass(slots=True, eq=False)
class Definition:
    """One named set, link or class, as written."""

    name: str
    section: str
    source: Node
    scope: "Scope"
    replacement: "Definition | None" = None


@dataclass(slots=True)
class Compilation:
    """What all the files of one run share while they are compiled."""

    lexicon: Lexicon = field(default_factory=Lexicon)
    edges: Edges = field(default_factory=Edges)
    grammar: "Scope | None" = None
    open: list[Definition] = field(default_factory=list)  # each is being compiled for the last
    sets: dict[Node, list[Node]] = field(default_factory=dict)
    links: dict[tuple[Definition, bool], Move] = field(default_factory=dict)
    classes: dict[Definition, Condition] = field(default_factory=dict)


class Scope:
    def __init__(
        self, entries: dict[str, Node], parents: Sequence["Scope"], shared: Compilation
    ) -> None:
        self.shared = shared
        self.lexicon = shared.lexicon
        self.labels: set[str] = {*UNIVERSAL_LABELS, *ENGLISH_SUBTYPES}
        self.labels.update(*(parent.labels for parent in parents))
        self.labels.update(map(str.lower, entries["labels"].words() if "labels" in entries else ()))
        self.names: dict[str, dict[str, Definition]] = {key: {} for key in DEFINITION_KEYS}
        self.own: list[Definition] = []
        self.examples: list[RuleExample] = []
        for section, names in self.names.items():
            for parent in parents:
                names.update(parent.names[section])
        if "replace" in entries:
            for new in self._definitions(entries["replace"].mapping(DEFINITION_KEYS)):
                self._replace(new)
        for new in self._definitions(entries):
            if shared.grammar and new.name in ROW_NAMES.get(new.section, ()):
                self._replace(new)
            else:
                self.names[new.section][new.name] = new

    def _definitions(self, entries: dict[str, Node]) -> Iterator[Definition]:
        for section in DEFINITION_KEYS:
            for name, source in entries[section].mapping().items() if section in entries else ():
                if not re.fullmatch(IDENTIFIER, name) or (
                    section == "links" and name != name.lower()
                ):
                    source.fail(f"{name!r} cannot be a name. Use lower-case letters, digits and _.")
                if section == "links" and (name in self.labels or name in BUILT_IN_LINKS):
                    source.fail(f"{name!r} is already a label. Give the link another name.")
                if not source.value:
                    source.fail(f"{name!r} is empty. Fill it in, or remove it.")
                self.own.append(Definition(name, section, source, self))
                yield self.own[-1]

    def _replace(self, new: Definition) -> None:
        self.find(new.section, new.name, new.source).replacement = new

    @property
    def links(self) -> list[str]:
        return list(self.names["links"])

    def find(self, section: str, name: str, user: Node) -> Definition:
        """Return the definition in force. Within a replacement, its name is what it replaced."""
        if name not in self.names[section]:
            user.fail(f"{name!r} is not in `{section}`. {did_you_mean(name, self.names[section])}")
        found = self.names[section][name]
        while found.replacement and [found.replacement] != self.shared.open[-1:]:
            found = found.replacement
        return found

    def check(self) -> None:
        """Compile all that this file defines, so that a mistake shows even in an unused part."""
        for definition in self.own:
            if definition.section == "sets":
                self._set(definition)
            elif definition.section == "links":
                self._link(definition, True)
            else:
                self._class(definition)

    @contextmanager
    def _opened(self, definition: Definition) -> Iterator[None]:
        source, opened = definition.source, self.shared.open
        if definition in opened:
            source.fail(f"{source.key!r} is defined in terms of itself. Break the loop.")
        if len(opened) == MAX_NESTING:
            source.fail(f"definitions nest over the limit of {MAX_NESTING} levels. Merge some.")
        opened.append(definition)
        yield
        opened.pop()

    def expand(self, source: Node) -> list[Node]:
        """Return a list's items, each once, with each `$name` replaced by that set's."""
        if source not in self.shared.sets:
            items = []
            for item in source.items():
                if (word := item.word()).startswith("$") and word[1:].isidentifier():
                    items += self._set(self.find("sets", word[1:], item))
                else:
                    items.append(item)
                if len(items) > MAX_NODES:
                    source.fail(f"this list is over the limit of {MAX_NODES:,} words. Shorten it.")
            self.shared.sets[source] = list(dict.fromkeys(items))
        return self.shared.sets[source]

    def _set(self, definition: Definition) -> list[Node]:
        with self._opened(definition):
            return definition.scope.expand(definition.source)

    def label(self, label: str, user: Node, others: Sequence[str] = ()) -> str:
        """Return the label, having checked it. `others` are further names to suggest."""
        if label != "*" and label.removesuffix(":*") not in self.labels:
            choices = sorted(self.labels) + list(others)
            shuffled = (it for it in choices if sorted(it) == sorted(label))
            advice = did_you_mean(NEAREST_LABELS.get(label) or next(shuffled, label), choices)
            user.fail(f"unknown label {label!r}. {advice}")
        return label

    def word_class(self, name: str, user: Node) -> Condition:
        if name in _BUILT_IN_CLASSES and name not in self.names["classes"]:
            return _BUILT_IN_CLASSES[name]
        return self._class(self.find("classes", name, user))

    def _class(self, definition: Definition) -> Condition:
        if definition not in self.shared.classes:
            plans = [plan for _, plan in definition.scope._rules(definition, "word", "word")]
            self.shared.classes[definition] = WordClass(plans)
        return self.shared.classes[definition]

    def link(self, name: str, forward: bool, user: Node) -> Move:
        if name in BUILT_IN_LINKS:
            move = BUILT_IN_LINKS[name][not forward]
            return move or user.fail(f"{name!r} runs one way only. Start from its other end.")
        return self._link(self.find("links", name, user), forward)

    def _link(self, definition: Definition, forward: bool) -> Move:
        if (definition, forward) not in self.shared.links:
            start, goal = ("from", "to") if forward else ("to", "from")
            rules = definition.scope._rules(definition, start, goal)
            may_stay = any(planner.required.twin.get(goal) == start for planner, _ in rules)
            plans = [plan for _, plan in rules]
            self.shared.links[definition, forward] = Link(plans, start, goal, may_stay)
        return self.shared.links[definition, forward]

    def _rules(self, definition: Definition, start: str, goal: str) -> list[tuple[Planner, Plan]]:
        """Compile each rule of a link or class, to run from the node `start` to `goal`."""
        compiled = []
        with self._opened(definition):
            for item in definition.source.items():
                item.mapping((*RULE_KEYS, "examples"))
                rule = read_rule(item, self, start if start == goal else "")
                for end in (it for it in (start, goal) if it not in nodes_of(rule.paths)):
                    item.fail(f"this rule's `path` has no node named {end!r}. Add it.")
                planner = Planner(rule, self.move, start)
                plan = planner.plan([START] if start == goal else [START, goal])
                compiled.append((planner, plan))
                if start != "to":
                    self.examples += read_rule_examples(item, definition.name, plan, start, goal)
        return compiled

    def move(self, edge: Edge, downward: bool, shared: bool, user: Node) -> Move:
        """Compile an edge. If `shared`, it starts at a mention, which shares its list's edges."""
        grammar = (self.shared.grammar or self) if shared else None
        return self.shared.edges.move(edge, downward, self, grammar, user)
