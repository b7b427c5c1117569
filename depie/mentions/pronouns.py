"""Resolve pronouns to the targets, passing over any that could as well mean someone else.

In a post, any other person who fits and comes first blocks a pronoun. A long text always has such
a person, so there each one has a salience, after Lappin and Leass (1994): the sum of the recent
mentions, weighted by their roles. A target takes a pronoun only when it leads by a clear margin.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from depie.mentions.lexicon import PRONOUNS, QUOTES
from depie.mentions.referents import (
    NOTHING,
    PERSON,
    Fits,
    fits,
    gender_of_name,
    is_bare_title,
    titles_of,
)
from depie.mentions.replies import is_reply_handle
from depie.mentions.view import REACH, Span, View
from depie.mentions.vocatives import addressed, is_addressee

MAX_POST_WORDS = 80
# A pronoun looks back this far: in sentences before its own, and in words.
MAX_SENTENCES = 5
MAX_WORDS = 120

MARGIN = 1.75
DECAY = 0.35  # for each sentence back
SUBJECT = 2.0
OWN_SUBJECT = 6.0  # on top, for the subject of the pronoun's clause
PRONOUN = 1.5
COMMON_NOUN = 0.6
UNSURE_NAME = 0.5  # may not be a person's

# As in "she took it with her".
_MAY_BE_SUBJECT = ("with", "behind", "around", "before", "beside", "near", "about", "in", "on")
_SAYS = ("say", "says", "said", "told", "asked", "added", "wrote", "tweeted", "replied")

PronounsOf = Callable[[Span], Fits]


@dataclass(slots=True, eq=False)
class _Entity:
    fits: Fits
    targets: tuple[int, ...] = ()  # none, for anyone or anything else


class _Mention(NamedTuple):
    word: int
    entity: _Entity
    weight: float


def pronoun_spans(view: View, names: Sequence[Span], pronouns_of: PronounsOf) -> Iterator[Span]:
    """Yield the pronouns that stand for the names, which come in word order."""
    for doc, group in groupby(names, lambda span: view.doc[span.word]):
        spans = list(group)
        wanted = NOTHING.union(*map(pronouns_of, spans))
        words = range(*view.doc_bounds[doc : doc + 2]) if wanted else range(0)
        pronouns = {
            word: pronoun
            for word in words
            if (pronoun := PRONOUNS.get(view.lower[word])) and _refers(view, word)
        }
        third = {word: pronoun for word, pronoun in pronouns.items() if pronoun in wanted}
        if third and max(third) > spans[0].word:
            yield from _Resolver(view, words, spans, pronouns_of).resolve(third)
        if second := [word for word, pronoun in pronouns.items() if pronoun == "you"]:
            yield from addressed(view, [span for span in spans if pronouns_of(span)], second)


def _refers(view: View, word: int) -> bool:
    """Whether a pronoun is a mention, unlike those in "it rains" and "Okafor herself"."""
    stresses = view.head[word] == word - 1 or view.label[word].endswith(("unmarked", "npmod"))
    if stresses and view.label[word].startswith(("nmod", "appos")) and _is_reflexive(view, word):
        return False
    return view.upos[word] in ("PRON", "DET", "_") and view.label[word] != "expl"


def _is_reflexive(view: View, word: int) -> bool:
    return view.lower[word].endswith(("self", "selves"))


class _Resolver:
    """Reads one document's "he", "she", "they" and "it" from left to right."""

    def __init__(
        self, view: View, words: range, spans: Sequence[Span], pronouns_of: PronounsOf
    ) -> None:
        self.view, self.words = view, words
        self.entities: dict[object, _Entity] = {}
        self.mentions: list[_Mention] = []
        self.titled: dict[str, _Entity] = {}  # "the senator" is the last one to be called so
        self.named: dict[int, _Entity | None] = {}
        for span in spans:
            self.named.update(dict.fromkeys(range(span.first, span.stop)))
        for word, group in groupby(spans, lambda span: span.word):
            self.named[word] = self.entity_of(list(group), pronouns_of)

    def entity_of(self, spans: list[Span], pronouns_of: PronounsOf) -> _Entity | None:
        """Return who a name stands for, given the span of each target that claims it."""
        view, span = self.view, spans[0]
        if is_addressee(view, span):
            return None
        stated = NOTHING.union(*map(pronouns_of, spans)) or fits(view, span.word)
        # "Jill Biden" is no "he", though the target "Biden" is.
        stated -= PERSON - gender_of_name(view, span.first, span.matched)
        targets = tuple(span.target for span in spans if pronouns_of(span))
        return self.entities.setdefault((targets, stated), _Entity(stated, targets))

    def resolve(self, pronouns: dict[int, str]) -> Iterator[Span]:
        read = self.words.start
        for word, pronoun in pronouns.items():
            for earlier in range(max(read, word - MAX_WORDS), word):
                self.read(earlier)
            read = word
            if word in self.named:
                continue
            entity, is_sure = self.antecedent(word, pronoun)
            if is_sure or not entity.targets:
                self.note(word, entity, PRONOUN)
            if is_sure:
                yield from (Span(target, word, word, word + 1) for target in entity.targets)

    def read(self, word: int) -> None:
        view = self.view
        if word in self.named:
            if entity := self.named[word]:
                self.note(word, entity, 1)
                self.titled.update(dict.fromkeys(titles_of(view, word), entity))
        elif (fitting := fits(view, word)) and not is_reply_handle(view, word):
            entity = self.entities.setdefault((view.lower[word], fitting), _Entity(fitting))
            if view.upos[word] == "PROPN":
                self.titled.update(dict.fromkeys(titles_of(view, word), entity))
            if is_bare_title(view, word):
                entity = self.titled.get(view.lower[word], entity)
            sure = 1 if fitting <= PERSON or not fitting & PERSON else UNSURE_NAME
            self.note(word, entity, COMMON_NOUN if view.upos[word] == "NOUN" else sure)

    def note(self, word: int, entity: _Entity, weight: float) -> None:
        is_subject = self.view.label[word].startswith("nsubj")
        self.mentions.append(_Mention(word, entity, weight * (SUBJECT if is_subject else 1)))

    def candidates(self, word: int, pronoun: str) -> Iterator[_Mention]:
        """Yield the near mentions that fit a pronoun, the nearest first."""
        sent = self.view.sent
        for mention in reversed(self.mentions):
            if sent[word] - sent[mention.word] > MAX_SENTENCES or word - mention.word > MAX_WORDS:
                return
            if pronoun in mention.entity.fits:
                yield mention

    def antecedent(self, word: int, pronoun: str) -> tuple[_Entity, bool]:
        """Return the likeliest entity, or a new one, and whether there is little doubt."""
        view = self.view
        near = list(self.candidates(word, pronoun))
        subject = _subject_over(view, word)
        bound = next((mention.entity for mention in near if mention.word == subject), None)
        barred = {m.entity for m in near[:2] if _is_quoted_by(view, word, m.word)}
        if bound and not barred and _is_reflexive(view, word):
            return bound, True
        if bound and _is_fellow_argument(view, word, subject):
            barred.add(bound)
        salience: dict[_Entity, float] = {}
        for earlier, entity, weight in near:
            if entity not in barred:
                weight *= DECAY ** (view.sent[word] - view.sent[earlier])
                weight *= OWN_SUBJECT if earlier == subject else 1
                salience[entity] = salience.get(entity, 0) + weight
        if not salience:
            return _Entity(frozenset([pronoun])), False
        best, *others = sorted(salience, key=salience.__getitem__, reverse=True)
        if others and len(self.words) <= MAX_POST_WORDS:
            in_sentence = {m.entity for m in near if view.sent[m.word] == view.sent[word]}
            return best, best is bound and len(in_sentence) == 1
        return best, not others or salience[best] >= MARGIN * salience[others[0]]


def _is_quoted_by(view: View, word: int, speaker: int) -> bool:
    """Whether a word is in someone's quoted speech, where they would call themselves "I"."""
    if not view.label[speaker].startswith("nsubj") or view.lower[view.head[speaker]] not in _SAYS:
        return False
    marks = [mark for mark in range(speaker, word) if view.form[mark] in QUOTES]
    return len(marks) == 1 and view.touches_previous(marks[0] + 1)


def _subject_over(view: View, word: int) -> int:
    """Return the nearest subject above a word and before it, or -1."""
    node = word
    for _ in range(REACH):
        if (node := view.head[node]) < 0:
            break
        subject = view.subject_of.get(node, word)
        if subject < word:
            return subject
    return -1


def _is_fellow_argument(view: View, word: int, subject: int) -> bool:
    """In "Okafor thanked her" the two are different people, or it would be "herself"."""
    if view.label[word] == "obl" and view.beside(word, -1) in _MAY_BE_SUBJECT:
        return False
    return view.label[word] in ("obj", "iobj", "obl") and view.head[word] == view.head[subject]
