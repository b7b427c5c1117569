"""What the ranker sees of each pair. A feature is a small number, or a word of its vocabulary.

Nothing here says which candidate is a target, or whether the pronoun is "he" or "she".
"""

from collections.abc import Iterator, Sequence

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.mentions.people import is_person_noun
from depie.mentions.pronouns.pairs import ABOUT, Pairs
from depie.mentions.pronouns.profiles import (
    CLASS,
    COUNTS,
    ROLE_LABELS,
    Features,
    WordFacts,
    anaphor_features,
    bucket,
    phrase_features,
)
from depie.mentions.pronouns.referents import HASHTAG, PRONOUN, PROPER_NAME, Referents
from depie.mentions.pronouns.syntax import HEIGHT, Syntax, at
from depie.mentions.pronouns.words import SOMEONE, Bit

_STEPS = (1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 50, 70, 100, 150)


def pronoun_classes(referents: Referents, pairs: Pairs) -> Indices:
    """Return each anaphor's class: 0 for "he" and "she", 1 for "they", 2 for "it", 3 for "you"."""
    return CLASS[referents.wants[pairs.anaphors]]


def pair_features(
    text: Syntax, referents: Referents, pairs: Pairs, vocabulary: Sequence[str]
) -> Features:
    """Return each feature's column. A candidate that is no phrase has 0 for a phrase's features."""
    facts = WordFacts(text, vocabulary)
    is_phrase = pairs.candidate >= 0
    anaphor = pairs.anaphors[pairs.owner]
    candidate = np.where(is_phrase, pairs.candidate, anaphor)
    features = dict(_spread(anaphor_features(facts, referents, pairs.anaphors), pairs.owner))
    of_phrase = dict(_spread(phrase_features(facts, referents), candidate))
    of_phrase |= _spread(_of_tree(facts, referents, anaphor, candidate), slice(None))
    of_phrase |= _spread(_of_owners(text, referents, anaphor, candidate), slice(None))
    ranks, crowd = _of_rivals(facts, referents, pairs, candidate)
    of_phrase |= _spread(ranks, slice(None))
    features |= {name: (column + 1) * is_phrase for name, column in of_phrase.items()}
    features["absent"] = np.where(is_phrase, 0, 1 + (pairs.candidate == ABOUT)).astype(np.int16)
    return features | dict(_spread(crowd, pairs.owner))


def _spread(features: Features, rows: Indices | slice) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the features' values for each pair, in the small type that a book's many pairs need."""
    return ((name, column.astype(np.int16)[rows]) for name, column in features.items())


def _first(matches: Mask) -> Indices:
    """Return the first column of each row that matches, counted from 1, or 0 if none does."""
    return (matches.argmax(1) + 1) * matches.any(1)


def _of_tree(
    facts: WordFacts, referents: Referents, anaphor: Indices, candidate: Indices
) -> Features:
    text = facts.text
    word, seat = referents.word[anaphor], referents.seat[candidate]
    is_later = candidate > anaphor
    above = text.ancestors(referents.seat)
    mine, theirs = above[anaphor], above[candidate]
    head = theirs[:, 1]
    commands = _first((mine[:, 1:] == head[:, None]) & (head >= 0)[:, None])
    subjects = at(text.subject, mine[:, 1:])
    subjects[subjects == word[:, None]] = -1
    binder = np.take_along_axis(subjects, (subjects >= 0).argmax(1)[:, None], 1)[:, 0]
    binds = (subjects == seat[:, None]).any(1).astype(np.int64) + (binder == seat)
    seats = np.full(len(text.word) + 1, -1)
    seats[referents.seat] = referents.entity
    entity = referents.entity[candidate]
    is_object = text.is_labelled("obj", "iobj", "obl")[word]
    own_subject = np.where(is_object, at(text.subject, mine[:, 1]), -1)
    sign = np.array([0, -1, 1, 0])[referents.wants[anaphor] & Bit.PERSON]
    quotations = text.quotation[word], text.quotation[seat]
    sentences = abs(text.sent[word] - text.sent[seat])
    role_class = np.array([3, 0, 0, 1, 1, 1, 1, 2, *[3] * (len(ROLE_LABELS) - 7)])[facts.role]
    is_pronoun = referents.kind[candidate] == PRONOUN
    return {
        "words_apart": bucket(abs(word - referents.word[candidate]), _STEPS) * 2 + is_later,
        "sentences_apart": bucket(sentences, (1, 2, 3, 4, 6)) * 2 + is_later,
        "agreement": referents.gender[candidate] * sign
        + 4
        + 9 * (referents.kind[candidate] <= HASHTAG),
        "commands": commands.clip(max=5) + 6 * facts.is_subject[seat],
        "branch": np.where(
            commands > 0, facts.role[mine[np.arange(len(word)), commands - 1]] + 1, 0
        ),
        "binds": binds + 3 * ((seats[binder] == entity) & (binder >= 0)),
        "fellow": (seats[own_subject] == entity) * (1 + (text.fellow_argument[word] >= 0)),
        "contains": _first(mine[:, 1:] == seat[:, None]).clip(max=4),
        "commanded": _first((theirs[:, 1:HEIGHT] == mine[:, 1:2]) & (mine[:, 1:2] >= 0)).clip(
            max=4
        ),
        "roles": (role_class[word] * 4 + role_class[seat]) * 3 + sentences.clip(max=2),
        "quoted": (quotations[0] >= 0)
        + 2 * (quotations[1] >= 0)
        + 4 * (quotations[0] == quotations[1])
        + 8 * text.is_speaker[seat],
        "same_noun": (text.lower.codes[word] == text.lower.codes[referents.word[candidate]])
        & ~is_pronoun,
        "same_head": (at(text.lower.codes, mine[:, 1]) == at(text.lower.codes, head, -2))
        & ~is_pronoun,
    }


def _of_owners(
    text: Syntax, referents: Referents, anaphor: Indices, candidate: Indices
) -> Features:
    """Return what each of a pair owns or is owned by, as in "His father ... his mother"."""
    word, seat = referents.word[anaphor], referents.seat[candidate]
    is_person, is_owner = text.lower.where(is_person_noun), text.is_labelled("nmod:poss")
    owns = is_owner * (1 + at(is_person, text.head, False))
    pronouns = np.zeros(len(text.word), np.int64)
    pronouns[referents.word] = referents.wants * (referents.kind == PRONOUN)
    owner = text.dependent(is_owner)[seat]
    pronoun, is_ours = pronouns[owner], text.is_word(("my", "our"))[owner]
    sort = np.select(
        [owner < 0, pronoun == referents.wants[anaphor], pronoun > 0, is_ours], [0, 1, 2, 3], 4
    )
    return {
        "owning": owns[word] * 3 + owns[seat] + 9 * is_person[seat],
        "owned_by": sort + 5 * (owns[word] == 2),
    }


def _of_rivals(
    facts: WordFacts, referents: Referents, pairs: Pairs, candidate: Indices
) -> tuple[Features, Features]:
    """Return how each candidate stands among its anaphor's others, and what each anaphor has."""
    is_phrase = pairs.candidate >= 0
    is_later = candidate > pairs.anaphors[pairs.owner]
    is_earlier = is_phrase & ~is_later
    kind, starts = referents.kind[candidate], pairs.bounds[:-1]

    def count(mask: Mask) -> Indices:
        return np.add.reduceat(mask.astype(np.int64), starts)

    def n_nearer(mask: Mask) -> Indices:
        totals = []
        for side in (is_earlier, is_later):
            before = (mask & side).cumsum() - (mask & side)
            totals.append(before - before[starts][pairs.owner])
        return np.where(is_later, totals[1], totals[0])

    key = pairs.owner * len(referents.word) + referents.entity[candidate]
    _, first, group = np.unique(key, return_index=True, return_inverse=True)
    is_nearest = np.zeros(len(key), bool)
    is_nearest[first] = True
    is_subject = facts.is_subject[referents.seat[candidate]]
    is_person = (referents.nature[candidate] == SOMEONE) & is_nearest & is_phrase
    is_name = is_person & (kind <= HASHTAG)
    is_pronoun, is_called = kind == PRONOUN, referents.is_called[candidate]
    ranks = {
        "nearer": bucket(n_nearer(is_phrase), COUNTS),
        "nearer_people": n_nearer(is_person).clip(max=4),
        "nearer_names": n_nearer(is_name).clip(max=3) + 4 * is_nearest,
        "nearer_subjects": n_nearer(is_subject).clip(max=3) + 4 * is_subject,
        "nearer_named_subjects": n_nearer(is_subject & (kind <= HASHTAG)).clip(max=2),
        "nearer_pronouns": n_nearer(is_pronoun).clip(max=3) + 4 * is_pronoun,
        "times_near": bucket(np.bincount(group, is_earlier)[group], COUNTS),
        "times_subject": np.bincount(group, is_earlier & is_subject)
        .astype(np.int64)[group]
        .clip(max=3),
    }
    crowd = {
        "n_people": count(is_person & is_earlier).clip(max=4) + 5 * (count(is_name & is_later) > 0),
        "n_names": count(is_earlier & is_nearest & (kind == PROPER_NAME)).clip(max=3),
        "n_called": (count(is_called & is_earlier) > 0) + 2 * (count(is_called & is_later) > 0),
        "n_pronouns": count(is_earlier & is_pronoun).clip(max=3),
    }
    return ranks, crowd
