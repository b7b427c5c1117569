"""RoBERTa (Liu et al. 2019) with low-rank adapters (Hu et al. 2021) on every linear layer."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from depie.core.arrays import Indices
from depie.parser.base import HEAD_WIDTH, LINEAR, NORMS, Base
from depie.parser.frozen import Rounded
from depie.parser.layout import Layout, Speller, visible
from depie.parser.network import Network, Outputs, TorchEncoder, best_device
from depie.parser.pieces import N_CASES
from depie.parser.scheme import Scheme
from depie.parser.scores import Arrays

Product = Callable[[Tensor], Tensor]

_ROUND = 16  # pieces; the matrix library compiles a kernel for each new size of batch
_OUTPUT_DROPOUT = 0.2
# cuDNN's attention compiles a kernel for each new length.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


def torch_encoder(scheme: Scheme, base: Base, trained: Arrays) -> TorchEncoder:
    """Return a trained model in floating point, on the GPU if there is one."""
    network = Roberta(scheme, base).start_from(trained).to(best_device()).eval()
    for adapted in network.adapters():
        adapted.merge()
    return TorchEncoder(network)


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
        self._rounded = list(map(Rounded, weight))

    def layers(self) -> list[Product]:
        products: Sequence[Product] = [partial(functional.linear, weight=w) for w in self.base]
        if self.training and self.base.is_cpu and torch.cpu.get_capabilities().get("avx512_vnni"):
            products = self._rounded
        parts = zip(products, self.bias, self.narrow, self.widen, strict=True)
        return [partial(_adapted, *layer) for layer in parts]

    @torch.no_grad()
    def merge(self) -> None:
        """Fold the change into the matrix, once training is over."""
        self.base.baddbmm_(self.widen, self.narrow)
        self.widen = nn.Parameter(self.widen[..., :0])


def _adapted(frozen: Product, bias: Tensor, narrow: Tensor, widen: Tensor, x: Tensor) -> Tensor:
    change = functional.linear(functional.linear(x, narrow), widen, bias) if widen.numel() else bias
    return frozen(x).add_(change)


def _attend(heads: Tensor, mask: Tensor) -> Tensor:
    # On a CPU, matrices as small as these multiply far more slowly in bfloat16.
    with torch.autocast("cpu", enabled=False):
        query, key, value = (heads.float() if heads.is_cpu else heads).permute(2, 0, 3, 1, 4)
        seen = functional.scaled_dot_product_attention(query, key, value, mask)
    return seen.transpose(1, 2)


class Roberta(Network):
    """Its `state_dict` holds only what is trained; the rest comes from the base's folder."""

    pads = True
    dropped_columns = 0
    pieces: Tensor
    positions: Tensor

    def __init__(self, scheme: Scheme, base: Base, dropout: float = 0.0) -> None:
        super().__init__()
        self._dropout, self._n_upos = dropout, len(scheme.upos)
        self._speller = Speller(base.pieces, scheme)

        def stacked(names: list[str], part: str) -> Tensor:
            layers = [base.joined(layer, names, part) for layer in range(base.n_layers)]
            return torch.as_tensor(np.stack(layers))

        self.register_buffer("pieces", torch.as_tensor(base.embeddings), persistent=False)
        self.register_buffer("positions", torch.as_tensor(base.positions), persistent=False)
        size = base.embeddings.shape[1]
        self.cases = nn.Parameter(torch.zeros(N_CASES, size))
        self.linear = nn.ModuleList(
            Adapted(stacked(names, "weight"), stacked(names, "bias"), scheme.sizes["rank"])
            for names in LINEAR.values()
        )
        parts = ("weight", "bias")
        first_norm = np.stack([base.tensor(f"embeddings.LayerNorm.{part}") for part in parts])
        self.first_norm = nn.Parameter(torch.as_tensor(first_norm))
        self.norms = nn.ParameterList(stacked([name], part) for name in NORMS for part in parts)
        self.outputs = Outputs(size, scheme, _OUTPUT_DROPOUT)

    def adapters(self) -> list[Adapted]:
        return [module for module in self.linear if isinstance(module, Adapted)]

    def look_up(self, forms: Sequence[str]) -> Indices:
        return self._speller.look_up(forms)

    @staticmethod
    def batch(rows: Indices, lengths: Indices) -> dict[str, Indices]:
        """Lay the passages' pieces end to end. Only attention sees them padded, as `grid`."""
        layout = Layout.of(rows, lengths)
        sizes = np.diff(layout.bounds)[:, None]
        filled = np.arange(sizes.max()) < sizes
        grid = np.where(filled, layout.bounds[:-1, None] + np.arange(sizes.max()), 0)
        columns = {name: getattr(layout, name) for name in ("pieces", "cases", "positions")}
        columns["cells"] = np.flatnonzero(filled)
        spare = 0, -len(layout.pieces) % _ROUND
        return {
            **{name: np.pad(column, spare) for name, column in columns.items()},
            "grid": grid,
            "sees": visible(layout.kinds[grid]) & filled[:, None],
            "ends": layout.ends,
        }

    def forward(
        self,
        pieces: Tensor,
        cases: Tensor,
        positions: Tensor,
        grid: Tensor,
        cells: Tensor,
        sees: Tensor,
        ends: Tensor,
    ) -> tuple[Tensor, Tensor]:
        def drop(x: Tensor) -> Tensor:
            return functional.dropout(x, self._dropout, self.training)

        def norm(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
            return functional.layer_norm(x, weight.shape, weight, bias)

        place = self.positions[positions.clamp(max=len(self.positions) - 1)]
        case = functional.one_hot(cases, len(self.cases)).float() @ self.cases
        x = drop(norm(self.pieces[pieces] + place + case, *self.first_norm))
        mask, padded = sees.bool()[:, None], grid.flatten()
        linear = zip(*(adapted.layers() for adapted in self.adapters()), strict=True)
        norms = zip(*(stack.unbind() for stack in self.norms), strict=True)
        with sdpa_kernel(_ATTENTION):
            for (qkv, mix, up, down), scales in zip(linear, norms, strict=True):
                heads = qkv(x).index_select(0, padded).view(*grid.shape, 3, -1, HEAD_WIDTH)
                seen = _attend(heads, mask)
                seen = mix(seen.reshape(len(padded), -1).index_select(0, cells))
                x = norm(x + drop(seen), *scales[:2])
                x = norm(x + drop(down(functional.gelu(up(x)))), *scales[2:])
        words = drop(functional.embedding(ends, x).mean(1))
        as_seen, as_written = self.outputs.tags(words)
        return words[0], torch.cat([as_seen[:, : self._n_upos], as_written[:, self._n_upos :]], 1)
