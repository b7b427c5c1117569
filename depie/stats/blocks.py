"""The terms that share a target and a basis, measured among the documents that they could be in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from depie.core.arrays import Floats, Indices
from depie.stats.codes import combine, first_rows, partition, quotient, sums
from depie.stats.counts import low_and_high, n_levels
from depie.stats.model.units import Population, Uses
from depie.stats.sample.clusters import Groupings
from depie.stats.sample.documents import Sample
from depie.stats.sample.exposure import Exposure, Form
from depie.stats.sample.pasting import Pasting
from depie.stats.sample.periods import FIRST_MONDAY
from depie.stats.sample.terms import Basis, Counted


@dataclass(frozen=True, slots=True)
class Block:
    terms: Indices  # which `uses.term` counts
    places: Population
    uses: Uses
    document: Indices  # of each place
    scores: tuple[float, float] | None  # the score that an amount of 0 stands for, and the range


class Blocks:
    """Cuts the uses of the terms that are listed into blocks."""

    def __init__(
        self,
        sample: Sample,
        counted: Counted,
        exposure: Exposure,
        groupings: Groupings,
        pasting: Pasting | None,
    ) -> None:
        self.sample, self.counted, self.exposure, self.pasting = sample, counted, exposure, pasting
        self.groupings = groupings
        mentions = exposure.mentions
        self.basis = counted.basis.copy()
        if mentions is None or sample.by_volume or not mentions[:, Form.TAG :].any():
            self.basis[self.basis == Basis.FORMS] = Basis.MENTIONS
        self.has_pronouns = np.count_nonzero(counted.form == Form.PRONOUN) > 0 and bool(
            exposure.said[:, : Form.PRONOUN].any()
        )
        self.week = None if sample.times is None else _weeks(sample.times)

    def wording_of(self, uses: Indices) -> Indices | None:
        """Return the wordings of some uses. A name has none, which is -1."""
        if self.pasting is None:
            return None
        wording = np.full(len(uses), -1, np.int32)
        is_said = (self.basis != Basis.NAMES)[self.counted.term[uses]]
        wording[is_said] = self.pasting.wording[self.counted.row[uses[is_said]]]
        return wording

    def of(self, documents: Indices, uses: Indices, change: bool) -> Iterator[Block]:
        """Yield the blocks of these `uses`, which are all in `documents`."""
        sample, counted = self.sample, self.counted
        of_target = partition(sample.target.codes[documents], documents)
        own_terms = np.where(self.basis == Basis.SCORES, np.arange(len(self.basis)), 0)
        block_of = combine([counted.target, self.basis, own_terms])  # each score is its own
        place_of = np.empty(len(sample.rows), np.int32)
        for own in partition(block_of[counted.term[uses]], uses).values():
            first = counted.term[own[0]]
            inside = of_target[counted.target[first]]
            place_of[inside] = np.arange(len(inside))
            basis = Basis(self.basis[first])
            yield self._block(inside, own, place_of[counted.document[own]], basis, change)

    def _block(
        self, document: Indices, uses: Indices, place: Indices, basis: Basis, change: bool
    ) -> Block:
        sample, counted = self.sample, self.counted
        present = np.bincount(counted.term[uses]) > 0
        term = (np.cumsum(present, dtype=np.int32) - 1)[counted.term[uses]]
        wording = None if basis == Basis.NAMES else self.wording_of(uses)
        share = self._shares(uses, basis)
        amount = scores = None
        form: Indices
        size: np.ndarray
        if basis == Basis.SCORES:
            assert counted.score is not None
            score = counted.score[uses].astype(float)
            scores = float(score.min()), float(np.ptp(score)) or 1.0
            amount = (score - scores[0]) / scores[1]
            document, place = document[place], np.arange(len(uses))
            form = np.zeros(len(uses), np.int8)
            size = np.ones(len(uses), np.int8) if share is None else share
            named, said, kept = None, None, None
        else:
            sizes, named, said = self._chances(document, basis)
            place = place * sizes.shape[1] + (counted.form[uses] if basis == Basis.FORMS else 0)
            sizes.ravel()[place] = np.maximum(sizes.ravel()[place], 1)
            row, form = np.nonzero(sizes)
            place = (np.cumsum(sizes > 0, dtype=np.int32) - 1)[place]
            document = document[row]
            by_document = self.pasting.document_share if self.pasting else None
            kept = None if by_document is None else by_document[document]
            size = _unpasted(sizes[row, form], kept)
            named, said = (
                own if own is None else _unpasted(own[row, form], kept) for own in (named, said)
            )
            if self.exposure.unit == "document":
                pair = combine([term, place])
                amount = 1 / np.bincount(pair)[pair]
        periods = self.groupings.periods(change)
        places = Population(
            size,
            sample.value[document],
            sample.author[document],
            [own.codes[document] for own in self.groupings.always],
            [own.codes[document] for own in periods],
            any(own.mixed for own in periods),
            [control[document] for control in sample.controls],
            sample.stratum.codes[document] * change,
            form.astype(np.int8),
            kept,
            None if self.week is None else self.week[document],
            sample.person.codes[document] if sample.by_attribute else None,
            named,
            said,
        )
        if share is not None:
            amount = share if amount is None else amount * share
        own = Uses(term, place, amount, share, wording)
        if basis != Basis.NAMES:
            own = replace(
                own,
                by_name=counted.form[uses] != Form.PRONOUN if self.has_pronouns else None,
                word=None if counted.word is None else _own_words(counted.word[uses]),
            )
        return Block(np.flatnonzero(present), places, own, document, scores)

    def _shares(self, uses: Indices, basis: Basis) -> np.ndarray | None:
        """Return what each use counts for if sentences are pasted. A name goes by its document."""
        pasting = self.pasting
        if pasting is None or pasting.share is None or pasting.document_share is None:
            return None
        if basis == Basis.NAMES:
            return pasting.document_share[self.counted.document[uses]]
        return pasting.share[self.counted.row[uses]]

    def _chances(
        self, document: Indices, basis: Basis
    ) -> tuple[Indices, Indices | None, Indices | None]:
        """Return the documents' exposure, its part by name, and the extractions: each with one
        column, or one for each form."""
        exposure = self.exposure
        said = exposure.said[document]
        mentions = None if exposure.mentions is None else exposure.mentions[document]
        by_name = np.arange(len(Form)) != Form.PRONOUN

        def total(counts: Indices) -> Indices:
            return counts.sum(axis=1, keepdims=True, dtype=np.int32)

        if basis == Basis.NAMES:
            named = (
                np.ones((len(document), 1), np.int32) if mentions is None else mentions * by_name
            )
            return total(named), None, None
        if self.sample.by_volume:
            return total(said), total(said * by_name), None
        if mentions is None:
            return exposure.total[document, None], None, total(said)
        if basis == Basis.FORMS:
            return mentions, mentions * by_name, said
        return exposure.total[document, None], total(mentions * by_name), total(said)


def plain_rates(block: Block, sample: Sample) -> tuple[Floats, Floats]:
    """Return each side's uses per mention, or mean amount, with no weights or adjustment."""
    side, uses = sample.side.codes[block.document], block.uses
    shape = len(block.terms), n_levels(sample)
    totals = low_and_high(sums(uses.term, side[uses.place], shape, uses.amount))
    sizes = low_and_high(np.bincount(side, block.places.exposure, shape[1])[None].astype(float))
    return quotient(totals[0], sizes[0]), quotient(totals[1], sizes[1])


def voices(block: Block, sample: Sample) -> tuple[Floats, Floats]:
    """Return each side's users of each term, where those who paste one sentence add up to one."""
    uses = block.uses
    side = sample.side.codes[block.document[uses.place]]
    user = combine([uses.term, side, block.places.author[uses.place]])
    first, shape = first_rows(user), (len(block.terms), n_levels(sample))
    each = np.minimum(np.bincount(user, uses.share), 1)
    low, high = low_and_high(sums(uses.term[first], side[first], shape, each))
    return low.round(), high.round()


def _unpasted(counts: Indices, share: np.ndarray | None) -> np.ndarray:
    """Return documents' counts less the copies, which would thin out a side's other terms."""
    return counts if share is None else counts.astype(np.float32) * share


def _weeks(times: np.ndarray) -> Indices:
    """Return each time's week, counted from 1 in the year 1; 0 for no time."""
    days = (times.astype("M8[D]") - FIRST_MONDAY).view(np.int64)
    return np.where(np.isnat(times), 0, days // 7 + 1).astype(np.int32)


def _own_words(word: Indices) -> Indices | None:
    """Return the words behind uses, if any has one. A plain term's uses all have the same."""
    return word + 1 if (word >= 0).any() else None
