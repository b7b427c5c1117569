"""Where the targets are mentioned in a parse."""

from dataclasses import dataclass, field

import numpy as np

from depie.core.arrays import Coded, Indices, Mask

EVERY_TARGET = "\0all"  # in `Context.about`, for `--about all`
_NO_WORDS: Indices = np.empty(0, np.int64)


@dataclass(frozen=True, slots=True, eq=False)
class Mentions:
    """One row per mention of a target, in word order. Positions are word indices of a `Parse`."""

    target: Coded  # the target's name, as the user gave it
    word: Indices  # the mention's head: the node that patterns call `target`
    first: Indices  # the mention is words first:stop, which include `word`
    stop: Indices
    is_pronoun: Mask
    # The name or alias that matched, in lower case, and "" for a pronoun. Patterns do not need it.
    name: Coded = field(default_factory=lambda: Coded.of([]))
    # The rows of possessives with no apostrophe that the tree takes for compounds: "Okafors plan".
    owners: Indices = field(default_factory=lambda: _NO_WORDS)

    def __len__(self) -> int:
        return len(self.word)


NO_MENTIONS = Mentions(Coded.of([]), _NO_WORDS, _NO_WORDS, _NO_WORDS, np.empty(0, bool))


@dataclass(frozen=True, slots=True, eq=False)
class Context:
    """What the documents' records say that bears on whom they mention. None if it is not needed."""

    day: np.ndarray | None = None  # (n_docs,) datetime64[D], NaT where the record has no date
    about: Coded | None = None  # (n_docs,) the field that `--about` names; "" where it is empty
