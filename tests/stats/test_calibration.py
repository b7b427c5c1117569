"""Error rates and power with default settings, in seeded simulations."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks import calibration
from benchmarks.calibration import DESIGNS, measure, simulate


@pytest.mark.parametrize(
    "name",
    [
        *("plain", "activity follows the covariate", "counties have habits", "both"),
        *("two groups", "two groups, one more active", "two targets", "a day for each document"),
    ],
)
def test_null_terms_are_flagged_at_the_level_and_real_ones_are_found(name):
    figures = measure(replace(DESIGNS[name], real_users=150), studies=4)
    assert 0.03 <= figures["p<.05"] <= 0.07
    assert figures["p<.01"] <= 0.02
    assert figures["power"] >= 0.8
    assert figures["coverage"] >= 0.9


@pytest.mark.parametrize(
    "name",
    [
        *("12 counties", "a confounder, controlled", "two groups of 10 counties"),
        *("150 authors, 80% and 20%", "150 prolific authors, two groups", "eight groups"),
    ],
)
def test_hard_designs_keep_the_level(name):
    assert 0.03 <= measure(DESIGNS[name], studies=3)["p<.05"] <= 0.07


@pytest.mark.parametrize(
    ("name", "settings"), [("both", {"cluster": "author"}), ("a confounder, controlled", {})]
)
def test_simulations_mislead_a_test_without_the_clusters_or_the_control(name, settings):
    assert measure(replace(DESIGNS[name], settings=settings), studies=1)["p<.05"] > 0.1


def test_shuffling_groups_among_authors_removes_real_effects():
    design = replace(DESIGNS["150 prolific authors, two groups"], null_terms=0, real_terms=50)
    study = simulate(replace(design, real_users=200, ratio=1.3), np.random.default_rng(0))
    assert 0.03 <= calibration.shuffled(*study, rounds=60)["p<.05"] <= 0.07


def test_large_study_has_the_size_asked_for():
    relations, documents = calibration.large_study(n_rows=20_000, n_terms=100)
    table = calibration.compare_groups(relations, documents, calibration.Settings("margin")).table
    assert (len(relations), table["p"].count()) == (20_000, 100)
