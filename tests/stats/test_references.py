"""The statistics against scipy, statsmodels, and a dense version of the same algebra."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import sparse
from scipy import stats as scipy_stats

from benchmarks import calibration
from depie.stats.score_test import Regression, WeightedTest, clustered_variance
from depie.stats.usage import damp
from tests.stats.tables import documents_of, random_tables, relations_of, stats

SEEDS = range(3)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("by", ["margin", "age", "party", "region"])
def test_t_paper_is_scipys_one_sample_t(seed, by):
    relations, documents = random_tables(seed)
    table = stats(relations, documents, by)
    for term, row in table.iterrows():
        value = documents.set_index("doc_id")[by]
        if by in ("party", "region"):
            value = (value == row.get("group", "South")).astype(float)
        used = value[relations.loc[relations["term"] == term, "doc_id"]]
        assert row["t_paper"] == pytest.approx(scipy_stats.ttest_1samp(used, value.mean())[0])


def test_p_intervals_and_q_follow_from_t_over_all_targets():
    relations, documents = random_tables()
    others = [table.assign(target="Ruiz") for table in random_tables(1)]
    both = [pd.concat(pair) for pair in zip((relations, documents), others, strict=True)]
    table = stats(*both, "margin")
    assert set(table["target"]) == {"Vega", "Ruiz"}
    t, df, effect = (table[name].to_numpy() for name in ("t", "df", "effect"))
    assert np.allclose(table["p"], 2 * scipy_stats.t.sf(abs(t), df))
    assert np.allclose(table["q"], scipy_stats.false_discovery_control(table["p"]))
    assert np.allclose(
        table[["ci_low", "ci_high"]].T, scipy_stats.t.interval(0.95, df, effect, effect / t)
    )
    assert table["leans"].notna().equals(table["q"] < 0.05)


def regression_case(seed, n_units, n_clusters):
    rng = np.random.default_rng(seed)
    clusters = np.unique(rng.integers(n_clusters, size=n_units), return_inverse=True)[1]
    design = sm.add_constant(rng.normal(size=(n_units, 2)))
    covariate = rng.normal(size=n_clusters)[clusters] + 0.5 * design[:, 1]
    habits = rng.random((4, n_clusters))[:, clusters]
    return (rng.random((4, n_units)) < habits).astype(float), design, covariate, clusters


def slope_errors(uses, design, covariate, clusters):
    """Return depie's sandwich standard error of each term's slope, and the df."""
    residual = covariate - Regression(sparse.csr_array(design)).fitted(covariate)
    full = Regression(sparse.csr_array(np.column_stack([design, residual])))
    uses = sparse.csr_array(uses)
    variance, df = clustered_variance(uses, full, full.coefficients(uses), residual, clusters)
    return np.sqrt(variance) / (residual @ residual), df


def statsmodels_errors(uses, design, covariate, **covariance):
    full = np.column_stack([design, covariate])
    return [sm.OLS(use, full).fit(**covariance).bse[-1] for use in uses]


@pytest.mark.parametrize("seed", SEEDS)
def test_sandwich_of_single_units_is_statsmodels_hc2(seed):
    *case, _ = regression_case(seed, 80, 10)
    errors, _ = slope_errors(*case, np.arange(80))
    assert np.allclose(errors, statsmodels_errors(*case, cov_type="HC2"))


@pytest.mark.parametrize("seed", SEEDS)
def test_sandwich_of_many_clusters_is_close_to_statsmodels(seed):
    *case, clusters = regression_case(seed, 3000, 300)
    theirs = statsmodels_errors(*case, cov_type="cluster", cov_kwds={"groups": clusters})
    assert np.allclose(slope_errors(*case, clusters)[0], theirs, rtol=0.015)


@pytest.mark.parametrize("seed", SEEDS)
def test_sandwich_and_df_of_few_clusters_match_dense_algebra(seed):
    uses, design, covariate, clusters = regression_case(seed, 60, 7)
    residual = sm.OLS(covariate, design).fit().resid
    full = np.column_stack([design, covariate])
    residual_maker = np.eye(60) - full @ np.linalg.pinv(full)
    parts = np.array([residual * (clusters == number) for number in range(clusters.max() + 1)])
    rows = parts @ residual_maker
    rows *= (np.linalg.norm(parts, axis=1) / np.linalg.norm(rows, axis=1))[:, None]
    eigenvalues = np.linalg.eigvalsh(rows @ rows.T)
    errors, df = slope_errors(uses, design, covariate, clusters)
    assert np.allclose(errors, np.linalg.norm(uses @ rows.T, axis=1) / (residual @ residual))
    assert df == pytest.approx(eigenvalues.sum() ** 2 / (eigenvalues**2).sum())


@pytest.mark.parametrize("seed", SEEDS)
def test_effect_is_the_weighted_slope_in_the_covariates_units(seed):
    uses, design, covariate, clusters = regression_case(seed, 200, 20)
    weight = 1 / np.bincount(clusters)[clusters]
    test = WeightedTest(sparse.csr_array(uses), sparse.csr_array(design), weight)
    spread = sm.WLS(covariate, design, weight).fit().ssr
    full = np.column_stack([design, covariate])
    slopes = np.array([sm.WLS(use, full, weight).fit().params[-1] for use in uses])
    assert np.allclose(test.scores(covariate, [clusters]).effect, slopes * spread / (uses @ weight))


@pytest.mark.parametrize("name", ["both", "two groups, one more active"])
def test_whole_test_agrees_with_statsmodels(name):
    figures = calibration.against_statsmodels(calibration.DESIGNS[name], n_terms=60)
    assert figures["correlation"] > 0.9
    assert 0.85 < figures["slope"] < 1.15


def test_one_document_each_gives_pearsons_chi_square():
    documents = documents_of(party=["North"] * 300 + ["South"] * 300)
    row = stats(relations_of({"hero": [*range(40), *range(300, 370)]}), documents, "party").iloc[0]
    pearson = scipy_stats.chi2_contingency([[40, 260], [70, 230]], correction=False)
    assert row["t"] ** 2 == pytest.approx(pearson.statistic, rel=0.01)


@pytest.mark.parametrize(("users", "in_minority"), [(20, 5), (20, 7), (40, 8), (10, 4)])
def test_rare_term_of_a_small_group_is_near_fishers_exact_test(users, in_minority):
    """An uncorrected z would give a p that is 3 to 1,000 times too small."""
    documents = documents_of(party=["South"] * 50 + ["North"] * 950)
    uses = {"hero": [*range(in_minority), *range(50, 50 + users - in_minority)]}
    exact = scipy_stats.hypergeom(1000, 50, users)
    p = stats(relations_of(uses), documents, "party").loc["hero", "p"]
    assert exact.sf(in_minority) < p / 2 < exact.sf(in_minority - 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_damped_use_matches_a_loop(seed):
    counts = np.random.default_rng(seed).geometric(0.4, (8, 30)) - 1.0
    expected = [
        np.log2(1 + np.minimum(row, np.quantile(row[row > 0], 0.9, method="lower")))
        for row in counts
    ]
    assert np.allclose(damp(sparse.csr_array(counts)).toarray(), expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_counts_and_rates_match_pandas(seed):
    relations, documents = random_tables(seed)
    table = stats(relations, documents, "party")
    for term, used in relations.merge(documents, on="doc_id").groupby("term"):
        row = table.loc[term]
        assert row["n_authors"] == used["author"].nunique()
        assert row["n_docs"] == used["doc_id"].nunique()
        assert row["n_extractions"] == len(used)
        assert row["top_author_share"] == used["author"].value_counts().max() / len(used)
        for side, party in ("low", "North"), ("high", "South"):
            some, every = (rows[rows["party"] == party] for rows in (used, documents))
            assert row[f"rate_{side}"] == some["author"].nunique() / every["author"].nunique()
            assert row[f"doc_rate_{side}"] == some["doc_id"].nunique() / len(every)
