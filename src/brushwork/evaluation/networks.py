"""The pretrained networks that look at pictures."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from brushwork.geometry import Extent
from brushwork.images.read import fit, on_white, read_picture
from brushwork.runtime.tiles import Progress
from brushwork.training import backbones

_BATCH = 16


class Backbone(NamedTuple):
    weights: str
    """The name in timm."""
    side: int
    last_block: str = ""
    """Where fine-tuning begins."""

    def shares_architecture(self, weights: str) -> bool:
        return weights.removeprefix("timm/").partition(".")[0] == self.weights.partition(".")[0]


INCEPTION = Backbone("inception_v3.tv_in1k", 299, "Mixed_7c")
RESNET = Backbone(backbones.RESNET, 224, "layer4")
DINO = Backbone(backbones.DINO, 224)


def feature_network(backbone: Backbone) -> nn.Module:
    """Pictures to pooled features."""
    return backbones.pretrained(
        backbone.weights, num_classes=0, **({"img_size": backbone.side} if backbone == DINO else {})
    )


@torch.no_grad()
def look_at(
    files: Sequence[Path], network: nn.Module, backbone: Backbone, device: torch.device, progress: Progress
) -> Tensor:
    """The network's output for the middle square of each picture, on the CPU."""
    extent = Extent(backbone.side, backbone.side)
    network.to(device)
    outputs = []
    for start in progress(range(0, len(files), _BATCH), backbone.weights):
        pictures = [fit(on_white(read_picture(file)), extent) for file in files[start : start + _BATCH]]
        pixels = backbones.normalised(torch.from_numpy(np.array(pictures)).permute(0, 3, 1, 2) / 255, network)
        outputs.append(network(pixels.to(device)).cpu())
    return torch.cat(outputs)
