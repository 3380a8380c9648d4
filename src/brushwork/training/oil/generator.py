"""The guided oil painter's network: a small U-Net, steered by the attributes, that retouches planned strokes."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.training.devices import constant
from brushwork.training.multi_attribute.layers import AttributeMLP, Modulation, Unit, convolution, doubled
from brushwork.training.oil.presets import Layout

_SETTLING_STEPS = 40


class StoredAdaIN(Modulation):
    """AdaIN with statistics stored in the first steps of training, never those of the picture, so that tiles match."""

    mean: Tensor
    variance: Tensor
    seen: Tensor

    def __init__(self, channels: int) -> None:
        super().__init__(channels)
        self.register_buffer("mean", torch.zeros(channels, 1, 1))
        self.register_buffer("variance", torch.ones(channels, 1, 1))
        self.register_buffer("seen", torch.zeros(()))
        self.settled = False  # asking `seen` each time would wait for a GPU

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        scale, shift = self.scale_and_shift(style)
        if self.training and not self.settled:
            self.settled = bool(self.seen >= _SETTLING_STEPS)
        if self.training and not self.settled:
            variance, mean = torch.var_mean(features.detach().float(), (0, 2, 3))
            self.seen += 1
            self.mean = self.mean.lerp(mean[:, None, None], max(0.2, 1 / self.seen.item()))
            self.variance = self.variance.lerp(variance[:, None, None], max(0.2, 1 / self.seen.item()))
        scale = scale * (self.variance + 1e-2).rsqrt()
        return features * scale + (shift - self.mean * scale)


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.first, self.second = Unit(channels, channels, StoredAdaIN), convolution(channels, channels, 3)

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        return features + self.second(self.first(features, style))


class Generator(nn.Module):
    """Pictures in [0, 1] and attribute vectors to the first picture, retouched. With no attributes it runs backward."""

    def __init__(self, layout: Layout, channels: int, attributes: int) -> None:
        super().__init__()
        self.layout, widths = layout, layout.widths
        self.mlp = AttributeMLP(attributes)
        self.stem = Unit(channels, widths[0], StoredAdaIN)
        self.downs = nn.ModuleList(Unit(fine, coarse, StoredAdaIN, 4, 2) for fine, coarse in pairwise(widths))
        self.blocks = nn.ModuleList(
            nn.ModuleList(_Residual(width) for _ in range(count))
            for width, count in zip(widths, layout.blocks, strict=True)
        )
        self.ups = nn.ModuleList(Unit(coarse, fine, StoredAdaIN, 1) for fine, coarse in pairwise(widths))
        self.head = convolution(widths[0], 3 + 2 * (channels // 3), 3)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)  # type: ignore[arg-type]

    @property
    def multiple(self) -> int:
        return 2 ** len(self.downs)

    @property
    def halo(self) -> int:
        """How many pixels of input an output pixel sees each way, at most."""
        blocks = sum(2 * count * 2**level for level, count in enumerate(self.layout.blocks))
        return 38 + blocks + 3 * self.multiple

    def forward(self, pictures: Tensor, attributes: Tensor | None = None) -> Tensor:
        style = self.mlp(pictures.new_zeros(1, 1) if attributes is None else attributes)
        levels = [self.stem(pictures * 2 - 1, style)]
        for down in self.downs:
            levels.append(down(levels[-1], style))
        features = levels.pop()
        for level in range(len(self.downs), 0, -1):
            for block in self.blocks[level]:  # type: ignore[attr-defined]
                features = block(features, style)
            features = self.ups[level - 1](features, style)
            features = doubled(features) + levels.pop() if level > 1 else features
        return _retouched(pictures, self.head(features))


def _retouched(pictures: Tensor, outputs: Tensor) -> Tensor:
    """The first picture, with a smooth change of colour and more or less of each picture's own detail.

    A generator that may write single pixels fools the discriminator with fine ripples, which show as a grid in skies.
    This one gives its outputs at half size, so every fine mark comes from a stroke or from the photo.
    """
    colour, gains = _softened(_softened(outputs)).tensor_split([3], 1)
    small = F.avg_pool2d(pictures, 2)
    photo = small[:, -3:]
    # Real landscapes have little sky, so the discriminator rewards blotches in a clear one, and a fence along every
    # horizon. No loss stops that. Where the photo is calm, only a broad glaze gets through.
    broad = doubled(_averaged(_averaged(F.avg_pool2d(colour, 2), 7), 7))
    colour = broad + (_softened(_softened(_softened(colour))) - broad) * _bustle(photo)
    colour, gains = doubled(colour), doubled(gains)
    soft, softer = _softened(pictures), doubled(_softened(small))
    bands = (*(pictures - soft).split(3, 1), *(soft - softer).split(3, 1))
    result = pictures[:, :3] + 0.15 * colour
    for band, gain in zip(bands, gains.tanh().split(1, 1), strict=True):
        result = result + band * gain
    return result


def _bustle(photo: Tensor) -> Tensor:
    """From 0 to 1: how much the photo varies whichever way one goes. Along a horizon it does not."""
    ways = [[0, 0, 0, -1, 0, 1, 0, 0, 0], [0, -1, 0, 0, 0, 0, 0, 1, 0], [-1, *[0] * 7, 1], [0, 0, -1, 0, 0, 0, 1, 0, 0]]
    grey = F.pad(photo.mean(1, keepdim=True), (1, 1, 1, 1), "replicate")
    slopes = _averaged(F.conv2d(grey, constant(ways, photo).view(4, 1, 3, 3)).abs(), 5)
    return _softened((45 * slopes.amin(1, keepdim=True) - 0.35).clamp(0.0, 1.0))


def _averaged(planes: Tensor, side: int) -> Tensor:
    kernel = planes.new_full((planes.shape[1], 1, side, side), 1 / side**2)
    return F.conv2d(F.pad(planes, (side // 2,) * 4, "replicate"), kernel, groups=planes.shape[1])


def _softened(planes: Tensor) -> Tensor:
    kernel = constant([[1, 2, 1], [2, 4, 2], [1, 2, 1]], planes).expand(planes.shape[1], 1, 3, 3) / 16
    return F.conv2d(F.pad(planes, (1, 1, 1, 1), "replicate"), kernel, groups=planes.shape[1])
