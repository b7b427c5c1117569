"""The estimators, against statsmodels and against their definitions."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats import inter_rater, proportion

from benchmarks.validation import coverage, document_trials, extraction_trials
from depie.validation.agreement import agreement, majority
from depie.validation.correction import corrected, found_share
from depie.validation.design import allocate, draw_items, weighted
from depie.validation.precision import precision


def by_name(rows):
    return {(row.measure, row.group): row for row in rows}


def judged(sides, outcomes, sizes):
    items = pd.DataFrame({"side": sides, "stratum": sides, "outcome": outcomes, "size": sizes})
    return weighted(items.assign(relation="IS_A", pattern=""))


def verdicts(n_coders, skipped=0.0):
    rng = np.random.default_rng(n_coders)
    right = rng.random((300, 1)) < 0.7
    grid = pd.DataFrame(right ^ (rng.random((300, n_coders)) < 0.1), dtype=float).rename(
        columns=str
    )
    return grid.mask(rng.random(grid.shape) < skipped)


@pytest.mark.parametrize(
    ("sizes", "n", "taken"),
    [([900, 100, 1], 41, [30, 10, 1]), ([10_000, 4], 20, [18, 2]), ([5, 0, 3], 200, [5, 0, 3])],
)
def test_strata_share_the_sample_by_their_roots(sizes, n, taken):
    assert allocate(np.array(sizes), n).tolist() == taken


def test_a_draw_is_seeded_shuffled_and_without_repeats():
    strata = np.arange(1000) // 400
    drawn = draw_items(strata, 60, 1)
    assert drawn.equals(draw_items(strata, 60, 1)) and not drawn.equals(draw_items(strata, 60, 2))
    assert drawn["position"].nunique() == 60 and not drawn["stratum"].is_monotonic_increasing


def test_precision_and_its_test_match_statsmodels():
    outcomes = [1] * 45 + [0] * 5 + [1] * 56 + [0] * 24
    rows = by_name(
        precision(judged(["R"] * 50 + ["D"] * 80, outcomes, [500] * 50 + [800] * 80), ["R", "D"])
    )
    wilson = proportion.proportion_confint(101, 130, method="wilson")
    assert rows["precision", "all"][2:6] == pytest.approx((101 / 130, *wilson, 130))
    newcombe = proportion.confint_proportions_2indep(56, 80, 45, 50, method="newcomb")
    assert rows["precision_difference", "D - R"][2:5] == pytest.approx((-0.2, *newcombe))
    p = proportion.proportions_chisquare(np.array([45, 56]), np.array([50, 80]))[1]
    assert rows["precision_p", "all"].estimate == pytest.approx(p)


def test_a_stratum_keeps_its_weight_when_items_are_skipped():
    items = judged(["R"] * 4 + ["D"] * 4, [1, None, None, None, 0, 0, 0, 0], [90] * 4 + [10] * 4)
    assert precision(items, ["R", "D"])[0].estimate == pytest.approx(0.9)


def test_kappa_matches_statsmodels():
    grid = verdicts(2, skipped=0.1)
    theirs = inter_rater.cohens_kappa(pd.crosstab(grid["0"], grid["1"]).to_numpy())
    ours = by_name(agreement(grid))["kappa", "all"]
    assert (ours.estimate, ours.n) == pytest.approx((theirs.kappa, len(grid.dropna())))
    assert ours[3:5] == pytest.approx((theirs.kappa_low, theirs.kappa_upp), abs=0.01)


def test_alpha_is_fleiss_kappa_with_a_correction_for_size():
    grid = verdicts(4)
    fleiss = inter_rater.fleiss_kappa(inter_rater.aggregate_raters(grid.to_numpy(int))[0])
    rows = by_name(agreement(grid))
    assert rows["alpha", "all"].estimate == pytest.approx(1 - (1 - fleiss) * (1 - 1 / grid.size))
    assert rows["kappa", "all"].estimate == pytest.approx(fleiss, abs=0.005)
    assert ("kappa", "1 and 3") in rows


def test_alpha_with_gaps_follows_the_table_of_coincidences():
    grid = verdicts(3, skipped=0.3)
    table = np.zeros((2, 2))
    for row in grid.to_numpy():
        given = row[~np.isnan(row)].astype(int)
        for pair in permutations(given, 2):
            table[pair] += 1 / (len(given) - 1)
    alpha = 1 - (table.sum() - 1) * table[0, 1] / table.sum(axis=0).prod()
    assert by_name(agreement(grid))["alpha", "all"].estimate == pytest.approx(alpha)


def test_coders_who_find_everything_right_have_no_kappa():
    rows = by_name(agreement(pd.DataFrame({"a": [1.0] * 9, "b": [1.0] * 9})))
    assert np.isnan(rows["kappa", "all"].estimate) and rows["agreement", "all"].estimate == 1


def test_the_majority_decides():
    grid = pd.DataFrame([[1, 1, 0], [1, 0, None], [0, None, None], [None] * 3], dtype=float)
    assert majority(grid).fillna(-1).tolist() == [1, 0.5, 0, -1]


def test_the_corrected_rate_is_the_mean_of_the_design_based_outcomes():
    rng = np.random.default_rng(0)
    true = rng.random(2000) < 0.3
    found = rng.random(2000) < np.where(true, 0.7, 0.05)
    items = draw_items(2 * found + (rng.random(2000) < 0.1), 200, 0)
    at = items["position"].to_numpy()
    items = weighted(items.assign(subject="c", side="all", found=found[at], outcome=true[at]))
    cells = pd.DataFrame([{"subject": "c", "side": "all"} | found_share(found, [])._asdict()])
    means = [np.average(true[at], weights=items["weight"] * (found[at] == f)) for f in (0, 1)]
    outcome = np.array(means)[found.astype(int)]
    outcome[at] += (true[at] - outcome[at]) * items["weight"]
    row = by_name(corrected(items, cells))["corrected_rate", "c: all"]
    assert row.estimate == pytest.approx(outcome.mean())


def test_many_small_groups_give_a_fair_interval_over_all():
    sides = np.arange(400) // 8
    found = np.arange(400) % 2 == 0
    items = pd.DataFrame({"subject": "c", "side": sides.astype(str), "found": found})
    items = items.assign(outcome=found.astype(float), weight=np.where(found, 5, 45))
    cells = [
        {"subject": "c", "side": str(side), "value": 0.1, "size": 200, "n": 200}
        for side in range(50)
    ]
    row = by_name(corrected(items, pd.DataFrame(cells)))["corrected_rate", "c: all"]
    assert row.ci_low < 0.1 < row.ci_high < 0.115


def test_copies_by_one_author_count_as_one_document():
    found = np.random.default_rng(0).random(500) < 0.3
    assert found_share(found.repeat(10), [np.arange(5000) // 10]).size == pytest.approx(500, 0.01)


def test_simulated_coders_recover_the_truth():
    table = coverage(trial for seed in range(30) for trial in extraction_trials(seed))
    assert (table["covered"] > 0.85).all()
    assert table["estimate"].tolist() == pytest.approx(table["truth"].tolist(), abs=0.025)


def test_correction_undoes_unequal_recall():
    covered = coverage(trial for seed in range(30) for trial in document_trials(seed))["covered"]
    assert covered["ratio"].max() < 0.2
    assert covered.drop(["rate", "ratio"], level=0).min() > 0.85
