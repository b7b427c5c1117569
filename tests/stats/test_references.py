"""The statistics against scipy, statsmodels, and a dense version of the same algebra."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import sparse
from scipy import stats as scipy_stats
from statsmodels.stats.rates import confint_poisson_2indep

from benchmarks import calibration
from depie.stats import codes
from depie.stats.model.regression import Regression, Regressors
from depie.stats.model.sandwich import Clustering, Sandwich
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


def slope_errors(uses, design, covariate, *clusterings, weight=None):
    """Return depie's sandwich standard error of each term's slope, and the df."""
    weight = np.ones(len(covariate)) if weight is None else weight
    null = Regression(Regressors(np.arange(len(design)), sparse.csr_array(design)), weight)
    residual = covariate - null.fitted(covariate)
    ways = [own if isinstance(own, Clustering) else Clustering(own, 1) for own in clusterings]
    full = Sandwich(null, residual, np.zeros(len(residual), int), ways)
    variance = full.variance(sparse.csr_array(uses * weight))
    return np.sqrt(variance) / (weight @ residual**2), full.df


def statsmodels_errors(uses, design, covariate, **covariance):
    full = np.column_stack([design, covariate])
    return [sm.OLS(use, full).fit(**covariance).bse[-1] for use in uses]


@pytest.mark.parametrize("seed", SEEDS)
def test_sandwich_of_single_units_is_statsmodels_hc2(seed):
    *case, _ = regression_case(seed, 80, 10)
    theirs = statsmodels_errors(*case, cov_type="HC2")
    assert np.allclose(slope_errors(*case)[0], theirs)
    assert np.allclose(slope_errors(*case, np.arange(80))[0], theirs)


@pytest.mark.parametrize("seed", SEEDS)
def test_weighted_sandwich_is_that_of_the_scaled_regression(seed):
    uses, design, covariate, clusters = regression_case(seed, 80, 10)
    root = np.sqrt(1 / np.bincount(clusters)[clusters] + np.arange(80) % 3)
    scaled = uses * root, design * root[:, None], covariate * root
    for clustering in [], [clusters]:
        found = slope_errors(uses, design, covariate, *clustering, weight=root**2)
        expected = slope_errors(*scaled, *clustering)
        assert np.allclose(np.append(*found), np.append(*expected))


@pytest.mark.parametrize("seed", SEEDS)
def test_two_way_sandwich_is_close_to_statsmodels(seed):
    uses, design, covariate, first = regression_case(seed, 4000, 200)
    rng = np.random.default_rng(seed)
    second = rng.integers(150, size=4000)
    uses, covariate = uses + rng.normal(size=(4, 150))[:, second], covariate + second / 50
    both = Clustering(codes.combine([first, second]), 2)
    groups = {"groups": np.column_stack([first, second])}
    theirs = statsmodels_errors(uses, design, covariate, cov_type="cluster", cov_kwds=groups)
    ours = slope_errors(uses, design, covariate, first, second, both)[0]
    assert np.allclose(ours, theirs, rtol=0.02)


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


@pytest.mark.parametrize(("low", "high"), [(40, 70), (12, 90), (60, 25)])
def test_one_document_each_gives_the_plain_ratio_and_the_textbook_interval(low, high):
    documents = documents_of(party=["North"] * 3000 + ["South"] * 2000)
    uses = {"hero": [*range(low), *range(3000, 3000 + high)]}
    row = stats(relations_of(uses), documents, "party").iloc[0]
    assert row[["rate_low", "rate_high"]].tolist() == pytest.approx([low / 3000, high / 2000])
    assert row["ratio"] == pytest.approx(high / 2000 / (low / 3000))
    theirs = confint_poisson_2indep(high, 2000, low, 3000, method="score")
    assert row[["ratio_low", "ratio_high"]].tolist() == pytest.approx(theirs, rel=0.07)


def test_a_numbers_ratio_is_near_that_of_a_poisson_regression():
    rng = np.random.default_rng(0)
    x = rng.gamma(4, size=6000)
    counts = rng.poisson(0.02 * np.exp(0.3 * x))
    relations = relations_of({"hero": np.arange(6000).repeat(counts)})
    row = stats(relations, documents_of(x=x, n_mentions=1), "x").iloc[0]
    fit = sm.GLM(counts, sm.add_constant(x / x.std()), sm.families.Poisson()).fit()
    expected = np.exp([fit.params[1], *fit.conf_int()[1]])
    assert row[["ratio", "ratio_low", "ratio_high"]].tolist() == pytest.approx(expected, rel=0.04)


@pytest.mark.parametrize("counts", [(30, 60, 50, 40), (20, 45, 60, 110, 30, 25)])
def test_a_change_is_near_a_poisson_regressions_test_of_interaction(counts):
    cell = np.arange(len(counts)).repeat(2000)
    documents = documents_of(party=cell % 2, wave=cell // 2)
    users = np.concatenate([2000 * number + np.arange(n) for number, n in enumerate(counts)])
    change = stats(relations_of({"hero": users}), documents, "party", across="wave").iloc[-1]
    design = np.column_stack(
        [np.eye(len(counts) // 2).repeat(2, axis=0), np.arange(len(counts)) % 2]
    )
    fit = sm.GLM(np.array(counts), design, sm.families.Poisson()).fit()
    p = scipy_stats.chi2.sf(fit.deviance, fit.df_resid)
    assert np.log(change["p"]) == pytest.approx(np.log(p), rel=0.05)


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
def test_sums_by_code_match_loops(seed):
    """Also with scipy 1.13.0, whose sparse arrays keep a repeated pair as two entries."""
    rng = np.random.default_rng(seed)
    rows, columns, amounts = rng.integers(7, size=200), rng.integers(9, size=200), rng.random(200)
    for weights in None, amounts:
        expected = np.zeros((8, 9))
        np.add.at(expected, (rows, columns), 1 if weights is None else weights)
        counts = codes.tally(rows, columns, (8, 9), weights)
        assert counts.nnz == np.count_nonzero(expected)
        assert np.allclose(counts.toarray(), expected)
        assert np.allclose(codes.sums(rows, columns, (8, 9), weights), expected)
        best = codes.commonest(rows, columns, 8, weights)[0]
        assert best.tolist() == [*expected[:7].argmax(axis=1), -1]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("by", ["party", "region", "day:month"])
def test_counts_match_pandas(seed, by):
    relations, documents = random_tables(seed)
    relations["sentence"] = "wording " + (relations.index % 40).astype(str) + " of it"
    level = documents["day"].str[:7] if by == "day:month" else documents[by]
    for term, row in stats(relations, documents, by).iterrows():
        documents["high"] = level == row.get("group", "South")
        used = relations[relations["term"] == term].merge(documents, on="doc_id")
        own = used[used["high"]] if "group" in row else used
        assert row["n_authors"] == own["author"].nunique()
        assert row["n_docs"] == own["doc_id"].nunique()
        assert row["n_extractions"] == len(own)
        assert row["n_wordings"] == own["sentence"].nunique()
        assert row["top_author_share"] == own["author"].value_counts().max() / len(own)
        for side, high in ("low", False), ("high", True):
            some, every = (rows[rows["high"] == high] for rows in (used, documents))
            assert row[f"n_authors_{side}"] == some["author"].nunique()
            assert row[f"n_docs_{side}"] == some["doc_id"].nunique()
            assert (
                row[f"author_rate_{side}"] == some["author"].nunique() / every["author"].nunique()
            )
            assert row[f"doc_rate_{side}"] == some["doc_id"].nunique() / len(every)
