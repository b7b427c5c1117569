"""Distillation's data: plain text parsed by one or more teachers."""

import gzip
import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from depie.core.arrays import Coded
from depie.core.errors import InputError, UsageError
from depie.core.files import atomic_open
from depie.core.parse import ANNOTATIONS, Parse
from depie.parser import model_folder
from depie.parser.accurate import accurate_encoder, untrained
from depie.parser.builtin import TransitionParser
from depie.parser.network import half_precision
from depie.parser.passages import passage_bounds
from depie.parser.roberta import Roberta
from depie.parser.scheme import Scheme
from depie.tokenizer import tokenize
from depie.training.recipe import Source

_CODED = ("form", *ANNOTATIONS)
_ARRAYS = ("doc_bounds", "sent_bounds", "head")
_CHUNK = 3_000_000  # characters to a call of the parser


class Teachers:
    """Labels a file once: the result is kept in `work`, under the text's and teachers' digest."""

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

    def base(self) -> Roberta | None:
        return untrained(self._schemes[0], self._base_model) if self._schemes else None

    def label(self, source: Source) -> Parse:
        """Return the text's parse, with a passage as a document, and without texts or offsets."""
        digest = hashlib.sha256(f"{source.digest()} {self.identity}".encode()).hexdigest()
        kept = self._work / f"labelled-{digest[:16]}.npz"
        if not kept.exists():
            encoder = accurate_encoder(self._folders, self._base_model, torch.get_num_threads())
            parser, parts = TransitionParser(self._schemes[0], encoder), []
            for texts in tqdm(_chunks(source.path), f"labelling {source.path.name}", disable=None):
                words = tokenize(texts)
                with half_precision(encoder.networks):
                    parse = parser.parse(words)
                parts.append(replace(parse, doc_bounds=passage_bounds(words)))
            _save(Parse.concat(parts), kept)
        return _load(kept)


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


def _save(parse: Parse, path: Path) -> None:
    arrays = {name: getattr(parse, name) for name in _ARRAYS}
    arrays |= {name: getattr(parse, name).codes for name in _CODED}
    values = json.dumps({name: getattr(parse, name).values for name in _CODED})
    with atomic_open(path) as file:
        np.savez(file, values=np.frombuffer(values.encode(), np.uint8), **arrays)


def _load(path: Path) -> Parse:
    with np.load(path) as kept:
        values = json.loads(kept["values"].tobytes())
        columns = {name: kept[name] for name in _ARRAYS}
        columns |= {name: Coded(kept[name], values[name]) for name in _CODED}
    n_docs, nowhere = len(columns["doc_bounds"]) - 1, np.zeros(len(columns["head"]), np.int8)
    return Parse([""] * n_docs, np.ones(n_docs, bool), start=nowhere, end=nowhere, **columns)
