"""One pass over a corpus's raw texts, which settles whom the targets' names mean."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from depie.core.arrays import Mask
from depie.core.markup import HIDES_LETTERS
from depie.core.plain import plain_text
from depie.mentions.census.bearers import Bearers
from depie.mentions.census.firms import (
    firm_handles,
    handle_stem,
    proposed_handles,
    with_own_handles,
)
from depie.mentions.census.meaning import refuse_shared, settle_target, surname_of
from depie.mentions.census.others import other_people, uses_by_surname
from depie.mentions.census.proposals import role_handles
from depie.mentions.census.sample import TextSample
from depie.mentions.census.uses import Use, count_name_uses
from depie.mentions.definition import Target
from depie.mentions.personal import surname_key
from depie.mentions.prefilter import Prefilter
from depie.mentions.spelling import squeezed, telling_pieces, unaccented
from depie.mentions.tags import Substrings
from depie.mentions.targets import Targets

if TYPE_CHECKING:
    import pyarrow as pa

BYTES_AT_ONCE = 4 << 20
MIN_TEXTS, MIN_BYTES = 3, 1000  # a corpus with less of both is too little evidence
MAX_NOTES = 12

_ONE_AT_A_TIME = threading.Lock()  # several threads read a store


@lru_cache(maxsize=8)  # a search for each text asks often
def _sought(targets: Targets) -> tuple[list[str], Prefilter, Prefilter]:
    """Return each target's surname to settle, and filters for the texts and words to count."""
    unsettled = [surname_of(it) * (not it.settled) for it in targets.targets]
    surnames = targets.surnames | {telling_pieces(it) for it in unsettled if it}
    surnames |= {tuple(map(unaccented, pieces)) for pieces in surnames}
    anchors = targets.index.anchors | surnames
    words = {(max(it, key=len),) for it in anchors} | {it[-1:] for it in surnames}
    stems = {(handle_stem(it),) for it in targets.targets if not it.settled} - {("",)}
    in_tag = Substrings({squeezed("".join(anchor)) for anchor in anchors | stems} - {""}).in_tag
    return unsettled, Prefilter(anchors, stems, in_tag), Prefilter(words, stems, in_tag)


class Census:
    """Counts how the names are used, whatever the texts' order and however they are batched."""

    def __init__(self, targets: Targets) -> None:
        self.targets = targets
        self._surnames, self._texts, self._words = _sought(targets)
        self._waiting: list[pa.Array] = []
        self._n_waiting = 0  # bytes
        self._own: Counter[Use] = Counter()
        self._sample = TextSample()  # in which the names near the targets' are counted

    def add(self, texts: "pa.Array | pa.ChunkedArray") -> Mask:
        """Count texts, and return those that may have a mention, whatever the outcome."""
        from depie.core.arrow import from_numpy, in_one_piece

        wanted = self.may_name(texts)
        if wanted.any():
            self._wait(in_one_piece(texts if wanted.all() else texts.filter(from_numpy(wanted))))
        return wanted | self.targets.all_entities

    def may_name(self, texts: "pa.Array") -> Mask:
        """Return which texts may name a target, whatever the outcome, and count none."""
        return self._texts.passes(texts)

    def merge(self, other: "Census") -> None:
        """Add what a copy of this census has counted."""
        self._own.update(other._own)
        for texts in other._sample.parts:
            self._sample.add(texts, other._sample.weight)
        for texts in other._waiting:
            self._wait(texts)

    def retargeted(self, targets: Targets) -> "Census":
        """Return these counts as a census of other targets, which have the same surnames."""
        census = Census(targets)
        census.merge(self)
        return census

    def _wait(self, texts: "pa.Array") -> None:
        """Gather small batches and cut large ones, so that each distinct word is read seldom."""
        step = max(1, len(texts) * BYTES_AT_ONCE // max(texts.nbytes, 1))
        for at in range(0, len(texts), step):
            part = texts.slice(at, step).cast("large_string")
            with _ONE_AT_A_TIME:
                self._waiting.append(part)
                self._n_waiting += part.nbytes
                due = self._taken() if 2 * self._n_waiting >= BYTES_AT_ONCE else []
            if due:
                self._count(due)

    def _taken(self) -> list["pa.Array"]:
        """Return the waiting texts, which then wait no more."""
        parts, self._waiting, self._n_waiting = self._waiting, [], 0
        return parts

    def _count(self, parts: list["pa.Array"]) -> None:
        import pyarrow as pa
        import pyarrow.compute as pc

        from depie.core.arrow import from_strings

        texts = pa.concat_arrays(parts)
        hidden = pc.match_substring_regex(texts, HIDES_LETTERS)
        repaired = from_strings(f"{plain_text(it)} ." for it in texts.filter(hidden).to_pylist())
        texts = pa.concat_arrays([texts.filter(pc.invert(hidden)), repaired.cast(texts.type)])
        uses = count_name_uses(texts, self._words)
        with _ONE_AT_A_TIME:
            self._own.update(uses)
            self._sample.add(texts)

    @cached_property
    def _near(self) -> Counter[Use]:
        """The uses of the names near the targets', once all the texts are counted."""
        sample = self._sample
        counts = (
            count_name_uses(part, self._words, near=True) for part in sample.parts if len(part)
        )
        return Counter({use: n * sample.weight for own in counts for use, n in own.items()})

    @property
    def _is_tiny(self) -> bool:
        is_short = self._n_waiting < MIN_BYTES and sum(map(len, self._waiting)) < MIN_TEXTS
        return is_short and not self._own

    def bearers(self) -> list[Bearers | None]:
        """Return the bearers of each target's surname, where there is one to settle."""
        if self._waiting and not self._is_tiny:
            self._count(self._taken())
        keys = [surname and surname_key(surname) for surname in self._surnames]
        grouped = uses_by_surname(self._own, set(keys) - {""})
        counted = {key: Bearers(key, uses) for key, uses in grouped.items()}
        return [counted.get(key) for key in keys]

    def handles(self, target: Target, bearers: Bearers) -> dict[str, int]:
        """Return the handles that stand for a target though it lacks them, with their evidence."""
        return role_handles(target, bearers, self._near)

    def firm_handles(self, targets: Sequence[Target]) -> dict[str, dict[str, int]]:
        """Return, for targets that are no one person, the handles that may be their own."""
        return firm_handles(targets, self._own)

    def settle(self, advise: bool = True) -> tuple[Targets, list[str]]:
        """Return the targets as the corpus shows them, and notes on who is counted.

        Raises UsageError for a surname that several people share. `advise` adds a note on each
        handle that stands for a target and is not counted.
        """
        if self._is_tiny:
            return self.targets.as_stated, []
        targets, notes = [], []
        counted = list(zip(self.targets.targets, self.bearers(), strict=True))
        refuse_shared(counted)
        for target, bearers in counted:
            if bearers is not None:
                target, own = settle_target(target, bearers)
                notes += [*own, *(self._unused(target, bearers) if advise else ())]
            targets.append(replace(target, settled=True))
        asked = [at for at, stated in enumerate(self.targets.targets) if not stated.settled]
        handles = self.firm_handles([targets[at] for at in asked])
        for at in asked:
            found = handles.get(targets[at].name, {})
            targets[at], own = with_own_handles(targets[at], found)
            notes += [*own, *(proposed_handles(targets[at], found) if advise else ())]
        if len(notes) > MAX_NOTES:
            notes[MAX_NOTES:] = [f"{len(notes) - MAX_NOTES:,} more such notes are not shown."]
        taken = {name.lower() for target in targets for name in target.names}
        return self.targets.changed(targets, other_people(self._own + self._near, taken)), notes

    def _unused(self, target: Target, bearers: Bearers) -> list[str]:
        return [
            f"{handle} stands before the name of {target.name} {count:,} times, but is not counted "
            f'alone. Run `depie targets INPUT --target "{target.name}" -o targets.yaml` to see how '
            "large it is, and to add it with its dates."
            for handle, count in self.handles(target, bearers).items()
        ]
