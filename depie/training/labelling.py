"""Distillation's data: plain text parsed by one or more teachers."""

import gzip
import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import expit
from tqdm import tqdm

from depie.core.arrays import Coded, Indices, bounds_of
from depie.core.errors import InputError, UsageError
from depie.core.files import atomic_open
from depie.core.parse import STRINGS, Parse
from depie.core.plain import plain_text
from depie.parser import model_folder
from depie.parser.accurate import accurate_encoder
from depie.parser.builtin import Encoder, Scores, TransitionParser
from depie.parser.passages import passage_bounds
from depie.parser.scheme import Scheme
from depie.parser.transitions import State, oracle
from depie.tokenizer import tokenize
from depie.training.examples import CERTAIN, CHOICES, Doubts
from depie.training.recipe import Weighted

_ARRAYS = ("doc_bounds", "sent_bounds", "head")
_CHUNK = 600_000  # characters that are labelled and kept together: a minute's work for a core


class Teachers:
    """Labels a text once: the result is kept in `work`, under the text's and teachers' digest."""

    def __init__(self, names: Sequence[str], base_model: str | None, work: Path) -> None:
        self._folders = [model_folder(name) for name in names]
        self._schemes = [Scheme.load(folder) for folder in self._folders]
        self._base_model, self._work = base_model, work
        self.identity = " ".join(scheme.identity for scheme in self._schemes)
        for name, scheme in zip(names, self._schemes, strict=True):
            if scheme.architecture != "accurate" or scheme.deprel != self._schemes[0].deprel:
                raise UsageError(
                    f"--teacher {name}: teachers must be trained with --architecture accurate, "
                    "and all on the same treebanks."
                )

    def label(self, source: Weighted) -> Iterator[tuple[Parse, Doubts]]:
        """Yield the text's parse in parts: a passage to a document, with crossing arcs lifted."""
        for texts in tqdm(_chunks(source.path), f"labelling {source.path.name}", disable=None):
            digest = hashlib.sha256("".join([self.identity, *texts]).encode()).hexdigest()
            kept = self._work / f"labelled-{digest[:16]}.npz"
            if not kept.exists():
                _save(*_label(self._parser, texts), kept)
            yield _load(kept, self._schemes[0])

    @cached_property
    def _parser(self) -> TransitionParser:
        threads = torch.get_num_threads()
        members = [accurate_encoder(path, self._base_model, threads) for path in self._folders]
        return TransitionParser(self._schemes[0], _Ensemble(members))


class _Ensemble:
    def __init__(self, members: list[Encoder]) -> None:
        self._members = members
        self.decode_words, self.on_gpu = members[0].decode_words, members[0].on_gpu

    def look_up(self, forms: Sequence[str]) -> Any:
        return [member.look_up(forms) for member in self._members]

    def encode(self, looked_up: Any, codes: Indices, lengths: Indices) -> Scores:
        pairs = zip(self._members, looked_up, strict=True)
        return _Mean([member.encode(rows, codes, lengths) for member, rows in pairs])


@dataclass(frozen=True, slots=True)
class _Mean:
    members: list[Scores]

    def tags(self) -> NDArray[np.float32]:
        return np.mean([scores.tags() for scores in self.members], 0)

    def moves(self, state: State) -> NDArray[np.float32]:
        return np.mean([scores.moves(state) for scores in self.members], 0)

    def labels(self, head: Indices, side: Indices) -> NDArray[np.float32]:
        return np.mean([scores.labels(head, side) for scores in self.members], 0)


def _label(parser: TransitionParser, texts: list[str]) -> tuple[Parse, Doubts]:
    """Return the network's own choices, before any repair, and how close each was."""
    words, scheme = tokenize(list(map(plain_text, texts))), parser.scheme
    heads = np.empty(words.n_words, np.int64)
    chosen, rivals = np.empty((2, words.n_words, len(CHOICES)), np.int16)
    shares = np.empty(chosen.shape, np.uint8)

    def record(
        rows: Indices, lengths: Indices, scores: Scores, head: Indices, label: Indices
    ) -> None:
        heads[rows] = np.where(head < 0, -1, rows[head])
        states, moves = oracle(lengths, head)
        tags = np.split(scores.tags(), bounds_of(scheme.tag_sizes)[1:-1], 1)
        side = (head < np.arange(len(head))).astype(np.int64)
        choices = [
            *((part, part.argmax(1)) for part in tags),
            (scores.labels(head.clip(0), side), np.where(head < 0, 0, label)),
            *((scores.moves(tuple(states[i::2].T)), moves[i::2]) for i in range(2)),
        ]
        each = np.arange(len(rows))
        for column, (options, first) in enumerate(choices):
            margins = options - options[each, first, None]
            margins[each, first] = -np.inf
            chosen[rows, column], rivals[rows, column] = first, margins.argmax(1)
            shares[rows, column] = np.rint(CERTAIN * expit(margins.max(1)))

    parse = replace(
        parser.parse(words, record),
        doc_bounds=passage_bounds(words),
        head=heads,
        ner=Coded(chosen[:, CHOICES.index("ner")], scheme.ner),
        deprel=Coded(chosen[:, CHOICES.index("label")], scheme.deprel),
    )
    return parse, Doubts(scheme, rivals, shares)


def _chunks(path: Path) -> list[list[str]]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig"
        ) as file:
            chunks = list(iter(lambda: file.readlines(_CHUNK), []))
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise InputError(
            f"{path}: cannot read: {error}. Give UTF-8 text, one text a line."
        ) from None
    if not any(line.strip() for chunk in chunks for line in chunk):
        raise InputError(f"{path}: there is no text in this file.")
    return chunks


def _save(parse: Parse, doubts: Doubts, path: Path) -> None:
    arrays = {name: getattr(parse, name) for name in _ARRAYS}
    arrays |= {name: getattr(parse, name).codes for name in STRINGS}
    arrays |= {"rivals": doubts.rivals, "shares": doubts.shares}
    values = json.dumps({name: getattr(parse, name).values for name in STRINGS})
    with atomic_open(path) as file:
        np.savez(file, values=np.frombuffer(values.encode(), np.uint8), **arrays)


def _load(path: Path, scheme: Scheme) -> tuple[Parse, Doubts]:
    with np.load(path) as kept:
        values = json.loads(kept["values"].tobytes())
        columns = {name: kept[name] for name in _ARRAYS}
        columns |= {name: Coded(kept[name], values[name]) for name in STRINGS}
        doubts = Doubts(scheme, kept["rivals"], kept["shares"])
    n_docs, nowhere = len(columns["doc_bounds"]) - 1, np.zeros(len(columns["head"]), np.int8)
    texts, given = [""] * n_docs, np.ones(n_docs, bool)
    return Parse(texts, given, start=nowhere, end=nowhere, **columns), doubts
