"""Invented studies whose trees are built by hand, for the report's tests."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from depie.core.arrays import Coded
from depie.core.parse import Parse
from depie.report.html import report_html
from depie.stats import Comparison, Settings, compare_groups
from tests.trees import build

NOUNS = ["hero", "liar", "expert", "fraud", "neighbour", "mayor", "genius", "puppet"]
RELATIONS = ["IS_A", "HAS_A"]
# The sentence of interest comes second, after a character outside the 16-bit range.
TEMPLATE = (
    "😀/SYM/0/root | 🎉/SYM/5/discourse Vega/PROPN/5/nsubj is/AUX/5/cop a/DET/5/det "
    "TERM/NOUN/0/root TAIL/X/5/dep"
)


@dataclass
class Study:
    comparison: Comparison
    relations: pd.DataFrame
    documents: pd.DataFrame
    parse: Parse

    def trees(self, doc_ids):
        return self.parse.take(np.array([int(doc_id) for doc_id in doc_ids]))

    def html(self, **options):
        return report_html(self.comparison, self.relations, self.documents, self.trees, **options)


def study(
    terms=NOUNS, tail="today", sides=("North", "South"), targets=("Vega",), n_docs=600, **settings
):
    """Terms at even places are used more by the first side, and the others by the rest."""
    random = np.random.default_rng(0)
    author = random.integers(n_docs // 2, size=n_docs)
    side = author % len(sides)
    favoured = (random.random(n_docs) < 0.85) == (side > 0)
    term = np.array(terms)[2 * random.integers(len(terms) // 2, size=n_docs) + favoured].tolist()
    parse = _parse(term, tail)
    documents = pd.DataFrame(
        {
            "doc_id": [str(doc) for doc in range(n_docs)],
            "author": [f"user{number}" for number in author],
            "target": random.choice(targets, n_docs),
            "repost": False,
            "party": np.array(sides)[side],
            "margin": side + random.normal(size=n_docs)[author],
            "created_at": (np.datetime64("2020-01-01") + random.integers(500, size=n_docs)).astype(
                str
            ),
        }
    )
    first = parse.doc_bounds[:-1]
    relations = documents.assign(
        relation=random.choice(RELATIONS, n_docs),
        kind="noun",
        term=term,
        mood="assertion",
        pattern="copula_noun",
        via="name",
        mention="Vega",
        sentence=[text[2:] for text in parse.texts],
        target_start=parse.start[first + 2],
        target_end=parse.end[first + 2],
        term_start=parse.start[first + 5],
        term_end=parse.end[first + 5],
    )
    settings = Settings(**{"by": "party", "min_authors": 5, "stop_words": "none"} | settings)
    return Study(compare_groups(relations, documents, settings), relations, documents, parse)


def _parse(terms, tail):
    """Build each distinct document once. Its words may hold spaces and slashes."""
    base = build(TEMPLATE)
    parses = []
    for term in (distinct := list(dict.fromkeys(terms))):
        forms = [*base.form.tolist()[:-2], term, tail]
        end = np.cumsum([len(form) + 1 for form in forms]) - 1
        start = end - [len(form) for form in forms]
        parses.append(
            replace(base, texts=[" ".join(forms)], form=Coded.of(forms), start=start, end=end)
        )
    index = {term: at for at, term in enumerate(distinct)}
    return Parse.concat(parses).take(np.array([index[term] for term in terms]))
