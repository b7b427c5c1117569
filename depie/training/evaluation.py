"""Run a parser on gold data, or take another tool's output, and score it."""

import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from depie.core.arrays import Coded, Indices
from depie.core.errors import InputError
from depie.core.parse import Parse
from depie.matcher import Patterns, load_patterns
from depie.mentions import make_targets
from depie.parser import Parser
from depie.tokenizer import tokenize
from depie.training.alignment import letter_offsets
from depie.training.changes import change_gold
from depie.training.gold import Gold, read_gold
from depie.training.scoring import entity_f1, one_root, score, set_f1, tagged_span_f1

SPEED = "Words/s"
_PLACE = ("doc", "target_start", "target_end", "term_start", "term_end")


def evaluate(
    gold: Gold, parser: Parser, raw: bool = False, change: str | None = None
) -> dict[str, float]:
    """Return a parser's scores and speed, from gold words or from `raw` text.

    Gold's lemmas do not fit a text with a `change`, so they are not scored then.
    """
    if change:
        gold = change_gold(gold, change)
    parser.parse(tokenize(["The first call is the slowest."]))
    began = time.perf_counter()
    system = parser.parse(tokenize(gold.words.texts) if raw else gold.bare_words())
    speed = {SPEED: gold.words.n_words / (time.perf_counter() - began)}
    if not isinstance(gold.words, Parse):
        return {"Entities": entity_f1(gold.words, gold.ner, system)} | speed
    scores = _all_scores(gold, gold.words, system, None if raw else gold.tokens)
    if change:
        scores.pop("Lemmas", None)
    return scores | speed


def evaluate_file(gold: Gold, path: str | Path) -> dict[str, float]:
    """Return the scores of a CoNLL-U or an entity file that holds the same text as `gold`."""
    system = read_gold(path)
    try:
        if isinstance(gold.words, Parse) and isinstance(system.words, Parse):
            return _all_scores(gold, gold.words, system.words, system.tokens)
        return {"Entities": tagged_span_f1(gold.words, gold.ner, system.words, system.ner)}
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def relation_f1(gold: Parse, system: Parse) -> float | None:
    """Return the F1 of the library's relations for every name, or None if gold cannot give any.

    The library needs label subtypes. A relation is right when its type, its negation and the
    places of its target and term are. Lemmas are scored on their own, and some treebanks' are poor.
    """
    if not gold.deprel.where(lambda label: ":" in label).any():
        return None
    wanted = _relations(gold)
    return set_f1(wanted, _relations(system)) if wanted else None


def _all_scores(
    gold: Gold, trees: Parse, system: Parse, tokens: Indices | None
) -> dict[str, float]:
    if gold.has_one_root:
        system = one_root(system)
    scores = score(trees, system, gold.tokens, tokens)
    relations = relation_f1(trees, system)
    return scores if relations is None else scores | {"Relations": relations}


@cache
def _library() -> Patterns:
    return load_patterns()


def _relations(parse: Parse) -> set[tuple[object, ...]]:
    # Few treebanks tag entities, so neither side uses the tags: both find names in their trees.
    parse = replace(parse, ner=Coded(np.zeros(parse.n_words, np.int32), ["_"]))
    rows = _library().match(parse, make_targets(all_entities=True).find(parse))
    places = letter_offsets(parse.texts, *(np.asarray(rows[name]) for name in _PLACE))
    columns = *places, rows["relation"], rows["negated"]
    return set(zip(*(column.tolist() for column in columns), strict=True))
