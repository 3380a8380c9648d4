"""Where things give way to paper: land in spray and behind what is too small to compete, and anything in mist."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.things import Thing
from brushwork.painters.ink.drawing.parts import Part, Strokes
from brushwork.painters.ink.drawing.terrain import Terrain
from brushwork.runtime.fields import sampled

# Lengths are in pixels of the plan.
_VEIL = 25, 15
"""How far the edge of drawn mist is spread."""
_CLEARINGS = {C.FIGURE: 0.8, C.PAVILION: 0.72, C.BRIDGE: 0.6, C.BUILDING: 0.5, C.BIRDS: 0.7}
"""How much of the land behind each is left out."""
_WIDEST_CLEARING = 60
_SPRAY = 26.0, 15.0
"""Its radii, past the foot of the water."""


def veiled(parts: list[Part], thing: Thing, terrain: Terrain) -> list[Part]:
    """A thing's parts, paler where mist was drawn over it."""
    around = thing.bounds.grown(2 * _VEIL[0])
    mist = terrain.plane(terrain.scene.labels, around) == C.MIST
    if not (mist[thing.bounds.within(around)] & (thing.mask > 0)).any():
        return parts
    clear = 1 - 0.9 * cv2.blur(mist * np.float32(1), _VEIL)

    def faded(part: Part) -> Part:
        share = sampled(clear, part[0] - complex(*around[:2])).mean(-1)
        if isinstance(part, Strokes):
            return part._replace(load=part.load * share)
        return part if part.tint is None else part._replace(tint=share[..., None] * np.asarray(part.tint))

    return [faded(part) for part in parts]


def clearings(terrain: Terrain, region: Bounds, coarse: int) -> np.ndarray:
    """The share of the land that is kept, on a grid so many times coarser than the region."""
    grid = region.coarser(coarse)
    kept = np.ones(grid.extent[::-1], np.float32)
    for thing in (member.thing for member in terrain.cast):
        (left, top, right, bottom), (width, height) = thing.bounds, thing.bounds.extent
        if thing.component is C.WATERFALL:
            foot = (
                np.flatnonzero(thing.mask[-1 - height // 12])
                if thing.mask[-1 - height // 12].any()
                else np.arange(width)
            )
            x, y, share = left + float(foot.mean()), float(bottom), 1.0
            across, down = len(foot) / 2 + _SPRAY[0], _SPRAY[1]
        elif thing.component in _CLEARINGS:
            x, y, share = (left + right) / 2, (top + bottom) / 2, _CLEARINGS[thing.component]
            across, down = (
                min(0.6 * width + 0.5 * height + 5, _WIDEST_CLEARING),
                min(0.6 * height + 2, _WIDEST_CLEARING),
            )
        else:
            continue
        box = Bounds(*(int(each // coarse) for each in (x - 2 * across, y - 2 * down, x + 2 * across, y + 2 * down)))
        if not (seen := box.grown(1).clipped(grid)).empty:
            rows, columns = (coarse * (each + 0.5) for each in np.ogrid[seen.slices])
            away = ((columns - x) / across) ** 2 + ((rows - y) / down) ** 2
            kept[seen.within(grid)] *= 1 - share * np.exp(-(away**1.5))
    return kept
