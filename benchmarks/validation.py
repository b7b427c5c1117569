"""Do validation's intervals cover the truth? Simulated coders judge samples of simulated rows.

python -m benchmarks.validation [--runs 1000]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from depie.core.validation import WHOLE, Estimate
from depie.validation.agreement import agreement, majority
from depie.validation.correction import corrected, found_share
from depie.validation.design import draw_items, weighted
from depie.validation.precision import precision

SIDES = ["low", "high"]
# Each relation's share of the rows, and its precision.
RELATIONS = np.array([(0.45, 0.92), (0.25, 0.85), (0.15, 0.95), (0.1, 0.7), (0.05, 0.5)])
RECALL = np.array([0.8, 0.6])
FALSE_ALARMS = 0.02


class Trial(NamedTuple):
    row: Estimate
    truth: float


def extraction_trials(seed: int, n: int = 200, error: float = 0.05) -> Iterator[Trial]:
    """Three coders each give the wrong verdict with the chance `error`. The sides are alike."""
    rng = np.random.default_rng(seed)
    side = (rng.random(5_000) < 0.25).astype(int)
    relation = rng.choice(len(RELATIONS), len(side), p=RELATIONS[:, 0])
    right = rng.random(len(side)) < RELATIONS[relation, 1]
    items = draw_items(side * len(RELATIONS) + relation, n, seed)
    at = items["position"].to_numpy()
    verdicts = pd.DataFrame({c: right[at] ^ (rng.random(n) < error) for c in "abc"}, dtype=float)
    items = items.assign(side=np.array(SIDES)[side[at]], relation="", pattern="")
    judged = weighted(items.assign(outcome=majority(verdicts)))
    # Agreement is that on the sample, in which rare relations are commoner than in the rows.
    says_right = error + (1 - 2 * error) * RELATIONS[relation[at], 1].mean()
    kappa = 1 - error * (1 - error) / (says_right * (1 - says_right))
    truths = {"precision": RELATIONS[:, 0] @ RELATIONS[:, 1], "kappa": kappa, "alpha": kappa}
    for row in [*precision(judged, SIDES), *agreement(verdicts)]:
        if row.measure == "precision_difference":
            yield Trial(row, 0.0)
        elif row.group == WHOLE and row.measure in truths:
            yield Trial(row, truths[row.measure])


def document_trials(seed: int, n: int = 400, rate: float = 0.2) -> Iterator[Trial]:
    """The sides have the same true rate, with authors who differ, but not the same recall."""
    rng = np.random.default_rng(seed)
    author = (600 * rng.random(10_000) ** 1.5).astype(int)
    side = author % 2
    true = rng.random(len(author)) < rng.beta(10 * rate, 10 * (1 - rate), 600)[author]
    found = rng.random(len(author)) < np.where(true, RECALL[side], FALSE_ALARMS)
    cells = pd.DataFrame(
        {"subject": "c", "side": name} | found_share(found[own], [author[own]])._asdict()
        for code, name in enumerate(SIDES)
        for own in [side == code]
    )
    items = draw_items(2 * side + found, n, seed)
    at = items["position"].to_numpy()
    items = items.assign(subject="c", side=np.array(SIDES)[side[at]], found=found[at])
    truths = {"rate": rate, "corrected_rate": rate, "ratio": 1.0, "corrected_ratio": 1.0}
    for row in corrected(weighted(items.assign(outcome=true[at])), cells):
        name = row.group.removeprefix("c: ")
        if row.measure == "recall" and name in SIDES:
            yield Trial(row, RECALL[SIDES.index(name)])
        elif row.measure in truths and name != WHOLE:
            yield Trial(row, truths[row.measure])


def coverage(trials: Iterator[Trial]) -> pd.DataFrame:
    """Return each measure's mean truth and estimate, and how often its interval holds the truth."""
    results = defaultdict(list)
    for row, truth in trials:
        results[row.measure, row.group].append(
            (truth, row.estimate, row.ci_low <= truth <= row.ci_high)
        )
    means = {name: np.nanmean(rows, axis=0) for name, rows in results.items()}
    return pd.DataFrame(means, index=["truth", "estimate", "covered"]).T


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1_000)
    seeds = range(parser.parse_args().runs)
    studies = {
        "200 extractions, three coders who err on 5%": extraction_trials,
        "400 documents, a true share of 20%": document_trials,
        "400 documents, a true share of 5%": lambda seed: document_trials(seed, rate=0.05),
    }
    for title, trials in studies.items():
        table = coverage(trial for seed in seeds for trial in trials(seed))
        print(title, table.round(3).to_string(), sep="\n", end="\n\n")


if __name__ == "__main__":
    main()
