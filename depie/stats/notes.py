"""Advice for the summary: why a table is short or weak, and what would help."""

import numpy as np
import pandas as pd

from depie.core.arrays import Indices
from depie.core.comparison import SEVERAL
from depie.core.summary import count
from depie.stats.model.contrasts import FEW_CLUSTERS
from depie.stats.sample.documents import Sample
from depie.stats.sample.exposure import Exposure
from depie.stats.sample.terms import Counted
from depie.stats.settings import Settings

ENOUGH_TERMS = 10
FEW_DF = 5
FEW_AUTHORS = 10  # in a group that has a finding
GROUPS_NAMED = 5
LOPSIDED = 1.25  # the ratio of two sides' extractions per document that gets a note
ENOUGH_EXTRACTIONS = 200  # on each side, for that ratio to be more than noise


def notes_on(
    table: pd.DataFrame,
    counted: Counted,
    sample: Sample,
    exposure: Exposure,
    settings: Settings,
    untested: str,
) -> list[str]:
    """Return the notes on a finished table. `untested` is why no term was tested, or ""."""
    n_authors = counted.terms["n_authors"].to_numpy()
    if table.empty:
        return ["No extractions are left to compare."]
    if sample.by is None:
        return []
    if untested == FEW_CLUSTERS:
        return [
            f"The groups cannot be tested, because there are {FEW_CLUSTERS}. The commonest terms "
            "are listed with their counts and rates, which describe only these documents."
        ]
    if untested:
        return [
            f"No term is used by {settings.min_authors} authors; the commonest has "
            f"{n_authors.max()}. So the commonest terms are listed with their counts and rates, "
            f"and none is tested. {_lower_threshold(n_authors)[1]}".strip()
        ]
    notes = _imbalance(table, sample, exposure) if exposure.unit == "document" else []
    notes += _small_groups(table, sample) + _few_terms(n_authors, settings.min_authors)
    reasons = table.loc[table["t"].isna(), "reason"].value_counts()
    notes += [
        f"Rows that could not be tested: {n:,}, because {reason}." for reason, n in reasons.items()
    ]
    if (few := table["df"] < FEW_DF).any():
        notes.append(
            f"Tests with fewer than {FEW_DF} degrees of freedom: {few.sum():,}. They rest on a "
            "handful of clusters or authors, and can find only very large effects."
        )
    return notes


def _imbalance(table: pd.DataFrame, sample: Sample, exposure: Exposure) -> list[str]:
    """Say if one side's documents yield far more extractions, for the target where most so."""
    target, side = sample.target, sample.side
    said = pd.Series(exposure.said.sum(axis=1))
    cells = said.groupby([target.codes, side.codes]).agg(["sum", "mean"])
    found = set(table.loc[table["leans"].notna(), "target"])
    has_finding = np.array([name in found for name in target.values], bool)
    wanted = (cells["sum"] >= ENOUGH_EXTRACTIONS) & has_finding[cells.index.get_level_values(0)]
    rates = cells.loc[wanted, "mean"]
    ratios = rates / rates.groupby(level=0).transform("min")
    if ratios.empty or ratios.max() < LOPSIDED:
        return []
    code, more = ratios.idxmax()
    fewer = rates[code].idxmin()
    about = f" about {target.values[code]}" * (len(target.values) > 1)
    return [
        f"These tables do not count mentions, so rates are per document. The average one{about} "
        f"gives {rates[code, more]:.1f} extractions for {side.values[more]} and "
        f"{rates[code, fewer]:.1f} for {side.values[fewer]}, which tilts every term to "
        f"{side.values[more]}. Run the study again to count mentions, or give "
        "--control extractions to compare shares of what is said."
    ]


def _small_groups(table: pd.DataFrame, sample: Sample) -> list[str]:
    """Name the groups whose findings rest on a handful of authors."""
    target, group = sample.target, sample.side
    found = table[table["leans"].notna()]
    if found.empty or not (sample.by and sample.by.groups):
        return []
    sizes = pd.Series(sample.author).groupby([target.codes, group.codes]).nunique()
    # With two groups there is no `group` column, and a finding is about both.
    about = set(zip(found["target"], found.get("group", [None] * len(found)), strict=True))
    small = [
        f"{name} has {size}" + f" for {whom}" * (len(target.values) > 1)
        for (code, side), size in sizes[sizes < FEW_AUTHORS].items()
        for whom, name in [(target.values[code], group.values[side])]
        if (whom, name) in about or (whom, None) in about
    ]
    if not small:
        return []
    more = ", ..." * (len(small) > GROUPS_NAMED)
    return [
        f"Some findings rest on a group with very few authors: {', '.join(small[:GROUPS_NAMED])}"
        f"{more}. They describe only those people. --groups chooses the groups to compare."
    ]


def _few_terms(n_authors: Indices, min_authors: int) -> list[str]:
    """Say so if a table is short for want of tests, which looks like a want of differences."""
    n_tested = np.count_nonzero(n_authors >= min_authors)
    n_terms, offer = _lower_threshold(n_authors)
    if n_tested >= min(n_terms, ENOUGH_TERMS):
        return []
    return [
        f"Terms with the {min_authors} authors needed for a test: only {n_tested} of "
        f"{len(n_authors):,}. {offer}"
    ]


def _lower_threshold(n_authors: Indices) -> tuple[int, str]:
    """Return how many terms a workable threshold gives, and a sentence that offers it, if any."""
    threshold = max(int(np.sort(n_authors)[-ENOUGH_TERMS:][0]), SEVERAL)
    n_terms = int(np.count_nonzero(n_authors >= threshold))
    offer = f"--min-authors {threshold} would give {count(n_terms, 'term')}."
    return n_terms, offer if n_terms else ""
