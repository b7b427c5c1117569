"""Say of one pattern and one text that it matched, or which of its parts stopped it."""

from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from depie.core.mentions import Mentions
from depie.core.parse import Parse
from depie.matcher.defined import Link, WordClass
from depie.matcher.examples import RuleExample
from depie.matcher.graph import Graph
from depie.matcher.matching import Patterns, starting_table
from depie.matcher.pattern import Pattern
from depie.matcher.plan import START, Check, Plan, Step, Table, Unless, Walk
from depie.matcher.rows import MatchedRows

WORDS_AT_A_STOP = 3


@dataclass(frozen=True, slots=True)
class Explanation:
    pattern: str
    matched: bool
    detail: str  # the rows, or what stopped the last partial match, in one or more lines


@dataclass(frozen=True, slots=True)
class _Stop:
    done: int  # how many steps passed
    step: Step
    table: Table  # the partial matches that it was given


def facts(rows: MatchedRows) -> list[str]:
    """Return each row as `RELATION(term)`."""
    pairs = zip(rows["relation"].tolist(), rows["term"].tolist(), strict=True)
    return [f"{relation}({term})" for relation, term in pairs]


def explain(patterns: Patterns, parse: Parse, mentions: Mentions | None) -> list[Explanation]:
    """Return each pattern's rows in one text, or what stopped it."""
    graph = Graph(parse, mentions, patterns.lexicon)
    verdicts = []
    for pattern in patterns:
        found = _described(patterns.only(pattern).match(parse, mentions))
        verdicts.append(Explanation(pattern.name, bool(found), found or _obstacle(pattern, graph)))
    return verdicts


def _described(rows: MatchedRows) -> str:
    moods = ("" if mood == "assertion" else f" [{mood}]" for mood in rows["mood"].tolist())
    return ", ".join(fact + mood for fact, mood in zip(facts(rows), moods, strict=True))


def _obstacle(pattern: Pattern, graph: Graph) -> str:
    table = starting_table(graph, pattern.start)
    if table is None:
        return "the text does not mention the target"
    stop = _first_stop(pattern.plan, graph, table)
    return _reason(stop, graph) if stop else "its term is empty"


def rule_obstacle(rule: RuleExample, graph: Graph) -> str:
    """Return what stopped a rule on its example."""
    words = rule.starting_words(graph)
    stop = _first_stop(rule.plan, graph, {START: np.arange(len(words)), rule.start: words})
    return _reason(stop, graph) if stop and len(words) else "the text does not mention the target"


def _first_stop(plan: Plan, graph: Graph, table: Table) -> _Stop | None:
    for done, step in enumerate(plan.steps):
        if (grown := step.run(graph, table)) is None:
            return _Stop(done, step, table)
        table = grown
    return None


def _reason(stop: _Stop, graph: Graph) -> str:
    """Name the step, and within a link or class the step of the rule that got furthest."""
    step = stop.step
    if isinstance(step, Unless):
        return f"`unless: {step.text}` matches"
    node = step.reads[0]
    words = np.setdiff1d(stop.table[node], [-1])
    shown = [_word(graph.parse, word, isinstance(step, Check)) for word in words[:WORDS_AT_A_STOP]]
    listed = ", ".join(shown) + (", ..." if len(words) > WORDS_AT_A_STOP else "")
    what = "no edge" if isinstance(step, Walk) else "failed test"
    reason = f"{what} `{step.text}`, with {node} = {listed}"
    inner = getattr(step, "move", None) or getattr(step, "condition", None)
    if isinstance(inner, Link | WordClass):
        table = {START: np.arange(len(words)), inner.source: words}
        stops = [it for plan in inner.plans if (it := _first_stop(plan, graph, table))]
        if len(stops) == len(inner.plans):
            reason += f"\nwithin it: {_reason(max(stops, key=attrgetter('done')), graph)}"
    return reason


def _word(parse: Parse, word: int, with_tags: bool) -> str:
    tags = f"lemma {parse.lemma[word]}, {parse.upos[word]}, " if with_tags else ""
    return f"{parse.form[word]} ({tags}{parse.deprel[word]})"
