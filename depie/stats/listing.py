"""Which terms the table lists, and how each is typically phrased."""

import numpy as np
import pandas as pd

from depie.core.arrays import Coded, Mask
from depie.stats.codes import commonest, pairs, span
from depie.stats.model.contrasts import FEW_CLUSTERS, MIN_CLUSTERS
from depie.stats.sample.documents import Sample
from depie.stats.sample.terms import Basis, Counted
from depie.stats.sample.text import folded_codes, optional_column, spellings

COMMONEST_TERMS = 25  # of each relation, that are listed when none can be tested
COMMONEST_TARGETS = 20
# Names that the table and the grid of checks use as they are built, which a detail cannot have.
RESERVED = (
    "term_id",
    "layer",
    "level",
    "check",
    "n_uses",
    "ratio_checked",
    "retained",
    "fails",
    "without",
)


def choose_terms(counted: Counted, sample: Sample, min_authors: int) -> tuple[Mask, str]:
    """Return which terms are listed, and why none is tested, or "" if they are."""
    enough = counted.terms["n_authors"].to_numpy() >= min_authors
    if sample.by is None:
        why = "nothing is compared"
    elif _too_few_authors(sample):
        why = FEW_CLUSTERS
    elif not enough.any():
        why = f"fewer than {min_authors} authors use it"
    else:
        return enough, ""
    return enough | _commonest(counted), why


def _too_few_authors(sample: Sample) -> bool:
    """Say whether no group can be tested, whatever the term."""
    sizes = np.bincount(pairs(sample.side.codes, sample.author)[0], minlength=2)
    if sample.by and sample.by.groups and np.count_nonzero(sizes) > 1:
        return (
            bool((np.minimum(sizes, sizes.sum() - sizes) < 2).all())
            or span(sample.author) < MIN_CLUSTERS
        )
    return span(sample.author) < MIN_CLUSTERS


def _commonest(counted: Counted) -> Mask:
    terms = counted.terms
    n_docs = np.bincount(pairs(counted.term, counted.document)[0], minlength=len(terms))
    ranked = terms.assign(n_docs=-n_docs).sort_values(["n_docs", "term", "kind", "asserted"])
    rank = ranked.groupby(["target", "relation"]).cumcount().sort_index().to_numpy()
    targets = np.argsort(-np.bincount(counted.target, n_docs), kind="stable")[:COMMONEST_TARGETS]
    return (rank < COMMONEST_TERMS) & np.isin(counted.target, targets)


def typical(
    relations: pd.DataFrame, mentions: pd.DataFrame | None, counted: Counted, listed: Mask
) -> pd.api.extensions.ExtensionArray:
    """Return each listed term's commonest phrase, where that is half of its uses in any case."""
    found = np.full(len(listed), "", object)
    is_name = counted.basis == Basis.NAMES
    for table, column, own in (relations, "phrase", ~is_name), (mentions, "mention", is_name):
        if table is None or column not in table:
            continue
        uses = np.flatnonzero((listed & own)[counted.term])
        term, row = counted.term[uses], counted.row[uses]
        folded = folded_codes(table[column])[row] + 1
        best, count = commonest(term, folded, len(listed))
        covers_half = 2 * count >= np.bincount(term, minlength=len(listed))
        usual = (folded == best[term]) & covers_half[term]
        spelled = spellings(table[column].iloc[row[usual]]).distinct()
        in_order = np.array(sorted(spelled.values, reverse=True), object)
        codes = pd.Index(in_order).get_indexer(list(spelled.values))[spelled.codes]
        best = commonest(term[usual], codes, len(listed))[0]
        found[best >= 0] = in_order[best[best >= 0]]
    return optional_column(Coded.of(found[listed])).array
