"""Labelled documents as the ranker meets them: parsed from raw text, with the right candidates."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from depie.core.arrays import Mask
from depie.core.parse import Parse
from depie.mentions.pronouns.pairs import ABOUT, NOBODY
from depie.mentions.pronouns.puzzle import Puzzle
from depie.mentions.pronouns.referents import PRONOUN, TargetNames
from depie.mentions.pronouns.words import BITS, Bit
from depie.training.ranker.corpora import NO_CHAIN, Annotated

# LitBank marks no things, and its "you" and "they" need more than the ranker can see.
_WANTED = {
    "litbank": Bit.PERSON,
    "gap": Bit.PERSON,
    "joined": Bit.PERSON,
    "gum": Bit.PERSON | Bit.THEY | Bit.IT | Bit.YOU,
}


@dataclass(frozen=True, slots=True, eq=False)
class Labelled:
    documents: Sequence[Annotated]
    puzzle: Puzzle
    is_right: Mask  # (n_pairs,)
    is_known: Mask  # (n_pairs,) the labels say whether the pair is right
    answers: dict[int, set[int]]  # each labelled pronoun's targets, by its referent


def make_examples(documents: Sequence[Annotated], parse: Parse, rng: Random) -> Labelled:
    """Match the labels to a parse of the documents' texts.

    Half of a corpus's named people have their pronouns stated, as a user's targets would.
    """
    chains: dict[int, set[str]] = defaultdict(set)  # by the head word of a mention
    rows, about, wanted, targets = [], [], [], []
    for doc, document in enumerate(documents):
        numbers = {chain: number for number, chain in enumerate(document.pronouns)}
        bits = {chain: BITS[pronoun] for chain, pronoun in document.pronouns.items()}
        has_target = document.source not in _WANTED
        states = {chain: rng.random() < 0.5 for chain in numbers}
        if document.source == "gap":
            states["B"] = states["A"]
        named = {document.about} if document.about else set()
        for start, end, chain, is_name in document.mentions:
            first, heads = _heads(parse, doc, start, end)
            for head in heads:
                chains[head].add(chain)
            if heads and is_name and chain in numbers and (has_target or bits[chain] & Bit.PERSON):
                is_stated = has_target or states[chain]
                rows.append((heads[-1], first, first, numbers[chain], bits[chain], is_stated))
                named.add(chain)
        you = 0 if document.is_complete else Bit.YOU
        about.append([(0, bits[document.about] | you)] if document.about else [])
        wanted.append(_WANTED.get(document.source) or sum(bits.values()) | you)
        targets.append({chain: numbers[chain] for chain in named})
    *columns, is_stated = np.array(rows).T
    names = TargetNames(*columns, is_stated.astype(bool))  # type: ignore[call-arg]
    puzzle = Puzzle.of(parse, names, about, np.array(wanted), {})
    return _judged(documents, puzzle, _of_referents(documents, puzzle, chains), targets)


def _heads(parse: Parse, doc: int, start: int, end: int) -> tuple[int, list[int]]:
    """Return the first word within some offsets, and the words that hang from outside them."""
    base, limit = parse.doc_bounds[doc : doc + 2].tolist()
    first = base + int(parse.end[base:limit].searchsorted(start, "right"))
    stop = base + int(parse.start[base:limit].searchsorted(end))
    heads = enumerate(parse.head[first:stop].tolist(), first)
    outward = [word for word, head in heads if not first <= head < stop]
    return first, [word for word in outward if parse.upos[word] not in ("PUNCT", "PART")]


def _of_referents(
    documents: Sequence[Annotated], puzzle: Puzzle, chains: dict[int, set[str]]
) -> list[set[str] | None]:
    """Return each referent's chains, or None where the labels do not say."""
    referents = puzzle.referents
    columns = (referents.first, referents.stop, referents.seat)
    own = [
        set().union(*(chains.get(word, ()) for word in (seat, *range(first, stop))))
        for first, stop, seat in zip(*(column.tolist() for column in columns), strict=True)
    ]
    shared: dict[int, set[str]] = defaultdict(set)
    for entity, found in zip(referents.entity.tolist(), own, strict=True):
        shared[entity] |= found
    result: list[set[str] | None] = []
    for referent, doc in enumerate(puzzle.text.doc[referents.word].tolist()):
        if own[referent] or documents[doc].is_complete:
            result.append(own[referent])
        elif referents.wants[referent]:
            result.append(None)
        else:
            result.append(shared[referents.entity[referent]] or {NO_CHAIN})
    return result


def _judged(
    documents: Sequence[Annotated],
    puzzle: Puzzle,
    chains: list[set[str] | None],
    targets: list[dict[str, int]],
) -> Labelled:
    pairs, referents = puzzle.pairs, puzzle.referents
    is_right, is_known = np.zeros((2, len(pairs.owner)), bool)
    candidates, answers = pairs.candidate.tolist(), {}
    for place, anaphor in enumerate(pairs.anaphors.tolist()):
        doc, own = puzzle.text.doc[referents.word[anaphor]], chains[anaphor]
        if own is None:
            continue
        document, rows = documents[doc], slice(*pairs.bounds[place : place + 2])
        absent: dict[int, set[str] | None] = {NOBODY: {NO_CHAIN}, ABOUT: {document.about}}
        theirs = [absent[other] if other < 0 else chains[other] for other in candidates[rows]]
        right = [bool(other and other & own) for other in theirs]
        if not any(right) and document.is_complete:
            right[0] = True
        if any(right):
            is_right[rows], is_known[rows] = right, [other is not None for other in theirs]
        if referents.kind[anaphor] == PRONOUN or referents.is_stand_in[anaphor]:
            answers[anaphor] = {targets[doc][chain] for chain in own & targets[doc].keys()}
    return Labelled(documents, puzzle, is_right, is_known, answers)
