"""The features of an anaphor alone, and of a candidate alone."""

from collections.abc import Sequence

import numpy as np

from depie.core.arrays import Coded, Indices
from depie.core.vocabulary import kind_of
from depie.mentions.pronouns.referents import HASHTAG, PRONOUN, PROPER_NAME, Referents
from depie.mentions.pronouns.syntax import Syntax, at, last_where, numbered
from depie.mentions.pronouns.words import BEFORE_SURNAME, SOMEONE, Bit

Features = dict[str, np.ndarray]

ROLE_LABELS = (
    *("nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "nmod:poss", "nmod", "conj"),
    *("appos", "root", "vocative", "compound", "parataxis", "ccomp", "xcomp", "advcl", "acl"),
    "acl:relcl",
)
COUNTS = (1, 2, 3, 4, 6, 9, 14)
CLASS = np.zeros(Bit.YOU + 1, np.int64)
CLASS[[Bit.HE, Bit.SHE, Bit.PERSON, Bit.THEY, Bit.IT, Bit.YOU]] = 0, 0, 0, 1, 2, 3


class WordFacts:
    """The columns, with a row for each word, that several features share."""

    def __init__(self, text: Syntax, vocabulary: Sequence[str]) -> None:
        self.text = text
        self.role = numbered(text.label, ROLE_LABELS)
        self.is_subject = text.is_labelled("nsubj")
        self._listed = numbered(plain_words(text), vocabulary)
        bounds = text.parse.doc_bounds
        self.is_long = (np.diff(bounds) > 70)[text.doc]
        is_tag = text.form.where(lambda form: form[0] in "@#" or form.startswith("http"))
        is_text = ~is_tag & text.lower.where(lambda lower: lower.isalnum() and lower != "rt")
        n_before = np.append(0, is_text.cumsum())
        self.opens = n_before[:-1] == n_before[bounds[text.doc]]
        self.closes = n_before[1:] == n_before[bounds[text.doc + 1]]

    def listed(self, words: Indices) -> Indices:
        """Return the words' numbers in the vocabulary: 0 for no word, and 1 for a rare one."""
        return at(self._listed, words) + 1


def plain_words(text: Syntax) -> Coded:
    """Return the words as the vocabulary lists them: it knows no names, and no "he" from "she"."""
    plain = text.lower.map(_plain)
    is_name = text.is_tagged("PROPN") & ~text.form.where(lambda form: form[0] in "@#")
    return Coded(np.where(is_name, len(plain.values), plain.codes), [*plain.values, "NAME"])


_NEUTRAL = {"she": "he", "her": "him", "his": "him", "hers": "him", "herself": "himself"}


def _plain(lower: str) -> str:
    if lower[0] in "@#":
        return lower[0]
    return _NEUTRAL.get(lower) or lower.replace("’", "'")


def bucket(numbers: Indices, steps: Sequence[int]) -> Indices:
    return np.searchsorted(steps, numbers, "right")


def anaphor_features(facts: WordFacts, referents: Referents, anaphors: Indices) -> Features:
    text, word = facts.text, referents.word[anaphors]
    head = text.head[word]
    is_owner = text.is_labelled("nmod:poss")[word]
    clause = np.where(is_owner, at(text.head, head), head)
    form = np.select(
        [
            referents.is_stand_in[anaphors],
            referents.kind[anaphors] != PRONOUN,
            text.is_plural_you[word],
            text.is_reflexive[word],
            is_owner,
            facts.is_subject[word],
        ],
        [1, 2, 3, 4, 5, 6],
    )
    sentence_start = text.parse.sent_bounds[text.sent[word]]
    subject = at(text.subject, clause)
    sort_of = np.zeros(len(text.word), np.int64)
    sort_of[referents.seat] = 1 + np.where(referents.kind == PRONOUN, 6, referents.nature)
    sort_of[text.is_word(("i", "we"))] = 8
    return {
        "its_subject": np.where(subject == word, 10, at(sort_of, subject) + 1),
        "its_auxiliary_word": facts.listed(
            at(text.dependent(text.is_labelled("aux", "cop")), clause)
        ),
        "pronoun": CLASS[referents.wants[anaphors]] * 7 + form,
        "its_role": facts.role[word],
        "its_head_role": at(facts.role, head, 0),
        "its_place": bucket(word - sentence_start, (1, 2, 4, 8, 16)),
        "its_place_in_text": bucket(
            word - text.parse.doc_bounds[text.doc[word]], (1, 3, 10, 30, 70)
        ),
        "its_setting": facts.is_long[word]
        + 2 * text.n_addressed[text.doc[word]].clip(max=2)
        + 6 * (text.quotation[word] >= 0),
        "its_head_takes": at(
            text.has("ccomp", "csubj") + 2 * text.has("xcomp") + 4 * text.has("cop"), head, 0
        ),
        "its_head_word": facts.listed(head),
        "its_previous_word": facts.listed(text.previous[word]),
        "its_next_word": facts.listed(text.next[word]),
        "its_marker_word": facts.listed(at(text.dependent(text.is_labelled("mark")), clause)),
    }


def phrase_features(facts: WordFacts, referents: Referents) -> Features:
    text, word, seat = facts.text, referents.word, referents.seat
    head, determiner = text.head[seat], text.determiner[seat]
    article = at(numbered(text.lower, ("the", "a", "an", "this", "no")) + 1, determiner, 0)
    article[at(text.is_labelled("nmod:poss"), determiner, False)] = 7
    above = text.ancestors(seat)
    is_clause = text.is_labelled("acl", "advcl", "ccomp", "csubj")
    order = np.argsort(referents.entity, kind="stable")
    n_earlier = np.empty(len(word), np.int64)
    n_earlier[order] = np.arange(len(word)) - referents.entity[order].searchsorted(
        referents.entity[order]
    )
    is_person = (referents.kind <= HASHTAG) & (referents.nature == SOMEONE)
    last_person = last_where(is_person, text.doc[word])
    is_first = np.append(True, (last_person[:-1] < 0) | (np.diff(text.doc[word]) > 0)) & is_person
    before, after = text.previous[referents.first], text.next[referents.stop - 1]
    opening, is_name = text.lower.take(word).distinct(), referents.kind == PROPER_NAME
    spelling = np.array([kind_of(lower) for lower in opening.values], np.int64)
    is_mark = ~text.lower.where(lambda lower: lower[0].isalnum() or lower[0] in "@#'’&")
    return {
        "kind": referents.kind * 6 + referents.nature,
        "spelling": spelling[opening.codes]
        + 8 * is_name * (1 + (referents.stop - referents.first > 1)),
        "role": facts.role[seat],
        "head_role": at(facts.role, head, 0),
        "depth": (above >= 0).sum(1),
        "clauses_above": at(is_clause, above, False).sum(1).clip(max=2),
        "article": article,
        "length": (referents.stop - referents.first).clip(max=3) + 4 * (seat != word),
        "takes": (text.has("conj") + 2 * text.has("appos") + 4 * text.has("acl"))[seat],
        "place": bucket(
            referents.first - text.parse.sent_bounds[text.sent[word]], (1, 2, 4, 8, 16)
        ),
        "edge": facts.opens[word] + 2 * facts.closes[word] + 4 * text.in_brackets[word],
        "set_off": at(is_mark, before, True) + 2 * at(is_mark, after, True),
        "called": referents.is_called * (1 + text.is_word(BEFORE_SURNAME)[referents.first]),
        "times_named": bucket(n_earlier, COUNTS),
        "named_again": bucket(
            np.bincount(referents.entity)[referents.entity] - n_earlier - 1, (1, 2, 4)
        ),
        "first_person": is_first[referents.entity] + 2 * is_first,
        "head_word": facts.listed(head),
        "previous_word": facts.listed(before),
        "next_word": facts.listed(after),
        "preposition_word": facts.listed(text.preposition[seat]),
    }
