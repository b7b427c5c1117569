"""Where the targets are mentioned in a parse."""

from dataclasses import dataclass

from depie.core.arrays import Coded, Indices, Mask


@dataclass(frozen=True, slots=True, eq=False)
class Mentions:
    """One row per mention of a target, in word order. Positions are word indices of a `Parse`."""

    target: Coded  # the target's name, as the user gave it
    word: Indices  # the mention's head: the node that patterns call `target`
    first: Indices  # the mention is words first:stop, which include `word`
    stop: Indices
    is_pronoun: Mask

    def __len__(self) -> int:
        return len(self.word)
