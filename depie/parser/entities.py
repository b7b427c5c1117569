"""From the scores of each word's entity tags to whole entities."""

import numpy as np
from numpy.typing import NDArray

from depie.core.arrays import Indices

_SURE = 0.6  # an entity is kept if it has this much chance of beginning and going on as it does
_LEAST = 1e-26  # odds, whose logarithm is taken


def entity_tags(scores: NDArray[np.float32], sent_bounds: Indices) -> Indices:
    """Return well-formed tags, given scores for O and then for B- and I- of each type.

    Extent is settled before type, so that doubt between two types does not lose an entity. All
    the words of an entity then vote on its type.
    """
    tags = np.zeros(len(scores), np.int64)
    if scores.shape[1] == 1:
        return tags
    odds = np.exp(np.minimum(scores[:, 1:] - scores[:, :1], 60))  # against O
    all_odds = odds.sum(1)
    (words,) = (all_odds > 1).nonzero()
    if not len(words):
        return tags
    odds = np.maximum(odds[words], _LEAST)
    begins, continues = odds[:, ::2], odds[:, 1::2]
    beginning, going_on = begins.sum(1), continues.sum(1)
    follows = np.zeros(len(scores) + 1, bool)
    follows[words + 1] = True
    follows[sent_bounds] = False
    inside = follows[words] & (going_on > beginning)
    firsts, entity = (~inside).nonzero()[0], (~inside).cumsum() - 1
    kind = np.add.reduceat(np.log(begins + continues), firsts).argmax(1)
    in_place = np.where(inside, going_on, beginning) / (1 + all_odds[words])
    sure = np.multiply.reduceat(in_place, firsts) >= _SURE
    tags[words] = (1 + 2 * kind[entity] + inside) * sure[entity]
    return tags
