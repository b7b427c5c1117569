"""The counts, tests and checks of the listed terms, in each stratum and between them."""

from dataclasses import dataclass

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.stats.blocks import Block, Blocks, plain_rates, voices
from depie.stats.codes import partition, quotient
from depie.stats.counts import StatsColumns, count_uses, n_levels
from depie.stats.model.checks import CheckResult
from depie.stats.model.contrasts import Contrast, measure_terms

UNUSED = "the term is not used in this part of the documents"
FLOATS = (
    *("mean", "baseline", "effect", "ci_low", "ci_high", "t", "df", "p", "t_paper", "departing"),
    *("ratio", "ratio_low", "ratio_high", "rate_low", "rate_high", "n_wordings"),
    *("voices_low", "voices_high"),  # only where sentences are pasted
)
OF_ONE_STRATUM = ("t_paper", "author_rate_low", "author_rate_high", "doc_rate_low", "doc_rate_high")


@dataclass(frozen=True, slots=True)
class Layer:
    """The rows of one stratum, or of the change between strata."""

    columns: StatsColumns  # each an array of the listed terms by groups
    checks: list[tuple[Indices, CheckResult]]  # with the rows, as positions in a flattened column


def measure_layers(blocks: Blocks, listed: Mask, tested: bool) -> list[Layer]:
    """Return a layer for each stratum, and if there are several, one more for the change."""
    sample, counted = blocks.sample, blocks.counted
    uses = np.flatnonzero(listed[counted.term]).astype(np.int32)
    uses_in = partition(sample.stratum.codes[counted.document[uses]], uses)
    documents_in = partition(sample.stratum.codes)
    del uses
    none = np.empty(0, np.int32)
    layers = [
        _layer(blocks, listed, documents_in.get(at, none), uses_in.get(at, none), tested, False)
        for at in range(max(len(sample.stratum.values), 1))
    ]
    if len(layers) > 1:
        everything = np.arange(len(sample.rows), dtype=np.int32)
        uses = np.concatenate([none, *uses_in.values()])
        del uses_in, documents_in
        layers.append(_layer(blocks, listed, everything, uses, tested, change=True))
    if len(layers) == 3:
        _centre_change(*(layer.columns for layer in layers))
    return layers


def _centre_change(first: StatsColumns, second: StatsColumns, change: StatsColumns) -> None:
    """Make a change's ratio the quotient of the two that stand above it, as a reader expects.

    Each stratum weighs its authors by the term's rate there, and the change by its rate in all, so
    they differ a little. A bound moves with the ratio, but never across 1.
    """
    names = "ratio_low", "ratio", "ratio_high"
    found = np.array([change[name] for name in names])
    with np.errstate(divide="ignore", invalid="ignore"):
        moved = found * (second["ratio"] / first["ratio"] / change["ratio"])
    moved[::2] = np.where((moved > 1) == (found > 1), moved, found)[::2]
    in_order = (moved[0] < moved[1]) & (moved[1] < moved[2])
    change.update(zip(names, np.where(in_order, moved, found), strict=True))


def _layer(
    blocks: Blocks,
    listed: Mask,
    documents: Indices,
    uses: Indices,
    tested: bool,
    change: bool,
) -> Layer:
    sample, counted = blocks.sample, blocks.counted
    position = np.cumsum(listed, dtype=np.int32) - 1
    wording = blocks.wording_of(uses)
    term, document = position[counted.term[uses]], counted.document[uses]
    counts = count_uses(sample, documents, counted.target[listed], term, document, wording)
    del term, document, wording
    shape = np.count_nonzero(listed), n_levels(sample) if n_levels(sample) > 2 else 1
    columns = {name: np.full(shape, np.nan) for name in FLOATS} | counts
    columns["reason"] = np.full(shape, UNUSED if tested else "", object)
    if change:
        columns |= {name: np.full(shape, np.nan) for name in OF_ONE_STRATUM}
    layer = Layer(columns, [])
    for block in blocks.of(documents, uses, change):
        rows = position[block.terms]
        if not change:
            low, high = columns["rate_low"][rows], columns["rate_high"][rows] = plain_rates(
                block, sample
            )
            columns["ratio"][rows] = np.nan if block.scores else quotient(high, low)
        if block.uses.share is not None:
            columns["voices_low"][rows], columns["voices_high"][rows] = voices(block, sample)
        if tested:
            assert sample.by is not None
            contrast = Contrast(len(sample.by.groups), sample.deviation, bool(block.scores), change)
            _test(block, rows, contrast, layer)
        if block.scores:
            least, width = block.scores
            for name in ("effect", "ci_low", "ci_high", "rate_low", "rate_high"):
                columns[name][rows] = columns[name][rows] * width + least * name.startswith("rate")
            columns["t_paper"][rows] = np.nan
    return layer


def _test(block: Block, rows: Indices, contrast: Contrast, layer: Layer) -> None:
    """Fill in the block's `rows` of the layer."""
    n_groups = layer.columns["t"].shape[1]
    for found in measure_terms(block.places, block.uses, len(rows), contrast):
        own = rows[found.terms]
        has_t = ~np.isnan(found.columns.get("t", np.full(len(own), np.nan)))
        layer.columns["reason"][own, found.group] = np.where(has_t, "", found.reason)
        for name, values in found.columns.items():
            layer.columns[name][own[has_t], found.group] = values[has_t]
        for outcome in found.outcomes:
            for sizes in outcome.checked, outcome.with_copies:
                if block.scores and sizes is not None:
                    sizes *= block.scores[1]
            layer.checks.append((rows[found.checked] * n_groups + found.group, outcome))
