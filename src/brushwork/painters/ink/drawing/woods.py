"""Far trees, as painters abbreviate them."""

from typing import NamedTuple

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.marks import conifers
from brushwork.painters.ink.drawing.sheet import Sheet, Strokes
from brushwork.painters.ink.drawing.terrain import Terrain
from brushwork.painters.ink.styles import Style

_CLUMPS = np.array([-0.2 - 0.5j, 0.2 - 0.55j, -0.78j])
_FAN = np.exp(1j * np.linspace(-2.35, -0.8, 4))


class Wood(NamedTuple):
    """One value for each tree."""

    feet: np.ndarray
    heights: np.ndarray
    tones: np.ndarray
    """From 0, the palest, to under 2."""
    kinds: np.ndarray
    """From 0, a conifer, to 1, a broad crown."""
    slants: np.ndarray
    """From 0, level dabs, to 1, upright ones."""


def draw_far_trees(sheet: Sheet, terrain: Terrain, style: Style) -> None:
    """Rows of abbreviated trees where the map asks for them, and thickets in the hollows of mountains."""
    feet, keys = terrain.sites(sheet.bounds.grown(48), 15 * style.growth, 14 * style.growth, "far trees")
    labels = terrain.at(terrain.labels, feet)
    wooded, sloping = labels == C.FAR_TREE, labels == C.CLOSE_MOUNTAIN
    feet, keys, wooded = feet[wooded | sloping], keys[wooded | sloping], wooded[wooded | sloping]
    dice = Dice(keys)
    above, below = terrain.run(terrain.labels, feet, -8j, 9), terrain.run(terrain.labels, feet, 8j, 9)
    # In a deep wood, bands of mist part the rows.
    in_row = (feet.imag + 70 * terrain.patches(feet, "rows", 110, 160)) % 70 < 20
    planted = np.where(above + below > 80, in_row | (below < 10), dice.chance(np.where(below < 16, 0.95, 0.4)))
    shelter = terrain.patches(feet, "thickets", 64, 46) + 0.2 * (below < 32) - 0.4 * (above < 40)
    kept = np.where(wooded, planted, dice.chance(7 * (shelter - 1.04 + 0.17 * min(style.moss, 1.3))))
    heights = np.where(wooded, np.clip(above + 24, 26, 66), 38) * dice.roll(0.55, 1.1)
    heights *= style.growth * np.sqrt(terrain.perspective(feet))
    tones = dice.roll(0, 1) + 0.5 * (below < 16) + 0.3 * ~wooded
    feet = feet[kept]
    kinds = 0.6 * terrain.patches(feet, "kinds", 70, 70) + 0.4 * terrain.patches(feet, "woods", 900, 900)
    wood = Wood(feet, heights[kept], tones[kept], kinds, terrain.patches(feet, "dabs", 400, 400))
    draw_wood(sheet, wood, Dice(keys[kept] ^ np.uint32(1)), style)


def draw_wood(sheet: Strokes, wood: Wood, dice: Dice, style: Style) -> None:
    """Pale trees first, so that they stand behind the dark ones."""
    feet, heights, tones, kind, slants = wood
    broad = kind + dice.roll(-0.1, 0.1) > 0.1 + 0.36 * style.pines
    leafy = broad & dice.chance(1.6 * style.leaves - 0.3)
    trunks, boughs = conifers(feet + 3j, heights, dice.roll(-1, 1, 9))
    # A broad crown is three clumps of dabs, or of bare twigs, on a forked stem.
    clumps = feet[:, None] + heights[:, None] * (_CLUMPS + dice.roll(-0.08, 0.08, 3))
    forks = feet + heights * (dice.roll(-0.06, 0.06) - 0.3j)
    limbs = np.stack(np.broadcast_arrays(forks[:, None], (forks[:, None] + clumps) / 2 - 1j, clumps), -1)
    limbs[:, 2, 0], limbs[:, 2, 1] = feet + 3j, forks  # the middle one is the trunk
    shoots = heights[:, None, None] * dice.roll(0.12, 0.3, 3, 4) * _FAN * np.exp(1j * dice.roll(-0.3, 0.3, 3, 4))
    crotches = clumps[..., None] + (forks[:, None] - clumps)[..., None] * dice.roll(0, 0.4, 3, 4)
    twigs = crotches[..., None] + shoots[..., None] * [0, 0.55, 1] - 0.2j * np.abs(shoots)[..., None] * [0, 0, 1]
    spots = np.sqrt(dice.roll(0, 1, 3, 10)) * np.exp(1j * dice.roll(0, 7, 3, 10))
    spots = clumps[..., None] + heights[:, None, None] * (0.23 * spots.real + 0.16j * spots.imag)
    upright = slants > 0.62 + style.dabs - style.rain
    slant = np.exp(1j * (1.5 * upright[:, None, None] + dice.roll(-0.3, 0.3, 3, 10)))
    wet = style.growth * (1 + 0.7 * style.dabs)
    dabs = spots[..., None] + (wet * dice.roll(0.5, 2.4, 3, 10) * slant)[..., None] * [-1, 1]
    crowns = feet[:, None] - 1j * heights[:, None] * np.array([0.35, 0.68])
    sheet.strokes(crowns, 0, 14)
    sheet.wet_strokes(crowns[leafy | ~broad], (0.08 * style.wash**0.7, 0.45, 0.05), 15 * style.growth)
    for low, high, tone in ((0, 0.55, 0.26), (0.55, 1.05, 0.46), (1.05, 2, 0.76)):
        these, darkness = (tones >= low) & (tones < high), tone * style.line
        sheet.touches(limbs[these & broad], darkness + 0.1, 1.8)
        sheet.touches(twigs[these & broad & ~leafy], darkness, 1.1)
        sheet.touches(dabs[these & leafy], darkness, 1.6 * wet * style.weight**0.6)
        sheet.touches(trunks[these & ~broad], darkness + 0.1, 1.5)
        sheet.touches(boughs[these & ~broad], darkness, 1.6 * wet * style.weight**0.6)
