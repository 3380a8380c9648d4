"""From a camera's colours to a painter's."""

from functools import cached_property

import cv2
import numpy as np
from PIL import Image, ImageFilter

from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.palette import TO_OPPONENT, TO_RGB, Palette, drawn_to

_STEPS = 13
_UMBER = np.array([34, 22, 12], np.float32)
_SKIN_TAKES, _SKIN_STRAYS = 0.35, 6
"""The share of a manner's change of colour that skin takes, and the most in levels. More is sunburn or jaundice."""
_SKIN_GLOW = 1.05
"""The saturation of skin, against the photo's."""
_BLUSH = np.array([6, 4], np.float32)
"""Red and yellow, for skin that the light has left grey."""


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
        skin = _as_skin(seen, painted)
        return [ImageFilter.Color3DLUT(_STEPS, (each @ TO_RGB.T / 255).clip(0, 1)) for each in (painted, skin)]


def _as_skin(seen: np.ndarray, painted: np.ndarray) -> np.ndarray:
    """Opponent colours. Skin takes a manner's key as it would take more light, and is never darkened.

    Lifted shadows would flatten a face, dull its pupils and turn dark skin ashen.
    """
    light, hue = seen[:, :1], seen[:, 1:]
    tone, change = light / 255, painted - seen
    key = np.clip(change[np.abs(light[:, 0] - 120) < 40, 0].mean() / 100, 0.08, 0.35)
    gain = 1 + key * (1 - tone) - 0.06 * tone**3
    cast = _SKIN_TAKES * change[:, 1:]
    cast /= np.hypot(1, np.linalg.norm(cast, axis=1, keepdims=True) / _SKIN_STRAYS)
    grey = (1.3 - np.linalg.norm(hue, axis=1, keepdims=True) / (0.22 * light + 1)).clip(0, 1)
    return np.hstack([light * gain, hue * gain * _SKIN_GLOW + (cast + _BLUSH * grey) * 4 * tone * (1 - tone)])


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
