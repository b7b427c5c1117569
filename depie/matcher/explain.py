"""Say of one pattern and one text that it matched, or which of its parts stopped it."""

from dataclasses import dataclass

from depie.core.mentions import Mentions
from depie.core.parse import Parse
from depie.matcher.graph import Graph
from depie.matcher.pattern import Pattern
from depie.matcher.patterns import Patterns, starting_table
from depie.matcher.query import Check, Step, Table, Unless, Walk
from depie.matcher.rows import Rows

SHOWN_WORDS = 3


@dataclass(frozen=True, slots=True)
class Verdict:
    pattern: str
    matched: bool
    detail: str  # the rows, or what stopped the last partial match


def facts(rows: Rows) -> list[str]:
    """Return each row as `RELATION(term)`."""
    pairs = zip(rows["relation"].tolist(), rows["term"].tolist(), strict=True)
    return [f"{relation}({term})" for relation, term in pairs]


def explain(patterns: Patterns, parse: Parse, mentions: Mentions | None) -> list[Verdict]:
    graph = Graph(parse, mentions, patterns.lexicon)
    verdicts = []
    for pattern in patterns:
        found = _described(patterns.only(pattern).match(parse, mentions))
        verdicts.append(Verdict(pattern.name, bool(found), found or _obstacle(pattern, graph)))
    return verdicts


def _described(rows: Rows) -> str:
    moods = ("" if mood == "assertion" else f" [{mood}]" for mood in rows["mood"].tolist())
    return ", ".join(fact + mood for fact, mood in zip(facts(rows), moods, strict=True))


def _obstacle(pattern: Pattern, graph: Graph) -> str:
    table = starting_table(graph, pattern.start)
    if table is None:
        return "the text does not mention the target"
    for step in pattern.query.steps:
        if (grown := step.run(graph, table)) is None:
            return _reason(step, table, graph.parse)
        table = grown
    return "its term is empty"


def _reason(step: Step, table: Table, parse: Parse) -> str:
    if isinstance(step, Unless):
        return f"`unless: {step.text}` matches"
    node = step.reads[0]
    words = sorted(set(table[node].tolist()) - {-1})
    shown = [_word(parse, word, isinstance(step, Check)) for word in words[:SHOWN_WORDS]]
    listed = ", ".join(shown) + (", ..." if len(words) > SHOWN_WORDS else "")
    what = "no edge" if isinstance(step, Walk) else "failed test"
    return f"{what} `{step.text}`, with {node} = {listed}"


def _word(parse: Parse, word: int, with_tags: bool) -> str:
    tags = f"lemma {parse.lemma[word]}, {parse.upos[word]}, " if with_tags else ""
    return f"{parse.form[word]} ({tags}{parse.deprel[word]})"
