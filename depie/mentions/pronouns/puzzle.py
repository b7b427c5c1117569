"""All that the ranker needs of some documents, which training and resolving share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from depie.core.arrays import Indices
from depie.core.parse import Parse
from depie.mentions.pronouns.chains import Belief, Claims, beliefs
from depie.mentions.pronouns.features import pair_features, pronoun_classes
from depie.mentions.pronouns.pairs import Pairs, find_pairs
from depie.mentions.pronouns.profiles import Features
from depie.mentions.pronouns.ranker import Ranker
from depie.mentions.pronouns.referents import Referents, TargetNames, find_referents
from depie.mentions.pronouns.syntax import Syntax
from depie.mentions.pronouns.words import SOMEONE, Bit


@dataclass(frozen=True, slots=True, eq=False)
class Puzzle:
    """Some documents' anaphors with their candidates, and the targets that may claim them."""

    text: Syntax
    referents: Referents
    pairs: Pairs
    named: dict[int, Claims]
    about: Sequence[Claims]

    @classmethod
    def of(
        cls,
        parse: Parse,
        named: TargetNames,
        about: Sequence[Claims],
        wanted: Indices,
        unfitting: Mapping[str, int],
    ) -> "Puzzle":
        """Return the puzzle of the pronouns that are `wanted` in each document.

        `unfitting` has the pronouns that other people's names rule out.
        """
        text = Syntax(parse)
        referents = find_referents(text, named, unfitting)
        about = [claims and _unrivalled(claims) for claims in about]
        free = np.array([all_bits(claims) for claims in about], np.int64)
        pairs = find_pairs(text, referents, wanted, free)
        return cls(text, referents, pairs, _claims(referents, named), about)

    def features(self, vocabulary: Sequence[str]) -> Features:
        return pair_features(self.text, self.referents, self.pairs, vocabulary)

    def solve(self, ranker: Ranker) -> dict[int, Belief]:
        """Return how likely each anaphor is to be each target."""
        if not len(self.pairs.anaphors):
            return {}
        classes = pronoun_classes(self.referents, self.pairs)
        shares = ranker.shares(self.features(ranker.vocabulary.tolist()), classes, self.pairs)
        return beliefs(self.text, self.referents, self.pairs, shares, self.named, self.about)


def all_bits(claims: Claims) -> int:
    return reduce(or_, (bits for _, bits in claims), 0)


def _unrivalled(claims: Claims) -> Claims:
    """Return the claims less what two share: in a text about two men, a free "he" is neither's."""
    seen = shared = 0
    for _, bits in claims:
        seen, shared = seen | bits, shared | (seen & bits)
    return [(target, bits & ~shared) for target, bits in claims if bits & ~shared]


def _claims(referents: Referents, named: TargetNames) -> dict[int, Claims]:
    """Return the targets that each referent names. "Amara" names whom "Amara Okafor" did."""
    claims: dict[int, list[tuple[int, int]]] = {}
    is_person = ~named.is_stated & (referents.nature[referents.of_named] == SOMEONE)
    allowed = named.allowed & ~(Bit.THEY * is_person) | Bit.YOU
    columns = (~named.is_stated, named.word, referents.of_named, named.target, allowed)
    for is_entity, _, referent, target, bits in sorted(
        zip(*(c.tolist() for c in columns), strict=True)
    ):
        own = claims.setdefault(referent, [])
        if not (own and is_entity) and target not in dict(own):
            own.append((target, bits))
    short = np.flatnonzero(referents.full_name >= 0)
    for referent, full in zip(short.tolist(), referents.full_name[short].tolist(), strict=True):
        if full in claims:
            claims.setdefault(referent, claims[full])
    return dict(claims)
