"""Invented studies whose trees are built by hand, for the report's tests."""

import json
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from depie.core.arrays import Coded
from depie.core.parse import Parse
from depie.report import Material
from depie.stats import Settings, compare_groups
from tests.trees import build

NOUNS = ("hero", "liar", "expert", "fraud", "neighbour", "mayor", "genius", "puppet")
# The sentence of interest comes second, after a character outside the 16-bit range.
TEMPLATE = (
    "😀/SYM/0/root | 🎉/SYM/5/discourse Vega/PROPN/5/nsubj is/AUX/5/cop a/DET/5/det "
    "TERM/NOUN/0/root TAIL/X/5/dep"
)
CUT = "created_at:2020-09-01"


@cache
def study(
    terms=NOUNS,
    tail="today",
    sides=("North", "South"),
    targets=("Vega",),
    n_docs=600,
    n_authors=300,
    relations=("IS_A", "HAS_A"),
    bias=(0.85, 0.85),
    edit=None,
    **settings,
):
    """Terms at even places are used more by the first side, and the others by the rest.

    `bias` is the share of the documents that follow this rule, before `CUT` and from it.
    `edit` may change the relations and the mentions before they are compared.
    """
    random = np.random.default_rng(0)
    author, day = random.integers(n_authors, size=n_docs), random.integers(488, size=n_docs)
    side = author % len(sides)
    favoured = (random.random(n_docs) < np.where(day < 244, *bias)) == (side > 0)
    term = np.array(terms)[2 * random.integers(len(terms) // 2, size=n_docs) + favoured].tolist()
    parse = _parse(term, tail)
    documents = pd.DataFrame(
        {
            "doc_id": [str(doc) for doc in range(n_docs)],
            "author": [f"user{number}" for number in author],
            "target": random.choice(targets, n_docs),
            "n_mentions": 1,
            "repost": False,
            "party": np.array(sides)[side],
            "margin": side + random.normal(size=n_authors)[author],
            "created_at": (np.datetime64("2020-01-01") + day).astype(str),
        }
    )
    name, word = parse.doc_bounds[:-1] + 2, parse.doc_bounds[:-1] + 5
    key = documents[["doc_id", "target"]].assign(via="name", mention="Vega")
    mentions = key.assign(name="vega", start=parse.start[name], end=parse.end[name])
    found = key.assign(
        relation=random.choice(relations, n_docs),
        kind="noun",
        term=term,
        argument="",
        phrase=term,
        mood="assertion",
        pattern="copula_noun",
        wording=np.arange(n_docs),
        target_start=parse.start[name],
        target_end=parse.end[name],
        term_start=parse.start[word],
        term_end=parse.end[word],
    )
    if edit:
        edit(found, mentions, documents)
    found, documents, mentions = map(_lean, (found, documents, mentions))
    settings = Settings(**{"by": "party", "min_authors": 5, "stop_words": ("is",)} | settings)
    return Material(
        compare_groups(found, documents, settings, mentions),
        found,
        documents,
        lambda doc_ids: parse.take(np.array([int(doc_id) for doc_id in doc_ids])),
        mentions,
        targets=[{"name": target} for target in targets],
    )


def _lean(frame):
    return frame.astype(dict.fromkeys(frame.select_dtypes(exclude=["number", bool]), "category"))


def varied(relations, mentions, documents):
    """An `edit`: demands, phrases, a pasted sentence, a rare term, pronouns and a second name."""
    term = relations["term"]
    relations.loc[term == "mayor", "mood"] = "modal"
    relations.loc[term == "expert", "phrase"] = "vaccine experts"
    relations.loc[term == "puppet", "wording"] = 10**9  # a short one
    relations.loc[(term == "hero").to_numpy().nonzero()[0][:2], ["term", "phrase"]] = "zealot"
    for table in relations, mentions:
        table.loc[::10, ["via", "mention"]] = "pronoun", "she"
    mentions.loc[::10, "name"] = ""
    is_handle = (documents["party"] == "South") & (documents.index % 2 == 1)
    mentions.loc[is_handle, ["name", "mention"]] = "@vega", "@Vega"


def acts(relations, mentions, documents):
    """An `edit`: the terms are verbs, and each side has its own other party."""
    relations["kind"] = "verb"
    relations["argument"] = documents["party"].map({"North": "farmer", "South": "critic"})


def data_of(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page, re.S)[1])


def records(columns):
    lists = {
        name: [column["values"][code] for code in column["codes"]]
        if isinstance(column, dict)
        else column
        for name, column in columns.items()
        if name not in ("words", "bounds")
    }
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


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
