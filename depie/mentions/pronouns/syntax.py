"""A parse as arrays that answer the ranker's questions about all words at once."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from depie.core.arrays import Coded, Indices, Mask
from depie.core.english import word_list
from depie.core.parse import Parse
from depie.core.quotations import quotation_starts
from depie.mentions.addressees import opening_handles

HEIGHT = 7  # no question looks further up a tree, so time is linear in a sentence's length

_NOT_TO_ONESELF = ("to", "for", "at", "of", "by")  # unlike "with" in "she took it with her"


def numbered(column: Coded, values: Sequence[str]) -> Indices:
    """Return each row's place in `values`, counted from 1, or 0 if it is not there."""
    numbers = {value: number for number, value in enumerate(values, 1)}
    return np.array([numbers.get(value, 0) for value in column.values], np.int64)[column.codes]


def at(column: np.ndarray, words: Indices, missing: int = -1) -> np.ndarray:
    """Return `column[words]`, with `missing` where a word is -1."""
    return np.where(words < 0, column.dtype.type(missing), column[words])


def last_where(mask: Mask, groups: Indices) -> Indices:
    """Return the last row up to each that passes `mask` and is in the same group, or -1."""
    last = np.maximum.accumulate(np.where(mask, np.arange(len(mask)), -1))
    return np.where(groups[last] == groups, last, -1)


class Syntax:
    """Every array has a row for each word. A word's number is -1 where there is no such word."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.form = parse.form.distinct()
        self.lower = self.form.map(lambda form: form.lower().rstrip(".") or ".").distinct()
        self.label = parse.deprel.distinct()
        self.head = parse.head
        self.word = np.arange(parse.n_words)
        self.is_addressed = opening_handles(parse)
        # A reply's handle is no subject of a verb that has another: "@Okafor you lie".
        is_subject = self.is_labelled("nsubj")
        has_own = self.dependent(is_subject & ~self.is_addressed) >= 0
        is_called = is_subject & self.is_addressed & has_own[self.head]
        codes = np.where(is_called, len(self.label.values), self.label.codes)
        self.label = Coded(codes, [*self.label.values, "vocative"]).distinct()
        self.sent, self.doc = parse.sent_of_word(), parse.doc_of_word()
        joined = self.sent[1:] == self.sent[:-1]
        self.previous = np.where(np.append(False, joined), self.word - 1, -1)
        self.next = np.where(np.append(joined, False), self.word + 1, -1)

    def is_word(self, words: Collection[str]) -> Mask:
        return self.lower.where(words.__contains__)

    def is_tagged(self, *tags: str) -> Mask:
        return self.parse.upos.where(tags.__contains__)

    def is_labelled(self, *labels: str) -> Mask:
        """Return which words have a label that starts as one of `labels` does."""
        return self.label.where(lambda label: label.startswith(labels))

    def dependent(self, mask: Mask) -> Indices:
        """Return each word's last dependent among those that pass `mask`."""
        words = np.flatnonzero(mask & (self.head >= 0))
        found = np.full(len(mask), -1)
        np.maximum.at(found, self.head[words], words)
        return found

    def has(self, *labels: str) -> Mask:
        """Return which words have a dependent with such a label."""
        return self.dependent(self.is_labelled(*labels)) >= 0

    def ancestors(self, words: Indices) -> Indices:
        """Return the words and their ancestors, as (len(words), HEIGHT + 1)."""
        steps = [words]
        for _ in range(HEIGHT):
            steps.append(at(self.head, steps[-1]))
        return np.stack(steps, 1)

    @cached_property
    def is_reflexive(self) -> Mask:
        return self.is_word(word_list("pronouns", "reflexive"))

    @cached_property
    def is_plural_you(self) -> Mask:
        """Each "y'all", and the "you" of "you guys", which never mean just anyone."""
        is_before = at(self.is_word(word_list("pronouns", "after_you")), self.next, False)
        return self.is_word(word_list("pronouns", "plural_you")) | (
            self.is_word(("you", "u")) & is_before
        )

    @cached_property
    def is_said_to_several(self) -> Mask:
        """The "you" of "you both", "all of you" and "one of you"."""
        of = np.where(at(self.is_word(("of",)), self.previous, False), self.previous, -1)
        shares = at(
            self.is_word(word_list("pronouns", "share_of_you")), at(self.previous, of), False
        )
        is_pair = at(self.is_word(("both", "two")), self.next, False)
        has_auxiliary = at(self.is_labelled("aux", "cop"), self.next, False)
        is_pair |= has_auxiliary & at(self.is_word(("both",)), at(self.next, self.next), False)
        return self.is_word(("you",)) & (shares | is_pair)

    @cached_property
    def preposition(self) -> Indices:
        return self.dependent(self.is_labelled("case") & (self.word < self.head))

    @cached_property
    def determiner(self) -> Indices:
        return self.dependent(self.is_labelled("det", "nmod:poss"))

    @cached_property
    def subject(self) -> Indices:
        """Each predicate's subject, which may be borrowed: "spoke and left", "asked Bo to go"."""
        subject = self.dependent(self.is_labelled("nsubj"))
        relative = at(self.is_word(("who", "that", "which")), subject, False)
        subject = np.where(relative & self.is_labelled("acl:relcl"), self.head, subject)
        subject = np.where((subject < 0) & self.is_labelled("acl"), self.head, subject)
        controller = at(self.dependent(self.is_labelled("obj", "iobj")), self.head)
        controlled = self.is_labelled("xcomp") & (controller >= 0) & (controller < self.word)
        subject = np.where((subject < 0) & controlled, controller, subject)
        borrows = self.is_labelled("conj", "xcomp", "advcl")
        for _ in range(3):
            subject = np.where((subject < 0) & borrows, at(subject, self.head), subject)
        return subject

    @cached_property
    def fellow_argument(self) -> Indices:
        """The subject of an object's own verb, which the object would repeat only as "herself"."""
        is_remote = at(self.is_word(_NOT_TO_ONESELF), self.preposition, False)
        is_object = self.is_labelled("obj", "iobj") | (self.is_labelled("obl") & is_remote)
        return np.where(is_object, at(self.subject, self.head), -1)

    @cached_property
    def is_speaker(self) -> Mask:
        """The subjects of "said", "wrote" and the like."""
        says = self.is_word(word_list("pronouns", "speech_verb"))
        return self.is_labelled("nsubj") & at(says, self.head, False)

    @cached_property
    def speaker(self) -> Indices:
        """Who is quoted, where the same sentence says so before the quotation."""
        speaker = last_where(self.is_speaker & (self.quotation < 0), self.sent)
        return np.where(
            self.quotation - at(self.head, speaker) < 4, at(speaker, self.quotation), -1
        )

    @cached_property
    def n_addressed(self) -> Indices:
        """(n_docs,) How many handles each document opens with."""
        return np.bincount(self.doc[self.is_addressed], minlength=self.parse.n_docs)

    @cached_property
    def quotation(self) -> Indices:
        """The mark that opens the quotation in which a word stands."""
        opens = quotation_starts(self.parse, self.word)
        doc = self.doc.astype(np.int64) << 32
        mark = (doc | self.parse.start).searchsorted(doc + opens, "right") - 1
        return np.where(opens < 0, -1, mark)

    @cached_property
    def in_brackets(self) -> Mask:
        return at(self.is_word(("(",)), last_where(self.is_word(("(", ")")), self.sent), False)
