"""The TOL generator (the paper's section 3.2.1): a decoder with SPADE, a skip and an upsampling at each stage."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.painters.ink.feed import NOISE_PLANES
from brushwork.training.tolgan.enhancer import Enhancer
from brushwork.training.tolgan.layers import LABELS, conv3x3, leaky, one_hot, stored_norm


@dataclass(frozen=True, kw_only=True)
class Shape:
    widths: tuple[int, ...]
    """Channels of each stage, from half size down."""
    latent: int
    channels: int
    """1 for ink alone, or 3 for colour."""
    enhancer_width: int
    norm: Callable[[int], nn.Module]

    @property
    def multiple(self) -> int:
        return 2 ** len(self.widths)

    @property
    def halo(self) -> int | None:
        """Pixels that an output pixel sees each way. Instance norm sees the whole picture."""
        return 8 * self.multiple if self.norm is stored_norm else None


class Spade(nn.Module):
    """Spatially adaptive normalisation: the map itself says how to scale (gamma) and shift (beta) each place."""

    def __init__(self, width: int, latent: int) -> None:
        super().__init__()
        hidden = min(max(width // 2, 16), 128)
        self.from_map, self.from_latent = conv3x3(LABELS + NOISE_PLANES, hidden), nn.Linear(latent, hidden)
        self.gamma, self.beta = (nn.Conv2d(hidden, width, 1, bias=False) for _ in range(2))
        self.clear()

    def clear(self) -> None:
        """It starts as no change at all."""
        nn.init.zeros_(self.gamma.weight)
        nn.init.zeros_(self.beta.weight)

    def forward(self, tol_map: Tensor, latent: Tensor) -> tuple[Tensor, Tensor]:
        hidden = leaky(self.from_map(tol_map) + self.from_latent(latent)[..., None, None])
        return self.gamma(hidden), self.beta(hidden)


class SpadeStage(nn.Module):
    """The skip from the map's encoder adds to SPADE's scale and shift, so each place knows how far its form extends."""

    def __init__(self, inputs: int, width: int, shape: Shape) -> None:
        super().__init__()
        self.narrow = nn.Conv2d(inputs, width, 1)
        self.from_latent = nn.Linear(shape.latent, inputs)
        self.norm = shape.norm(width)
        self.scale, self.shift = nn.Conv2d(width, width, 1), nn.Conv2d(width, width, 1)
        self.convs = nn.ModuleList(conv3x3(width, width) for _ in range(2))
        self.spade = Spade(width, shape.latent)
        nn.init.ones_(self.scale.bias)  # type: ignore[arg-type]

    def forward(self, features: Tensor, tol_map: Tensor, skip: Tensor, latent: Tensor, upsample: bool) -> Tensor:
        features = self.narrow(features + self.from_latent(latent)[..., None, None])
        if upsample:
            features = F.interpolate(features, scale_factor=2, mode="bilinear")
        gamma, beta = self.spade(tol_map, latent)
        features = change = self.norm(features) * (gamma + self.scale(skip)) + (beta + self.shift(skip))
        for conv in self.convs:
            change = conv(leaky(change))
        return features + change


class Generator(nn.Module):
    """From component ids and noise at half size, and the latent Z, to ink density in [0, 1] at full size."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        widths = shape.widths
        self.embed = nn.Conv2d(LABELS + NOISE_PLANES, widths[0], 1)
        self.encoder = nn.ModuleList(conv3x3(wide, wider, 2) for wide, wider in pairwise(widths))
        self.decoder = nn.ModuleList(
            SpadeStage(inputs, width, shape) for width, inputs in pairwise((*widths, widths[-1]))
        )
        self.to_ink = conv3x3(widths[0], 4 * shape.channels)

    def forward(self, labels: Tensor, noise: Tensor, latent: Tensor) -> Tensor:
        components = one_hot(labels)
        maps = [_beside(components, noise)]
        skips = [leaky(self.embed(maps[0]))]
        for conv in self.encoder:
            # Noise is thinned, since averaging would leave the coarse stages none to vary their forms with.
            components, noise = F.avg_pool2d(components, 2), noise[..., ::2, ::2]
            maps.append(_beside(components, noise))
            skips.append(leaky(conv(skips[-1])))
        features = skips[-1]
        for index in reversed(range(len(skips))):
            features = self.decoder[index](features, maps[index], skips[index], latent, index < len(skips) - 1)
        return 0.5 + 0.5 * F.pixel_shuffle(self.to_ink(leaky(features)), 2).float().tanh()


class Tolgan(nn.Module):
    """What ships: the generator, then as much of the enhancer as `strength` asks for."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.generator, self.enhancer = Generator(shape), Enhancer(shape.channels, shape.enhancer_width, shape.norm)

    def forward(self, labels: Tensor, noise: Tensor, latent: Tensor, strength: Tensor) -> Tensor:
        ink = self.generator(labels, noise, latent)
        return ink + strength * self.enhancer(ink)


def _beside(components: Tensor, noise: Tensor) -> Tensor:
    return torch.cat([components, noise], 1).contiguous(memory_format=torch.channels_last)
