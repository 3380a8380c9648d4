"""The compact preset's judge: a jury that has seen the real paintings, and what is learned from its features."""

from collections.abc import Generator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.training.backbones import EFFICIENTNET, RESNET, VGG16
from brushwork.training.critic import RunningGap, held, painter_hinge
from brushwork.training.jury import Jury, PatchCritic, Shown, View, pooled_moments
from brushwork.training.oil.kernel_gap import KernelGap
from brushwork.training.oil.losses import attribute_loss
from brushwork.training.oil.samples import Sampler
from brushwork.training.recipe import Batch, Update

VIEWS = (
    View(VGG16, (0, 1, 2), 96, share=3 / 7),
    View(RESNET, (1, 2, 3, 4), 224),
    View(EFFICIENTNET, (1, 2, 3, 4), 224),
)
_TEXTURE_STAGES = (0, 1, 2, 3, 4, 7, 8)
_CONTENT_STAGES = (5, 6, 9, 10)
_WEIGHTS = {"jury": 1.5, "probe": 1.8, "moments": 40.0, "content": 3.2, "variety": 40.0}


class Connoisseur(nn.Module):
    traits: Tensor
    """The attribute vector of each combination."""
    texture: Tensor
    """Which of the pooled moments are those of early stages."""
    centre: Tensor
    spread: Tensor

    def __init__(self, sampler: Sampler, sizes: Sequence[int]) -> None:
        super().__init__()
        self.sizes, self.groups, rng = sizes, len(sampler.leaders), np.random.default_rng(0)
        count = min(2400, 8 + 4 * len(sampler.index.paintings))
        # Every combination is shown at least once, and in a mixed order, since the first batch calibrates.
        drawn = [each for _ in range(count // sampler.preset.batch) for each in sampler.draw_combinations(rng)]
        shown = torch.from_numpy(rng.permutation([*range(len(sampler.combinations)), *drawn]))

        def batch_of(combinations: Tensor) -> Shown:
            pictures = np.stack([sampler.real(rng, each) for each in combinations.tolist()])
            return Shown(torch.from_numpy(pictures), _everywhere(combinations), combinations)

        self.jury = Jury(VIEWS, map(batch_of, shown.split(16)), len(sampler.combinations), len(sampler.combinations))
        early = [stage in _TEXTURE_STAGES for stage, count in enumerate(self.jury.channels) for _ in range(2 * count)]
        self.register_buffer("traits", torch.from_numpy(sampler.traits()))
        self.register_buffer("texture", torch.tensor(early))
        self.register_buffer("spread", self.jury.moments.std(0)[self.texture] + 0.05)
        self.register_buffer("centre", self.jury.moments.mean(0)[self.texture])
        self.variety = nn.ModuleList(
            KernelGap(means, torch.from_numpy(sampler.groups)[self.jury.manners])
            for means in self._deep_means(self.jury.moments)
        )

    def new_networks(self) -> dict[str, nn.Module]:
        return {
            "jury_critic": PatchCritic(self.jury.channels, self.traits),
            "texture_probe": nn.Linear(int(self.texture.sum()), sum(self.sizes)),
            "jury_gap": RunningGap(len(self.texture), len(self.traits), self.groups),
        }

    def updates(
        self, networks: nn.ModuleDict, made: Tensor, photo: Tensor, batch: Batch
    ) -> Generator[Update, None, dict[str, Tensor]]:
        """Yields the updates of its own networks, and returns the painter's losses."""
        critic, probe, combinations = networks["jury_critic"], networks["texture_probe"], batch["combination"]
        assert isinstance(critic, PatchCritic)
        stages = self.jury(made)
        patches = self.jury.patches(stages, _everywhere(combinations))
        # The probe learns from many real paintings at every step, so it is sure of the painters before the critic is.
        some = torch.randint(len(self.jury.manners), (256,))
        named = probe(F.dropout(self._texture(self.jury.moments[some]), 0.5))
        yield "texture_probe", {"attributes": attribute_loss(named, self.traits[self.jury.manners[some]], self.sizes)}
        yield "jury_critic", {"hinge": self.jury.critic_loss(critic, patches, len(made))}

        pooled, subject = pooled_moments(stages), self.jury(photo)
        with held(critic):
            losses = {"jury": painter_hinge(critic(patches))}
        losses["probe"] = attribute_loss(probe(self._texture(pooled)) / 2, batch["attributes"], self.sizes)
        gap = networks["jury_gap"](pooled, self.jury.usual[combinations], combinations, batch["group"])
        losses["moments"] = gap.square().mean()
        pairs = zip(self.variety, self._deep_means(pooled), strict=True)
        losses["variety"] = torch.stack([kernel_gap(means, batch["group"]) for kernel_gap, means in pairs]).mean()
        errors = [(_centred(stages[each]) - _centred(subject[each])).float().square() for each in _CONTENT_STAGES]
        # Squared again for each picture, so that those which have lost most of their subject count most.
        losses["content"] = torch.stack([each.mean((1, 2, 3)) for each in errors]).mean(0).square().mean()
        return {name: _WEIGHTS[name] * loss for name, loss in losses.items()}

    def _deep_means(self, pooled: Tensor) -> list[Tensor]:
        parts = pooled.split([count for count in self.jury.channels for _ in ("means", "deviations")], 1)
        return [parts[2 * stage] for stage in _CONTENT_STAGES]

    def _texture(self, pooled: Tensor) -> Tensor:
        return (pooled[:, self.texture] - self.centre) / self.spread


def _everywhere(combinations: Tensor) -> Tensor:
    return combinations.view(-1, 1, 1, 1)


def _centred(stage: Tensor) -> Tensor:
    """Without each channel's mean, which is style, what is left is the subject."""
    return stage - stage.mean((2, 3), keepdim=True)
