"""Labels the components of a painting with a linear head on DINOv2's patch features.

The head in `labeller.safetensors` is model-labelled; docs/models/ink.md says how it was fitted.
"""

from pathlib import Path

import cv2
import numpy as np
import torch
from safetensors.numpy import load_file

from brushwork.geometry import Extent
from brushwork.maps.components import NETWORK_IDS, Component
from brushwork.painters.ink.scans import density_of
from brushwork.training.backbones import DINO, pretrained

_PATCH = 14
_PATCHES = 20
_BLANK = [Component.SKY, Component.WATER, Component.MIST]


class Labeller:
    def __init__(self) -> None:
        self.backbone = pretrained(DINO, dynamic_img_size=True)
        self.head = load_file(Path(__file__).with_name("labeller.safetensors"))

    def __call__(self, ink: np.ndarray) -> np.ndarray:
        """Component ids for uint8 RGB ink on white."""
        extent = Extent(ink.shape[1], ink.shape[0])
        grid = extent.scaled(_PATCHES / min(extent))
        small = cv2.resize(ink, grid.scaled(_PATCH), interpolation=cv2.INTER_AREA)
        # Attention costs the square of the length, so a scroll is read in sections.
        axis = int(grid.width > grid.height)
        cuts = np.linspace(0, max(grid), -(-max(grid) // (2 * _PATCHES)) + 1).astype(int)[1:-1] * _PATCH
        scores = np.concatenate([self._scores(section) for section in np.split(small, cuts, axis)], axis)
        scores = cv2.resize(cv2.GaussianBlur(scores, (0, 0), 0.6), extent, interpolation=cv2.INTER_CUBIC)
        # Patches are coarse; where the ink ends tells blank paper from things far more exactly.
        inked = cv2.GaussianBlur(density_of(ink), (0, 0), 3) / np.float32(255)
        scores[..., _BLANK] += (5 - 70 * inked).clip(-6, 5)[..., None]
        labels = cv2.medianBlur(scores.argmax(2).astype(np.uint8), 9)
        labels[_seals(ink)] = Component.EXCLUDED
        return labels

    @torch.inference_mode()
    def _scores(self, section: np.ndarray) -> np.ndarray:
        # The head was fitted to features of pictures on this scale, which treats the three colours alike.
        pixels = (torch.tensor(section).permute(2, 0, 1)[None] / 255 - 0.45) / 0.226
        features = self.backbone.forward_features(pixels)[0, 1:].numpy()  # type: ignore[operator]
        scores = features @ self.head["weight"].T + self.head["bias"]
        return scores.reshape(len(section) // _PATCH, -1, NETWORK_IDS)


def _seals(ink: np.ndarray) -> np.ndarray:
    """Vermilion, which is redder than any wash in a landscape."""
    red, green, blue = ink.astype(np.int16).transpose(2, 0, 1)
    vermilion = (red - green > 45) & (np.abs(green - blue) < 25)
    return cv2.blur(vermilion.astype(np.float32), (21, 21)) > 0.12
