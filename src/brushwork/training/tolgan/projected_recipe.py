"""The shipped recipe: the paper's, with a projected discriminator that lets it learn in hours on a CPU."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Adam, Optimizer

from brushwork.maps.components import Component
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.training.adversarial import frozen, generator_hinge
from brushwork.training.ink.crops import BLANK, busy_window, joined, survey
from brushwork.training.mmd import MMDLoss
from brushwork.training.muon import Muon
from brushwork.training.projected import FeatureBank, ProjectedDiscriminator, RealBatch, pooled_moments
from brushwork.training.recipe import Batch, Step
from brushwork.training.tolgan.layers import LABELS, mask_of
from brushwork.training.tolgan.recipe import SCENE, TolganRecipe
from brushwork.training.tolgan.style_encoder import StyleEncoder, texture_of

_TEXTURE_STAGES = (4, 5)
_DEEP_STAGES = (6, 7, 10, 11)
_WEIGHTS = {
    "hinge": 0.3, "projected": 1.5, "feature_matching": 0.1, "moments": 1.5, "tone": 2.0, "mmd": 10.0, "blank": 6.0,
    "range": 1.0, "stains": 30.0,
}  # fmt: skip
_CLEANING_FROM = 1600
"""From this step, the generator unlearns the stains of old paper in sky and water."""
_STAIN_DENSITY = 0.2
"""Darker marks, such as ripples, are not stains."""


class ProjectedTolganRecipe(TolganRecipe):
    """Half of each batch is composed maps, which have large plain forms as users' maps do, and no painting."""

    averaging = 0.997

    def load_frozen_networks(self) -> list[str]:
        batches = list(survey(self.pairs, len(self.names), self.settings.studied))
        real = (RealBatch(1 - each["painting"], each["labels"], _one_class(each["labels"])) for each in batches)
        self.bank = FeatureBank(self.settings.views, real, LABELS, 1)
        self.mmd = nn.ModuleList(
            MMDLoss(means, self.bank.classes) for means in self.bank.means(_DEEP_STAGES, self.bank.moments)
        )
        textures = [
            texture_of(self.bank.only(_TEXTURE_STAGES, 1 - each["painting"]), _painted(each["labels"]))
            for each in batches[:26]
        ]
        self.encoder = StyleEncoder(torch.cat(textures), self.settings.shape.latent)
        self.projected = ProjectedDiscriminator(self.bank.channels, torch.eye(LABELS), gain=2.0)
        self.trained.update({"style_encoder": self.encoder, "projected_discriminator": self.projected})
        self.images_per_step *= 2
        return sorted({view.backbone for view in self.settings.views})

    def optimisers(self) -> dict[str, Optimizer]:
        settings = self.settings
        return super().optimisers() | {
            "generator": Muon(self.painter.generator.parameters(), settings.generator_rate, settings.betas),
            "projected_discriminator": Adam(
                self.projected.parameters(), settings.discriminator_rate, settings.betas, fused=True
            ),
        }

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        pairs, composed = super().batch(rng), []
        for seed in rng.integers(2**20, 2**31, self.settings.batch).tolist():
            labels = compose_scene(ComposeRequest(seed=seed, size=SCENE)).labels
            composed.append(self.inputs(labels[busy_window(labels, self.settings.crop, rng).slices], rng))
        painting = pairs.pop("painting")
        return joined([pairs, *composed]) | {"painting": painting}

    def adversarial_step(self, batch: Batch, step: int) -> Step:
        real, labels, paired = batch["painting"], batch["labels"], self.settings.batch
        wanted = self.bank(1 - real)
        style = self.encoder(texture_of([wanted[stage] for stage in _TEXTURE_STAGES], _painted(labels[:paired])))
        ink, losses = self.generated(labels, batch["noise"], torch.cat([style, batch["latent"][paired:]]))
        losses |= yield from self.hinge_step(ink[:paired], real, labels[:paired])

        stages = self.bank(1 - ink)
        patches, moments = self.bank.patches(stages, labels), pooled_moments(stages)
        yield "projected_discriminator", {"hinge": self.bank.discriminator_loss(self.projected, patches, len(ink))}
        with frozen(self.projected):
            losses["projected"] = generator_hinge(self.projected(patches))
        errors = [F.mse_loss(ours[:paired], theirs) for ours, theirs in zip(stages, wanted, strict=True)]
        losses["feature_matching"] = torch.stack(errors).mean()
        losses["moments"] = F.l1_loss(moments[:paired], pooled_moments(wanted))
        losses["tone"] = F.avg_pool2d(ink[:paired] - real, 16).abs().mean()
        deep = zip(self.mmd, self.bank.means(_DEEP_STAGES, moments), strict=True)
        losses["mmd"] = torch.stack([mmd(means, _one_class(means)) for mmd, means in deep]).mean()
        small = F.avg_pool2d(ink, 2)
        losses["blank"] = (small * _open(labels, Component.SKY, Component.EXCLUDED)).mean()
        if self.start or step >= _CLEANING_FROM:
            losses["stains"] = (small.clamp(max=_STAIN_DENSITY) * _open(labels, *BLANK, Component.EXCLUDED)).mean()
        return {name: _WEIGHTS[name] * loss for name, loss in losses.items()}


def _painted(labels: Tensor) -> Tensor:
    return 1 - mask_of(labels, [*BLANK, Component.EXCLUDED])


def _open(labels: Tensor, *components: Component) -> Tensor:
    """1 on these components, but for the rim where a twig or a dot of moss may reach."""
    other = 1 - mask_of(labels, components)
    return 1 - F.max_pool2d(F.max_pool2d(other, (1, 7), 1, (0, 3)), (7, 1), 1, (3, 0))


def _one_class(batch: Tensor) -> Tensor:
    return batch.new_zeros(len(batch), dtype=torch.long)
