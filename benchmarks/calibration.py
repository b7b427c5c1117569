"""How often the test flags terms with no effect, and finds real ones, in simulated studies.

python -m benchmarks.calibration                   every design, 10 studies each
python -m benchmarks.calibration --only counties   the designs whose names hold a word
python -m benchmarks.calibration --statsmodels     t beside statsmodels' clustered regression
python -m benchmarks.calibration --no-nulls        power alone, which is quick for many studies
python -m benchmarks.calibration --speed           CPU time for a million relations
"""

import argparse
import re
import time
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import special

from benchmarks.calibration_designs import DESIGNS, large_study, simulate, true_ratio
from depie.stats import Settings, compare_groups

HEADINGS = (
    *("Design", "Null tests", "Paper's p < .05", "p < .05", "p < .01", "p < .001"),
    *("FDR", "Power", "Coverage"),
)
SPEED_FLAGS = (
    ("party", {}),
    ("margin", {"control": "region"}),
    ("created_at:2021-01-20", {}),
    ("created_at:trend", {}),
)


def measure(design, studies, seed=0):
    """Return shares of the null and real terms, and the mean false share of the findings."""
    rng = np.random.default_rng(seed)
    tables = []
    for _ in range(studies):
        relations, documents, settings = simulate(design, rng)
        table = compare_groups(relations, documents, settings).table
        tables.append(table.assign(truth=true_ratio(design, documents)))
    table = pd.concat(tables, keys=range(len(tables))).dropna(subset="p")
    is_null = table["term"].str.startswith("null")
    null, real = table[is_null], table[~is_null]
    false_shares = is_null[table["q"] < 0.05].groupby(level=0).mean()
    paper_p = 2 * special.stdtr(null["n_extractions"] - 1, -null["t_paper"].abs())
    return {
        "null tests": len(null),
        "paper p<.05": (paper_p < 0.05).mean(),
        "p<.05": (null["p"] < 0.05).mean(),
        "p<.01": (null["p"] < 0.01).mean(),
        "p<.001": (null["p"] < 0.001).mean(),
        "FDR": false_shares.sum() / len(tables),
        "power": ((real["p"] < 0.05) & ((real["t"] > 0) == (design.ratio > 1))).mean(),
        "coverage": real["truth"].between(real["ratio_low"], real["ratio_high"]).mean(),
    }


def against_statsmodels(design, n_terms=400, seed=0):
    """Return how t follows that of a textbook regression, which shares no code with depie.

    That regresses each author's use, yes or no, on the covariate and strata of activity. Its
    errors are clustered by county if the covariate is a county's, and robust otherwise.
    """
    import statsmodels.api as sm

    design = replace(design, null_terms=n_terms, real_terms=n_terms // 10)
    relations, documents, settings = simulate(design, np.random.default_rng(seed))
    table = compare_groups(relations, documents, settings).table.set_index("term")
    authors = documents.groupby("author").agg(
        x=("x", "first"), county=("county", "first"), n_docs=("x", "size")
    )
    strata = pd.get_dummies(np.log(authors["n_docs"]) // np.log(1.5), dtype=float)
    regressors = np.column_stack([authors["x"], strata])
    clusters = authors["county"] if design.covariate == "county" else authors.index
    users = relations.merge(documents, on="doc_id").groupby("term")["author"].unique()
    theirs = [
        sm.OLS(authors.index.isin(users[term]).astype(float), regressors)
        .fit(cov_type="cluster", cov_kwds={"groups": np.asarray(clusters)})
        .tvalues[0]
        for term in table.index
    ]
    return {
        "correlation": np.corrcoef(theirs, table["t"])[0, 1],
        "slope": np.polyfit(theirs, table["t"], 1)[0],
        "same verdict": np.mean((np.abs(theirs) > 1.96) == (table["p"] < 0.05)),
    }


def print_speed():
    relations, documents = large_study()
    for by, flags in SPEED_FLAGS:
        start = time.process_time()
        table = compare_groups(relations, documents, Settings(by, **flags)).table
        print(
            f"--by {by} {flags or ''}: {len(relations):,} rows, "
            f"{table['p'].count():,} tests, {time.process_time() - start:.1f} s of CPU time"
        )


def print_row(name, figures):
    n_tests, *shares = figures.values()
    cells = [
        "" if np.isnan(share) else f"{share:.{digits}%}"
        for share, digits in zip(shares, (0, 1, 1, 2, 1, 0, 0), strict=True)
    ]
    print(f"| {name} | {n_tests:,} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--studies", type=int, default=10, help="studies for each row")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a regular expression for designs' names")
    parser.add_argument("--no-nulls", action="store_true")
    parser.add_argument("--statsmodels", action="store_true")
    parser.add_argument("--speed", action="store_true")
    args = parser.parse_args()
    if args.speed:
        print_speed()
        return
    if args.statsmodels:
        for name in ("plain", "both", "two groups, one more active"):
            figures = against_statsmodels(DESIGNS[name], seed=args.seed)
            print(f"{name}:", ", ".join(f"{key} {value:.2f}" for key, value in figures.items()))
        return
    print(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    for name, design in DESIGNS.items():
        if re.search(args.only, name):
            design = replace(design, null_terms=0) if args.no_nulls else design
            print_row(name, measure(design, args.studies, args.seed))


if __name__ == "__main__":
    main()
