"""From a camera's colours to a painter's."""

from functools import cached_property

import cv2
import numpy as np

from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.palette import TO_OPPONENT, TO_RGB, Palette, drawn_to
from brushwork.runtime.compiled import Bytes, Floats, kernel

_Colour = tuple[float, float, float, float]

_STEPS = 13
_PITCH = (_STEPS - 1) / 255.01
"""Entries to a level. White lies just short of the last, so that every level has an entry on each side."""
_UMBER = (34.0, 22.0, 12.0, 0.0)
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
        size, painted = photo.shape[1::-1], np.empty(photo.shape, np.uint8)
        tender, sunk = (cv2.resize(plane, size) for plane in (tender, gloom * np.float32(self.brush.gloom)))
        _grade(photo, self._tables, tender, sunk, size[0] * size[1], painted)
        return painted

    @cached_property
    def _tables(self) -> np.ndarray:
        """For everything else and for skin: (2, entries, 4). A spare channel makes a colour one vector."""
        levels = np.linspace(0, 255, _STEPS, dtype=np.float32)
        seen = np.stack(np.meshgrid(levels, levels, levels, indexing="ij")[::-1], -1).reshape(-1, 3) @ TO_OPPONENT.T
        painted = graded(seen, self.brush)
        if self.palette:
            painted += self.brush.palette * (drawn_to(self.palette, painted) - painted)
        # White may be warm or cool, but never green.
        white = (seen[:, 0] / 60 - 2.5).clip(0, 1) * (1.5 - np.hypot(*seen[:, 1:].T) / 20).clip(0, 1)
        painted[:, 1] += white * (np.minimum(seen[:, 1], 0) + 0.15 * painted[:, 2].clip(0) - painted[:, 1]).clip(0)
        tables = (np.stack([painted, _as_skin(seen, painted)]) @ TO_RGB.T).clip(0, 255).astype(np.float32)
        return np.pad(tables, ((0, 0), (0, 0), (0, 1)))


@kernel
def _grade(photo: Bytes, tables: Floats, tender: Floats, sunk: Floats, pixels: int, painted: Bytes) -> None:
    for pixel in range(pixels):
        red, green, blue = photo[3 * pixel], photo[3 * pixel + 1], photo[3 * pixel + 2]
        colour = _looked_up(tables, 0, red, green, blue)
        if tender[pixel] > 0:
            colour = _toward(colour, _looked_up(tables, _STEPS**3, red, green, blue), tender[pixel])
        if sunk[pixel] > 0:
            colour = _toward(colour, _UMBER, sunk[pixel])
        painted[3 * pixel] = int(colour[0] + 0.5)
        painted[3 * pixel + 1] = int(colour[1] + 0.5)
        painted[3 * pixel + 2] = int(colour[2] + 0.5)


def _looked_up(tables: Floats, start: int, red: float, green: float, blue: float) -> _Colour:
    """Between the eight nearest entries."""
    x, y, z = red * _PITCH, green * _PITCH, blue * _PITCH
    entry = start + (int(z) * _STEPS + int(y)) * _STEPS + int(x)
    x, y, z = x - int(x), y - int(y), z - int(z)
    near = _toward(_between(tables, entry, x), _between(tables, entry + _STEPS, x), y)
    entry += _STEPS**2
    return _toward(near, _toward(_between(tables, entry, x), _between(tables, entry + _STEPS, x), y), z)


def _between(tables: Floats, entry: int, share: float) -> _Colour:
    at = 4 * entry
    one = tables[at], tables[at + 1], tables[at + 2], tables[at + 3]
    return _toward(one, (tables[at + 4], tables[at + 5], tables[at + 6], tables[at + 7]), share)


def _toward(one: _Colour, other: _Colour, share: float) -> _Colour:
    return (
        one[0] + (other[0] - one[0]) * share,
        one[1] + (other[1] - one[1]) * share,
        one[2] + (other[2] - one[2]) * share,
        one[3] + (other[3] - one[3]) * share,
    )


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
