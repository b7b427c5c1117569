"""The fast network: summed embeddings and an 8-bit BiLSTM, run by onnxruntime.

Every sum that a matrix library may reorder is a sum of whole numbers, and so exact. That, and the
fixed ranges described in `training.export`, keep a passage's scores the same in any batch.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse, repeat
from pathlib import Path
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from depie.core.arrays import Indices, bounds_of
from depie.core.memo import CACHED_WORDS
from depie.parser.builtin import batches
from depie.parser.scheme import Scheme, damaged
from depie.parser.scores import WholeScores, empty_nodes, session
from depie.parser.spelling import N_FEATURES, StandIns, features

NETWORK_FILE, ARRAYS_FILE = "network.onnx", "arrays.npz"
_FEW_WORDS = 256  # enough to outweigh the cost of a call
# Of the words decoded together: each part stays in the processor's cache, and has little padding.
_N_PARTS = 12
_pack = Struct(f"{N_FEATURES}i").pack
_NO_ROWS = _pack(*[0] * N_FEATURES)


class Vocabulary:
    """The rows of the embeddings that make up a word. Row 0 is for any unknown feature."""

    def __init__(self, scheme: Scheme) -> None:
        self._rows = dict(zip(scheme.features, range(1, len(scheme.features) + 1), strict=True))
        self._stand_in = StandIns(self._rows, scheme.names)
        self._packed: dict[str, bytes] = {}  # the rows of recent words

    def look_up(self, forms: Sequence[str]) -> Indices:
        """Return (n, N_FEATURES, 2): what the syntax sees, and a name's own rows or else zeros."""
        if len(self._packed) > CACHED_WORDS:
            self._packed.clear()
        if new := list(filterfalse(self._packed.__contains__, forms)):
            self._learn(new)
        rows = np.frombuffer(b"".join(map(self._packed.__getitem__, forms)), np.intc)
        return rows.reshape(-1, 2, N_FEATURES).swapaxes(1, 2)

    def _learn(self, forms: list[str]) -> None:
        names = list(map(self._stand_in, forms))
        stand_ins = list(set(filter(None, names)))
        kinds = [list(map(self._rows.get, kind, repeat(0))) for kind in features(stand_ins + forms)]
        rows = map(_pack, *kinds)
        seen = {name: next(rows) for name in stand_ins}
        for form, name, own in zip(forms, names, rows, strict=True):
            self._packed[form] = seen[name] + own if name else own + _NO_ROWS


@dataclass(frozen=True, slots=True)
class _LookedUp:
    vectors: NDArray[np.float32]  # (n_forms, size)
    name_tags: NDArray[np.int16]  # (n_forms, n_tags) what a name's own spelling adds to its tags


class FastEncoder:
    decode_words = 12_000
    on_gpu = False

    def __init__(self, folder: Path, scheme: Scheme) -> None:
        try:
            self._session = session((folder / NETWORK_FILE).read_bytes())
            with np.load(folder / ARRAYS_FILE) as arrays:
                self._arrays = dict(arrays)
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise damaged(folder, error) from error
        self._vocabulary, self._n_tags = Vocabulary(scheme), sum(scheme.tag_sizes)

    def look_up(self, forms: Sequence[str]) -> _LookedUp:
        seen, own = self._vocabulary.look_up(forms).T
        (names,) = own.any(0).nonzero()
        both = self._embed(np.concatenate([seen, own[:, names]], axis=1))
        vectors, name_tags = both[: len(forms)], np.zeros((len(forms), self._n_tags), np.int16)
        vectors[:, -2:] = 1, -1
        if len(names):
            whole = np.rint(both[len(forms) :] * 127)
            scores = whole.dot(self._arrays["name_weight"]) * self._arrays["name_unit"]
            name_tags[names] = np.rint(scores)
        return _LookedUp(vectors, name_tags)

    def encode(self, looked_up: _LookedUp, codes: Indices, lengths: Indices) -> WholeScores:
        bounds = bounds_of(lengths)
        nodes, tags = empty_nodes(self._arrays, lengths), looked_up.name_tags.take(codes, axis=0)
        for batch in batches(lengths, max(len(codes) // _N_PARTS, _FEW_WORDS)):
            first, sizes = bounds[batch], lengths[batch]
            place = np.arange(sizes[0])[:, None]
            passage, position = (place < sizes).T.nonzero()
            inputs = {
                "words": looked_up.vectors.take(codes.take(first + place, mode="clip"), axis=0),
                "lengths": sizes.astype(np.int32),
                "unpadded": position * len(sizes) + passage,
            }
            words = slice(first[0], bounds[batch.stop])
            nodes[words], batch_tags = self._session.run(None, inputs)
            tags[words] += batch_tags
        return WholeScores(self._arrays, nodes, tags)

    def _embed(self, rows: Indices) -> NDArray[np.float32]:
        table, scale = self._arrays["embeddings"], self._arrays["embedding_scale"]
        vectors = np.empty((rows.shape[1], table.shape[1]), np.float32)
        for first in range(0, len(vectors), _FEW_WORDS):
            some = slice(first, first + _FEW_WORDS)
            np.tanh(table.take(rows[:, some], axis=0).sum(0, np.int16) * scale, out=vectors[some])
        return vectors
