"""Sentences about a comparison: advice for the summary, and the methods paragraph."""

import numpy as np
import pandas as pd

from depie.core.arrays import Indices
from depie.stats.fields import Covariate
from depie.stats.settings import Settings

ENOUGH_TERMS = 10
FEW_DF = 5


def advice(table: pd.DataFrame, n_authors: Indices, settings: Settings) -> list[str]:
    """Say why the table is empty or weak, given the number of authors of every term."""
    if table.empty:
        return [_no_terms(n_authors, settings.min_authors)]
    untested = table.loc[table["t"].isna(), "reason"].value_counts()
    notes = [f"Rows with an empty t: {n:,}, because {reason}." for reason, n in untested.items()]
    if (few := table["df"] < FEW_DF).any():
        notes.append(
            f"Tests with fewer than {FEW_DF} degrees of freedom: {few.sum():,}. They rest on a "
            "handful of clusters or authors, and can find only very large effects."
        )
    return notes


def _no_terms(n_authors: Indices, min_authors: int) -> str:
    if not len(n_authors):
        return "No extractions are left to compare."
    threshold = int(np.sort(n_authors)[-ENOUGH_TERMS:][0])
    threshold = min(max(threshold, 2), int(n_authors.max()))
    n_terms = np.count_nonzero(n_authors >= threshold)
    return (
        f"No term is used by {min_authors} authors; the commonest has {n_authors.max()}. "
        f"--min-authors {threshold} would give {n_terms:,} term{'s' * int(n_terms != 1)}."
    )


def method(settings: Settings, covariate: Covariate, clustered: bool) -> str:
    field, groups = covariate.field, covariate.groups
    if len(groups) > 2:
        against = f"each of the {len(groups)} values of {field} against the rest"
    else:
        against = f"{field} ({' against '.join(groups[::-1])})" if groups else field
    adjusted = " and ".join(["the number of documents that the author wrote", *settings.control])
    clusters = "author"
    if clustered:
        clusters += f" and by {settings.cluster or f'value of {field}'}"
    filters = [
        f"Reposts were {'left out' if settings.reposts == 'drop' else 'kept'}.",
        f"Only the moods {', '.join(settings.moods)} were counted." if settings.moods else "",
        f"Only mentions by {settings.via} were counted." if settings.via else "",
        "Terms on the stop list were left out." if settings.stop_list() else "",
    ]
    return " ".join(filter(None, filters)) + (
        f" Each term used by at least {settings.min_authors} authors was tested for a link "
        f"between an author's using it and {against}, adjusting for {adjusted}. The test is a "
        f"score test with a correction for skewness. Errors are clustered by {clusters}, with a "
        "leverage correction and Satterthwaite degrees of freedom, and large clusters are "
        "weighted down. q is the Benjamini-Hochberg false discovery rate over all tests in the "
        "table, and a term leans to a side when q < 0.05. t_paper is the uncorrected one-sample t "
        "over extractions of Eggleston and O'Connor (2022)."
    )
