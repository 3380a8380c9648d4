"""The guided ink painter's losses on frozen features."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.training.adversarial import frozen, generator_hinge
from brushwork.training.backbones import EFFICIENTNET, RESNET, VGG16
from brushwork.training.devices import constant
from brushwork.training.ink.nearest_patches import NearestPatchLoss
from brushwork.training.projected import FeatureBank, ProjectedDiscriminator, RealBatch, View, pooled_moments
from brushwork.training.recipe import Batch, Step
from brushwork.training.running_mean import RunningMeanError
from brushwork.training.tolgan.layers import LABELS

_VIEWS = (
    View(RESNET, (1, 2), 160, share=0.625),  # strokes at their own size; the others see forms
    View(VGG16, (1, 2, 3), 112),
    View(RESNET, (2, 3, 4), 128),
    View(EFFICIENTNET, (2, 3, 4), 128),
)
_PATCH_STAGES = (1, 3)
_DRYNESS_STEPS = (-0.75, -0.1, 0.5)
_BRUSHES = len(_DRYNESS_STEPS) + 1
_WEIGHTS = {"hinge": 1.5, "patches": 1.0, "moments": 50.0, "features": 0.5, "tone": 2.0}


class FeatureLosses(nn.Module):
    """One pass through the frozen networks serves the discriminator, the nearest patches and the perceptual losses.

    Pictures are compared with paintings of like dryness, or every style would be drawn toward the same brush.
    """

    def __init__(self, real: Iterable[Batch]) -> None:
        super().__init__()
        self.backbones = sorted({view.backbone for view in _VIEWS})
        shown = (RealBatch(1 - batch["painting"], *_classes(batch)) for batch in real)
        self.bank = FeatureBank(_VIEWS, shown, LABELS * _BRUSHES, _BRUSHES)

    def new_discriminator(self) -> nn.Module:
        return _Learned(self.bank)

    def updates(self, discriminator: nn.Module, ink: Tensor, batch: Batch) -> Step:
        assert isinstance(discriminator, _Learned)
        real, stages, (kinds, brushes) = batch["painting"], self.bank(1 - ink), _classes(batch)
        patches, paired = self.bank.patches(stages, kinds), len(real)
        yield "discriminator", {"hinge": self.bank.discriminator_loss(discriminator.patches, patches, len(ink))}
        with frozen(discriminator):
            losses = {"hinge": generator_hinge(discriminator.patches(patches))}
        matched = zip(discriminator.nearest_patches, _PATCH_STAGES, strict=True)
        losses["patches"] = torch.stack([loss(patches[stage].features) for loss, stage in matched]).mean()
        made, brushes = pooled_moments(stages)[paired:], brushes[paired:]
        losses["moments"] = discriminator.gap(made, self.bank.usual[brushes], brushes, brushes).square().mean()
        pairs = zip(stages, self.bank(1 - real), strict=True)
        losses["features"] = torch.stack([F.l1_loss(ours[:paired], theirs) for ours, theirs in pairs]).mean()
        losses["tone"] = F.avg_pool2d(ink[:paired] - real, 4).abs().mean()
        return {name: _WEIGHTS[name] * loss for name, loss in losses.items()}


class _Learned(nn.Module):
    """All that these losses learn in a run."""

    def __init__(self, bank: FeatureBank) -> None:
        super().__init__()
        traits = [torch.eye(LABELS).repeat(_BRUSHES, 1), torch.eye(_BRUSHES).repeat_interleave(LABELS, 0)]
        self.patches = ProjectedDiscriminator(bank.channels, torch.cat(traits, 1), gain=2.5)
        self.nearest_patches = nn.ModuleList(NearestPatchLoss(bank.memories[stage].features) for stage in _PATCH_STAGES)  # type: ignore[arg-type]
        self.gap = RunningMeanError(bank.moments.shape[1], _BRUSHES, _BRUSHES)


def _classes(batch: Batch) -> tuple[Tensor, Tensor]:
    """The kind of each place, and the brush of each picture, from wet to dry."""
    brushes = (batch["latent"] > constant(_DRYNESS_STEPS, batch["latent"])).sum(1)
    return batch["labels"] + LABELS * brushes.view(-1, 1, 1, 1), brushes
