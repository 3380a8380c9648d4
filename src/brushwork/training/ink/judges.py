"""What judges the generator under each preset: the views of a picture, a critic of them, and likeness losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.parametrizations import spectral_norm

from brushwork.training.critic import FrozenFeatures, critic_head, moments
from brushwork.training.ink.networks import LABELS, PatchDiscriminators, one_hot
from brushwork.training.ink.patches import PatchTeacher

_TAUGHT = slice(2, 4)
"""The views that have a patch teacher: the same stage, at full and at half size."""


class PublishedJudge(nn.Module):
    """Patch discriminators on the pixels, and squared-L2 feature matching."""

    weights = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1.0)

    def __init__(self, backbone: str) -> None:
        super().__init__()
        self.features = FrozenFeatures(backbone, range(len(self.weights)))

    def new_critic(self) -> nn.Module:
        return PatchDiscriminators(3)

    def forward(self, ink: Tensor) -> list[Tensor]:
        return [2 * ink - 1, *self.features(1 - ink)]

    def likeness(self, made: list[Tensor], real: list[Tensor]) -> dict[str, Tensor]:
        terms = zip(self.weights, made[1:], real[1:], strict=True)
        return {"features": torch.stack([weight * F.mse_loss(one, other) for weight, one, other in terms]).sum()}


class CompactJudge(nn.Module):
    """One frozen network serves critic and losses. It sees the strokes at full size and the forms at half size."""

    def __init__(self, backbone: str) -> None:
        super().__init__()
        self.near, self.far = FrozenFeatures(backbone, (1, 2)), FrozenFeatures(backbone, (2, 3))

    @torch.no_grad()
    def calibrate(self, ink: Tensor) -> None:
        """Takes crops of real paintings."""
        self.near.calibrate(1 - ink[:16])
        self.far.calibrate(1 - F.avg_pool2d(ink[:16], 2))
        stages = zip(*(self(some)[_TAUGHT] for some in ink.split(8)), strict=True)
        self.teachers = nn.ModuleList(PatchTeacher(torch.cat(parts)) for parts in stages)

    def patch_loss(self, made: list[Tensor]) -> Tensor:
        return torch.stack([teacher(view) for teacher, view in zip(self.teachers, made[_TAUGHT], strict=True)]).sum()

    def new_critic(self) -> nn.Module:
        return _Heads([*self.near.channels, *self.far.channels])

    def forward(self, ink: Tensor) -> list[Tensor]:
        return [4 * ink - 1, *self.near(1 - ink), *self.far(1 - F.avg_pool2d(ink, 2))]

    def likeness(self, made: list[Tensor], real: list[Tensor]) -> dict[str, Tensor]:
        stages = list(zip(made[1:], real[1:], strict=True))
        return {
            "features": 0.6 * torch.stack([F.l1_loss(one, other) for one, other in stages]).mean(),
            "moments": 2 * torch.stack([F.l1_loss(moments(one), moments(other)) for one, other in stages]).mean(),
            "tone": F.l1_loss(F.avg_pool2d(made[0], 4), F.avg_pool2d(real[0], 4)),
        }


class _Heads(nn.Module):
    """One head per view. Each gives a shared score, and a score per component from which the map picks."""

    def __init__(self, channels: list[int]) -> None:
        super().__init__()
        pixels = nn.Sequential(
            spectral_norm(nn.Conv2d(1, 32, 8, 4, 2)), nn.LeakyReLU(0.2), critic_head(32, 1 + LABELS, 32)
        )
        heads = (critic_head(count, 1 + LABELS, 32 if index == 0 else 64) for index, count in enumerate(channels))
        self.heads = nn.ModuleList([pixels, *heads])

    def forward(self, views: list[Tensor], labels: Tensor) -> list[Tensor]:
        components = one_hot(labels[..., ::2, ::2])
        scores = [head(view) for head, view in zip(self.heads, views, strict=True)]
        return [
            each[:, :1] + (each[:, 1:] * F.adaptive_avg_pool2d(components, each.shape[2:])).sum(1, keepdim=True)
            for each in scores
        ]
