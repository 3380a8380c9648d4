"""TOLGAN's generator, stroke enhancer and discriminators."""

from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.parametrizations import spectral_norm

from brushwork.maps.components import Component
from brushwork.painters.ink.feed import NOISE_PLANES

LABELS = len(Component)
_SKY, _WATER = (slice(each.value, each.value + 1) for each in (Component.SKY, Component.WATER))


@dataclass(frozen=True)
class Shape:
    widths: tuple[int, ...]
    """Channels of each stage, from half size down."""
    latent: int
    enhancer_width: int
    guided: bool
    """True: repaints an underdrawing in one ink, with stored statistics, so it is local.
    False: paints in colour from the map alone, with the statistics of each picture."""

    @property
    def channels(self) -> int:
        return 1 if self.guided else 3


def _conv(inputs: int, outputs: int, stride: int = 1) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, 3, stride, 1)


def _leaky(features: Tensor) -> Tensor:
    return F.leaky_relu(features, 0.2)


def _norm(channels: int, stored: bool) -> nn.Module:
    return nn.BatchNorm2d(channels, affine=False, momentum=0.03) if stored else nn.InstanceNorm2d(channels)


def one_hot(labels: Tensor) -> Tensor:
    """(batch, 1, height, width) ids to one float plane per component."""
    return (labels.int() == torch.arange(LABELS, device=labels.device, dtype=torch.int32).view(1, -1, 1, 1)).float()


class SpadeStage(nn.Module):
    """Normalises, takes a scale and shift from the encoded map, and adds the result to what came in."""

    def __init__(self, inputs: int, width: int, depth: int, shape: Shape) -> None:
        super().__init__()
        self.narrow = nn.Conv2d(inputs, width, 1)
        self.from_latent = nn.Linear(shape.latent, inputs)
        self.norm = _norm(width, shape.guided)
        self.scale, self.shift = nn.Conv2d(width, width, 1), nn.Conv2d(width, width, 1)
        self.convs = nn.ModuleList(_conv(width, width) for _ in range(depth))
        nn.init.ones_(self.scale.bias)  # type: ignore[arg-type]

    def forward(self, features: Tensor, encoded: Tensor, latent: Tensor, upsample: bool) -> Tensor:
        features = self.narrow(features + self.from_latent(latent)[..., None, None])
        if upsample:
            features = F.interpolate(features, scale_factor=2, mode="bilinear")
        features = change = self.norm(features) * self.scale(encoded) + self.shift(encoded)
        for conv in self.convs:
            change = conv(_leaky(change))
        return features + change


class Generator(nn.Module):
    """Labels and noise come at half size, the guide at full size. Returns ink density, unclamped."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.guided, widths = shape.guided, shape.widths
        self.embed = nn.Conv2d(LABELS + NOISE_PLANES, widths[0], 1)
        self.trace = nn.Conv2d(2, widths[0], 6, 2, 2) if shape.guided else None
        self.encoder = nn.ModuleList(_conv(wide, wider, 2) for wide, wider in pairwise(widths))
        self.decoder = nn.ModuleList(
            # The half-size stage is the costly one, so the quick preset gives it one convolution.
            SpadeStage(inputs, width, 1 if shape.guided and index == 0 else 2, shape)
            for index, (width, inputs) in enumerate(pairwise((*widths, widths[-1])))
        )
        self.to_ink = _conv(widths[0], 4 * shape.channels)
        if shape.guided:
            self.to_ink.weight.data *= 0.1
            nn.init.zeros_(self.to_ink.bias)  # type: ignore[arg-type]

    def forward(self, labels: Tensor, guide: Tensor, noise: Tensor, latent: Tensor) -> Tensor:
        components = one_hot(labels)
        first = self.embed(torch.cat([components, noise], 1))
        skips = [_leaky(first if self.trace is None else first + self.trace(4 * guide))]
        for conv in self.encoder:
            skips.append(_leaky(conv(skips[-1])))
        features = skips[-1]
        for index in reversed(range(len(skips))):
            features = self.decoder[index](features, skips[index], latent, index < len(skips) - 1)
        orders = self.to_ink(_leaky(features))
        if not self.guided:
            return 0.5 + 0.5 * F.pixel_shuffle(orders, 2).tanh()
        room = _room(guide, components[:, _SKY], components[:, _WATER])
        return flatten_guide(guide) + F.pixel_shuffle((1.5 * orders).tanh() * room, 2)


def _room(guide: Tensor, sky: Tensor, water: Tensor) -> Tensor:
    """How far the ink may stray from the drawing, at half size with a channel for each of four pixels.

    It is a share of what is drawn, so edges stay crisp, paper blank and a washed sky even, whatever was learned.
    """
    line, wash = F.pixel_unshuffle(guide[:, :1], 2), guide[:, 1:, ::2, ::2]
    even = -F.max_pool2d(F.max_pool2d(-wash, (1, 9), 1, (0, 4)), (9, 1), 1, (4, 0))  # not banks and rims
    nearby = F.conv2d(line, line.new_full((1, 4, 3, 3), 1 / 30), padding=1)
    ripples = water * (1.2 - 5 * nearby).clamp(0.0, 0.8)  # it would break them into dashes
    in_washes = (0.3 * (wash - (sky + water) * even)).clamp(0.0, 0.055)
    return (0.7 * line + nearby.clamp(0.0, 0.13)) * (1 - ripples) + in_washes


def flatten_guide(guide: Tensor) -> Tensor:
    """The density of a guide's line laid over its wash."""
    line, wash = guide[:, :1], guide[:, 1:]
    return line + wash - line * wash


class Enhancer(nn.Module):
    """The AdaIN module: gives a picture's features the mean and deviation that strong strokes have."""

    stroke_mean: Tensor
    stroke_deviation: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width = shape.enhancer_width
        self.encoder = nn.Sequential(nn.Conv2d(shape.channels, width, 6, 2, 2), nn.LeakyReLU(0.2))
        self.norm = _norm(width, shape.guided)
        self.decoder = nn.Sequential(_conv(width, width), nn.LeakyReLU(0.2), _conv(width, 4 * shape.channels))
        self.register_buffer("stroke_mean", torch.zeros(1, width, 1, 1))
        self.register_buffer("stroke_deviation", torch.ones(1, width, 1, 1))

    @torch.no_grad()
    def observe(self, paintings: Tensor) -> None:
        """Moves the stored stroke style toward that of real paintings."""
        deviation, mean = torch.std_mean(self.encoder(4 * paintings).float(), (0, 2, 3), keepdim=True)
        self.stroke_mean.lerp_(mean, 0.05)
        self.stroke_deviation.lerp_(deviation, 0.05)

    def forward(self, ink: Tensor) -> Tensor:
        """The change that strengthens `ink`. It is nothing on blank paper."""
        # As a convolution, this scale and shift needs no change of layout in ONNX Runtime.
        scale, shift = self.stroke_deviation.transpose(0, 1), self.stroke_mean.flatten()
        styled = F.conv2d(self.norm(self.encoder(4 * ink)), scale, shift, groups=len(shift))
        return F.pixel_shuffle(self.decoder(styled), 2) * (ink * 4).clamp(0.0, 0.5)


class InkNetwork(nn.Module):
    """What ships: the generator, then as much of the enhancer as `strength` asks for."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.generator, self.enhancer = Generator(shape), Enhancer(shape)

    def forward(self, labels: Tensor, guide: Tensor, noise: Tensor, latent: Tensor, strength: Tensor) -> Tensor:
        ink = self.generator(labels, guide, noise, latent)
        return ink + strength * self.enhancer(ink)


class PatchDiscriminators(nn.Module):
    """The paper's critic: two scales, four layers each, instance norm, and the map beside the picture."""

    def __init__(self, channels: int, scales: int = 2, widths: tuple[int, ...] = (64, 128, 256, 512)) -> None:
        super().__init__()
        self.scales = nn.ModuleList(self._one(channels + LABELS, widths) for _ in range(scales))

    @staticmethod
    def _one(inputs: int, widths: tuple[int, ...]) -> nn.Module:
        layers: list[nn.Module] = [nn.Conv2d(inputs, widths[0], 4, 2, 2), nn.LeakyReLU(0.2)]
        for wide, wider in pairwise(widths):
            conv = nn.Conv2d(wide, wider, 4, 1 if wider == widths[-1] else 2, 2, bias=False)
            layers += [spectral_norm(conv), nn.InstanceNorm2d(wider), nn.LeakyReLU(0.2)]
        return nn.Sequential(*layers, nn.Conv2d(widths[-1], 1, 4, 1, 2))

    def forward(self, ink: Tensor, labels: Tensor) -> list[Tensor]:
        pair = torch.cat([2 * ink - 1, F.interpolate(one_hot(labels), scale_factor=2)], 1)
        return [scale(F.avg_pool2d(pair, 2**index)) for index, scale in enumerate(self.scales)]
