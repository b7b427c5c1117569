"""Simulated corpora with dates, mentions and sentences, and the placebos that are made of them."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.calibration_designs import START, draw
from depie.stats import Settings, wording_hashes


@dataclass(frozen=True)
class Corpus:
    """Two parties' documents. A habit is the standard deviation of a term's log rate."""

    authors: int = 1000
    weeks: int = 52
    targets: int = 1
    terms: int = 300
    uses: tuple[int, int] = (40, 600)  # range of a term's expected number
    length: float = 1.0  # the second party's mentions in a document, as a multiple of the first's
    ratio: float = 1.0  # every term's rate for the second party over the first, or its inverse
    author_habit: float = 0.5
    week_habit: float = 0.0
    target_habit: float = 0.0


@dataclass(frozen=True)
class Study:
    relations: pd.DataFrame
    documents: pd.DataFrame
    settings: Settings
    mentions: pd.DataFrame | None = None
    attributes: dict | None = None


def documents_of(corpus, rng):
    posts = np.clip(2 * (1 + rng.pareto(1.5, corpus.authors)), 1, 300).astype(int)
    author = np.arange(corpus.authors).repeat(posts)
    second = (rng.random(corpus.authors) < 0.5)[author]
    day = rng.integers(7 * corpus.weeks, size=len(author))
    target = rng.choice(corpus.targets, len(author), p=rng.dirichlet(np.full(corpus.targets, 2)))
    return pd.DataFrame(
        {
            "doc_id": np.arange(len(author)),
            "author": author,
            "target": pd.Categorical.from_codes(target, [f"T{n}" for n in range(corpus.targets)]),
            "n_mentions": 1 + rng.poisson(2 * np.where(second, corpus.length, 1) - 1),
            "party": pd.Categorical.from_codes(second.astype(int), ["A", "B"]),
            "created_at": START + day * 86400,
            "week": day // 7,
        }
    )


def uses_of(corpus, documents, rng):
    """Return the documents in which each term is used. Odd terms lean the other way."""
    owners = [documents["author"].to_numpy(), documents["week"].to_numpy()]
    owners.append(documents["target"].array.codes)
    habits = corpus.author_habit, corpus.week_habit, corpus.target_habit
    second, mentions = documents["party"].array.codes, documents["n_mentions"].to_numpy()
    uses = {}
    for number, size in enumerate(np.exp(rng.uniform(*np.log(corpus.uses), corpus.terms))):
        rates = mentions * np.array([1, corpus.ratio ** (-1) ** number])[second]
        for owner, habit in zip(owners, habits, strict=True):
            if habit:
                rates = rates * rng.lognormal(0, habit, int(owner.max()) + 1)[owner]
        uses[f"term{number}"] = draw(rates, size, rng)
    return uses


def relations_of(uses, documents, rng):
    """Return a row for each use, in a wording of its own. A fifth are by pronoun."""
    rows = np.concatenate(list(uses.values()))
    term = np.arange(len(uses)).repeat([len(own) for own in uses.values()])
    same = np.zeros(len(rows), int)
    return (
        documents[["doc_id", "target"]]
        .iloc[rows]
        .reset_index(drop=True)
        .assign(
            relation=pd.Categorical.from_codes(same, ["IS_A"]),
            kind=pd.Categorical.from_codes(same, ["noun"]),
            term=pd.Categorical.from_codes(term, list(uses)),
            via=pd.Categorical.from_codes((rng.random(len(rows)) < 0.2) * 1, ["name", "pronoun"]),
            wording=np.arange(len(rows)),
        )
    )


def study_of(corpus, rng, by="party", **settings):
    documents = documents_of(corpus, rng)
    relations = relations_of(uses_of(corpus, documents, rng), documents, rng)
    return Study(relations, documents, Settings(by, **settings))


def pasted_by(documents, n_authors, rng, share=0.85):
    """Return one document each of some authors, of whom `share` are of the second party."""
    own = documents.drop_duplicates("author")
    chance = np.where(own["party"] == "B", share, 1 - share)
    return rng.choice(own.index, n_authors, replace=False, p=chance / chance.sum())


def pasted(rng):
    """Ten campaigns are added to the documents, each with a term and a long sentence of its own."""
    documents = documents_of(Corpus(), rng)
    uses = uses_of(Corpus(), documents, rng)
    posters = np.concatenate([pasted_by(documents, 30, rng) for _ in range(10)])
    added = len(documents) + np.arange(len(posters))
    copies = documents.iloc[posters].assign(doc_id=added, n_mentions=1)
    documents = pd.concat([documents, copies], ignore_index=True)
    uses |= {f"pasted{number}": own for number, own in enumerate(added.reshape(10, -1))}
    relations = relations_of(uses, documents, rng)
    terms = relations["term"].iloc[-len(added) :]
    relations.loc[terms.index, "wording"] = pasted_wordings(terms)
    return Study(relations, documents, Settings("party"))


def pasted_wordings(terms):
    return wording_hashes(pa.array([f"Tell all your friends that T0 is {own}" for own in terms]))


def groups_in_their_weeks(rng):
    """Three of eight groups write four fifths of their documents in one week, each in its own."""
    corpus = Corpus(terms=100, uses=(100, 600), week_habit=1.2)
    documents = documents_of(corpus, rng)
    group = documents["author"].to_numpy() % 8
    is_moved = (group < 3) & (rng.random(len(group)) < 0.8)
    week = np.where(is_moved, rng.permutation(corpus.weeks)[group], documents["week"])
    shift = pd.to_timedelta(7 * (week - documents["week"]), "D")
    documents = documents.assign(group=group, week=week, created_at=documents["created_at"] + shift)
    relations = relations_of(uses_of(corpus, documents, rng), documents, rng)
    return Study(relations, documents, Settings("group:groups"))


def targets_dealt(rng):
    study = study_of(Corpus(targets=12, target_habit=1.0), rng, "target.gender")
    genders = rng.permutation(["man", "woman"] * 6)
    return replace(study, attributes={f"T{n}": {"gender": own} for n, own in enumerate(genders)})


def codebook(rng):
    terms = [f"term{number}" for number in range(300)]
    categories = {f"category{number}": terms[number::60] for number in range(60)}
    scores = {
        f"score{number}": dict(zip(terms, rng.normal(size=300).tolist(), strict=True))
        for number in range(3)
    }
    book = {"categories": categories, "scores": scores}
    return study_of(Corpus(length=1.5), rng, codebook=book, min_authors=1)


NEWS = Corpus(week_habit=0.8)
SIMULATED = {
    "one side's documents 1.5 times as long": lambda rng: study_of(Corpus(length=1.5), rng),
    "ten sentences, each pasted by 30 authors": pasted,
    "weekly bursts, by a cut date": lambda rng: study_of(NEWS, rng, "created_at:2020-07-15"),
    "weekly bursts, by trend": lambda rng: study_of(NEWS, rng, "created_at:trend"),
    "weekly bursts, by month": lambda rng: study_of(NEWS, rng, "created_at:month"),
    "weekly bursts, by quarter": lambda rng: study_of(NEWS, rng, "created_at:quarter"),
    "no bursts, by week": lambda rng: study_of(Corpus(weeks=6), rng, "created_at:week"),
    "no bursts, by day": lambda rng: study_of(Corpus(weeks=1), rng, "created_at:day"),
    "weekly bursts, and groups that write mostly in one week": groups_in_their_weeks,
    "steady gaps, across a cut date": lambda rng: study_of(
        replace(NEWS, ratio=2), rng, across="created_at:2020-07-15"
    ),
    "steady gaps, across quarters": lambda rng: study_of(
        replace(NEWS, ratio=2), rng, across="created_at:quarter"
    ),
    "12 targets dealt to two genders": targets_dealt,
    "categories and scores": codebook,
}
