"""The engine against a matcher that tries every assignment of words to nodes."""

import json
import random
from itertools import product

import pytest

from depie.matcher import patterns_of
from tests.matcher.helpers import mentions_at
from tests.trees import build

LABELS = ["obj", "obl", "obl:agent", "obl:arg", "conj"]
CHOICES = ["obj", "obl", "obl:*", "obj|conj", "obl:agent|conj", "*", "obj|obl:*|conj"]
REPEATS = [("", 1, 1)] * 7 + [
    ("?", 0, 1),
    ("+", 1, 99),
    ("{1,2}", 1, 2),
    ("{2}", 2, 2),
    ("{0,}", 0, 99),
]
TESTS = [
    ({"lemma": ["a", "B"]}, lambda parse, word: parse.lemma[word] in "ab"),
    ({"lemma": {"not": "a"}}, lambda parse, word: parse.lemma[word] != "a"),
    ({"upos": "NOUN"}, lambda parse, word: parse.upos[word] == "NOUN"),
    ({"form": {"regex": "[0-3]$"}}, lambda parse, word: parse.form[word][-1] in "0123"),
    ({"deprel": {"not": "obl:*"}}, lambda parse, word: not parse.deprel[word].startswith("obl")),
    ({"ner": ["PER", "ORG"]}, lambda parse, word: parse.ner[word] != "O"),
]


def random_sentence(rng):
    order = rng.sample(range(1, (size := rng.randint(1, 6)) + 1), size)
    heads = {word: rng.choice(order[:at]) if at else 0 for at, word in enumerate(order)}
    return " ".join(
        f"w{word}/{rng.choice(['NOUN', 'VERB'])}/{heads[word]}/"
        f"{rng.choice(LABELS) if heads[word] else 'root'}/{rng.choice('abc')}/"
        f"{rng.choice(['O', 'B-PER'])}"
        for word in range(1, size + 1)
    )


class RandomPattern:
    """An edge is (old node, arrow, labels, repeat, new node); a loop's new node is an old one."""

    def __init__(self, rng):
        self.rng = rng
        self.nodes = [rng.choice(["target", "n"])]
        self.path = self.grow(self.nodes, "r", rng.randint(1, 3))
        self.loops = [self.edge(*rng.sample(self.nodes, 2)) for _ in range(rng.random() < 0.15)]
        self.outputs = list(self.nodes)
        self.optional = self.grow(self.outputs, "o", rng.choice([0, 0, 1, 2]))
        self.unless = self.grow(list(self.outputs), "u", rng.choice([0, 0, 1, 2]))
        everyone = self.outputs + [edge[4] for edge in self.unless]
        self.tests = {node: rng.choice(TESTS) for node in everyone if rng.random() < 0.25}
        self.order = (
            [rng.choice(self.nodes), rng.choice(self.outputs[1:])] if rng.random() < 0.3 else []
        )
        self.order = self.order if len(set(self.order)) == 2 else []

    def edge(self, old, new):
        arrow = self.rng.choice(["-{}->", "<-{}-", "-{}-"])
        return old, arrow, self.rng.choice(CHOICES), self.rng.choice(REPEATS), new

    def grow(self, nodes, prefix, size):
        edges = []
        for number in range(size):
            old = nodes[-1] if number and prefix != "r" else self.rng.choice(nodes)
            edges.append(self.edge(old, f"{prefix}{number}"))
            nodes.append(edges[-1][4])
        return edges

    def yaml(self):
        def paths(edges):
            return [
                f"{a} {arrow.format(labels + times[0])} {b}" for a, arrow, labels, times, b in edges
            ]

        where = {node: dict(test[0]) for node, test in self.tests.items()}
        if self.order:
            where.setdefault(self.order[0], {})["before"] = self.order[1]
        entry = {
            "name": "p",
            "relation": "R",
            "path": paths(self.path + self.loops),
            "optional": [paths(self.optional)] if self.optional else [],
            "unless": [paths(self.unless)] if self.unless else [],
            "where": where,
            "term": " ".join(f"{node}={{{node}.form}}" for node in self.outputs),
            "distribute": "no",
        }
        return json.dumps({"patterns": [entry]})

    def twins(self, node):
        """Nodes may be one word only if edges that may be empty join them."""
        edges = self.path + self.loops + self.optional + self.unless
        found = {node}
        for old, _, _, times, new in edges * len(edges):
            if times[1] == 0 and found & {old, new}:
                found |= {old, new}
        return found

    def extensions(self, parse, words, bound, edges, rivals, loops=()):
        new = [edge[4] for edge in edges]
        for chosen in product(words, repeat=len(new)):
            at = bound | dict(zip(new, chosen, strict=True))
            everyone = [node for node in [*rivals, *new] if node in at]
            if (
                all(edge[0] in at and joined(parse, at, edge) for edge in [*edges, *loops])
                and all(test(parse, at[n]) for n, (_, test) in self.tests.items() if n in at)
                and all(at[a] != at[b] or a in self.twins(b) for a in new for b in everyone)
                and not (
                    self.order and self.order[1] in at and at[self.order[0]] >= at[self.order[1]]
                )
            ):
                yield at

    def matches(self, parse, words, starts):
        for start in starts:
            for at in self.extensions(
                parse, words, {self.nodes[0]: start}, self.path, self.nodes, self.loops
            ):
                for full in list(self.extensions(parse, words, at, self.optional, self.nodes)) or [
                    at
                ]:
                    rivals = self.nodes + [edge[0] for edge in self.unless[:1]]
                    if not (
                        self.unless
                        and any(self.extensions(parse, words, full, self.unless, rivals))
                    ):
                        yield " ".join(
                            f"{n}={parse.form[full[n]] if n in full else ''}" for n in self.outputs
                        )


def joined(parse, at, edge):
    old, arrow, labels, (_, least, most), new = edge
    ways = {"-{}->": [(old, new)], "<-{}-": [(new, old)], "-{}-": [(old, new), (new, old)]}
    for head, dependent in ways[arrow]:
        word, steps = at[dependent], 0
        while word != at[head] and parse.head[word] >= 0 and fits(parse.deprel[word], labels):
            word, steps = parse.head[word], steps + 1
        if word == at[head] and least <= steps <= most:
            return True
    return False


def fits(label, choices):
    return bool({label, label.split(":")[0] + ":*", "*"} & set(choices.split("|")))


@pytest.mark.parametrize("seed", range(3))
def test_engine_equals_brute_force(seed):
    rng = random.Random(seed)
    n_rows = 0
    for _ in range(50):
        pattern = RandomPattern(rng)
        parse = build(*(random_sentence(rng) for _ in range(12)))
        marked = [word for word in range(parse.n_words) if rng.random() < 0.5]
        expected = set()
        for doc in range(parse.n_docs):
            words = range(*parse.doc_bounds[doc : doc + 2])
            starts = [word for word in words if word in marked or pattern.nodes[0] != "target"]
            expected |= {(doc, term) for term in pattern.matches(parse, words, starts)}
        rows = patterns_of(pattern.yaml(), "random").match(parse, mentions_at(marked))
        found = list(zip(rows["doc"].tolist(), rows["term"].tolist(), strict=True))
        assert sorted(found) == sorted(expected), pattern.yaml()
        n_rows += len(found)
    assert n_rows > 200
