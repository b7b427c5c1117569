"""Targets and patterns together: from a parse to the rows found in it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from depie.core.arrays import Mask
from depie.core.mentions import NO_MENTIONS, Context
from depie.core.options import as_path, listed
from depie.core.parse import Parse
from depie.core.plain import PlainTexts
from depie.matcher import LIBRARY, Patterns, load_patterns
from depie.mentions import Census, Targets, make_targets, pronoun_texts
from depie.pipeline.job.hashtags import Hashtags
from depie.pipeline.job.search_rows import (
    Columns,
    document_rows,
    joined,
    mention_rows,
    with_one_term_each,
)
from depie.pipeline.options import SearchOptions

if TYPE_CHECKING:
    import pyarrow as pa


class SearchRows(NamedTuple):
    """Each table opens with `doc`, the document's place in the parse, and is in that order."""

    relations: Columns
    mentions: Columns
    documents: Columns  # one row for each document and target that it mentions


@dataclass(frozen=True, slots=True)
class Search:
    targets: Targets | None
    patterns: Patterns
    has_about: bool = False

    @classmethod
    def of(cls, options: SearchOptions) -> "Search":
        patterns = options.patterns
        if not isinstance(patterns, Patterns):
            patterns = load_patterns(listed(patterns) or LIBRARY)
        given = options.target or options.targets or options.all_entities
        targets = load_targets(options) if given or patterns.uses_target else None
        return cls(targets, patterns, options.about is not None)

    def census(self) -> Census | None:
        """Return an empty census, or None if the corpus has nothing to settle."""
        if self.targets is None or all(target.settled for target in self.targets.targets):
            return None
        return Census(self.targets)

    def settled(self, census: Census | None) -> tuple["Search", list[str]]:
        """Return the search for whom the corpus means, and notes on who is counted."""
        targets, notes = census.settle() if census else (self.targets, [])
        if targets is not None and self.has_about:
            targets, inferred = targets.with_pronouns()
            notes += inferred
        return replace(self, targets=targets), notes

    def describe(self) -> dict[str, object]:
        targets = self.targets and self.targets.describe()
        return {"targets": targets, "patterns": self.patterns.describe()}

    def may_match(self, texts: "pa.Array") -> Mask:
        if self.targets is None or not self.patterns.needs_target:
            return np.ones(len(texts), bool)
        return self.targets.may_mention(texts)

    def __call__(self, given: Parse, context: Context | None = None) -> SearchRows:
        """Return the rows of a parse, with offsets into its texts as given."""
        plain, context = PlainTexts(given.texts), context or Context()
        parse = plain.view(given)
        relations, mentions = self._rows(parse, context)
        documents = document_rows(mentions, 0 if self.patterns.needs_target else parse.n_docs)
        relations, mentions = (plain.restore_rows(rows, given) for rows in (relations, mentions))
        for name in ("argument_start", "argument_end"):
            relations.pop(name, None)
        return SearchRows(relations, mentions, documents)

    def _rows(self, parse: Parse, context: Context) -> tuple[Columns, Columns]:
        if self.targets is None:
            return self.patterns.match(parse), mention_rows(parse, NO_MENTIONS)
        hashtags = Hashtags.of(parse, self.targets, context.day)
        every, sound = self.targets.find_all(parse, context, hashtags.hinted if hashtags else ())
        relations, mentions = self.patterns.match(parse, sound), mention_rows(parse, every)
        if hashtags is None:
            return with_one_term_each(relations, mentions, self.targets), mentions
        said = self.patterns.match(hashtags.parse, hashtags.sound)
        inside = mention_rows(hashtags.parse, hashtags.every)
        relations = joined(relations, hashtags.in_place(parse, said))
        mentions = joined(mentions, hashtags.in_place(parse, inside), by="start")
        return with_one_term_each(relations, mentions, self.targets), mentions


def load_targets(options: SearchOptions) -> Targets:
    names, pronouns = listed(options.target), pronoun_texts(options.pronouns)
    if options.targets is None:
        return _named(names, pronouns, options.all_entities)
    return make_targets(names, pronouns, as_path(options.targets), options.all_entities)


# Only what no file can change is cached. One call for each text is a common way to use depie.
@lru_cache(maxsize=64)
def _named(names: tuple[str, ...], pronouns: tuple[str, ...], all_entities: bool) -> Targets:
    return make_targets(names, pronouns, None, all_entities)
