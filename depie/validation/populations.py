"""What a sample is drawn from: a comparison's counted extractions, or its documents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import xxhash

from depie.core.comparison import ALL, CATEGORY, NAMED, Comparison
from depie.core.parse import Parse

EXTRACTIONS, DOCUMENTS = "extractions", "documents"


@dataclass(frozen=True, eq=False)
class StudyTables:
    """A comparison, and the tables that were compared."""

    comparison: Comparison
    relations: pd.DataFrame
    documents: pd.DataFrame
    trees: Callable[[Sequence[str]], Parse]  # document ids -> their parses, in that order

    @cached_property
    def run(self) -> str:
        """A hash of the rows, which no setting of the statistics changes."""
        document = pd.factorize(self.relations["doc_id"])[0]  # spares spelling out millions of ids
        relations = self.relations[["target", "relation", "term"]].assign(document=document)
        return frames_digest(relations, self.documents[["target"]])


def side_names(comparison: Comparison) -> list[str]:
    """Return the sides or groups that have documents, the low one first."""
    present = list(map(str, comparison.documents["side"].unique()))
    ordered = [name for name in comparison.groups or comparison.sides if name in present]
    return list(dict.fromkeys([*ordered, *present]))


def counted_extractions(comparison: Comparison) -> pd.DataFrame:
    """Return the `side` of each extraction that was counted, by its row in the relations."""
    uses = comparison.uses
    extracted = (comparison.terms["relation"] != NAMED).to_numpy(bool)[uses["term"]]
    rows, first = np.unique(uses["row"].to_numpy()[extracted], return_index=True)
    document = uses["document"].to_numpy()[extracted][first]
    return comparison.documents[["side"]].iloc[document].set_axis(rows)


def found_categories(comparison: Comparison, categories: Sequence[str]) -> pd.DataFrame:
    """Return whether each compared document has a row in each category, over all relations."""
    terms, uses = comparison.terms, comparison.uses
    wanted = (terms["kind"] == CATEGORY) & (terms["relation"] == ALL)
    if counts_facts(comparison):
        wanted &= terms["asserted"]
    found = np.zeros((len(comparison.documents), len(categories)), bool)
    for column, category in enumerate(categories):
        own = (wanted & (terms["term"] == category)).to_numpy(bool)
        found[uses["document"].to_numpy()[own[uses["term"]]], column] = True
    return pd.DataFrame(found, comparison.documents.index, list(categories))


def counts_facts(comparison: Comparison) -> bool:
    """Say whether assertions are counted by themselves, and not pooled or left out."""
    terms = comparison.terms
    return bool(terms["asserted"][terms["relation"] != NAMED].any())


def comparison_digest(comparison: Comparison, categories: Sequence[str]) -> str:
    """Return a hash of all that a sample's results depend on, with categories one of documents.

    So they survive a change of threshold or control, but not one of sides, filters or words.
    """
    if not categories:
        return frames_digest(counted_extractions(comparison))
    return frames_digest(
        comparison.documents[["target", "side"]], found_categories(comparison, categories)
    )


def frames_digest(*frames: pd.DataFrame) -> str:
    """Return a hash of some frames' values and indexes, whether or not they are categorical."""
    hasher = xxhash.xxh64()
    for frame in frames:
        hasher.update(pd.util.hash_pandas_object(frame).to_numpy().astype("<u8"))
    return hasher.hexdigest()
