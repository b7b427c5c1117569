"""Find the targets' names and pronouns in a parse."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from depie.core.arrays import Coded, Indices, ranges
from depie.core.mentions import NO_MENTIONS, Context, Mentions
from depie.core.parse import Parse
from depie.mentions.about import targets_named
from depie.mentions.entities import entity_mentions
from depie.mentions.lone_names import About
from depie.mentions.names import Hit, NameIndex
from depie.mentions.pronouns import Resolver
from depie.mentions.replies import is_misattached
from depie.mentions.spans import heads_institution, name_spans
from depie.mentions.targets_file import TargetsFile
from depie.mentions.view import Span, View

Hinted = Sequence[tuple[int, int]]  # a hashtag's word, and a target that is named inside it


class AllMentions(NamedTuple):
    every: Mentions  # these say which documents mention a target
    sound: Mentions  # less those to which the tree gives another phrase's edges, and so false rows


class Finder:
    """Finds the mentions in a parse. A document's never depend on the other documents."""

    def __init__(self, stated: TargetsFile, index: NameIndex) -> None:
        self._index = index
        self._names = tuple(target.name for target in stated.targets)
        self._all_entities = stated.all_entities
        self._entity_pronouns = stated.entity_pronouns
        pronouns = [target.pronouns for target in stated.targets]
        self._resolver = Resolver(pronouns, stated.entity_pronouns, stated.others)

    def names(self, parse: Parse, days: np.ndarray | None) -> AllMentions:
        """Return the named targets' names, and no entity or pronoun."""
        view = View(parse)
        spans = self._spans(view, self._starts(parse), days, None)
        return self._sorted(view, self._names, spans, [])

    def find(self, parse: Parse, context: Context, hinted: Hinted) -> AllMentions:
        """Return all mentions, having looked closely only at the documents that may have one."""
        entities = entity_mentions(parse) if self._all_entities else NO_MENTIONS
        starts, about = self._starts(parse), self._about(context.about)
        docs = parse.docs_of(np.array([*starts, *(word for word, _ in hinted)], np.int64))
        docs = np.union1d(docs, np.flatnonzero([bool(own) for own in about or ()]))
        if not len(docs) and not self._entity_pronouns:
            return AllMentions(entities, entities)
        if self._all_entities or 2 * len(docs) > parse.n_docs:
            return self._find(parse, starts, context.day, about, hinted, entities)
        words = ranges(parse.doc_bounds[docs], np.diff(parse.doc_bounds)[docs])
        found = self._find(
            parse.take(docs),
            words.searchsorted(starts),
            None if context.day is None else context.day[docs],
            about and [about[doc] for doc in docs.tolist()],
            [(int(words.searchsorted(word)), target) for word, target in hinted],
            entities,
        )
        return AllMentions(*(_renumbered(mentions, words) for mentions in found))

    def _starts(self, parse: Parse) -> Indices:
        return np.flatnonzero(parse.form.where(self._index.may_start) if self._names else [])

    def _about(self, values: Coded | None) -> About | None:
        if values is None:
            return None
        named = [targets_named(value, self._index) for value in values.values]
        return [named[code] for code in values.codes.tolist()]

    def _spans(
        self, view: View, starts: Indices, days: np.ndarray | None, about: About | None
    ) -> list[Span]:
        hits = (hit for word in starts.tolist() for hit in self._index.hits_at(view, word))
        in_force = (hit for hit in hits if not hit.spelling.days or _is_due(view, hit, days))
        return name_spans(view, in_force, self._index.people, about)

    def _find(
        self,
        parse: Parse,
        starts: Indices,
        days: np.ndarray | None,
        about: About | None,
        hinted: Hinted,
        entities: Mentions,
    ) -> AllMentions:
        view = View(parse)
        spans = self._spans(view, starts, days, about)
        if len(entities):
            spans += self._unclaimed(
                entities, {word for word, _ in hinted} | {s.word for s in spans}
            )
        inside = [Span(target, word, word, word + 1, word) for word, target in hinted]
        pronouns = self._resolver.spans(view, spans + inside, about)
        return self._sorted(view, (*self._names, *entities.target.values), spans, pronouns)

    def _unclaimed(self, entities: Mentions, claimed: set[int]) -> list[Span]:
        """Return the entities that no named target has claimed, numbered after the targets."""
        numbers = entities.target.codes + len(self._names)
        columns = [numbers, entities.word, entities.first, entities.stop]
        rows = zip(np.stack(columns, 1).tolist(), entities.name.tolist(), strict=True)
        return [
            Span(target, word, first, stop, first, name)
            for (target, word, first, stop), name in rows
            if word not in claimed
        ]

    @staticmethod
    def _sorted(
        view: View, targets: Sequence[str], spans: list[Span], pronouns: list[Span]
    ) -> AllMentions:
        sound = [s for s in spans if not (is_misattached(view, s) or heads_institution(view, s))]
        every = _mentions(targets, spans, pronouns)
        is_whole = len(sound) == len(spans)
        return AllMentions(every, every if is_whole else _mentions(targets, sound, pronouns))


def _is_due(view: View, hit: Hit, days: np.ndarray | None) -> bool:
    """Whether a dated alias holds on its document's day. With no day, it does not."""
    day = None if days is None else days[view.doc[hit.first]].item()
    return bool(day and hit.spelling.days and hit.spelling.days[0] <= day <= hit.spelling.days[1])


def _renumbered(mentions: Mentions, words: Indices) -> Mentions:
    first, stop = words[mentions.first], words[mentions.stop - 1] + 1
    return replace(mentions, word=words[mentions.word], first=first, stop=stop)


def _mentions(targets: Sequence[str], spans: list[Span], pronouns: list[Span]) -> Mentions:
    rows = [(s.word, s.target, s.first, s.stop, False, s.is_owner, s.name) for s in spans]
    rows += [(s.word, s.target, s.first, s.stop, True, False, "") for s in pronouns]
    rows.sort()
    numbers = np.array([row[:6] for row in rows], np.int64).reshape(-1, 6)
    word, target, first, stop, is_pronoun, is_owner = numbers.T
    whose, names = Coded(target, targets).distinct(), Coded.of(row[6] for row in rows)
    return Mentions(whose, word, first, stop, is_pronoun > 0, names, np.flatnonzero(is_owner))
