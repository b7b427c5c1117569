"""Passages with what the network should say of them, as flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from depie.core.arrays import Coded, Indices, bounds_of, owners, ranges
from depie.core.parse import Parse
from depie.parser.builtin import batches
from depie.parser.crossing import LIFTED, unmarked
from depie.parser.scheme import Scheme
from depie.parser.transitions import ROLES, oracle
from depie.training.entities import O_OR_MISC
from depie.training.lexicon import analyses

UNKNOWN = -100  # a target that adds nothing to the loss
NONE, ROOT = -2, -1
CHOICES = ("upos", "ner", "inflection", "label", "moves", "moves")  # what is chosen at each word
CERTAIN = 255  # a share of 1


@dataclass(frozen=True, slots=True)
class Doubts:
    """A teacher's second choices, which tell a student how close the first ones were."""

    scheme: Scheme  # the teacher's, which numbers them
    rivals: Indices  # (n_words, len(CHOICES))
    shares: Indices  # the same; a rival's part of the two choices' chance, up to CERTAIN


@dataclass(frozen=True, slots=True)
class Examples:
    """Words count from the start of their passage in `head` and `states`."""

    form: Coded
    lengths: Indices  # (n_passages,)
    upos: Indices
    ner: Indices  # one past the scheme's tags stands for O_OR_MISC
    inflection: Indices
    head: Indices
    label: Indices
    states: Indices  # (n_words, 2, n_roles): a passage's states, in order, two to a row
    moves: Indices  # (n_words, 2)
    rivals: Indices  # as in `Doubts`
    shares: Indices

    @classmethod
    def concat(cls, parts: Sequence["Examples"]) -> "Examples":
        arrays = (np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)[1:])
        return cls(Coded.concat([part.form for part in parts]), *arrays)


def tree_examples(parse: Parse, scheme: Scheme, doubts: Doubts | None = None) -> Examples:
    """Return the examples of a parse with no crossing arcs and one passage a document."""
    order = np.argsort(-np.diff(parse.doc_bounds), kind="stable")
    lengths = np.diff(parse.doc_bounds)[order]
    rivals, shares = _rivals(doubts, scheme, ranges(parse.doc_bounds[order], lengths))
    parse = parse.take(order)
    head = np.where(parse.head < 0, ROOT, parse.head - parse.doc_bounds[parse.doc_of_word()])
    states, moves = [], []
    for batch in batches(lengths, 100_000):
        first, stop = parse.doc_bounds[batch.start], parse.doc_bounds[batch.stop]
        bounds, n = bounds_of(lengths[batch]), stop - first
        nodes, taken = oracle(lengths[batch], np.maximum(parse.head[first:stop] - first, -1))
        local = np.concatenate([np.arange(n) - bounds[owners(bounds)], [NONE], [ROOT]])
        states.append(local.astype(np.int16).take(nodes, mode="clip").reshape(n, 2, len(ROLES)))
        moves.append(taken.reshape(n, 2))
    distinct, codes = analyses(parse)
    inflections = [UNKNOWN if a[2] == "_" else scheme.lexicon.inflection(*a) for a in distinct]
    labels = parse.deprel.map(lambda label: label if label in scheme.deprel else unmarked(label))
    return Examples(
        form=parse.form,
        lengths=lengths,
        upos=_numbered(parse.upos, scheme.upos),
        ner=_numbered(parse.ner, [*scheme.ner, O_OR_MISC]),
        inflection=np.array(inflections, np.int16)[codes],
        head=head.astype(np.int16),
        label=np.where(head == ROOT, UNKNOWN, _numbered(labels, scheme.deprel)),
        states=np.concatenate(states),
        moves=np.concatenate(moves),
        rivals=rivals,
        shares=shares,
    )


def entity_examples(form: Coded, tags: Coded, bounds: Indices, scheme: Scheme) -> Examples:
    unknown = np.full(len(form), UNKNOWN, np.int16)
    return Examples(
        form=form,
        lengths=np.diff(bounds),
        upos=unknown,
        ner=_numbered(tags, [*scheme.ner, O_OR_MISC]),
        inflection=unknown,
        head=np.full(len(form), ROOT, np.int16),
        label=unknown,
        states=np.full((len(form), 2, len(ROLES)), NONE, np.int16),
        moves=np.full((len(form), 2), UNKNOWN, np.int8),
        rivals=np.zeros((len(form), len(CHOICES)), np.int16),
        shares=np.zeros((len(form), len(CHOICES)), np.uint8),
    )


def targets(examples: Examples, first: Indices, lengths: Indices) -> dict[str, Indices]:
    """Return the targets of some passages, with nodes numbered as `Outputs.nodes` has them."""
    rows = ranges(first, lengths)
    shift = bounds_of(lengths)[:-1].repeat(lengths)
    states, head = examples.states[rows].astype(np.int32), examples.head[rows]
    head = np.where(head == ROOT, ROOT, head + shift)
    states += np.where(states < 0, len(rows) - NONE, shift[:, None, None].astype(np.int32))
    return {
        "states": states.reshape(-1, len(ROLES)),
        "moves": examples.moves[rows].ravel(),
        "lengths": lengths,
        "head": head,
        "side": (head < np.arange(len(rows))).astype(np.int8),
        **{name: getattr(examples, name)[rows] for name in (*CHOICES[:4], "rivals", "shares")},
    }


def label_inventory(parses: Sequence[Parse]) -> tuple[list[str], list[list[bool]]]:
    """Return the labels worth learning, and the sides of its head that each is found on."""
    deprel = Coded.concat([parse.deprel for parse in parses])
    head = np.concatenate([parse.head for parse in parses])
    after = head < np.concatenate([np.arange(parse.n_words) for parse in parses])
    counts = np.zeros((len(deprel.values), 2), np.int64)
    np.add.at(counts, (deprel.codes[head >= 0], after[head >= 0].astype(int)), 1)
    by_label = {
        label: sides
        for label, sides in zip(deprel.values, counts, strict=True)
        if label != "root" and (LIFTED not in label or sides.sum() >= 24)
    }
    labels = sorted(by_label)
    # A rare side is a slip of annotation.
    allowed = [by_label[label] > 0.002 * by_label[label].sum() for label in labels]
    return ["root", *labels], np.array([[False, False], *allowed]).T.tolist()


def _rivals(doubts: Doubts | None, scheme: Scheme, rows: Indices) -> tuple[Indices, Indices]:
    """Return some words' rivals as `scheme` numbers them, and their shares."""
    if doubts is None:
        shape = len(rows), len(CHOICES)
        return np.zeros(shape, np.int16), np.zeros(shape, np.uint8)
    rivals = doubts.rivals[rows]
    for choice, inventory in (("upos", "upos"), ("ner", "ner"), ("label", "deprel")):
        column = rivals[:, CHOICES.index(choice)]
        theirs = Coded(column, getattr(doubts.scheme, inventory))
        column[:] = _numbered(theirs, getattr(scheme, inventory))
    return rivals.clip(0), doubts.shares[rows] * (rivals != UNKNOWN)


def _numbered(column: Coded, inventory: list[str]) -> Indices:
    number = {value: i for i, value in enumerate(inventory)}
    return np.array([number.get(value, UNKNOWN) for value in column.values], np.int16)[column.codes]
