"""A comparison of groups: what the statistics give, and the report and the run folder read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from depie.core.arrays import Indices

if TYPE_CHECKING:
    import pandas as pd

LEVEL = 0.05  # a row with a smaller q is a finding
SEVERAL = 3  # authors, for a side's uses to be a finding, or a sentence to be taken for pasted
NAMED = "NAMED"  # the relation of the rows that count the target's names
CHANGE = "change"  # the stratum of the rows that test whether the strata differ
ALL = "ALL"  # the relation of the rows that count a category or score over all relations
CATEGORY = "category"  # the kind of the rows that count a codebook's category
SCORE = "score"  # the kind of the rows that compare a mean instead of a rate

# The names in `fragile`, each with what it means that a finding fails it.
CHECKS = {
    "week": "The difference shrinks or reverses without the week in which the term is used most.",
    "wording": "The difference shrinks or reverses when copies of one sentence count once.",
    "author": "The difference shrinks or reverses without the author who uses the term most.",
    "target": "The difference shrinks or reverses without the target of whom it is said most.",
    "word": "The difference shrinks or reverses without the category’s commonest word.",
    "pronouns": "The difference shrinks or reverses when only names count, and no pronouns.",
    "share": "The difference shrinks or reverses as a share of all that is said of the target: "
    "this side says more of everything.",
    "within": "The difference shrinks or reverses within the same authors: who writes differs "
    "more than how they write.",
}


@dataclass(frozen=True, slots=True)
class Axis:
    """A field by which the documents are compared or split."""

    field: str  # a column, `target`, or `target.ATTRIBUTE`
    # "" for plain names or numbers. For dates: "day", "week", "month", "quarter", "year", "cut"
    # (before against from a day), or "trend", whose value is 1970 + days / 365.2425.
    reading: str
    groups: tuple[str, ...]  # in order; empty for a number

    @property
    def pools_targets(self) -> bool:
        """Say whether the groups are targets or kinds of target, which then share their rows."""
        return self.field == "target" or self.field.startswith("target.")


@dataclass(frozen=True, eq=False)
class Comparison:
    """The stats table, with the documents and uses behind each of its rows."""

    table: "pd.DataFrame"
    by: Axis | None  # None for a description
    across: Axis | None
    sides: tuple[str, str]  # what a negative and a positive t lean to
    paper: bool  # list and mark terms by `t_paper`, as the TweetIE paper does
    exposure: str  # what a rate is per: "mention", "document" or "extraction"
    date_field: str | None
    stop_words: frozenset[str]
    details: tuple[str, ...]  # the columns that --detail adds to `table` and `terms`

    # Every counted term, in the table or not: target, relation, kind, term, asserted, the
    # details, mood and n_authors.
    terms: "pd.DataFrame"
    term_of_row: Indices  # for each row of `table`, its position in `terms`
    # The documents compared, indexed by their position in the frame given: doc_id, target (as in
    # `table`), author, value, side, stratum, n_mentions and date.
    documents: "pd.DataFrame"
    # A row for each counted use: `term` and `document` are positions in the frames above, and
    # `row` one in the relations given, or for NAMED in the mentions.
    uses: "pd.DataFrame"

    counts: dict[str, int]  # what was left at each step, in order
    notes: list[str]
    method: str  # a paragraph on the test as it was run
    appendices: dict[str, "pd.DataFrame"]  # further tables, by the stem of their file's name
    record: dict[str, Any]  # what run.json must hold beside the settings

    @property
    def kind(self) -> str:
        """Return "description", "number", "two groups" or "many groups"."""
        if self.by is None:
            return "description"
        if not self.by.groups:
            return "number"
        return "many groups" if len(self.by.groups) > 2 else "two groups"

    @property
    def field(self) -> str:
        return self.by.field if self.by else ""

    @property
    def groups(self) -> tuple[str, ...]:
        return self.by.groups if self.by else ()

    @property
    def tested(self) -> bool:
        """Say whether any row has a test. If none has, the table holds counts and rates alone."""
        return bool(self.table["p"].notna().any())
