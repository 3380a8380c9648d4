"""From a camera's colours to a painter's."""

from functools import cached_property

import cv2
import numpy as np
from PIL import Image, ImageFilter

from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.palette import TO_OPPONENT, TO_RGB, Palette, drawn_to

_STEPS = 13
_UMBER = np.array([34, 22, 12], np.float32)
_SKIN_TAKES = np.array([0.5, 0.45, 0.3], np.float32)
"""The share of a manner's change that skin takes along each opponent axis. More yellow is jaundice."""
_SKIN_GLOW = 1.08
"""The least saturation of skin, against the photo's."""
_PUPIL = 90
"""Below this lightness a face takes less still, so that pupils and lashes stay dark."""


class Grading:
    def __init__(self, brush: Brush, palette: Palette | None) -> None:
        self.brush, self.palette = brush, palette

    def of(self, photo: np.ndarray, tender: np.ndarray, gloom: np.ndarray) -> np.ndarray:
        """uint8 RGB. Where `tender` is 1 it stays near its own colour. Both planes may be of any size."""
        picture, size = Image.fromarray(photo), photo.shape[1::-1]
        painted = np.asarray(picture.filter(self._tables[0]))
        if tender.any():
            tender = cv2.resize(tender, size)
            painted = cv2.blendLinear(np.asarray(picture.filter(self._tables[1])), painted, tender, 1 - tender)
        if self.brush.gloom:
            sunk = cv2.resize(gloom * np.float32(self.brush.gloom), size)
            painted = cv2.blendLinear(np.full_like(painted, _UMBER), painted, sunk, 1 - sunk)
        return painted

    @cached_property
    def _tables(self) -> list[ImageFilter.Color3DLUT]:
        levels = np.linspace(0, 255, _STEPS, dtype=np.float32)
        seen = np.stack(np.meshgrid(levels, levels, levels, indexing="ij")[::-1], -1).reshape(-1, 3) @ TO_OPPONENT.T
        painted = graded(seen, self.brush)
        if self.palette:
            painted += self.brush.palette * (drawn_to(self.palette, painted) - painted)
        # White may be warm or cool, but never green.
        white = (seen[:, 0] / 60 - 2.5).clip(0, 1) * (1.5 - np.hypot(*seen[:, 1:].T) / 20).clip(0, 1)
        painted[:, 1] += white * (np.minimum(seen[:, 1], 0) + 0.15 * painted[:, 2].clip(0) - painted[:, 1]).clip(0)
        skin = seen + (painted - seen) * _SKIN_TAKES * (seen[:, :1] / _PUPIL).clip(0, 1)
        # Lightened without more colour, dark skin turns ashen.
        needed = _SKIN_GLOW * np.hypot(*seen[:, 1:].T) * (skin[:, 0] + 8) / (seen[:, 0] + 8)
        skin[:, 1:] *= (needed / (np.hypot(*skin[:, 1:].T) + 1)).clip(1, 1.7)[:, None]
        return [ImageFilter.Color3DLUT(_STEPS, (each @ TO_RGB.T / 255).clip(0, 1)) for each in (painted, skin)]


def graded(colours: np.ndarray, brush: Brush) -> np.ndarray:
    """Opponent colours, as the brush's settings move them."""
    light, red, yellow = (colours[..., channel] for channel in range(3))
    tone = light / 255
    gain = brush.chroma * 1.45 / (1 + np.sqrt(red * red + yellow * yellow) / 85)  # pigments are never neon
    warmth = brush.sunlight * 170 * (tone - 0.42) * (tone + 0.15) * (1.08 - tone)
    lifted = light + brush.lift * 190 * (tone + 0.06) * (1 - tone) ** 3 * 2 - 14 * tone**4
    lifted = np.maximum(lifted, 0.4 * light)
    gain = gain * np.sqrt((lifted + 12) / (light + 12))
    red, yellow = red * gain, yellow * gain + warmth
    ochre = brush.earth * tone * (1.15 - tone)
    red = red * (1 - brush.earth * 0.45 * (red < 0)) + 26 * ochre
    yellow = yellow * (1 - brush.earth * np.where(yellow < 0, 0.55, 0.3)) + 62 * ochre
    return np.stack([lifted, red, yellow], -1)
