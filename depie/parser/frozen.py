"""Products with a matrix that is not trained, in 8 bits both ways (Wortsman et al. 2023).

A CPU with VNNI does these twice as fast as in bfloat16, and they are most of a training step.
"""

from typing import Any

import torch
from torch import Tensor

from depie.parser.base import SHRINKING


class Rounded:
    """Multiplies rows by a matrix. The first rows that it gets show how large each unit is."""

    def __init__(self, weight: Tensor) -> None:
        self._weight = weight
        self._ways: list[tuple[Tensor, Tensor]] = []

    def __call__(self, x: Tensor) -> Tensor:
        if not self._ways:
            spread = x.detach().abs().amax(0).float()
            steps = spread.clamp(min=spread.median() + 1e-6) ** SHRINKING
            self._shrink = steps.reciprocal()
            for matrix in (self._weight * steps, self._weight.T):
                whole, scale = _whole(matrix.clone())
                self._ways.append((whole.T.contiguous(), scale.T))
        y: Tensor = _Product.apply(x, self._shrink, *self._ways)  # type: ignore[no-untyped-call]
        return y


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, x: Tensor, shrink: Tensor, there: tuple[Tensor, Tensor], back: Any
    ) -> Tensor:
        context.back = back
        return _multiply(x * shrink, *there)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:  # type: ignore[override]
        return _multiply(gradient.to(torch.float32, copy=True), *context.back), None, None, None


def _multiply(x: Tensor, weight: Tensor, weight_scale: Tensor) -> Tensor:
    whole, scale = _whole(x)
    return torch._int_mm(whole, weight).float().mul_(scale).mul_(weight_scale)


def _whole(x: Tensor) -> tuple[Tensor, Tensor]:
    """Return each row in 8 bits, and its scale. `x` is overwritten."""
    largest = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True))
    scale = largest.clamp(min=1e-30) / 127
    return x.mul_(scale.reciprocal()).round_().to(torch.int8), scale
