"""A sample's key and its verdicts -> the estimates, and the sentences that report them."""

from math import isnan, nan

import pandas as pd

from depie.core.comparison import LEVEL
from depie.core.errors import InputError
from depie.core.summary import count, series
from depie.core.validation import WHOLE, Estimate, Validation, quoted
from depie.validation.agreement import agreement, majority
from depie.validation.correction import corrected
from depie.validation.design import weighted
from depie.validation.populations import EXTRACTIONS
from depie.validation.precision import precision
from depie.validation.samples import Key
from depie.validation.verdicts import check_claims

OUTCOMES = {"right": 1.0, "wrong": 0.0}  # unsure is an abstention
CODERS = ("One coder", "Two coders", "Three coders", "Four coders", "Five coders")


def score_sample(key: Key, verdicts: pd.DataFrame) -> Validation:
    """Score one sample, given the rows of `read_verdicts` that belong to it."""
    items = pd.DataFrame(key.items).set_index("item")
    check_claims(verdicts, items["claim"].to_dict())
    decided = verdicts.assign(value=verdicts["verdict"].map(OUTCOMES).astype(float))
    grid = decided.pivot(index="item", columns="coder", values="value").reindex(items.index)
    items = items.assign(outcome=majority(grid))
    if items["outcome"].isna().all():
        raise InputError(
            f"{verdicts['place'].iloc[0]}: every verdict is unsure. Nothing can be scored."
        )
    if key.unit == EXTRACTIONS:
        unsure = float(decided["value"].isna().mean())
        rows = [*precision(weighted(items), key.sides), *agreement(grid)]
        rows.append(Estimate("unsure", WHOLE, unsure, nan, nan, len(verdicts)))
    else:
        categories = items.groupby("category", sort=False)
        rows = corrected(pd.concat(weighted(own) for _, own in categories), pd.DataFrame(key.cells))
        for name, own in categories:
            rows += agreement(grid.loc[own.index], str(name), "category")
    return Validation(rows, _method(key, items, grid, rows), _notes(key, items, grid, rows))


def _method(key: Key, items: pd.DataFrame, grid: pd.DataFrame, rows: list[Estimate]) -> str:
    found = {row.measure: row for row in rows if row.group == WHOLE}
    n_drawn, n_coders = items["position"].nunique(), grid.shape[1]
    n_judged = items.dropna(subset="outcome")["position"].nunique()
    strata = f", stratified by {key.strata}" if key.strata else ""
    coders = CODERS[n_coders - 1] if n_coders <= len(CODERS) else count(n_coders, "coder")
    sentences = [
        f"{coders} judged {f'{n_judged:,} of ' * (n_judged < n_drawn)}a random "
        f"sample of {n_drawn:,} of the {key.n_population:,} {key.unit} compared{strata} (seed "
        f"{key.seed}), on a sheet that showed no group, author or pattern.",
        "Each item took the verdict of the majority, a tie counting as half." * (n_coders > 1),
        *(
            _of_extractions(key, found, n_coders)
            if key.unit == EXTRACTIONS
            else _of_documents(key, found)
        ),
    ]
    return " ".join(filter(None, sentences))


def _of_extractions(key: Key, found: dict[str, Estimate], n_coders: int) -> list[str]:
    sentences = [f"Precision, weighted to the strata’s sizes, was {quoted(found['precision'])}."]
    if test := found.get("precision_p"):
        differed = "differed" if test.estimate < LEVEL else "did not differ detectably"
        sentences.append(f"It {differed} by {key.field} (p = {quoted(test)}).")
    if (kappa := found.get("kappa")) and not isnan(kappa.estimate):
        name, row = (
            ("Cohen’s kappa", kappa) if n_coders == 2 else ("Krippendorff’s alpha", found["alpha"])
        )
        sentences.append(f"{name} was {quoted(row)} on {count(row.n, 'item')}.")
    if (unsure := found["unsure"]).estimate:
        sentences.append(f"Verdicts of unsure ({quoted(unsure)}) were left out.")
    return sentences


def _of_documents(key: Key, found: dict[str, Estimate]) -> list[str]:
    return [
        f"Each document was read whole for {series(key.categories)}.",
        f"Recall was {quoted(found['recall'])}." * (not isnan(found["recall"].estimate)),
        "The shares of documents in each category were corrected for errors of extraction by "
        "design-based supervised learning (Egami et al. 2023), with Jeffreys intervals.",
    ]


def _notes(key: Key, items: pd.DataFrame, grid: pd.DataFrame, rows: list[Estimate]) -> list[str]:
    notes = []
    if n_open := int(items["outcome"].isna().sum()):
        notes.append(
            f"Of the {len(items):,} items on {key.unit}, {n_open:,} were not judged right or "
            "wrong. The others of their strata stand in for them."
        )
    strata = items.groupby([*["category"] * bool(key.categories), "stratum"])
    sizes = strata["size"].first()
    if missed := sizes[strata["outcome"].count() == 0].sum() / sizes.sum():
        notes.append(
            f"Some strata have no verdict at all, so the estimates say nothing of {missed:.1%} of "
            f"the {key.unit}."
        )
    if not any(row.measure == "kappa" for row in rows):
        why = "there was one coder" if grid.shape[1] == 1 else "no item has two coders’ verdicts"
        notes.append(f"Agreement on the {key.unit} was not measured: {why}.")
    for row in rows:
        if row.measure == "precision_p" and row.estimate < LEVEL:
            notes.append(
                "Precision differs between the sides, which by itself can make a term lean."
            )
        if row.measure == "recall_difference" and row.ci_low * row.ci_high > 0:
            notes.append(
                f"Recall differs between the sides ({row.group}), so quote the corrected shares."
            )
    return notes
