"""The two discriminators. The one for paintings also names their attributes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.parametrizations import spectral_norm

from brushwork.training.critic import critic_head


class Verdict(NamedTuple):
    scores: list[Tensor]
    """How real each patch looks, for each head."""
    logits: Tensor
    """(heads, batch, attribute values)."""


def patch_critic(width: int, outputs: int, depth: int) -> nn.Module:
    """A PatchGAN on pixels."""
    layers: list[nn.Module] = []
    for inputs, channels in pairwise([3, *(width * 2**level for level in range(depth))]):
        layers += [spectral_norm(nn.Conv2d(inputs, channels, 4, 2, 1)), nn.LeakyReLU(0.2)]
    return nn.Sequential(*layers, spectral_norm(nn.Conv2d(channels, outputs, 3, padding=1)))


class AttributeProbe(nn.Module):
    """A linear classifier of attributes from feature statistics, which remembers the real paintings it has seen.

    It trains on all of them at every step, so it is sure of the painters long before the critic's heads are.
    """

    statistics: Tensor
    attributes: Tensor
    seen: Tensor

    def __init__(self, size: int, values: int, capacity: int = 2048) -> None:
        super().__init__()
        self.linear = nn.Linear(size, values)
        self.register_buffer("statistics", torch.zeros(capacity, size))
        self.register_buffer("attributes", torch.zeros(capacity, values))
        self.register_buffer("seen", torch.zeros((), dtype=torch.long))

    def remember(self, statistics: Tensor, attributes: Tensor) -> tuple[Tensor, Tensor]:
        """Adds a batch, and returns all that is remembered."""
        slots = (self.seen + torch.arange(len(statistics), device=self.seen.device)) % len(self.statistics)
        self.statistics[slots], self.attributes[slots] = statistics.float(), attributes
        self.seen += len(statistics)
        return self.statistics[: self.seen], self.attributes[: self.seen]

    def forward(self, statistics: Tensor) -> Tensor:
        known = self.statistics[: self.seen]
        return self.linear((statistics - known.mean(0)) / (known.std(0, correction=0) + 0.05))


class PaintingCritic(nn.Module):
    """One head on pixels, and one on each stage of frozen features.

    Beside frozen features it is also conditional: it asks how real a patch is as a work with the given attributes.
    """

    def __init__(self, width: int, stage_channels: Sequence[int], values: int) -> None:
        super().__init__()
        self.values, self.conditional = values, bool(stage_channels)
        outputs = 1 + values * (1 + self.conditional)
        pixels = patch_critic(width, outputs, 3 if stage_channels else 4)
        heads = (critic_head(channels, outputs, min(channels * 3 // 4, 96)) for channels in stage_channels)
        self.heads = nn.ModuleList([pixels, *heads])

    def forward(self, pictures: Tensor, stages: Sequence[Tensor], attributes: Tensor) -> Verdict:
        scores, logits = [], []
        for head, view in zip(self.heads, [pictures * 4 - 2, *stages], strict=True):
            score, named, by_value = head(view).tensor_split([1, 1 + self.values], 1)
            if self.conditional:
                score = score + (by_value * attributes[..., None, None]).sum(1, keepdim=True)
            scores.append(score)
            logits.append(named.mean((2, 3)) * 4)  # spectral norm keeps outputs too small for a sure answer
        return Verdict(scores, torch.stack(logits))
