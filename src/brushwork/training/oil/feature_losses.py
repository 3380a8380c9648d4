"""The losses on frozen features: a projected discriminator, an attribute probe, moment matching, MMD and content."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Adam, Optimizer

from brushwork.training.adversarial import frozen, generator_hinge
from brushwork.training.batches import drawn
from brushwork.training.mmd import MMDLoss
from brushwork.training.multi_attribute.objective import attribute_regression_loss
from brushwork.training.oil.samples import Sampler
from brushwork.training.projected import FeatureBank, ProjectedDiscriminator, RealBatch, View, pooled_moments
from brushwork.training.recipe import Batch, Step
from brushwork.training.running_mean import RunningMeanError

_TEXTURE_STAGES = (0, 1, 2, 3, 4, 7, 8)
_CONTENT_STAGES = (5, 6, 9, 10)


class FeatureLosses(nn.Module):
    traits: Tensor
    """The attribute vector of each combination."""
    texture: Tensor
    """Which of the pooled moments are those of early stages."""
    centre: Tensor
    spread: Tensor

    def __init__(
        self, sampler: Sampler, sizes: Sequence[int], views: Sequence[View], weights: Mapping[str, float], studied: int
    ) -> None:
        """`views` hold three stages of VGG16, and then four each of two deeper networks.

        `studied` is the most crops of real paintings that are remembered.
        """
        super().__init__()
        self.weights = weights
        self.sizes, self.groups, rng = sizes, len(sampler.leaders), np.random.default_rng(0)
        count = min(studied, 8 + 4 * len(sampler.index.paintings))
        # Every combination is shown at least once, and in a mixed order, since the first batch calibrates.
        chosen = [each for _ in range(count // sampler.crops.batch) for each in sampler.draw_combinations(rng)]
        shown = np.array_split(rng.permutation([*range(len(sampler.combinations)), *chosen]), count // 16 + 1)

        def draw(number: int) -> dict[str, np.ndarray]:
            rng = np.random.default_rng(number)
            return {"real": np.stack([sampler.real(rng, each) for each in shown[number]]), "shown": shown[number]}

        batches = drawn(draw, range(len(shown)))
        real = (RealBatch(each["real"], _everywhere(each["shown"]), each["shown"]) for each in batches)
        self.bank = FeatureBank(views, real, len(sampler.combinations), len(sampler.combinations))
        early = [stage in _TEXTURE_STAGES for stage, count in enumerate(self.bank.channels) for _ in range(2 * count)]
        self.register_buffer("traits", torch.from_numpy(sampler.traits()))
        self.register_buffer("texture", torch.tensor(early).nonzero()[:, 0])
        self.register_buffer("spread", self.bank.moments.std(0)[self.texture] + 0.05)
        self.register_buffer("centre", self.bank.moments.mean(0)[self.texture])
        self.mmd = nn.ModuleList(
            MMDLoss(means, torch.from_numpy(sampler.groups)[self.bank.classes])
            for means in self.bank.means(_CONTENT_STAGES, self.bank.moments)
        )

    def new_networks(self) -> dict[str, nn.Module]:
        return {
            "projected_discriminator": ProjectedDiscriminator(self.bank.channels, self.traits),
            "texture_probe": nn.Linear(len(self.texture), sum(self.sizes)),
            "moment_error": RunningMeanError(self.bank.moments.shape[1], len(self.traits), self.groups),
        }

    def optimisers(self, networks: nn.ModuleDict, rate: float, betas: tuple[float, float]) -> dict[str, Optimizer]:
        return {
            "projected_discriminator": Adam(
                networks["projected_discriminator"].parameters(), rate, betas, foreach=True
            ),
            "texture_probe": Adam(networks["texture_probe"].parameters(), 2e-3, weight_decay=0.02),
        }

    def updates(self, networks: nn.ModuleDict, made: Tensor, photo: Tensor, batch: Batch) -> Step:
        """Yields the updates of its own networks, and returns the generator's losses."""
        discriminator, probe, combinations = (
            networks["projected_discriminator"],
            networks["texture_probe"],
            batch["combination"],
        )
        assert isinstance(discriminator, ProjectedDiscriminator)
        stages = self.bank(made)
        patches = self.bank.patches(stages, _everywhere(combinations))
        # The probe learns from many real paintings at every step, so it knows the artists before the discriminator.
        some = torch.randint(len(self.bank.classes), (256,), device=made.device)
        named = probe(F.dropout(self._texture(self.bank.moments[some]), 0.5))
        yield (
            "texture_probe",
            {"attributes": attribute_regression_loss(named, self.traits[self.bank.classes[some]], self.sizes)},
        )
        yield "projected_discriminator", {"hinge": self.bank.discriminator_loss(discriminator, patches, len(made))}

        pooled, subject = pooled_moments(stages), self.bank.only(_CONTENT_STAGES, photo)
        with frozen(discriminator):
            losses = {"projected": generator_hinge(discriminator(patches))}
        losses["probe"] = attribute_regression_loss(probe(self._texture(pooled)) / 2, batch["attributes"], self.sizes)
        gap = networks["moment_error"](pooled, self.bank.usual[combinations], combinations, batch["group"])
        losses["moments"] = gap.square().mean()
        pairs = zip(self.mmd, self.bank.means(_CONTENT_STAGES, pooled), strict=True)
        losses["mmd"] = torch.stack([mmd(means, batch["group"]) for mmd, means in pairs]).mean()
        errors = [
            (_centred(stages[each]) - _centred(theirs)).float().square()
            for each, theirs in zip(_CONTENT_STAGES, subject, strict=True)
        ]
        # Squared again for each picture, so that those which have lost most of their subject count most.
        losses["content"] = torch.stack([each.mean((1, 2, 3)) for each in errors]).mean(0).square().mean()
        return {name: self.weights[name] * loss for name, loss in losses.items()}

    def _texture(self, pooled: Tensor) -> Tensor:
        return (pooled[:, self.texture] - self.centre) / self.spread


def _everywhere(combinations: Tensor) -> Tensor:
    return combinations.view(-1, 1, 1, 1)


def _centred(stage: Tensor) -> Tensor:
    """Without each channel's mean, which is style, what is left is the subject."""
    return stage - stage.mean((2, 3), keepdim=True)
