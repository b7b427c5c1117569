"""The fast network: summed embeddings and an 8-bit BiLSTM, run by onnxruntime.

Every sum that a matrix library may reorder is a sum of whole numbers, and so exact. That, and the
fixed ranges described in `training.export`, keep a passage's scores the same in any batch.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from depie.core.arrays import Indices, bounds_of
from depie.parser.builtin import CACHED_WORDS, batches
from depie.parser.scheme import Scheme, damaged
from depie.parser.spelling import N_FEATURES, features
from depie.parser.transitions import ROLES, State

NETWORK_FILE, ARRAYS_FILE = "network.onnx", "arrays.npz"
N_VECTORS = len(ROLES) + 2  # a word's: one per role, then as an arc's head and as its child
_ENCODE_WORDS = 1024  # a batch whose activations stay in the processor's cache
_ROLE = np.arange(len(ROLES))


class FastEncoder:
    decode_words = 12_000

    def __init__(self, folder: Path, scheme: Scheme) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would plan anew for each shape of batch
        try:
            self._session = onnxruntime.InferenceSession(
                (folder / NETWORK_FILE).read_bytes(), options, ["CPUExecutionProvider"]
            )
            with np.load(folder / ARRAYS_FILE) as arrays:
                self._arrays = dict(arrays)
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise damaged(folder, error) from error
        self._rows = dict(zip(scheme.features, range(1, len(scheme.features) + 1), strict=True))
        self._feature_rows = lru_cache(CACHED_WORDS)(self._feature_rows_of)

    def look_up(self, forms: Sequence[str]) -> NDArray[np.float32]:
        rows = np.frombuffer(b"".join(map(self._feature_rows, forms)), np.intc)
        parts = self._arrays["embeddings"].take(rows.reshape(-1, N_FEATURES).T, axis=0)
        vectors = np.tanh(parts.sum(0, dtype=np.int16) * self._arrays["embedding_scale"])
        vectors[:, -2:] = 1, -1
        return vectors

    def encode(self, looked_up: NDArray[np.float32], codes: Indices, lengths: Indices) -> "_Scores":
        none, root = self._arrays["special"]
        bounds = bounds_of(lengths)
        nodes = np.empty((len(codes) + 1 + len(lengths), *none.shape), np.int16)
        nodes[len(codes)], nodes[len(codes) + 1 :] = none, root
        tags = []
        for batch in batches(lengths, _ENCODE_WORDS):
            first, sizes = bounds[batch], lengths[batch]
            place = np.arange(sizes[0])[:, None]
            passage, position = np.nonzero((place < sizes).T)
            inputs = {
                "words": looked_up.take(codes.take(first + place, mode="clip"), axis=0),
                "lengths": sizes.astype(np.int32),
                "unpadded": position * len(sizes) + passage,
            }
            vectors, batch_tags = self._session.run(None, inputs)
            nodes[first[0] : first[0] + len(vectors)] = vectors.reshape(-1, *none.shape)
            tags.append(batch_tags)
        return _Scores(self._arrays, nodes.reshape(-1, none.shape[1]), np.concatenate(tags))

    def _feature_rows_of(self, form: str) -> bytes:
        return array("i", map(self._rows.get, features(form), repeat(0))).tobytes()


@dataclass(frozen=True, slots=True)
class _Scores:
    arrays: dict[str, NDArray[Any]]
    vectors: NDArray[np.int16]  # (n_nodes * N_VECTORS, width)
    tag_scores: NDArray[np.int16]

    def tags(self) -> NDArray[np.int16]:
        return self.tag_scores

    def moves(self, state: State) -> NDArray[np.float32]:
        rows = (np.array(state).T * N_VECTORS + _ROLE).T
        hidden = np.add.reduce(self.vectors.take(rows, axis=0), dtype=np.int16)
        return _output(hidden, self.arrays["move_weight"], self.arrays["move_bias"])

    def labels(self, head: Indices, side: Indices) -> NDArray[np.float32]:
        hidden = self.vectors.take(head * N_VECTORS + N_VECTORS - 2, axis=0)
        hidden += self.vectors[N_VECTORS - 1 :: N_VECTORS][: len(head)]
        hidden += self.arrays["side"].take(side, axis=0)
        return _output(hidden, self.arrays["label_weight"], self.arrays["label_bias"])


def _output(
    hidden: NDArray[np.int16], weight: NDArray[np.float32], bias: NDArray[np.float32]
) -> NDArray[np.float32]:
    return np.maximum(hidden, 0, out=hidden).astype(np.float32).dot(weight) + bias
