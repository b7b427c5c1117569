"""Each pronoun with the few referents that it could stand for."""

from dataclasses import dataclass

import numpy as np

from depie.core.arrays import Indices, bounds_of, owners, ranges
from depie.mentions.pronouns.binding import ruled_out
from depie.mentions.pronouns.referents import HASHTAG, PRONOUN, Referents
from depie.mentions.pronouns.syntax import Syntax
from depie.mentions.pronouns.words import Bit

# Two candidates that are no phrase: someone who is not in the text, and whom the text is about.
NOBODY, ABOUT = -1, -2

# How far a pronoun looks back, in names and nouns, and in words. This keeps a book's time linear.
BACK = {
    Bit.HE: (16, 250),
    Bit.SHE: (16, 250),
    Bit.PERSON: (12, 150),
    Bit.THEY: (14, 120),
    Bit.IT: (10, 80),
    Bit.YOU: (10, 120),
}
MOST_PRONOUNS = 3  # besides those; more would outvote a new name
AHEAD = (4, 50)  # only names are looked for there


@dataclass(frozen=True, slots=True, eq=False)
class Pairs:
    """An anaphor is a pronoun, or a noun such as "the senator". Its candidates are consecutive.

    They are NOBODY, perhaps ABOUT, the earlier referents from the nearest, then the later ones.
    """

    anaphors: Indices  # (n_anaphors,) referents, in word order
    bounds: Indices  # (n_anaphors + 1,) in pairs
    owner: Indices  # (n_pairs,) the pair's place in `anaphors`
    candidate: Indices  # (n_pairs,) a referent, NOBODY or ABOUT


def find_pairs(text: Syntax, referents: Referents, wanted: Indices, about: Indices) -> Pairs:
    """Pair the anaphors with their candidates.

    `wanted` has each document's pronouns that are worth resolving, and `about` those that fit
    whom it is about.
    """
    doc = text.doc[referents.word]
    anaphors = np.flatnonzero(referents.wants & wanted[doc])
    wants, word = referents.wants[anaphors], referents.word[anaphors]
    start, end = (text.parse.doc_bounds[doc[anaphors] + side] for side in (0, 1))
    places = np.arange(len(anaphors))
    owner = [places, places[wants & about[doc[anaphors]] > 0]]
    candidate = [np.full(len(places), NOBODY), np.full(len(owner[1]), ABOUT)]
    is_pronoun = referents.kind == PRONOUN
    for bits in np.unique(wants).tolist():
        asking = places[wants == bits]
        fitting = referents.fits & bits > 0
        most, reach = BACK[bits]
        limit = np.maximum(word - reach, start)[asking]
        for mask, n_most in ((~is_pronoun, most), (is_pronoun, MOST_PRONOUNS)):
            earlier = np.flatnonzero(fitting & mask)
            stop = earlier.searchsorted(anaphors[asking])
            sizes = np.minimum(stop - referents.word[earlier].searchsorted(limit), n_most)
            owner.append(asking.repeat(sizes))
            candidate.append(earlier[ranges(stop - sizes, sizes)])

        later = np.flatnonzero(fitting & (referents.kind <= HASHTAG))
        most, reach = AHEAD
        first = later.searchsorted(anaphors[asking])
        stop = referents.word[later].searchsorted(np.minimum(word + reach, end)[asking])
        sizes = np.minimum(stop - first, most)
        owner.append(asking.repeat(sizes))
        candidate.append(later[ranges(first, sizes)])
    every, candidates = np.concatenate(owner), np.concatenate(candidate)
    kept = (candidates == NOBODY) | ~ruled_out(text, referents, anaphors[every], candidates)
    every, candidates = every[kept], candidates[kept]
    bounds = bounds_of(np.bincount(every, minlength=len(anaphors)))
    steps = candidates - anaphors[every]
    order = np.lexsort(
        (abs(steps), np.where(candidates < 0, candidates == ABOUT, 2 + (steps > 0)), every)
    )
    return Pairs(anaphors, bounds, owners(bounds), candidates[order])
