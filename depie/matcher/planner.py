"""Turn a rule into steps: walk out from one node, and test each word early if that is cheap."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.core.yamlfile import Node
from depie.matcher.conditions import Not
from depie.matcher.lexicon import WordSet
from depie.matcher.moves import Move, Up
from depie.matcher.plan import OUTER, Check, Compare, Optional, Plan, Step, Unless, Walk
from depie.matcher.rules import Order, Rule, nodes_of
from depie.matcher.syntax import Edge, Path

TARGET = "target"
MAX_STEPS = 40_000  # the library's largest pattern has about 15,000
_AGAIN = "#again"  # a node reached a second time, by an edge that closes a loop

MoveOf = Callable[[Edge, bool, bool, Node], Move]  # as `Scope.move`


@dataclass
class Known:
    """What the steps so far say about the nodes."""

    nodes: list[str]
    label: dict[str, WordSet] = field(default_factory=dict)  # the edge above it is one of these
    twin: dict[str, str] = field(default_factory=dict)  # nodes that map alike may be one word
    head: dict[str, str] = field(default_factory=dict)  # the node just above it in the tree

    def copy(self) -> "Known":
        return Known(list(self.nodes), dict(self.label), dict(self.twin), dict(self.head))

    def are_twins(self, one: str, other: str) -> bool:
        return self.twin.get(one, one) == self.twin.get(other, other)

    def make_twins(self, one: str, other: str) -> None:
        """Let two nodes, and the twins of each, be one word. All then map to the earliest."""
        joined = [it for it in self.nodes if self.are_twins(it, one) or self.are_twins(it, other)]
        self.twin |= dict.fromkeys(joined, joined[0])

    def may_clash(self, one: str, other: str) -> bool:
        """Could these two be the same word, although they must not?"""
        if self.are_twins(one, other):
            return False
        if self._is_above(one, other) or self._is_above(other, one):
            return False
        labels = self.label.get(one), self.label.get(other)
        return not (labels[0] and labels[1]) or labels[0].overlaps(labels[1])

    def _is_above(self, upper: str, node: str) -> bool:
        while node in self.head and node != upper:
            node = self.head[node]
        return node == upper


class Planner:
    def __init__(self, rule: Rule, move: MoveOf, start: str, distribute: bool = False) -> None:
        self.rule = rule
        self.move = move
        self.start = start
        self.distribute = distribute
        self.required = Known([start])
        self.unused_orders = {id(order): order for order in rule.orders}

    def plan(self, outputs: Sequence[str]) -> Plan:
        rule = self.rule
        steps = _cheap_first([*self._checks(self.start), *self._join(rule.paths, self.required)])
        with_optional = self.required.copy()
        optional = [self._optional(paths, with_optional) for paths in rule.optional]
        early: list[Step] = []
        late: list[Step] = []
        for paths in rule.unless:
            step = self._unless(paths, with_optional)
            (late if step.anchors else early).append(step)
        for order in self.unused_orders.values():
            order.source.fail(
                f"{order.earlier!r} and {order.later!r} never match together. Order other nodes."
            )
        plan = Plan([*steps, *early, *optional, *late], outputs)
        if plan.cost > MAX_STEPS:
            rule.source.fail(
                f"with its links and classes spelled out, this rule is over the limit of "
                f"{MAX_STEPS:,} steps. Nest or repeat them less."
            )
        return plan

    def _anchors(self, paths: list[Path], known: Known) -> list[str]:
        """Return the optional nodes that these paths build on."""
        return [n for n in nodes_of(paths) if n in known.nodes and n not in self.required.nodes]

    def _optional(self, paths: list[Path], known: Known) -> Optional:
        anchors = self._anchors(paths, known)
        new = tuple(node for node in nodes_of(paths) if node not in known.nodes)
        if not new:
            paths[0].source.fail("this optional path has no node of its own. Move it to `path`.")
        inner = known.copy()
        plan = Plan(self._join(paths, inner), (OUTER, *new))
        known.nodes, known.twin = inner.nodes, inner.twin
        step = Optional(plan, anchors, _text(paths))
        step.writes = new
        return step

    def _unless(self, paths: list[Path], with_optional: Known) -> Unless:
        anchors = self._anchors(paths, with_optional)
        known = self.required.copy()
        known.nodes += anchors
        known.twin = dict(with_optional.twin)
        if not any(path.edges for path in paths):
            paths[0].source.fail("this forbidden path has no edge. Use `where` with `not`.")
        return Unless(Plan(self._join(paths, known), (OUTER,)), anchors, _text(paths))

    def _join(self, paths: list[Path], known: Known) -> list[Step]:
        steps: list[Step] = []
        waiting = [(edge, path) for path in paths for edge in path.edges]
        while ready := [it for it in waiting if {it[0].head, it[0].dependent} & {*known.nodes}]:
            waiting.remove(ready[0])
            steps += self._follow(*ready[0], known)
        for path in paths:
            if path.nodes[0] not in known.nodes:
                path.source.fail(
                    f"the path {path.source.word()!r} is not connected to the others. "
                    f"Use one of their nodes in it: {', '.join(known.nodes)}."
                )
        # An edge that closed a loop may have made twins of nodes that were to be kept apart.
        return [step for step in steps if not _parts_twins(step, known)]

    def _follow(self, edge: Edge, path: Path, known: Known) -> list[Step]:
        downward = edge.head in known.nodes and not edge.dependent == self.start == TARGET
        source, node = (edge.head, edge.dependent) if downward else (edge.dependent, edge.head)
        shared = self.distribute and source == self.start == TARGET
        move = self.move(edge, downward, shared, path.source)
        from_mention = known.twin.get(source, source) == self.start == TARGET
        from_mention &= not isinstance(move, Up)
        closes_loop = node in known.nodes
        if not closes_loop:
            known.nodes.append(node)
        if move.may_stay:
            known.make_twins(source, node)
        if closes_loop:
            walk = Walk(source, move, _AGAIN, edge.text, from_mention)
            return [walk, Compare(node, np.equal, _AGAIN, edge.text)]
        if move.labels:
            lower, upper = (source, node) if isinstance(move, Up) else (node, source)
            known.label[lower], known.head[lower] = move.labels, upper
        others = [it for it in known.nodes if it != source and known.may_clash(node, it)]
        return [
            Walk(source, move, node, edge.text, from_mention),
            *self._checks(node),
            *(self._order(order) for order in self._orders(node, known)),
            *(Compare(node, np.not_equal, it, f"{node} is not {it}") for it in others),
        ]

    def _checks(self, node: str) -> list[Check]:
        tests = sorted(
            (it for it in self.rule.tests if it.node == node), key=lambda it: it.condition.cost
        )
        return [Check(node, test.condition, test.text) for test in tests]

    def _orders(self, node: str, known: Known) -> list[Order]:
        pairs = ((order, {order.earlier, order.later}) for order in self.rule.orders)
        return [order for order, pair in pairs if node in pair and pair <= {*known.nodes}]

    def _order(self, order: Order) -> Step:
        self.unused_orders.pop(id(order), None)
        text = f"{order.earlier} comes before {order.later}"
        return Compare(order.earlier, _precedes, order.later, text)


def _parts_twins(step: Step, known: Known) -> bool:
    return isinstance(step, Compare) and step.test is np.not_equal and known.are_twins(*step.reads)


def _cheap_first(steps: list[Step]) -> list[Step]:
    """Hold each costly check back until no cheaper step is left before it.

    A costly exception (`is: {not: ...}`) removes few words, so it waits for all the edges.
    """
    ordered: list[Step] = []
    held: list[Step] = []
    last: list[Step] = []
    for step in steps:
        if isinstance(step, Check) and step.cost > 1:
            (last if isinstance(step.condition, Not) else held).append(step)
            continue
        if held:
            ordered += [it for it in held if it.cost <= step.cost]
            held = [it for it in held if it.cost > step.cost]
        ordered.append(step)
    return [*ordered, *sorted(held + last, key=attrgetter("cost"))]


def _precedes(earlier: Indices, later: Indices) -> Mask:
    """Say which pairs are in order. An absent optional node is in order with any other."""
    return (earlier < later) | (later < 0)


def _text(paths: list[Path]) -> str:
    return ", ".join(path.source.word() for path in paths)
