"""The pretrained networks that look at pictures."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from brushwork.geometry import Extent
from brushwork.images.read import fit, on_white, read_picture
from brushwork.runtime.tiles import Progress
from brushwork.training import backbones

_BATCH = 16
_INK_PERCENTILE, _PAPER_PERCENTILE = 0.5, 88
_WHITE_POINT = 0.88
"""Of the way from the darkest ink to the paper. The paper's grain lies above it."""


class Backbone(NamedTuple):
    weights: str
    """The name in timm."""
    side: int
    last_block: str = ""
    """Where fine-tuning begins."""


INCEPTION = Backbone("inception_v3.tv_in1k", 299, "Mixed_7c")
INCEPTION_224 = INCEPTION._replace(side=224)
RESNET = Backbone(backbones.RESNET, 224, "layer4")
DINO = Backbone(backbones.DINO, 224)


class Viewer(NamedTuple):
    """How pictures are shown to networks."""

    device: torch.device
    grey: bool
    progress: Progress

    @torch.no_grad()
    def show(self, files: Sequence[Path], backbone: Backbone, look: Callable[[Tensor], Tensor]) -> Tensor:
        """What `look` makes of the middle square of each picture, which it gets in [0, 1]. The result is on the CPU."""
        extent, outputs = Extent(backbone.side, backbone.side), []
        for start in self.progress(range(0, len(files), _BATCH), backbone.weights):
            pictures = [fit(on_white(read_picture(file)), extent) for file in files[start : start + _BATCH]]
            pixels = np.array([ink_in_grey(picture) if self.grey else picture for picture in pictures])
            outputs.append(look(torch.from_numpy(pixels).to(self.device).permute(0, 3, 1, 2) / 255).cpu())
        return torch.cat(outputs)


def ink_in_grey(picture: Image.Image) -> Image.Image:
    """RGB, stretched from black ink to white paper, so that silk and paper compare alike."""
    grey = np.asarray(picture.convert("L"), np.float32)
    ink, paper = np.percentile(grey, (_INK_PERCENTILE, _PAPER_PERCENTILE))
    stretched = np.interp(grey, (ink, ink + max(1, _WHITE_POINT * (paper - ink))), (0, 255))
    return Image.fromarray(stretched.astype(np.uint8)).convert("RGB")
