"""The small network that shares each pronoun among its candidates."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from depie.core.arrays import Indices
from depie.mentions.pronouns.pairs import Pairs
from depie.mentions.pronouns.profiles import Features

RANKER_FILE = Path(__file__).with_name("ranker.npz")
_BLOCK = 512  # pairs scored at once, whose vectors stay in the processor's cache


@dataclass(frozen=True, slots=True, eq=False)
class Ranker:
    """Each value of each feature has a vector. A pair's score is `relu(their sum) @ output`.

    The weights are whole numbers, so a pair's score is exactly the same in any batch.
    """

    features: np.ndarray  # (n_features,) their names
    bounds: Indices  # (n_features + 1,) feature f has rows bounds[f]:bounds[f + 1] of `vectors`
    vocabulary: np.ndarray  # (n_words,)
    vectors: np.ndarray  # (n_values, width) int8
    output: np.ndarray  # (n_classes, width) int32: a row for each class of pronoun
    scale: np.ndarray  # () turns a score into log odds

    def rows(self, features: Features) -> Indices:
        """Return each pair's rows of `vectors`. A value above any seen in training is the last."""
        columns = np.stack([features[name] for name in self.features.tolist()], 1)
        bounds = self.bounds.astype(columns.dtype)
        return np.minimum(columns + bounds[:-1], bounds[1:] - 1)

    def shares(self, features: Features, classes: Indices, pairs: Pairs) -> np.ndarray:
        """Return each pair's probability. Those of one anaphor add up to 1."""
        rows, classes = self.rows(features), classes[pairs.owner]
        scores = np.empty(len(rows))
        for start in range(0, len(rows), _BLOCK):
            block = slice(start, start + _BLOCK)
            hidden = self.vectors[rows[block].T].sum(0, dtype=np.int16).clip(min=0)
            scores[block] = (hidden * self.output[classes[block]]).sum(1) * self.scale
        return softmax(scores, pairs.bounds, pairs.owner)

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, **{field.name: getattr(self, field.name) for field in fields(self)}
        )


def softmax(scores: np.ndarray, bounds: Indices, owner: Indices) -> np.ndarray:
    """Return the probabilities within each group of consecutive scores."""
    odds = np.exp(scores - np.maximum.reduceat(scores, bounds[:-1])[owner])
    return odds / np.add.reduceat(odds, bounds[:-1])[owner]


@cache
def bundled_ranker() -> Ranker:
    with np.load(RANKER_FILE) as arrays:
        return Ranker(**arrays)
