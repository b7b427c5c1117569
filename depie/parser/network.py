"""The output layers that both networks share, and running either of them in PyTorch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from depie.core.arrays import Indices, bounds_of
from depie.parser.builtin import batches
from depie.parser.scheme import Scheme
from depie.parser.scores import N_VECTORS, Arrays
from depie.parser.transitions import MOVES, ROLES, State


class Outputs(nn.Module):
    """From a vector per word to the scores of tags, moves and labels.

    A word gets one short vector per role that it can play. Scoring a state or an arc then only
    sums vectors, so that the costly layers run once a word and not once a step.
    """

    def __init__(self, n_inputs: int, scheme: Scheme, dropout: float = 0.0) -> None:
        super().__init__()
        width = scheme.sizes["width"]
        self.tags = nn.Linear(n_inputs, sum(scheme.tag_sizes))
        self.vectors = nn.Linear(n_inputs, N_VECTORS * width)
        self.special = nn.Parameter(torch.randn(2, N_VECTORS, width) * 0.1)  # NONE and ROOT
        self.side = nn.Parameter(torch.zeros(2, width))
        self.move = nn.Linear(width, len(MOVES))
        self.label = nn.Linear(width, len(scheme.deprel))
        self.dropout = nn.Dropout(dropout)

    def nodes(self, words: Tensor) -> Tensor:
        """Return (n_words + 2, N_VECTORS, width): the words, NONE, and one ROOT for all."""
        vectors = self.vectors(words).unflatten(1, self.special.shape[1:])
        return torch.cat([vectors, self.special.to(vectors.dtype)])

    def moves(self, nodes: Tensor, states: Tensor) -> Tensor:
        roles = torch.arange(len(ROLES), device=states.device)
        rows = states.clamp(max=len(nodes) - 1) * nodes.shape[1] + roles
        parts = nodes.flatten(0, 1).index_select(0, rows.flatten()).unflatten(0, rows.shape)
        return self.move(self.dropout(parts.sum(-2).relu()))

    @torch.no_grad()
    def move_scores(self, nodes: Tensor, state: State) -> NDArray[np.float32]:
        """Score the moves from a state as `transitions.decode` gives and wants them."""
        return _array(self.moves(nodes, torch.as_tensor(np.array(state).T, device=nodes.device)))

    def labels(self, nodes: Tensor, head: Tensor, side: Tensor) -> Tensor:
        as_head, as_child = nodes[:-2, -2:].unbind(1)
        sides = torch.lerp(self.side[0], self.side[1], side[:, None].float())
        return self.label(self.dropout((as_head.index_select(0, head) + as_child + sides).relu()))


class Network(nn.Module):
    """An encoder with the output layers. `forward(**batch(...))` gives words' vectors and tags."""

    outputs: Outputs
    pads: bool  # whether passages of different lengths may share a batch
    dropped_columns: int  # the first columns of `look_up`, which training sometimes blanks

    def look_up(self, forms: Sequence[str]) -> Indices:
        """Return a row of numbers for each word."""
        raise NotImplementedError

    @staticmethod
    def batch(rows: Indices, lengths: Indices) -> dict[str, Indices]:
        """Arrange the rows of some passages' words as the arguments of `forward`."""
        raise NotImplementedError

    def start_from(self, trained: Arrays) -> Self:
        self.load_state_dict({name: torch.as_tensor(array) for name, array in trained.items()})
        return self


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def half_precision(network: Network) -> Iterator[None]:
    """Multiply in bfloat16 where the hardware can: several times as fast, and enough to learn."""
    device = best_device().type
    if device == "cuda":
        # cuDNN's LSTM would take float16, whose small gradients vanish.
        able = network.pads and torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        able = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    with torch.autocast(device, torch.bfloat16, enabled=able):
        yield


class TorchEncoder:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._device = next(network.parameters()).device
        self.on_gpu = self._device.type == "cuda"
        self.decode_words, self._encode_words = (100_000, 12_000) if self.on_gpu else (6_000, 600)

    def look_up(self, forms: Sequence[str]) -> Indices:
        return self._network.look_up(forms)

    @torch.no_grad()
    def encode(self, looked_up: Indices, codes: Indices, lengths: Indices) -> "_Scores":
        network, bounds = self._network, bounds_of(lengths)
        parts = []
        for batch in self._batches(lengths):
            rows = looked_up[codes[bounds[batch.start] : bounds[batch.stop]]]
            arrays = network.batch(rows, lengths[batch])
            inputs = {name: torch.as_tensor(a, device=self._device) for name, a in arrays.items()}
            parts.append(network(**inputs))
        words, tags = map(torch.cat, zip(*parts, strict=True))
        return _Scores(network.outputs, network.outputs.nodes(words), tags)

    def _batches(self, lengths: Indices) -> list[slice]:
        if self._network.pads:
            return list(batches(lengths, self._encode_words))
        cuts = np.flatnonzero(np.diff(lengths, prepend=0, append=0)).tolist()
        return list(map(slice, cuts, cuts[1:]))


@dataclass(frozen=True, slots=True)
class _Scores:
    outputs: Outputs
    nodes: Tensor
    tag_scores: Tensor

    def tags(self) -> NDArray[np.float32]:
        return _array(self.tag_scores)

    def moves(self, state: State) -> NDArray[np.float32]:
        return self.outputs.move_scores(self.nodes, state)

    @torch.no_grad()
    def labels(self, head: Indices, side: Indices) -> NDArray[np.float32]:
        arcs = [torch.as_tensor(column, device=self.nodes.device) for column in (head, side)]
        return _array(self.outputs.labels(self.nodes, *arcs))


def _array(scores: Tensor) -> NDArray[np.float32]:
    return scores.float().cpu().numpy()
