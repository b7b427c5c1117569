"""The candidates that grammar, or the form of a post, rules out whatever the ranker would say."""

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.core.english import word_list
from depie.mentions.pronouns.referents import AT_NAME, PLURAL, PRONOUN, PROPER_NAME, Referents
from depie.mentions.pronouns.syntax import Syntax, at, last_where
from depie.mentions.pronouns.words import MAYBE_PERSON, UNKNOWN, Bit


def ruled_out(text: Syntax, referents: Referents, anaphor: Indices, candidate: Indices) -> Mask:
    """Return which pairs of referents cannot be the same. A candidate below 0 is no phrase."""
    is_phrase = candidate >= 0
    candidate = np.where(is_phrase, candidate, anaphor)
    word, seat = referents.word[anaphor], referents.seat[candidate]
    wants, entity = referents.wants[anaphor], referents.entity[candidate]
    seated = np.full(len(text.word), -1)
    seated[referents.seat] = np.arange(len(referents.seat))

    # "Okafor thanked her" is of someone else, and "Okafor thanked herself" of no one else.
    is_reflexive = text.is_reflexive[word]
    fellow = at(seated, text.fellow_argument[word])
    is_fellow = (at(referents.entity, fellow) == entity) & ~is_reflexive
    subject = at(seated, at(text.subject, text.head[word]))
    is_bound = is_reflexive & (wants != Bit.YOU) & (subject < anaphor)
    is_bound &= at(referents.fits, subject, 0) & wants > 0
    is_bound &= (wants & Bit.PERSON == 0) | (referents.nature[subject] >= UNKNOWN)

    # Those who are quoted call themselves "I".
    speaker = at(seated, text.speaker[word])
    is_speaker = (at(referents.entity, speaker) == entity) & (referents.kind[anaphor] == PRONOUN)

    # A reply is to its opening handles, and so not about them.
    is_reply_handle = (referents.kind[candidate] == AT_NAME) & text.is_addressed[seat]
    has_role = (at(text.subject, text.head[seat]) == seat) | text.is_labelled("nmod:poss")[seat]
    is_spoken_to = is_reply_handle & ~has_role & (wants & Bit.PERSON > 0)

    is_not_you = (wants == Bit.YOU) & _not_addressed(text, referents, anaphor, candidate)
    is_barred = is_fellow | is_speaker | is_spoken_to | is_not_you | _asks_name(text, word)
    return (is_phrase & is_barred) | (is_bound & (candidate != subject))


def _asks_name(text: Syntax, word: Indices) -> Mask:
    """Return which pronouns are in "what's her name", and so of no one who has been named."""
    be = text.previous[word]
    asks = at(text.is_word(("what",)), at(text.previous, be), False)
    asks &= at(text.is_word(("'s", "’s", "s", "is", "was")), be, False)
    return asks & at(text.is_word(("name", "face")), text.next[word], False)


def _not_addressed(
    text: Syntax, referents: Referents, anaphor: Indices, candidate: Indices
) -> Mask:
    """Return which candidates cannot be spoken to, where the anaphor is a "you"."""
    word, seat, kind = referents.word[anaphor], referents.seat[candidate], referents.kind[candidate]

    # One of several handles that open a reply, and a speaker's label, as in "OKAFOR: You ...".
    is_alone = (text.n_addressed[text.doc[seat]] == 1) & (text.previous[seat] < 0)
    is_among_handles = (kind == AT_NAME) & text.is_addressed[seat] & ~is_alone
    first, last = referents.first[candidate], referents.stop[candidate] - 1
    is_label = (text.previous[first] < 0) & at(text.is_word((":",)), text.next[last], False)
    is_label &= (kind == PROPER_NAME) & ~text.is_word(("dear",))[first]

    # A lone "Thank you." is said to anyone listening, except in a reply.
    is_lone = np.bincount(text.sent, text.lower.where(str.isalnum))[text.sent[word]] == 2
    is_lone &= at(text.is_word(("thank", "bless")), text.previous[word], False)
    is_lone &= text.n_addressed[text.doc[word]] != 1

    # "Both of you" is no one person, nor an earlier "you" that may be one.
    is_one = (kind == PRONOUN) | ((kind == PROPER_NAME) & (referents.nature[candidate] >= UNKNOWN))
    is_too_few = is_one & text.is_said_to_several[word]

    # After "Reyes, ..." a "you" is no one from before, nor in "..., Reyes" from another sentence.
    called = _last_called(text, referents)[anaphor]
    is_earlier = np.where(called < anaphor, candidate < called, text.sent[seat] < text.sent[word])
    is_other = referents.entity[candidate] != referents.entity[called]
    is_replaced = (called >= 0) & is_earlier & is_other

    # "Stop blaming nurses for your failures" is about them. "We thank nurses for ..." is to them.
    is_object = (kind == PLURAL) & text.is_labelled("obj", "iobj")[seat]
    is_object &= ~at(text.is_word(word_list("pronouns", "addressing")), text.head[seat], False)

    return is_among_handles | is_label | is_lone | is_too_few | is_replaced | is_object


def _last_called(text: Syntax, referents: Referents) -> Indices:
    """Return for each referent the last name spoken to before it, or -1.

    Where its own sentence has one only after it, that one is returned. Only a person's name will
    do: a handle often only tags a reader, and a parser may take any stray word for a vocative.
    """
    is_called = referents.is_called & (referents.kind == PROPER_NAME)
    is_called &= referents.nature >= MAYBE_PERSON
    sent = text.sent[referents.word]
    before = last_where(is_called, text.doc[referents.word])
    from_end = last_where(is_called[::-1], sent[::-1])[::-1]
    is_later = (from_end >= 0) & (at(sent, before) != sent)
    return np.where(is_later, len(sent) - 1 - from_end, before)
