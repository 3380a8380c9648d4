"""What judges the generator under each preset. Each holds frozen networks, and makes the critic that is trained."""

from collections.abc import Iterable, Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.training.backbones import EFFICIENTNET, RESNET, VGG16
from brushwork.training.critic import (
    FrozenFeatures,
    RunningGap,
    critic_hinge,
    held,
    painter_hinge,
)
from brushwork.training.ink.networks import LABELS, PatchDiscriminators
from brushwork.training.ink.patches import PatchTeacher
from brushwork.training.jury import Jury, PatchCritic, Shown, View, pooled_moments
from brushwork.training.recipe import Batch

Verdicts = Iterator[dict[str, Tensor]]
"""The critic's losses and then, once it has learned from them, the generator's."""

_VIEWS = (
    View(RESNET, (1, 2), 160, share=0.625),  # strokes at their own size; the others see forms
    View(VGG16, (1, 2, 3), 112),
    View(RESNET, (2, 3, 4), 128),
    View(EFFICIENTNET, (2, 3, 4), 128),
)
_TAUGHT = (1, 3)
_DRYNESS_STEPS = (-0.75, -0.1, 0.5)
_BRUSHES = len(_DRYNESS_STEPS) + 1
_WEIGHTS = {"hinge": 1.5, "patches": 1.0, "moments": 50.0, "features": 0.5, "tone": 2.0}


class PublishedJudge(nn.Module):
    """Patch discriminators on the pixels, and squared-L2 feature matching."""

    weights = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1.0)

    def __init__(self, backbone: str) -> None:
        super().__init__()
        self.backbones = [backbone]
        self.features = FrozenFeatures(backbone, range(len(self.weights)))

    def new_critic(self) -> nn.Module:
        return PatchDiscriminators(3)

    def verdicts(self, critic: nn.Module, ink: Tensor, batch: Batch) -> Verdicts:
        real, labels = batch["painting"], batch["labels"]
        yield {"hinge": critic_hinge(critic(real, labels), critic(ink.detach(), labels))}
        with held(critic):
            hinge = painter_hinge(critic(ink, labels))
        terms = zip(self.weights, self.features(1 - ink), self.features(1 - real), strict=True)
        errors = [weight * F.mse_loss(one, other) for weight, one, other in terms]
        yield {"hinge": hinge, "features": torch.stack(errors).sum()}


class CompactJudge(nn.Module):
    """A jury of frozen networks serves the critic, the teachers and the likeness losses.

    Pictures are compared with paintings of like dryness, or every style would be drawn toward the same brush.
    """

    def __init__(self, real: Iterable[Batch]) -> None:
        super().__init__()
        self.backbones = sorted({view.backbone for view in _VIEWS})
        shown = (Shown(1 - batch["painting"], *_classes(batch)) for batch in real)
        self.jury = Jury(_VIEWS, shown, LABELS * _BRUSHES, _BRUSHES)

    def new_critic(self) -> nn.Module:
        return _Critic(self.jury)

    def verdicts(self, critic: nn.Module, ink: Tensor, batch: Batch) -> Verdicts:
        assert isinstance(critic, _Critic)
        real, stages, (kinds, brushes) = batch["painting"], self.jury(1 - ink), _classes(batch)
        patches, paired = self.jury.patches(stages, kinds), len(real)
        yield {"hinge": self.jury.critic_loss(critic.patches, patches, len(ink))}
        with held(critic):
            losses = {"hinge": painter_hinge(critic.patches(patches))}
        taught = zip(critic.teachers, _TAUGHT, strict=True)
        losses["patches"] = torch.stack([teacher(patches[stage].features) for teacher, stage in taught]).mean()
        made, brushes = pooled_moments(stages)[paired:], brushes[paired:]
        losses["moments"] = critic.gap(made, self.jury.usual[brushes], brushes, brushes).square().mean()
        pairs = zip(stages, self.jury(1 - real), strict=True)
        losses["features"] = torch.stack([F.l1_loss(ours[:paired], theirs) for ours, theirs in pairs]).mean()
        losses["tone"] = F.avg_pool2d(ink[:paired] - real, 4).abs().mean()
        yield {name: _WEIGHTS[name] * loss for name, loss in losses.items()}


class _Critic(nn.Module):
    """All that a compact judge learns in a run."""

    def __init__(self, jury: Jury) -> None:
        super().__init__()
        traits = [torch.eye(LABELS).repeat(_BRUSHES, 1), torch.eye(_BRUSHES).repeat_interleave(LABELS, 0)]
        self.patches = PatchCritic(jury.channels, torch.cat(traits, 1), keenness=2.5)
        self.teachers = nn.ModuleList(PatchTeacher(jury.memories[stage].features) for stage in _TAUGHT)  # type: ignore[arg-type]
        self.gap = RunningGap(jury.moments.shape[1], _BRUSHES, _BRUSHES)


def _classes(batch: Batch) -> tuple[Tensor, Tensor]:
    """The kind of each place, and the brush of each picture, from wet to dry."""
    brushes = (batch["latent"] > batch["latent"].new_tensor(_DRYNESS_STEPS)).sum(1)
    return batch["labels"] + LABELS * brushes.view(-1, 1, 1, 1), brushes
