"""From the ranker's links between phrases to how likely each pronoun is to be each target."""

from collections.abc import Mapping, Sequence

import numpy as np

from depie.mentions.pronouns.pairs import ABOUT, NOBODY, Pairs
from depie.mentions.pronouns.referents import Referents
from depie.mentions.pronouns.syntax import Syntax

Claims = Sequence[tuple[int, int]]  # targets, each with the pronouns that it may take, as bits
Belief = dict[int, float]  # target -> probability

_LEAST = 0.005  # a smaller share or belief is dropped, so that a pronoun has few of either
# A pronoun passes on its belief with the odds raised to this power. Otherwise each link of a long
# chain would lose a little, and the end of a biography would be about nobody. A higher power
# makes a whole chain sure of one doubtful link.
_FIRMNESS = 1.3


def beliefs(
    text: Syntax,
    referents: Referents,
    pairs: Pairs,
    shares: np.ndarray,
    named: Mapping[int, Claims],
    about: Sequence[Claims],
) -> dict[int, Belief]:
    """Return each anaphor's belief: its shares of a target's names, and of anaphors before it.

    `named` has the claims of each referent that names a target, and `about` each document's.
    """
    kept = np.flatnonzero((shares > _LEAST) & (pairs.candidate != NOBODY))
    bounds = kept.searchsorted(pairs.bounds).tolist()
    links = list(zip(pairs.candidate[kept].tolist(), shares[kept].tolist(), strict=True))
    words = referents.word[pairs.anaphors]
    found: dict[int, Belief] = {}
    passed_on: dict[int, Belief] = {}
    at_word: dict[int, Belief] = {}
    columns = (
        pairs.anaphors,
        referents.wants[pairs.anaphors],
        words,
        text.doc[words],
        np.where(text.is_reflexive[words], -1, text.fellow_argument[words]),
        text.speaker[words],
    )
    rows = zip(*(column.tolist() for column in columns), bounds, bounds[1:], strict=False)
    for anaphor, wants, word, doc, fellow, speaker, first, stop in rows:
        belief: Belief = {}
        for candidate, share in links[first:stop]:
            claims = about[doc] if candidate == ABOUT else named.get(candidate, ())
            sure = [(target, 1.0) for target, bits in claims if bits & wants]
            for target, chance in sure or passed_on.get(candidate, {}).items():
                belief[target] = belief.get(target, 0) + share * chance
        for other in (fellow, speaker):  # as in `ruled_out`, where that is itself a pronoun
            for target in belief.keys() & at_word.get(other, {}).keys():
                belief[target] *= 1 - at_word[other][target]
        found[anaphor] = belief
        firm = {target: _firmer(chance) for target, chance in belief.items()}
        passed_on[anaphor] = at_word[word] = {t: p for t, p in firm.items() if p > _LEAST}
    return found


def _firmer(chance: float) -> float:
    return chance**_FIRMNESS / (chance**_FIRMNESS + (1 - chance) ** _FIRMNESS)
