"""Heaps of small rounded stones, which crown a spur ("alum heads") or gather at the waterline."""

import numpy as np

from brushwork.painters.ink.drawing.brush import ribbon, swell
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.sheet import Sheet
from brushwork.painters.ink.styles import Style

_STONES = 6
_POINTS = 11
_ARCH = np.exp(1j * np.linspace(2.7, 6.75, _POINTS))


class Heaps:
    """One heap along each of the `seats` (heaps, points), made ready for one sheet."""

    def __init__(
        self, sheet: Sheet, seats: np.ndarray, sizes: np.ndarray, tones: np.ndarray, keys: np.ndarray, style: Style
    ) -> None:
        self.sheet, dice = sheet, Dice(keys ^ np.uint32(5))
        radii = sizes[:, None] * (0.4 + 0.75 * dice.roll(0, 1, _STONES) ** 2)
        places = dice.roll(0, seats.shape[1], _STONES).astype(np.intp)
        middles = np.take_along_axis(seats, places, 1) + sizes[:, None] * (
            dice.roll(-0.5, 0.5, _STONES) + 1j * dice.roll(-0.1, 1.1, _STONES)
        )
        order = np.argsort(middles.imag + 0.3 * radii, 1)
        middles, radii = (np.take_along_axis(each, order, 1)[..., None] for each in (middles, radii))
        arches = _ARCH * (1 + (0.09 + 0.09 * style.crag) * dice.roll(-1, 1, _STONES, _POINTS))
        lean, rise = dice.roll(-0.45, 0.45, 1, 1), dice.roll(0.55, 1.05, _STONES, 1)
        arches = radii * (arches.real + (lean + 1j * rise) * arches.imag)
        edges = middles + arches
        widths = style.weight**0.6 * (1 + 0.07 * radii) * swell(_POINTS, 0.3) * dice.roll(0.6, 1.3, _STONES, _POINTS)
        self.faces, self.contours = sheet.placed(edges), sheet.placed(ribbon(edges, widths))
        self.creases = sheet.placed((middles + arches * dice.roll(0.45, 0.75, _STONES, _POINTS))[..., 6:])
        # A shadow behind each stone, its own tint, and a paler crown.
        crowns = np.minimum(arches.real, 0.45 * radii) + 1j * np.minimum(arches.imag, -0.3 * radii)
        rings = [middles + 1.2 * arches + 0.2 * radii, edges, middles + crowns]
        self.rings = sheet.placed(np.stack(rings, 2), 1)
        washes = np.array([(0.38, 0.4, 0.2), (0.24, 0.5, 0.5), (0.07, 0.7, 0.3)]) * (style.wash**0.6, 1, 1)
        self.washes = (tones[:, None, None] * washes).tolist()
        self.darkness = (tones * style.line * (0.35 + 0.35 * style.outline)).tolist()

    def draw(self, heap: int) -> None:
        sheet, washes, darkness = self.sheet, self.washes[heap], self.darkness[heap]
        for stone in range(_STONES):
            first = int(stone < 2)  # those at the back may stand against the sky, which takes no shadow
            sheet.washes(self.rings[heap, stone, first:], washes[first:])
            sheet.shapes(self.faces[heap, stone], 0)
            sheet.strokes(self.creases[heap, stone], 0.5 * darkness, 1.3)
            sheet.shapes(self.contours[heap, stone], darkness)
