"""How often the checks mark a finding with a planted fault, and one with none.

python -m benchmarks.checks --runs 100
"""

import argparse
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.calibration_designs import START, draw
from benchmarks.placebos_simulated import (
    Corpus,
    Study,
    documents_of,
    pasted_by,
    pasted_wordings,
    relations_of,
    uses_of,
)
from depie.stats import Settings, compare_groups

BACKGROUND = Corpus(terms=40, week_habit=0.3)
PLANTED = "term0"
CUT = "created_at:2020-08-31"


def _study(documents, rng, by, planted):
    """Return a study of terms with no effect, and of one that is used in these documents."""
    uses = uses_of(BACKGROUND, documents, rng) | {PLANTED: planted}
    return Study(relations_of(uses, documents, rng), documents, Settings(by))


def _used(documents, rng, n_uses, factor=1):
    habit = rng.lognormal(0, BACKGROUND.author_habit, BACKGROUND.authors)[documents["author"]]
    return draw(habit * documents["n_mentions"].to_numpy() * factor, n_uses, rng)


def _with_more(documents, rng, more):
    """Return a study whose planted term has 60 uses with no effect, and then these."""
    return _study(documents, rng, "party", np.append(_used(documents, rng, 60), more))


def _added(study):
    planted = np.flatnonzero(study.relations["term"] == PLANTED)
    return study.relations.index.isin(planted[-60:])


def _second_party(documents, rng, among=True):
    return rng.choice(np.flatnonzero((documents["party"] == "B") & among), 60)


def burst(rng):
    documents = documents_of(BACKGROUND, rng)
    return _with_more(documents, rng, _second_party(documents, rng, documents["week"] == 20))


def campaign(rng):
    documents = documents_of(BACKGROUND, rng)
    study = _with_more(documents, rng, pasted_by(documents, 60, rng, share=0.95))
    wording = study.relations["wording"].mask(_added(study), pasted_wordings([PLANTED])[0])
    return replace(study, relations=study.relations.assign(wording=wording))


def pronouns(rng):
    documents = documents_of(BACKGROUND, rng)
    study = _with_more(documents, rng, _second_party(documents, rng))
    via = study.relations["via"].mask(_added(study), "pronoun")
    return replace(study, relations=study.relations.assign(via=via))


def who_writes(rng):
    """The second party always uses the term more, and writes mostly after the cut."""
    documents = documents_of(BACKGROUND, rng)
    second = (documents["party"] == "B").to_numpy()
    late = rng.random(len(documents)) < np.where(second, 0.85, 0.15)
    day = rng.integers(182, size=len(documents)) + 183 * late
    documents = documents.assign(created_at=START + day * 86400, week=day // 7)
    return _study(documents, rng, CUT, _used(documents, rng, 400, 8.0**second))


def plain(rng):
    documents = documents_of(BACKGROUND, rng)
    second = (documents["party"] == "B").to_numpy()
    return _study(documents, rng, "party", _used(documents, rng, 60, 3.0**second))


def plain_in_time(rng):
    documents = documents_of(BACKGROUND, rng)
    late = (documents["week"] >= 26).to_numpy()
    return _study(documents, rng, CUT, _used(documents, rng, 100, 3.0**late))


# The planted term, and the check that should mark it; "" stands for any.
CASES = {
    "a one-week burst on one side": (burst, "week"),
    "a pasted campaign": (campaign, "wording"),
    "an effect in the pronouns alone": (pronouns, "pronouns"),
    "a change in who writes": (who_writes, "within"),
    "a plain effect between groups": (plain, ""),
    "a plain effect over time": (plain_in_time, ""),
}


def measure(name, runs, seed=0):
    """Return the shares of the runs in which the planted term is a finding, is marked, and is a
    finding that is not marked."""
    make, check = CASES[name]
    rng = np.random.default_rng(seed)
    rows = []
    for _ in range(runs):
        study = make(rng)
        table = compare_groups(study.relations, study.documents, study.settings).table
        rows.append(table[table["term"] == PLANTED])
    planted = pd.concat(rows)
    found, marked = planted["q"] < 0.05, planted["fragile"].str.contains(check, na=False)
    return found.mean(), marked.mean(), (found & ~marked).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print("| The term has | A finding | Marked | A finding, not marked |\n|---|---|---|---|")
    for name in CASES:
        shares = " | ".join(f"{own:.0%}" for own in measure(name, args.runs, args.seed))
        print(f"| {name} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
