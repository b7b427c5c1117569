"""Error rates and power with default settings, in seeded simulations."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks import calibration, checks, placebos
from benchmarks.calibration import measure
from benchmarks.calibration_designs import DESIGNS
from benchmarks.placebos_simulated import SIMULATED, Corpus, study_of


@pytest.mark.parametrize(
    "name",
    [
        *("plain", "activity follows the covariate", "counties have habits", "both"),
        *("two groups", "two groups, one more active", "two targets", "a day for each document"),
    ],
)
def test_null_terms_are_flagged_at_the_level_and_real_ones_are_found(name):
    figures = measure(replace(DESIGNS[name], real_users=150), studies=3)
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


def test_large_study_has_the_size_asked_for():
    relations, documents = calibration.large_study(n_rows=20_000, n_terms=100)
    table = calibration.compare_groups(relations, documents, calibration.Settings("margin")).table
    assert (len(relations), table["p"].count()) == (20_000, 100)


@pytest.mark.parametrize("name", SIMULATED)
def test_placebos_give_hardly_any_findings(name):
    figures = placebos.measure(SIMULATED[name], runs=2)
    assert figures["findings"] <= 0.5
    assert 0.02 <= figures["p<.05"] <= 0.075


@pytest.mark.parametrize(
    ("name", "unknown"),
    [
        ("one side's documents 1.5 times as long", "n_mentions"),
        ("weekly bursts, by a cut date", "created_at"),
    ],
)
def test_placebos_mislead_a_test_that_lacks_the_mentions_or_the_dates(name, unknown):
    def blinded(rng):
        study = SIMULATED[name](rng)
        documents = study.documents.assign(late=study.documents["week"] > 19).drop(columns=unknown)
        by = "late" if unknown == "created_at" else "party"
        return replace(study, documents=documents, settings=replace(study.settings, by=by))

    assert placebos.measure(blinded, runs=1)["findings"] > 10


@pytest.mark.parametrize("name", placebos.REAL)
def test_placebos_for_a_run_folder_remove_its_effects(name, dated_run):
    assert placebos.measure(lambda rng: placebos.REAL[name](dated_run, rng), 1)["findings"] <= 1


@pytest.fixture(scope="module")
def dated_run():
    """A corpus whose parties differ in every term, with the columns of the Congress tweets."""
    corpus = Corpus(authors=200, weeks=70, targets=6, terms=8, uses=(300, 900), ratio=3)
    study = study_of(corpus, np.random.default_rng(0))
    documents = study.documents.assign(
        party=study.documents["party"].cat.rename_categories(["R", "D"]),
        state=study.documents["author"] % 5,
    )
    mentions = documents[["doc_id", "target"]].loc[documents.index.repeat(documents["n_mentions"])]
    return replace(
        study, relations=study.relations.assign(argument=""), documents=documents, mentions=mentions
    )


@pytest.mark.parametrize("name", checks.CASES)
def test_checks_mark_planted_faults_and_spare_plain_effects(name):
    found, marked, unmarked = checks.measure(name, runs=10)
    if checks.CASES[name][1]:
        assert marked >= 0.8
        assert unmarked == 0
    else:
        assert found >= 0.3
        assert marked == 0
