"""Gives the latent a meaning. Paired losses would teach the generator to ignore a random one."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


class StyleEncoder(nn.Module):
    """In place of GauGAN's learned encoder: principal components of a painting's texture, whitened to unit normal."""

    mean: Tensor
    components: Tensor

    def __init__(self, textures: Tensor, size: int) -> None:
        """`textures` has a row of `texture_of` for each of many real crops."""
        super().__init__()
        variances, directions = torch.linalg.eigh(textures.double().T.cov())
        self.register_buffer("mean", textures.mean(0))
        self.register_buffer("components", (directions[:, -size:] / (variances[-size:] + 1e-6).sqrt()).float())

    def forward(self, textures: Tensor) -> Tensor:
        return ((textures - self.mean) @ self.components).float().clamp(-3, 3)


def texture_of(stages: list[Tensor], painted: Tensor) -> Tensor:
    """Mean features where `painted` (batch, 1, any, any) is 1, so that the share of blank paper does not count."""
    weights = (F.adaptive_avg_pool2d(painted, stage.shape[-1]) + 1e-3 for stage in stages)
    pairs = zip(stages, weights, strict=True)
    return torch.cat([(stage * weight).sum((2, 3)) / weight.sum((2, 3)) for stage, weight in pairs], 1)
