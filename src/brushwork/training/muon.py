"""Muon (Jordan et al., 2024) for convolutions. PyTorch's own takes only matrices."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim import Adam

_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_ITERATIONS = 4
_MOMENTUM = 0.8
"""Lower than is usual, because a discriminator is a moving target."""
_NARROWEST = 16
"""Channels. Layers that read or write the picture itself have fewer, and do better under Adam."""


class Muon(Adam):
    """Inner convolutions step along their orthogonalised momentum, which learns rare directions as fast as common ones.

    Steps are scaled to the size of Adam's, so both share a learning rate. All other parameters take Adam's step.
    """

    def __init__(self, parameters: Iterable[nn.Parameter], rate: float, betas: tuple[float, float]) -> None:
        listed = list(parameters)
        inner = [each for each in listed if _is_inner(each)]
        super().__init__(
            [{"params": inner}, {"params": [each for each in listed if not _is_inner(each)]}], rate, betas, foreach=True
        )

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        group = self.param_groups[0]
        for weight in group["params"]:
            if weight.grad is None:
                continue
            state = self.state[weight]
            if not state:
                state.update(step=torch.zeros(()), momentum=torch.zeros_like(weight))
            ahead = weight.grad.lerp(state["momentum"].lerp_(weight.grad, 1 - _MOMENTUM), _MOMENTUM)
            step = _orthogonalised(ahead.flatten(1))
            weight.sub_(step.reshape(weight.shape), alpha=group["lr"] * 0.5 * max(step.shape) ** 0.5)
            weight.grad = None  # so that Adam passes over it
        super().step()


def _is_inner(parameter: Tensor) -> bool:
    return parameter.dim() == 4 and min(parameter.shape[:2]) >= _NARROWEST


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Nearly U V^T of its singular value decomposition."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    matrix = (matrix / (matrix.norm() + 1e-12)).bfloat16()
    for _ in range(_ITERATIONS):
        square = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(square, square, square, beta=b, alpha=c), matrix, beta=a)
    return matrix
