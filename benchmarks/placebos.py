"""How many findings the default settings give when no term has a true effect.

python -m benchmarks.placebos                   the simulated placebos, 100 runs each
python -m benchmarks.placebos --run DIR         those made from a run folder of the Congress tweets
                                                (if it has several targets, they are dealt out)
"""

import argparse
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.placebos_simulated import SIMULATED, Study
from depie.core.comparison import CHANGE
from depie.stats import Settings, compare_groups, wording_hashes
from depie.writers.tables import read_table

HEADINGS = ("Placebo", "Tests a run", "Findings a run", "p < .05")


def load(folder):
    """Return a run's tables with coded columns, and its documents numbered."""
    names = "relations", "documents", "mentions"
    relations, documents, mentions = (read_table(next(folder.glob(f"{n}.*"))) for n in names)
    relations["wording"] = wording_hashes(pa.array(relations.pop("sentence")))
    documents["created_at"] = pd.to_datetime(documents["created_at"]).dt.tz_localize(None)
    ids = pd.Index(documents["doc_id"].unique())
    relations, documents, mentions = (
        table.assign(doc_id=ids.get_indexer(table["doc_id"])).astype(
            dict.fromkeys(
                table.columns[table.dtypes.map(lambda own: own.kind == "O")].drop("doc_id"),
                "category",
            )
        )
        for table in (relations, documents, mentions)
    )
    return Study(relations, documents, Settings(), mentions)


def dealt(keys, rng):
    """Deal the distinct keys to two sides of equal size."""
    codes, distinct = pd.factorize(keys)
    return pd.Categorical.from_codes(rng.permutation(len(distinct))[codes] % 2, ["A", "B"])


def weeks(documents):
    return (documents["created_at"] - pd.Timestamp("2001-01-01")).dt.days // 7


def authors_dealt(study, rng, **settings):
    documents = study.documents.assign(side=dealt(study.documents["author"], rng))
    return replace(study, documents=documents, settings=Settings("side", **settings))


def joined_in_pairs(study, rng):
    study = authors_dealt(study, rng)
    documents = study.documents.sort_values(["author", "target"], kind="stable")
    second = (documents.groupby(["author", "target"], observed=True).cumcount() % 2 == 1) & (
        documents["side"] == "B"
    )
    into = documents["doc_id"].mask(second, documents["doc_id"].shift(fill_value=0))
    into = into.set_axis(documents["doc_id"])
    n_mentions = documents["n_mentions"].groupby(into.to_numpy()).transform("sum")
    return replace(
        study,
        documents=documents.assign(n_mentions=n_mentions)[~second],
        relations=study.relations.assign(doc_id=study.relations["doc_id"].map(into)),
        mentions=study.mentions.assign(doc_id=study.mentions["doc_id"].map(into)),
    )


def periods_dealt(period, study, rng):
    documents = study.documents
    keys = weeks(documents) if period == "W" else documents["created_at"].dt.to_period(period)
    return replace(
        study, documents=documents.assign(side=dealt(keys, rng)), settings=Settings("side")
    )


def writing_apart(study, rng, kept):
    """Deal authors and weeks to two sides, and keep only so much of the other side's weeks."""
    study = authors_dealt(study, rng)
    documents = study.documents
    is_own = dealt(weeks(documents), rng) == documents["side"].array
    return replace(study, documents=documents[is_own | (rng.random(len(documents)) < kept)])


def states_shuffled(study, rng):
    states = study.documents.groupby("author", observed=True)["state"].first()
    shuffled = pd.Series(rng.permutation(states), states.index)
    documents = study.documents.assign(state=study.documents["author"].map(shuffled))
    return replace(study, documents=documents, settings=Settings("state"))


def weeks_shuffled(study, rng, **settings):
    """Put the calendar's weeks in a random order, each with its own documents."""
    codes, distinct = pd.factorize(weeks(study.documents))
    shift = pd.to_timedelta(7 * (rng.permutation(distinct) - distinct)[codes].to_numpy(), "D")
    documents = study.documents.assign(created_at=study.documents["created_at"] + shift)
    return replace(study, documents=documents, settings=Settings(**settings))


def across_halves(study, rng):
    documents = study.documents.assign(half=dealt(study.documents["author"], rng))
    return replace(study, documents=documents, settings=Settings("party", "R,D", across="half"))


def targets_dealt(study, rng):
    names = study.documents["target"].unique()
    attributes = {name: {"gender": own} for name, own in zip(names, dealt(names, rng), strict=True)}
    return replace(study, attributes=attributes, settings=Settings("target.gender"))


REAL = {
    "authors dealt to two sides": authors_dealt,
    "and one side's tweets joined in pairs": joined_in_pairs,
    "and --where 'created_at>=2021-01-20'": partial(authors_dealt, where="created_at>=2021-01-20"),
    "and --detail argument": partial(authors_dealt, detail="argument"),
    "and each side writes 3 times as much in its weeks": partial(writing_apart, kept=1 / 3),
    "and each side writes 10 times as much in its weeks": partial(writing_apart, kept=1 / 10),
    "days dealt to two sides": partial(periods_dealt, "D"),
    "weeks dealt to two sides": partial(periods_dealt, "W"),
    "months dealt to two sides": partial(periods_dealt, "M"),
    "states shuffled among authors": states_shuffled,
    "weeks shuffled, by a cut date": partial(weeks_shuffled, by="created_at:2021-01-18"),
    "weeks shuffled, by trend": partial(weeks_shuffled, by="created_at:trend"),
    "weeks shuffled, by month": partial(weeks_shuffled, by="created_at:month"),
    "weeks shuffled, by quarter": partial(weeks_shuffled, by="created_at:quarter"),
    "weeks shuffled, the parties across a cut date": partial(
        weeks_shuffled, by="party", groups="R,D", across="created_at:2021-01-18"
    ),
    "the parties across random halves of the authors": across_halves,
    "targets dealt to two genders": targets_dealt,
}


def measure(placebo, runs, seed=0):
    """Return the means over runs. With --across, only the rows of a change are null."""
    rng = np.random.default_rng(seed)
    tables = []
    for _ in range(runs):
        study = placebo(rng)
        table = compare_groups(
            study.relations, study.documents, study.settings, study.mentions, study.attributes
        ).table
        table = table[table["stratum"] == CHANGE] if study.settings.across else table
        tables.append(table[["p", "q"]].dropna(subset="p"))
    table = pd.concat(tables)
    return {
        "tests": len(table) / runs,
        "findings": (table["q"] < 0.05).sum() / runs,
        "p<.05": (table["p"] < 0.05).mean(),
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--run", type=Path, metavar="DIR")
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a regular expression for placebos' names")
    args = parser.parse_args()
    placebos = SIMULATED
    if args.run:
        study = load(args.run)
        several = study.documents["target"].nunique() > 1
        placebos = {
            name: partial(placebo, study)
            for name, placebo in REAL.items()
            if several == (placebo is targets_dealt)
        }
    print(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    for name, placebo in placebos.items():
        if re.search(args.only, name):
            tests, findings, share = measure(placebo, args.runs, args.seed).values()
            print(
                f"| {name} | {tests:,.0f} | {findings:.2f} | {share:.1%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
