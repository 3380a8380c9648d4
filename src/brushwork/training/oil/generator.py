"""The generator: an encoder, residual blocks steered through AdaIN by an attribute MLP, and an upsampling decoder."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.painters.oil.subject import FLESH, FLESH_SPREAD, TO_OPPONENT
from brushwork.training.oil.presets import Layout

_STYLE_WIDTH = 64
_SETTLING_STEPS = 40


class AdaIN(nn.Module):
    """Normalises each channel, then gives it the scale and shift that the style asks for.

    A local one uses statistics stored in the first steps of training, never those of the picture in hand.
    """

    mean: Tensor
    variance: Tensor
    seen: Tensor

    def __init__(self, channels: int, local: bool) -> None:
        super().__init__()
        self.local = local
        self.affine = nn.Linear(_STYLE_WIDTH, 2 * channels)
        nn.init.normal_(self.affine.weight, std=0.02)
        nn.init.zeros_(self.affine.bias)
        self.register_buffer("mean", torch.zeros(channels, 1, 1))
        self.register_buffer("variance", torch.ones(channels, 1, 1))
        self.register_buffer("seen", torch.zeros(()))

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        scale, shift = self.affine(style)[..., None, None].chunk(2, 1)
        if not self.local:
            return F.instance_norm(features) * (1 + scale) + shift
        if self.training and self.seen < _SETTLING_STEPS:
            variance, mean = torch.var_mean(features.detach().float(), (0, 2, 3))
            self.seen += 1
            self.mean = self.mean.lerp(mean[:, None, None], max(0.2, 1 / self.seen.item()))
            self.variance = self.variance.lerp(variance[:, None, None], max(0.2, 1 / self.seen.item()))
        scale = (1 + scale) * (self.variance + 1e-2).rsqrt()
        return features * scale + (shift - self.mean * scale)


class _Unit(nn.Module):
    def __init__(self, inputs: int, outputs: int, local: bool, kernel: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.convolution = _convolution(inputs, outputs, kernel, stride)
        self.norm = AdaIN(outputs, local)

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        return F.relu(self.norm(self.convolution(features), style))


class _Residual(nn.Module):
    def __init__(self, channels: int, local: bool) -> None:
        super().__init__()
        self.first = _Unit(channels, channels, local)
        self.second = _convolution(channels, channels, 3)
        self.norm = None if local else AdaIN(channels, local)

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        change = self.second(self.first(features, style))
        return features + (self.norm(change, style) if self.norm else change)


class Generator(nn.Module):
    """Pictures in [0, 1] and attribute vectors to RGB. The first three channels are what a local one retouches.

    With no attributes it is the unconditional backward generator.
    """

    def __init__(self, layout: Layout, channels: int, attributes: int) -> None:
        super().__init__()
        self.layout, local, widths = layout, layout.local, layout.widths
        self.mlp = nn.Sequential(
            nn.Linear(max(attributes, 1), _STYLE_WIDTH), nn.LeakyReLU(0.2), nn.Linear(_STYLE_WIDTH, _STYLE_WIDTH)
        )
        nn.init.normal_(self.mlp[0].weight)  # type: ignore[arg-type]  # few inputs are hot, so each must count
        self.stem = _Unit(channels, widths[0], local, 3 if local else 7)
        self.downs = nn.ModuleList(_Unit(fine, coarse, local, 4, 2) for fine, coarse in pairwise(widths))
        self.blocks = nn.ModuleList(
            nn.ModuleList(_Residual(width, local) for _ in range(count))
            for width, count in zip(widths, layout.blocks, strict=True)
        )
        self.ups = nn.ModuleList(_Unit(coarse, fine, local, 1 if local else 5) for fine, coarse in pairwise(widths))
        self.head = _convolution(widths[0], 3 + 2 * (channels // 3), 3) if local else _convolution(widths[0], 3, 7)
        if local:
            nn.init.zeros_(self.head.weight)
            nn.init.zeros_(self.head.bias)  # type: ignore[arg-type]

    @property
    def multiple(self) -> int:
        return 2 ** len(self.downs)

    @property
    def halo(self) -> int | None:
        """How many pixels of input an output pixel sees each way, at most."""
        blocks = sum(2 * count * 2**level for level, count in enumerate(self.layout.blocks))
        return 38 + blocks + 3 * self.multiple if self.layout.local else None

    def forward(self, pictures: Tensor, attributes: Tensor | None = None) -> Tensor:
        style = self.mlp(pictures.new_zeros(1, 1) if attributes is None else attributes)
        levels = [self.stem(pictures * 2 - 1, style)]
        for down in self.downs:
            levels.append(down(levels[-1], style))
        features = levels.pop()
        for level in range(len(self.downs), 0, -1):
            for block in self.blocks[level]:  # type: ignore[attr-defined]
                features = block(features, style)
            if not self.layout.local:
                features = self.ups[level - 1](_doubled(features), style)
            else:
                features = self.ups[level - 1](features, style)
                features = _doubled(features) + levels.pop() if level > 1 else features
        if self.layout.local:
            return _retouched(pictures, self.head(features))
        return (self.head(features).tanh() + 1) / 2


def _retouched(pictures: Tensor, orders: Tensor) -> Tensor:
    """The first picture, with a smooth change of colour and more or less of each picture's own detail.

    A generator that may write single pixels fools the critic with fine ripples, which show as a grid in skies.
    This one gives its orders at half size, so every fine mark comes from a stroke or from the photo.
    """
    colour, gains = _softened(_softened(orders)).tensor_split([3], 1)
    small = F.avg_pool2d(pictures, 2)
    photo = small[:, -3:]
    # Real landscapes have little sky, so the jury rewards blotches in a clear one, and a fence along every horizon.
    # No loss stops that. Where the photo is calm, or might be skin, only a broad glaze gets through.
    broad = _doubled(_averaged(_averaged(F.avg_pool2d(colour, 2), 7), 7))
    colour = broad + (_softened(_softened(_softened(colour))) - broad) * (_bustle(photo) * (1 - _flesh(photo)))
    colour, gains = _doubled(colour), _doubled(gains)
    soft, softer = _softened(pictures), _doubled(_softened(small))
    bands = (*(pictures - soft).split(3, 1), *(soft - softer).split(3, 1))
    result = pictures[:, :3] + 0.15 * colour
    for band, gain in zip(bands, gains.tanh().split(1, 1), strict=True):
        result = result + band * gain
    return result


def _bustle(photo: Tensor) -> Tensor:
    """From 0 to 1: how much the photo varies whichever way one goes. Along a horizon it does not."""
    ways = [[0, 0, 0, -1, 0, 1, 0, 0, 0], [0, -1, 0, 0, 0, 0, 0, 1, 0], [-1, *[0] * 7, 1], [0, 0, -1, 0, 0, 0, 1, 0, 0]]
    grey = F.pad(photo.mean(1, keepdim=True), (1, 1, 1, 1), "replicate")
    slopes = _averaged(F.conv2d(grey, photo.new_tensor(ways).view(4, 1, 3, 3)).abs(), 5)
    return _softened((45 * slopes.amin(1, keepdim=True) - 0.35).clamp(0.0, 1.0))


def _flesh(photo: Tensor) -> Tensor:
    hue = F.conv2d(photo, photo.new_tensor(255 * TO_OPPONENT[1:, :, None, None]), photo.new_tensor(-FLESH))
    return torch.exp(-_averaged(hue / FLESH_SPREAD, 3).square().sum(1, keepdim=True))


def _averaged(planes: Tensor, side: int) -> Tensor:
    kernel = planes.new_full((planes.shape[1], 1, side, side), 1 / side**2)
    return F.conv2d(F.pad(planes, (side // 2,) * 4, "replicate"), kernel, groups=planes.shape[1])


def _softened(planes: Tensor) -> Tensor:
    kernel = planes.new_tensor([[1, 2, 1], [2, 4, 2], [1, 2, 1]]).expand(planes.shape[1], 1, 3, 3) / 16
    return F.conv2d(F.pad(planes, (1, 1, 1, 1), "replicate"), kernel, groups=planes.shape[1])


def _convolution(inputs: int, outputs: int, kernel: int, stride: int = 1) -> nn.Conv2d:
    # With zeros for padding, a network trained on small crops learns to draw from the border.
    padding = (kernel - 1) // 2
    return nn.Conv2d(inputs, outputs, kernel, stride, padding, padding_mode="replicate" if padding else "zeros")


def _doubled(features: Tensor) -> Tensor:
    return F.interpolate(features, scale_factor=2, mode="bilinear")
