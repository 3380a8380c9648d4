"""A projected discriminator: small heads on the features of frozen networks, and a bank of real paintings' features.

Real paintings pass through the networks once, before training, so a step pays only for the pictures that it makes.
A generator soon learns the blind spots of one network; it must paint well to please three.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.parametrizations import spectral_norm
from tqdm import tqdm

from brushwork.training.adversarial import discriminator_hinge
from brushwork.training.devices import has_bf16, run_device
from brushwork.training.features import FrozenFeatures, middle, moments, resized

_REMEMBERED = 64
"""Patches of each stage that are kept of one real picture."""
_COMPARED = 192
"""Patches of each stage of one made picture that the discriminator learns from."""


class View(NamedTuple):
    backbone: str
    stages: tuple[int, ...]
    side: int
    share: float = 1.0
    """This much of the picture, around its middle, is resized to `side`."""


class Patches(NamedTuple):
    features: Tensor
    """(patches, channels)."""
    kinds: Tensor
    """What each is meant to be: a component, or a combination of attributes."""


class RealBatch(NamedTuple):
    """A batch of real paintings."""

    pictures: Tensor
    """Square, in [0, 1]."""
    kinds: Tensor
    """(batch, 1, any, any): the kind of each place."""
    classes: Tensor
    """(batch,): the class of each whole picture."""


class FeatureBank(nn.Module):
    moments: Tensor
    classes: Tensor
    """With `moments`, of each real picture that was shown."""
    usual: Tensor
    """The mean moments of each class."""

    def __init__(self, views: Sequence[View], real: Iterable[RealBatch], kinds: int, classes: int) -> None:
        super().__init__()
        self.views = views
        self.networks = nn.ModuleList(FrozenFeatures(view.backbone, view.stages) for view in views)
        self.channels: list[int] = [count for each in self.networks for count in each.channels]  # type: ignore[union-attr]
        patches: list[list[Patches]] = []
        pooled: list[tuple[Tensor, Tensor]] = []
        self.to(device := run_device())
        with torch.no_grad(), torch.autocast(device.type, torch.bfloat16, enabled=has_bf16(device.type)):
            for batch in tqdm(real, "studying the paintings", leave=False, disable=None, unit=" batches"):
                pictures, meant, named = (each.to(device) for each in batch)
                for view, network in zip(views, self.networks, strict=True) if not pooled else ():
                    network.calibrate(_seen(view, pictures))  # type: ignore[operator]
                stages = self(pictures)
                pooled.append((pooled_moments(stages), named))
                some = (_some(each, _REMEMBERED * len(pictures)) for each in self.patches(stages, meant))
                patches.append([Patches(each.features.bfloat16(), each.kinds) for each in some])
        for name, parts in zip(("moments", "classes"), zip(*pooled, strict=True), strict=True):
            self.register_buffer(name, torch.cat(parts))
        members = F.one_hot(self.classes, classes).T + 1e-6  # a class that the paintings lack takes the mean of all
        self.register_buffer("usual", (members.double() @ self.moments.double() / members.sum(1, keepdim=True)).float())
        self.memories = nn.ModuleList(_Memory(stage, kinds) for stage in zip(*patches, strict=True))
        self.cpu()  # with the rest of the recipe, until that is complete

    def forward(self, pictures: Tensor) -> list[Tensor]:
        seen = zip(self.views, self.networks, strict=True)
        return [stage for view, network in seen for stage in network(_seen(view, pictures))]

    def only(self, wanted: Sequence[int], pictures: Tensor) -> list[Tensor]:
        """Some of the stages of `forward`. Networks that hold none of them are not run."""
        found: dict[int, Tensor] = {}
        first = 0
        for view, network in zip(self.views, self.networks, strict=True):
            numbers = range(first, first := first + len(view.stages))
            if set(numbers) & set(wanted):
                found |= dict(zip(numbers, network(_seen(view, pictures)), strict=True))
        return [found[number] for number in wanted]

    def means(self, wanted: Sequence[int], pooled: Tensor) -> list[Tensor]:
        """The channel means of some stages, out of their pooled moments."""
        parts = pooled.split([count for count in self.channels for _ in ("means", "deviations")], 1)
        return [parts[2 * stage] for stage in wanted]

    def patches(self, stages: Sequence[Tensor], kinds: Tensor) -> list[Patches]:
        shares = (view.share for view in self.views for _ in view.stages)
        return [
            Patches(
                stage.permute(0, 2, 3, 1).flatten(0, 2),
                F.interpolate(middle(kinds, share).float(), stage.shape[2:], mode="nearest-exact").flatten().long(),
            )
            for stage, share in zip(stages, shares, strict=True)
        ]

    def discriminator_loss(
        self, discriminator: ProjectedDiscriminator, made: Sequence[Patches], pictures: int
    ) -> Tensor:
        """Each made patch is set against a real one of its own kind."""
        ours = [_some(Patches(each.features.detach(), each.kinds), _COMPARED * pictures) for each in made]
        both = [
            Patches(torch.cat([memory(each.kinds).to(each.features), each.features]), each.kinds.repeat(2))
            for memory, each in zip(self.memories, ours, strict=True)
        ]
        return discriminator_hinge(*zip(*(scores.chunk(2) for scores in discriminator(both)), strict=True))


class ProjectedDiscriminator(nn.Module):
    """Scores patches, with a small network for each stage. `traits` has a row for each kind, so like kinds share."""

    traits: Tensor

    def __init__(self, channels: Sequence[int], traits: Tensor, gain: float = 1.0, width: int = 128) -> None:
        """`gain` is how steeply a score may change with the features."""
        super().__init__()
        self.register_buffer("traits", gain * F.pad(traits, (1, 0), value=1.0), persistent=False)
        self.heads = nn.ModuleList(
            nn.Sequential(
                spectral_norm(nn.Linear(count, width)),
                nn.LeakyReLU(0.2),
                spectral_norm(nn.Linear(width, width)),
                nn.LeakyReLU(0.2),
                spectral_norm(nn.Linear(width, self.traits.shape[1])),
            )
            for count in channels
        )

    def forward(self, stages: Sequence[Patches]) -> list[Tensor]:
        pairs = zip(self.heads, stages, strict=True)
        return [(head(each.features) * self.traits[each.kinds]).sum(1) for head, each in pairs]


def pooled_moments(stages: Sequence[Tensor]) -> Tensor:
    return torch.cat([moments(stage) for stage in stages], 1)


class _Memory(nn.Module):
    """One stage's real patches, sorted by kind."""

    features: Tensor
    firsts: Tensor
    counts: Tensor

    def __init__(self, batches: Sequence[Patches], kinds: int) -> None:
        super().__init__()
        features, meant = (torch.cat(parts) for parts in zip(*batches, strict=True))
        counts = torch.bincount(meant, minlength=kinds)
        self.register_buffer("features", features[meant.argsort()])
        # A kind that the paintings lack is compared with all of them.
        self.register_buffer("firsts", torch.where(counts > 0, counts.cumsum(0) - counts, 0))
        self.register_buffer("counts", torch.where(counts > 0, counts, len(meant)))

    def forward(self, kinds: Tensor) -> Tensor:
        """A random patch of each of these kinds."""
        return self.features[self.firsts[kinds] + torch.randint_like(kinds, 2**31) % self.counts[kinds]]


def _seen(view: View, pictures: Tensor) -> Tensor:
    return resized(middle(pictures, view.share), view.side)


def _some(patches: Patches, count: int) -> Patches:
    chosen = torch.randperm(len(patches.kinds), device=patches.kinds.device)[:count]
    return Patches(patches.features[chosen], patches.kinds[chosen])
