"""The AdaIN module (the paper's section 3.2.1). It is pre-trained alone, and frozen while the generator learns."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.training.tolgan.layers import conv3x3

PRETRAINING_RATE = 4e-3


class Enhancer(nn.Module):
    """Encodes a picture, gives its features the mean and deviation that real paintings' have, and decodes them."""

    stroke_mean: Tensor
    stroke_deviation: Tensor

    def __init__(self, channels: int, width: int, norm: Callable[[int], nn.Module]) -> None:
        super().__init__()
        self.encoder = nn.Sequential(nn.Conv2d(channels, width, 6, 2, 2), nn.LeakyReLU(0.2))
        self.norm = norm(width)
        self.decoder = nn.Sequential(conv3x3(width, width), nn.LeakyReLU(0.2), conv3x3(width, 4 * channels))
        self.register_buffer("stroke_mean", torch.zeros(1, width, 1, 1))
        self.register_buffer("stroke_deviation", torch.ones(1, width, 1, 1))

    def forward(self, ink: Tensor) -> Tensor:
        """The change that strengthens `ink`. It is nothing on blank paper."""
        return F.pixel_shuffle(self.decoder(self.adain(self.encoder(4 * ink))), 2) * (ink * 4).clamp(0.0, 0.5)

    def adain(self, features: Tensor) -> Tensor:
        # As a convolution, this scale and shift needs no change of layout in ONNX Runtime.
        scale, shift = self.stroke_deviation.transpose(0, 1), self.stroke_mean.flatten()
        return F.conv2d(self.norm(features), scale, shift, groups=len(shift))

    def pretraining_loss(self, paintings: Tensor) -> Tensor:
        """It learns to restore real paintings whose strokes were thinned, softened and faded."""
        with torch.no_grad():
            deviation, mean = torch.std_mean(self.encoder(4 * paintings).float(), (0, 2, 3), keepdim=True)
            self.stroke_mean.lerp_(mean, 0.05)
            self.stroke_deviation.lerp_(deviation, 0.05)
        thinned = -F.max_pool2d(-paintings, 3, 1, 1)
        weak = 0.45 * paintings + 0.2 * F.avg_pool2d(paintings, 3, 1, 1) + 0.17 * thinned
        return 10 * F.l1_loss(weak + self(weak), paintings)
