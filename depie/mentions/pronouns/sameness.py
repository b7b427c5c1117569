"""Which phrases of a document are plainly one entity, by their spelling alone."""

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.mentions.pronouns.phrases import NameWords
from depie.mentions.pronouns.syntax import Syntax
from depie.mentions.pronouns.words import BY_FIRST_NAME, SOMEONE, UNKNOWN


def first_alike(
    text: Syntax, words: Indices, last: Indices, is_name: Mask, target: Indices, is_pronoun: Mask
) -> Indices:
    """Return for each phrase the first with the same target, or else the same `last` word.

    `target` is -1 for a phrase that names none. A pronoun is like no other phrase.
    """
    n_values = len(text.lower.values)
    key = np.where(target >= 0, 2 * n_values + target, n_values * is_name + text.lower.codes[last])
    key += text.doc[words] * (key.max(initial=0) + 1)
    key = np.where(is_pronoun, -1 - words, key)
    _, first, inverse = np.unique(key, return_index=True, return_inverse=True)
    return first[inverse]


def full_names(
    text: Syntax, names: NameWords, words: Indices, is_name: Mask, is_short: Mask
) -> Indices:
    """Return for each short name the last earlier name with it as first name or title, or -1."""
    first, given, stop = names.first[words], names.given[words], names.stop[words]
    is_person = is_name & (names.nature[words] >= UNKNOWN)
    full, titled = (np.flatnonzero(is_person & has) for has in (given < stop - 1, first < given))
    sources = np.concatenate([full, titled])
    if not len(sources):
        return np.full(len(words), -1)

    def keys(spelt: Indices, rows: Indices) -> Indices:
        spelling = text.doc[spelt] * len(text.lower.values) + text.lower.codes[spelt]
        return spelling * len(words) + rows

    offered = np.sort(keys(np.concatenate([given[full], given[titled] - 1]), sources))
    asked = keys(words, np.arange(len(words)))
    found = offered[offered.searchsorted(asked) - 1]
    is_found = is_short & (found < asked) & (found // len(words) == asked // len(words))
    return np.where(is_found, found % len(words), -1)


def shared_traits(
    entity: Indices, is_name: Mask, gender: Indices, nature: Indices
) -> tuple[Indices, Indices]:
    """Return genders and natures: after "Mary Reyes", a bare "Reyes" is a person and no "he"."""
    total, best = np.zeros(len(entity), np.int64), nature.copy()
    np.add.at(total, entity, np.sign(gender) * (abs(gender) >= BY_FIRST_NAME))
    np.maximum.at(best, entity, nature)
    learns = is_name & (abs(gender) < BY_FIRST_NAME) & (total[entity] != 0)
    gender = np.where(learns, BY_FIRST_NAME * np.sign(total[entity]), gender)
    return gender, np.where(is_name & (best[entity] == SOMEONE), SOMEONE, nature)
