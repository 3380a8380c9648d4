"""The guided painter's network. It repaints an underdrawing in one ink, with stored statistics, so it is local."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.maps.components import Component
from brushwork.painters.ink.feed import NOISE_PLANES
from brushwork.training.tolgan.enhancer import Enhancer
from brushwork.training.tolgan.layers import LABELS, conv3x3, leaky, one_hot, stored_norm

_ENHANCER_WIDTH = 16
PLAIN = [Component.SKY, Component.WATER, Component.FAR_MOUNTAIN, Component.MIST]
"""Their washes are left as they were laid."""


class DecoderStage(nn.Module):
    """Normalises, takes a scale and shift from the encoded drawing, and adds the result to what came in."""

    def __init__(self, inputs: int, width: int, depth: int) -> None:
        super().__init__()
        self.narrow = nn.Conv2d(inputs, width, 1)
        self.from_latent = nn.Linear(1, inputs)
        self.norm = stored_norm(width)
        self.scale, self.shift = nn.Conv2d(width, width, 1), nn.Conv2d(width, width, 1)
        self.convs = nn.ModuleList(conv3x3(width, width) for _ in range(depth))
        nn.init.ones_(self.scale.bias)  # type: ignore[arg-type]

    def forward(self, features: Tensor, encoded: Tensor, latent: Tensor, upsample: bool) -> Tensor:
        features = self.narrow(features + self.from_latent(latent)[..., None, None])
        if upsample:
            features = F.interpolate(features, scale_factor=2, mode="bilinear")
        features = change = self.norm(features) * self.scale(encoded) + self.shift(encoded)
        for conv in self.convs:
            change = conv(leaky(change))
        return features + change


class Generator(nn.Module):
    """Labels and noise come at half size, the guide at full size. Returns ink density, unclamped."""

    def __init__(self, widths: tuple[int, ...]) -> None:
        super().__init__()
        self.embed = nn.Conv2d(LABELS + NOISE_PLANES, widths[0], 1)
        self.trace = nn.Conv2d(2, widths[0], 6, 2, 2)
        self.encoder = nn.ModuleList(conv3x3(wide, wider, 2) for wide, wider in pairwise(widths))
        self.decoder = nn.ModuleList(
            # The half-size stage is the costly one, so it has one convolution.
            DecoderStage(inputs, width, 1 if index == 0 else 2)
            for index, (width, inputs) in enumerate(pairwise((*widths, widths[-1])))
        )
        self.to_ink = conv3x3(widths[0], 4)
        self.to_ink.weight.data *= 0.1
        nn.init.zeros_(self.to_ink.bias)  # type: ignore[arg-type]

    def forward(self, labels: Tensor, guide: Tensor, noise: Tensor, latent: Tensor) -> Tensor:
        components = one_hot(labels)
        first = self.embed(torch.cat([components, noise], 1))
        skips = [leaky(first + self.trace(4 * guide))]
        for conv in self.encoder:
            skips.append(leaky(conv(skips[-1])))
        features = skips[-1]
        for index in reversed(range(len(skips))):
            features = self.decoder[index](features, skips[index], latent, index < len(skips) - 1)
        outputs = self.to_ink(leaky(features))
        room = _room(guide, sum(components[:, each.value : each.value + 1] for each in PLAIN))  # type: ignore[arg-type]
        return flatten_guide(guide) + F.pixel_shuffle((1.5 * outputs).tanh() * room, 2)


def _room(guide: Tensor, plain: Tensor) -> Tensor:
    """How far the ink may stray from the drawing, at half size with a channel for each of four pixels.

    It is a share of what is drawn, so edges stay crisp, paper blank and a washed sky even, whatever was learned.
    """
    line, wash = F.pixel_unshuffle(guide[:, :1], 2), guide[:, 1:, ::2, ::2]
    nearby = F.conv2d(line, line.new_full((1, 4, 3, 3), 1 / 36), padding=1)
    # A pale line on bare paper has little room, or it would be broken into dashes.
    crowded = (3 * nearby + 2 * wash).clamp(0.35, 1.0) * (1 - 0.6 * plain)
    return (0.4 * line + (0.6 * nearby).clamp(0.0, 0.08)) * crowded + (0.1 * wash).clamp(0.0, 0.008) * (1 - plain)


def flatten_guide(guide: Tensor) -> Tensor:
    """The density of a guide's line laid over its wash."""
    line, wash = guide[:, :1], guide[:, 1:]
    return line + wash - line * wash


class InkNetwork(nn.Module):
    """What ships: the generator, then as much of the enhancer as `strength` asks for."""

    def __init__(self, widths: tuple[int, ...]) -> None:
        super().__init__()
        self.generator, self.enhancer = Generator(widths), Enhancer(1, _ENHANCER_WIDTH, stored_norm)

    def forward(self, labels: Tensor, guide: Tensor, noise: Tensor, latent: Tensor, strength: Tensor) -> Tensor:
        ink = self.generator(labels, guide, noise, latent)
        # Only strokes are strengthened, so the enhancer leaves no ripple in a wash.
        return ink + strength * self.enhancer(ink) * (4 * guide[:, :1]).clamp(0.0, 1.0)
