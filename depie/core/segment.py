"""Cut a hashtag or handle into words."""

import math
import re
from functools import lru_cache

from depie.core.vocabulary import vocabulary

MAX_WORD = 24
# Costs, in the vocabulary's units: the commonest words cost 3, and the rarest 16.
KNOWN, KNOWN_SHORT, RARE = 6.0, 10.0, 15.0
UNKNOWN, UNKNOWN_LETTER = 13.0, 1.8
LONE_LETTER, POSSESSIVE = 11.0, 6.0
CUT = 2.5  # where the letters' case shows no boundary, in a text that shows none anywhere
AGAINST_CASE = 9.0  # for a cut or a join that goes against the capitals that a text has

_RUN = re.compile(r"[^\W\d_]+|\d+|[\W_]+")


@lru_cache(maxsize=1 << 16)
def segment(
    text: str, known: frozenset[str] = frozenset(), rare: frozenset[str] = frozenset()
) -> tuple[str, ...]:
    """Return the likeliest words of a text with no spaces, which join to make it again.

    Runs of digits and of marks are pieces of their own. `known` are lower-case words to expect,
    such as a name, and `rare` ones that can occur, such as `okaforist`. Capitals guide the cuts,
    but are not needed: `fireokafor` gives two words.
    """
    cuts = (_cut(run, known, rare) if run.isalpha() else [run] for run in _RUN.findall(text))
    return tuple(word for words in cuts for word in words)


def _cut(letters: str, known: frozenset[str], rare: frozenset[str]) -> list[str]:
    """Return the cheapest cut of a run of letters, by the Viterbi algorithm."""
    size = len(letters)
    capitals = [_opens_word(letters, at) for at in range(size)]
    if not any(capitals) and letters.lower() in vocabulary():
        return [letters]
    cut = [0.0 if shown else AGAINST_CASE if any(capitals) else CUT for shown in capitals]
    join = [AGAINST_CASE * shown for shown in capitals] + [0.0]
    for at in range(1, size - 1):
        if capitals[at] and letters[at - 1].isupper():  # "NJfor" may be cut before "for" instead
            cut[at + 1] = join[at] = CUT
    best, starts = [0.0] + [math.inf] * size, [0] * (size + 1)
    for start in range(size):
        joins = 0.0
        for stop in range(start + 1, min(start + MAX_WORD, size) + 1):
            word = letters[start:stop].casefold()
            own = _cost(word) + joins
            if word in known:
                own = min(own, KNOWN if len(word) > 4 else KNOWN_SHORT)
            elif word in rare:
                own = min(own, RARE)
            if (cost := best[start] + cut[start] + own) < best[stop]:
                best[stop], starts[stop] = cost, start
            joins += join[stop]
    words: list[str] = []
    while size:
        word = letters[starts[size] : size]
        words.append(word + words.pop() if word.endswith(("Mc", "mc")) and words else word)
        size = starts[size]
    return words[::-1]


def _opens_word(letters: str, at: int) -> bool:
    """Say whether a capital shows a word's start, as do the I, A and F of "OkaforIsAFraud"."""
    if not at or not letters[at].isupper():
        return False
    return letters[at - 1].islower() or letters[at + 1 : at + 2].islower()


def _cost(word: str) -> float:
    if len(word) == 1 and word not in "ai":
        return POSSESSIVE if word == "s" else LONE_LETTER
    entry = vocabulary().get(word)
    return entry.cost if entry else UNKNOWN + UNKNOWN_LETTER * len(word)
