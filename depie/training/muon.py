"""Muon (Jordan et al. 2024): momentum whose singular values are all brought near to one.

`torch.optim.Muon` works a matrix at a time, which for an LSTM's many small ones takes longer than
the rest of a step. This one works on all the matrices of a shape together.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM, DECAY = 0.95, 0.02


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Sequence[Tensor]) -> None:
        shapes = dict.fromkeys(matrix.shape for matrix in matrices)
        groups = [{"params": [m for m in matrices if m.shape == shape]} for shape in shapes]
        super().__init__(groups, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices, rate = group["params"], group["lr"]
            gradient = torch.stack([matrix.grad for matrix in matrices])
            momentum = self.state[matrices[0]].setdefault("momentum", torch.zeros_like(gradient))
            momentum.lerp_(gradient, 1 - MOMENTUM)
            update = _orthogonal(gradient.lerp_(momentum, MOMENTUM)).float()
            # This scale gives the update the size of AdamW's, so that one rate serves both.
            scale = 0.2 * max(update.shape[1:]) ** 0.5
            torch._foreach_mul_(matrices, 1 - rate * DECAY)
            torch._foreach_add_(matrices, update.unbind(), alpha=-rate * scale)


def _orthogonal(x: Tensor) -> Tensor:
    """Five Newton-Schulz steps, with the coefficients of the paper."""
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x.mT @ x
        x = torch.baddbmm(
            x, x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), beta=3.4445
        )
    return x
