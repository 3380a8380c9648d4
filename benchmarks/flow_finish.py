"""Trains the default ink painter's network from a flow-matching teacher, in place of its discriminator.

    python benchmarks/flow_finish.py DATASET OUT [--minutes 20] [--device cuda]

The teacher learns what real paintings add to their own flat lines and washes. The painter, which must work in one
step, learns to paint as the teacher would from the same noise. OUT is a model folder.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Optimizer

from brushwork.cli.train import run_training
from brushwork.maps.dataset import InkDataset
from brushwork.painters.ink.scans import underdrawing_of
from brushwork.training.ink.networks import flatten_guide
from brushwork.training.ink.presets import PRESETS
from brushwork.training.ink.recipe import InkRecipe
from brushwork.training.muon import Muon
from brushwork.training.recipe import Batch, Update
from brushwork.training.tolgan.layers import conv3x3

WIDTHS = (48, 96, 128)
EULER_STEPS = 6
HEAD_START_STEPS = 400
"""Until then the teacher has nothing to teach."""


class Teacher(nn.Module):
    """A U-Net from half size down, which gives the velocity from noise to a painting's residual."""

    def __init__(self) -> None:
        super().__init__()
        self.stem, self.head = conv3x3(4 * 5, WIDTHS[0]), conv3x3(WIDTHS[0], 4)
        self.downs = nn.ModuleList(conv3x3(fine, coarse, 2) for fine, coarse in pairwise(WIDTHS))
        self.ups = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in pairwise(WIDTHS))
        self.going_down, self.going_up = (nn.ModuleList(_block(width) for width in WIDTHS) for _ in range(2))

    def forward(self, state: Tensor, time: Tensor, guide: Tensor, dryness: Tensor) -> Tensor:
        planes = torch.cat(
            [state, 4 * guide, *(each.view(-1, 1, 1, 1).expand_as(state) for each in (time, dryness))], 1
        )
        features, skips = self.stem(F.pixel_unshuffle(planes, 2).contiguous(memory_format=torch.channels_last)), []
        for level, block in enumerate(self.going_down):
            features = self.downs[level - 1](features) if level else features
            skips.append(features := features + block(features))
        for level in reversed(range(len(WIDTHS))):
            if level < len(self.ups):
                features = skips[level] + F.interpolate(self.ups[level](features), scale_factor=2, mode="bilinear")
            features = features + self.going_up[level](features)
        return F.pixel_shuffle(self.head(F.silu(features)), 2).float()

    def loss(self, paintings: Tensor, guide: Tensor, dryness: Tensor) -> Tensor:
        residual = (paintings - flatten_guide(guide)) / _spread(guide)
        noise, time = torch.randn_like(residual), torch.rand_like(dryness).view(-1, 1, 1, 1)
        return F.mse_loss(self(noise.lerp(residual, time), time, guide, dryness), residual - noise)

    @torch.no_grad()
    def paint(self, state: Tensor, guide: Tensor, dryness: Tensor) -> Tensor:
        for step in range(EULER_STEPS):
            state = state + self(state, torch.full_like(dryness, step / EULER_STEPS), guide, dryness) / EULER_STEPS
        return (flatten_guide(guide) + state * _spread(guide)).clamp(0, 1)


class FlowFinishRecipe(InkRecipe):
    def __init__(self, dataset: InkDataset) -> None:
        super().__init__(dataset, replace(PRESETS["compact-gpu"], paired=12, drawn=8, studied=16))
        self.trained["teacher"] = Teacher().to(memory_format=torch.channels_last)
        self.feature_losses.backbones = []

    def optimisers(self) -> dict[str, Optimizer]:
        return super().optimisers() | {"teacher": Muon(self.trained["teacher"].parameters(), 1e-3, (0.9, 0.99))}

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        batch = super().batch(rng)
        # The teacher knows only drawings that were reduced as scans are, and would oversharpen any other.
        drawn = (255 * flatten_guide(batch["guide"][self.settings.paired :])[:, 0]).astype(np.uint8)
        return batch | {"reduced": np.array([underdrawing_of(each, 0.08) for each in drawn]) / np.float32(255)}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        teacher, paired = self.trained["teacher"], self.settings.paired
        yield (
            "teacher",
            {"velocity": teacher.loss(batch["painting"], batch["guide"][:paired], batch["latent"][:paired])},
        )
        if step < self.enhancer_steps:
            yield from super().updates(batch, step)
        elif step >= HEAD_START_STEPS:
            labels, guide, noise, dryness = (batch[key][paired:] for key in ("labels", "guide", "noise", "latent"))
            wanted = teacher.paint(_full_size(noise), batch["reduced"], dryness)
            self.painter.enhancer.eval()
            ink = self.painter(labels, guide, noise, dryness, dryness.new_ones(1))
            yield "generator", {"teacher": 10 * F.l1_loss(ink, wanted)}


def _block(width: int) -> nn.Module:
    return nn.Sequential(nn.SiLU(), conv3x3(width, width), nn.SiLU(), conv3x3(width, width))


def _spread(guide: Tensor) -> Tensor:
    """About the deviation of a painting from its drawing: it grows as the root of the local ink."""
    return 0.2 * (F.avg_pool2d(flatten_guide(guide), 5, 1, 2) + 0.003).sqrt()


def _full_size(noise: Tensor) -> Tensor:
    """White noise of unit variance, made wholly from what the painter sees nearby."""
    white = noise[:, :2]
    return F.pixel_shuffle(torch.cat([white, white.roll((2, 3), (2, 3))], 1), 2)


@click.command(help=__doc__)
@click.argument("dataset", type=Path)
@click.argument("out", type=Path)
@click.option("--minutes", default=20.0)
@click.option("--device", default="auto")
def main(dataset: Path, out: Path, minutes: float, device: str) -> None:
    run_training(lambda: FlowFinishRecipe(InkDataset(dataset)), folder=out, minutes=minutes, device=device)


if __name__ == "__main__":
    main()
