"""The segmenter: an ImageNet trunk and a light feature pyramid."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.training.backbones import EFFICIENTNET, normalised

TRUNK = EFFICIENTNET
MULTIPLE = 32
STRIDE = 4


class Segmenter(nn.Module):
    """Photos (batch, 3, height, width) in [0, 1] to a score for each surface, at a quarter of the size."""

    def __init__(self, trunk: nn.Module, surfaces: int, deep_blocks: int = 4) -> None:
        """`trunk` is timm's EfficientNet-Lite0. Its last stage is left out: a fifth of the weights, for little gain.

        The stage before has four blocks, of which each but the first is a fifth of what is left.
        """
        super().__init__()
        self.pretrained_cfg = trunk.pretrained_cfg
        parts = dict(trunk.named_children())
        blocks = list(parts["blocks"].children())
        # The early stages cost the most to train and have the least to learn, so they stay as they are.
        self.early = nn.ModuleList([nn.Sequential(parts["conv_stem"], parts["bn1"], *blocks[:2]), blocks[2]])
        self.early.requires_grad_(False)
        deep = nn.Sequential(*list(blocks[5].children())[:deep_blocks])
        self.late = nn.ModuleList([nn.Sequential(*blocks[3:5]), deep]).requires_grad_(True)
        self.head = _Pyramid((192, 112, 40, 24), (128, 96, 48, 24), surfaces)

    def train(self, mode: bool = True) -> Segmenter:
        super().train(mode)
        self.early.eval()
        return self

    def forward(self, photo: Tensor, head_only: bool = False) -> Tensor:
        stages = [normalised(photo, self)]
        for stage in (*self.early, *self.late):
            stages.append(stage(stages[-1]))
        return self.head([stage.detach() if head_only else stage for stage in stages[:0:-1]])


class _Pyramid(nn.Module):
    """Takes the trunk's stages, coarsest first."""

    def __init__(self, channels: tuple[int, ...], widths: tuple[int, ...], surfaces: int) -> None:
        super().__init__()
        self.sideways = nn.ModuleList(nn.Conv2d(*pair, 1) for pair in zip(channels, widths, strict=True))
        self.height = nn.Conv2d(1, widths[0], 1)
        self.whole = nn.Sequential(nn.Conv2d(channels[0], widths[0], 1), nn.ReLU(), nn.Conv2d(widths[0], widths[0], 1))
        self.row = nn.Conv2d(channels[0], widths[0], 1)
        self.blocks = nn.ModuleList(_separable(*pair) for pair in pairwise((*widths, widths[-1])))
        self.dropout = nn.Dropout2d(0.1)
        self.scores = nn.Conv2d(widths[-1], surfaces, 1)

    def forward(self, stages: list[Tensor]) -> Tensor:
        top = self.dropout(stages[0])
        # Still water and sky look alike: only the height in the frame and the rest of the picture tell them apart.
        ones = torch.ones_like(top[:1, :1, :, :1])
        height = (ones.cumsum(2) - 0.5) / ones.sum(2, keepdim=True) * 4 - 2
        context = self.height(height) + self.whole(top.mean((2, 3), keepdim=True)) + self.row(top.mean(3, keepdim=True))
        features = self.blocks[0](self.sideways[0](top) + context)
        for stage, sideways, block in zip(stages[1:], self.sideways[1:], self.blocks[1:], strict=True):
            features = block(sideways(stage) + F.interpolate(features, scale_factor=2, mode="bilinear"))
        return self.scores(features)


def _separable(channels: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.ReLU(),
        nn.Conv2d(channels, channels, 3, padding=1, groups=channels, bias=False),
        nn.BatchNorm2d(channels),
        nn.ReLU(),
        nn.Conv2d(channels, outputs, 1, bias=False),
        nn.BatchNorm2d(outputs),
    )
