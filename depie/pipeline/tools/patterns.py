"""The tools for writing patterns, on raw text: test, explain and suggest."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from depie.core.arrays import Coded
from depie.core.errors import DepieError, PatternError, UsageError
from depie.core.mentions import Context, Mentions
from depie.core.options import listed
from depie.core.parse import Parse
from depie.core.plain import PlainTexts, plain_text
from depie.matcher import Patterns, patterns_of
from depie.matcher.examples import Example
from depie.matcher.explain import Explanation, explain, facts, rule_obstacle
from depie.matcher.graph import Graph
from depie.matcher.suggest import draft, example_lines, unbracketed
from depie.matcher.survey import Survey
from depie.mentions import Targets, make_targets
from depie.pipeline.job.hashtags import Hashtags
from depie.pipeline.job.search import Search, load_targets
from depie.pipeline.options import Engine, SearchOptions
from depie.pipeline.runner.models import Model
from depie.readers.inputs import as_texts

if TYPE_CHECKING:
    from depie.readers.options import ReadOptions


@dataclass(frozen=True, slots=True)
class Outcome:
    pattern: str  # or the link or class whose rule it is
    example: Example
    missing: list[str]
    extra: list[str]
    obstacle: str  # what stopped the pattern, if it gave no row

    @property
    def passed(self) -> bool:
        return not self.missing and not self.extra


def run_examples(patterns: Patterns, engine: Engine) -> Iterator[Outcome]:
    """Run each pattern, and each rule of a link or class, alone on its own examples."""
    cases = [(pattern, example) for pattern in patterns for example in pattern.examples]
    rules = patterns.rule_examples
    if not cases and not rules:
        raise PatternError(
            f"{', '.join(patterns.sources)}: no pattern has `examples`. "
            "Add some, as in {text: Fauci lied, target: Fauci, expect: [LIES(lie)]}."
        )
    texts = [example.text for _, example in cases] + [rule.example.text for rule in rules]
    together = _plain(Model.of(engine).parse(texts))
    parses = (together.take(np.array([doc])) for doc in range(len(texts)))
    for (pattern, example), parse in zip(cases, parses, strict=False):
        alone, (parse, mentions) = patterns.only(pattern), _searched(parse, _targets_of(example))
        found = facts(alone.match(parse, mentions))
        obstacle = "" if found or not example.expect else explain(alone, parse, mentions)[0].detail
        yield _outcome(pattern.name, example, found, obstacle)
    for rule, parse in zip(rules, parses, strict=True):
        graph = Graph(*_searched(parse, _targets_of(rule.example)), patterns.lexicon)
        found = rule.found(graph)
        obstacle = "" if found or not rule.example.expect else rule_obstacle(rule, graph)
        yield _outcome(rule.name, rule.example, found, obstacle)


def _outcome(name: str, example: Example, found: list[str], obstacle: str) -> Outcome:
    missing = [fact for fact in example.expect if fact not in found]
    extra = [fact for fact in dict.fromkeys(found) if fact not in example.expect]
    return Outcome(name, example, missing, extra, obstacle)


def _targets_of(example: Example) -> Targets | None:
    if example.target is None:
        return None
    try:
        return make_targets([example.target], example.pronouns)
    except DepieError as fault:
        raise PatternError(f"{example.place}: {fault}") from None


def _searched(parse: Parse, targets: Targets | None) -> tuple[Parse, Mentions | None]:
    """Return a parse and its mentions. A hashtag such as #FireOkafor is added as a document."""
    if targets is None:
        return parse, None
    if (hashtags := Hashtags.of(parse, targets, None)) is None:
        return parse, targets.find(parse)
    (_, outer), inner = targets.find_all(parse, Context(), hashtags.hinted), hashtags.sound
    word, first, stop = (
        np.concatenate((getattr(outer, name), getattr(inner, name) + parse.n_words))
        for name in ("word", "first", "stop")
    )
    target = Coded.concat([outer.target, inner.target])
    is_pronoun = np.concatenate((outer.is_pronoun, inner.is_pronoun))
    both = Mentions(target, word, first, stop, is_pronoun, owners=outer.owners)
    return Parse.concat([parse, hashtags.parse]), both


def _parse_one(text: str, engine: Engine) -> Parse:
    parse = Model.of(engine).parse(as_texts([text]).texts)
    if not parse.n_words:
        raise UsageError("The sentence has no words. Give one, in quotes.")
    return _plain(parse)


def _plain(parse: Parse) -> Parse:
    """Return the parse as a search sees it, with markup and escapes undone."""
    return PlainTexts(parse.texts).view(parse)


def explain_text(
    text: str, query: SearchOptions, engine: Engine
) -> tuple[Parse, list[Explanation]]:
    """Return a text's parse, and each pattern's rows in it or what stopped the pattern."""
    search = Search.of(query)
    parse, mentions = _searched(_parse_one(text, engine), search.targets)
    return parse, explain(search.patterns, parse, mentions)


def suggest_pattern(bracketed: str, query: SearchOptions, engine: Engine) -> str:
    """Return a pattern file that finds the bracketed word, with the sentence as its example."""
    text, chosen = unbracketed(bracketed)
    targets = load_targets(query)
    parse = _parse_one(text, engine)
    mentions = targets.find(parse)
    if not len(mentions):
        raise UsageError(f"{text[:60]!r} does not mention the target. Check its spelling.")
    before, within = (len(plain_text(text[:end])) for end in (chosen.start, chosen.stop))
    content = draft(parse, mentions, range(before, within))
    rows = patterns_of(content, "the suggestion").match(parse, mentions)
    target = rows["target"][0] if len(rows["doc"]) else mentions.target[0]
    own = [
        fact
        for fact, name in zip(facts(rows), rows["target"].tolist(), strict=True)
        if name == target
    ]
    fields = {"text": text, "target": str(target)}
    if mentions.is_pronoun.any() and query.pronouns:
        fields["pronouns"] = listed(query.pronouns)[0]
    return content + example_lines(fields, list(dict.fromkeys(own)))


def survey_corpus(
    inputs: Any, options: "ReadOptions", query: SearchOptions, engine: Engine
) -> Survey:
    """Count the paths around the targets that the query's patterns leave uncovered."""
    from depie.pipeline.corpus.sieve import Sieve
    from depie.pipeline.corpus.sources import open_corpus
    from depie.pipeline.job.work import Job
    from depie.pipeline.runner.crew import Crew
    from depie.pipeline.runner.stream import Stream
    from depie.pipeline.storage.packing import unpack_parse

    search = Search.of(query)
    targets = search.targets or load_targets(query)
    survey = Survey(search.patterns)
    corpus = open_corpus(inputs, options, engine)
    stream = Stream(Job(Model.of(engine)), Crew(engine, corpus.summary))
    for shard in stream(corpus.batches(Sieve(targets.may_mention))):
        parse = _plain(unpack_parse(shard))
        survey.add(parse, targets.find(parse))
    return survey
