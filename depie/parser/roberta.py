"""RoBERTa (Liu et al. 2019) with low-rank adapters (Hu et al. 2021) on every linear layer."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from depie.core.arrays import Indices, bounds_of, owners
from depie.parser.network import Network, Outputs
from depie.parser.scheme import Scheme
from depie.parser.spelling import canonical

_START, PAD, _END = 0, 1, 2
_FIRST_POSITION = 2
_HEAD_WIDTH = 64
_PIECES = 4  # a longer word keeps its first three pieces and its last
_ROUND = 16  # pieces; the matrix library compiles a kernel for each new size of batch
_CASES = (str.islower, str.istitle, str.isupper, str.isalpha, bool)
_OUTPUT_DROPOUT = 0.2
# The base's tensors that make up each of ours, within a layer.
_LINEAR = {
    "qkv": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "mix": ["attention.output.dense"],
    "up": ["intermediate.dense"],
    "down": ["output.dense"],
}
_NORMS = {"mix_norm": ["attention.output.LayerNorm"], "down_norm": ["output.LayerNorm"]}
# cuDNN's attention compiles a kernel for each new length.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Adapted(nn.Module):
    """One frozen matrix of every layer, with a trained low-rank change and bias."""

    base: Tensor

    def __init__(self, weight: Tensor, bias: Tensor, rank: int) -> None:
        super().__init__()
        n_layers, n_out, n_in = weight.shape
        self.register_buffer("base", weight, persistent=False)
        self.narrow = nn.Parameter(torch.randn(n_layers, rank, n_in) * n_in**-0.5)
        self.widen = nn.Parameter(torch.zeros(n_layers, n_out, rank))
        self.bias = nn.Parameter(bias)

    def layers(self) -> list[Callable[[Tensor], Tensor]]:
        parts = zip(self.base, self.bias, self.narrow, self.widen, strict=True)
        return [partial(_adapted, *layer) for layer in parts]

    @torch.no_grad()
    def merge(self) -> None:
        """Fold the change into the matrix, once training is over."""
        self.base.baddbmm_(self.widen, self.narrow)
        self.widen = nn.Parameter(self.widen[..., :0])


def _adapted(base: Tensor, bias: Tensor, narrow: Tensor, widen: Tensor, x: Tensor) -> Tensor:
    y = functional.linear(x, base, bias)
    return y + functional.linear(functional.linear(x, narrow), widen) if widen.numel() else y


def _attend(heads: Tensor, visible: Tensor, dropout: float) -> Tensor:
    # On a CPU, matrices as small as these multiply far more slowly in bfloat16.
    with torch.autocast("cpu", enabled=False):
        query, key, value = (heads.float() if heads.is_cpu else heads).permute(2, 0, 3, 1, 4)
        seen = functional.scaled_dot_product_attention(query, key, value, visible, dropout)
    return seen.transpose(1, 2)


class Roberta(Network):
    """Its `state_dict` holds only what is trained; the rest comes from the base's folder."""

    pads = True
    dropped_columns = 0
    pieces: Tensor
    positions: Tensor

    def __init__(self, scheme: Scheme, base_folder: Path, dropout: float = 0.0) -> None:
        super().__init__()
        self._dropout = dropout
        self.tokenizer = Tokenizer.from_file(str(base_folder / "tokenizer.json"))
        self.tokenizer.encode_special_tokens = True  # "<s>" in a text is not a marker
        base = {
            name.removeprefix("roberta."): tensor.float()
            for name, tensor in load_file(base_folder / "model.safetensors").items()
        }
        n_layers = sum(name.endswith("intermediate.dense.bias") for name in base)

        def stacked(names: list[str], part: str) -> Tensor:
            layers = [f"encoder.layer.{i}" for i in range(n_layers)]
            return torch.stack(
                [torch.cat([base[f"{at}.{n}.{part}"] for n in names]) for at in layers]
            )

        def embedding(name: str) -> Tensor:
            return base[f"embeddings.{name}_embeddings.weight"]

        positions = embedding("position")[_FIRST_POSITION:] + embedding("token_type")[0]
        self.register_buffer("pieces", embedding("word"), persistent=False)
        self.register_buffer("positions", positions, persistent=False)
        size = positions.shape[1]
        self.cases = nn.Parameter(torch.zeros(2 * len(_CASES) + 1, size))
        self.linear = nn.ModuleList(
            Adapted(stacked(names, "weight"), stacked(names, "bias"), scheme.sizes["rank"])
            for names in _LINEAR.values()
        )
        parts = ("weight", "bias")
        self.first_norm = nn.Parameter(
            torch.stack([base[f"embeddings.LayerNorm.{p}"] for p in parts])
        )
        self.norms = nn.ParameterList(stacked(names, p) for names in _NORMS.values() for p in parts)
        self.outputs = Outputs(size, scheme, _OUTPUT_DROPOUT)

    def adapters(self) -> list[Adapted]:
        return [module for module in self.linear if isinstance(module, Adapted)]

    def store_frozen_as(self, dtype: torch.dtype) -> None:
        for adapted in self.adapters():
            adapted.base = adapted.base.to(dtype)

    def look_up(self, forms: Sequence[str]) -> Indices:
        """Return each word's letter case and pieces.

        A word is spelled in the case that RoBERTa knows best (the fewest pieces), so that "OBAMA"
        and "obama" are "Obama" to it. Their real case reaches it as an embedding.
        """
        words = [canonical(form) for form in forms]
        spellings = [
            f" {spelling}"
            for word in words
            for spelling in (
                word.lower() if word.isupper() and len(word) > 3 else word,
                word.lower(),
                word.capitalize(),
                word,
            )
        ]
        found = self.tokenizer.encode_batch_fast(spellings, add_special_tokens=False)
        rows = np.full((len(words), 1 + _PIECES), PAD, np.int32)
        for i, word in enumerate(words):
            pieces = min((encoding.ids for encoding in found[4 * i : 4 * i + 4]), key=len)
            pieces[_PIECES - 1 : -1] = []
            rows[i, 0] = next((c for c, test in enumerate(_CASES) if test(word)), 0)
            rows[i, 1 : 1 + len(pieces)] = pieces
        return rows

    @staticmethod
    def batch(rows: Indices, lengths: Indices) -> dict[str, Indices]:
        """Lay the passages' pieces end to end. Only attention sees them padded, as `grid`."""
        word, nth = np.nonzero(rows[:, 1:] != PAD)
        word_bounds = bounds_of(np.bincount(word, minlength=len(rows)))
        passage_bounds = word_bounds[bounds_of(lengths)]
        place = np.arange(len(word)) + 2 * owners(passage_bounds) + 1
        sizes = np.diff(passage_bounds) + 2
        bounds = bounds_of(sizes)
        pieces, cases, positions, cells = np.zeros((4, -(-bounds[-1] // _ROUND) * _ROUND), int)
        pieces[bounds[:-1]], pieces[bounds[1:] - 1] = _START, _END
        pieces[place] = rows[word, nth + 1]
        cases[place] = 1 + 2 * rows[word, 0] + (nth > 0)
        filled = np.arange(sizes.max()) < sizes[:, None]
        cells[: bounds[-1]] = np.flatnonzero(filled)
        positions[: bounds[-1]] = np.nonzero(filled)[1]
        return {
            "pieces": pieces,
            "cases": cases,
            "positions": positions,
            "grid": np.where(filled, bounds[:-1, None] + np.arange(sizes.max()), -1),
            "cells": cells,
            "ends": place[np.stack([word_bounds[:-1], word_bounds[1:] - 1])],
        }

    def forward(
        self,
        pieces: Tensor,
        cases: Tensor,
        positions: Tensor,
        grid: Tensor,
        cells: Tensor,
        ends: Tensor,
    ) -> Tensor:
        def drop(x: Tensor) -> Tensor:
            return functional.dropout(x, self._dropout, self.training)

        def norm(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
            return functional.layer_norm(x, weight.shape, weight, bias)

        place = self.positions[positions.clamp(max=len(self.positions) - 1)]
        case = functional.one_hot(cases, len(self.cases)).float() @ self.cases
        x = drop(norm(self.pieces[pieces] + place + case, *self.first_norm))
        visible, padded = (grid >= 0)[:, None, None], grid.clamp(min=0).flatten()
        linear = zip(*(adapted.layers() for adapted in self.adapters()), strict=True)
        norms = zip(*(stack.unbind() for stack in self.norms), strict=True)
        with sdpa_kernel(_ATTENTION):
            for (qkv, mix, up, down), scales in zip(linear, norms, strict=True):
                heads = qkv(x).index_select(0, padded).view(*grid.shape, 3, -1, _HEAD_WIDTH)
                seen = _attend(heads, visible, self._dropout * self.training)
                seen = mix(seen.reshape(len(padded), -1).index_select(0, cells))
                x = norm(x + drop(seen), *scales[:2])
                x = norm(x + drop(down(functional.gelu(up(x)))), *scales[2:])
        return drop((x.index_select(0, ends[0]) + x.index_select(0, ends[1])) / 2)
