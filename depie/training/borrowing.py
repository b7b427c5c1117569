"""What a student takes from its teacher's base besides trees: a vocabulary and word vectors."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from depie.parser.roberta import PAD, Roberta
from depie.parser.spelling import WORD, features

_LENGTH = 2.0  # of a vector; its projection then learns at the pace of the other embeddings


def whole_words(base: Roberta) -> list[str]:
    """Return the features that name the words which are one piece to the base."""
    pieces = base.tokenizer.decode_batch([[i] for i in range(base.tokenizer.get_vocab_size())])
    words = [piece[1:] for piece in pieces if piece.startswith(" ") and piece[1:].isalpha()]
    return [features(word)[0] for word in words]


def word_vectors(base: Roberta, names: Sequence[str]) -> Tensor:
    """Return a row per embedding: the mean of a word's pieces, and zero for other features."""
    words = {row: name[1:] for row, name in enumerate(names, 1) if name.startswith(WORD)}
    pieces = torch.as_tensor(base.look_up(list(words.values()))[:, 1:])
    means = functional.embedding_bag(pieces, base.pieces, mode="mean", padding_idx=PAD)
    vectors = torch.zeros(len(names) + 1, means.shape[1])
    vectors[list(words)] = _LENGTH * functional.normalize(means - means.mean(0))
    return vectors
