"""Matching on hand-built trees, with no parser and no search for mentions."""

import numpy as np

from depie.core.arrays import Coded
from depie.core.mentions import Mentions
from depie.matcher import load_patterns, patterns_of
from depie.matcher.explain import facts
from tests.trees import build


def mentions_at(words, spans=None):
    words = np.array(words, dtype=np.int64)
    first, stop = np.array(spans).T if spans else (words, words + 1)
    return Mentions(Coded.of(["T"] * len(words)), words, first, stop, np.zeros(len(words), bool))


def mentions_of(parse, name="Kim"):
    return mentions_at(np.flatnonzero(parse.form.where(lambda form: form == name)))


def one_pattern(body, top=""):
    lines = "".join(f"    {line.strip()}\n" for line in body.strip().split("\n"))
    return patterns_of(f"patterns:\n  - name: p\n    relation: R\n{lines}{top}", "f.yaml")


def rows_of(tree, patterns=None):
    parse = build(tree)
    return (patterns or load_patterns()).match(parse, mentions_of(parse))


def facts_of(tree, patterns=None):
    return facts(rows_of(tree, patterns))


def table(rows):
    return list(zip(*(column.tolist() for column in rows.values()), strict=True))
