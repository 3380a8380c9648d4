"""Far trees, as painters abbreviate them."""

from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import DAB, HAIR, LINE, Hand, ovals
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Covers, Part, Strokes, Tint, Washes
from brushwork.painters.ink.drawing.terrain import Terrain, component_of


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


class _FarTree(NamedTuple):
    """Lengths are in pixels of the plan."""

    pitch: tuple[float, float] = (12, 11)
    height: tuple[float, float] = (22, 48)
    """In a wood, by the room above."""
    thicket_height: float = 25
    row: int = 56
    """In a deep wood, bands of mist part the rows this far apart."""
    loads: tuple[float, float] = (0.2, 0.72)
    tiers: int = 7
    dabs: int = 7
    twigs: int = 2
    """These two are for each clump of a broad crown."""
    clump: tuple[float, float] = (0.17, 0.11)
    """Its radii, over the tree's height."""
    shrub_height: float = 15
    sunk: float = 0.38
    """A shrub is a tree with this share of its height in the ground."""
    tint: Tint = Tint(0.07, 0.45, 0.05)


_TREE = _FarTree()
_CLUMPS = np.array([-0.22 - 0.45j, 0.22 - 0.5j, -0.86j, -0.12 - 0.68j, 0.13 - 0.7j])
_CURVE = np.array([0, 0.5, 1])
_SHRUBS_UNDER = 15
"""Anything lower than this has no stem."""
_REACH = 40


def far_trees(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    """Rows of abbreviated trees where the map asks for them, and thickets in the hollows of mountains."""
    style = hand.style
    (across, down), slopes = _TREE.pitch, () if hand.hasty else (C.CLOSE_MOUNTAIN, C.GROUND)
    around = window.grown(_REACH)
    feet, keys = terrain.sites(around, across * style.growth, down * style.growth, "far trees", C.FAR_TREE, *slopes)
    labels = terrain.at(terrain.labels, feet)
    wooded, sloping = labels == C.FAR_TREE, (labels == C.CLOSE_MOUNTAIN) | (labels == C.GROUND)
    sloping &= not hand.hasty
    if not (wooded | sloping).any():
        return []
    feet, keys, wooded = feet[wooded | sloping], keys[wooded | sloping], wooded[wooded | sloping]
    dice, level = Dice(keys), terrain.at(terrain.labels, feet) == C.GROUND
    above, below = terrain.run(terrain.labels, feet, -8j, 9), terrain.run(terrain.labels, feet, 8j, 9)
    in_row = (feet.imag + 70 * terrain.patches(feet, "rows", 110, 160)) % _TREE.row < 18
    planted = np.where(above + below > 80, in_row | (below < 10), dice.chance(np.where(below < 16, 0.95, 0.4)))
    shelter = terrain.patches(feet, "thickets", 54, 36) + 0.2 * (below < 32) - np.where(level, 0.11, 0.4 * (above < 32))
    shelter *= component_of(terrain.at(terrain.bodies, feet)) != C.WATER
    kept = np.where(wooded, planted, dice.chance(7 * (shelter - 0.94 + 0.14 * min(style.moss, 1.3))))
    heights = np.where(
        wooded, np.clip(above + 18, *_TREE.height), np.where(level, _TREE.shrub_height, _TREE.thicket_height)
    ) * dice.roll(0.55, 1.1)
    heights *= style.growth * np.sqrt(terrain.perspective(feet))
    tones = dice.roll(0, 1) + 0.5 * (below < 16) + 0.15 * ~wooded
    feet = feet[kept]
    kinds = 0.6 * terrain.patches(feet, "kinds", 70, 70) + 0.4 * terrain.patches(feet, "woods", 900, 900)
    return wood(
        Wood(feet, heights[kept], tones[kept], kinds, terrain.patches(feet, "dabs", 400, 400)), ~keys[kept], hand
    )


def wood(trees: Wood, keys: np.ndarray, hand: Hand) -> list[Part]:
    if not len(keys):
        return []
    style, dice, (feet, heights, tones, kinds, slants) = hand.style, Dice(keys), trees
    shrub = heights < _SHRUBS_UNDER * style.growth
    broad = (kinds + dice.roll(-0.1, 0.1) > 0.1 + 0.33 * style.pines) | shrub
    leafy = broad & dice.chance(1.6 * style.leaves - 0.1)
    loads, wet, bare = np.interp(tones, (0.2, 1.4), _TREE.loads), style.growth * (1 + 0.3 * style.dabs), broad & ~leafy
    trunks, boughs = conifers(feet[~broad] + 2j, heights[~broad], Dice(keys[~broad] >> 1), hand.more(_TREE.tiers, 1.3))
    # A broad crown is a few clumps of dabs, or of bare twigs, on limbs that leave a leaning stem one after another.
    feet, count = feet + 1j * _TREE.sunk * heights * shrub, len(_CLUMPS)
    stems = heights * (1 + 1j * dice.roll(-0.15, 0.15))
    clumps = _CLUMPS + dice.disc(0.09, 0.06, count)
    clumps = feet[:, None] + stems[:, None] * (clumps.real * (1 + 0.5 * shrub[:, None]) + 1j * clumps.imag)
    forks = feet[:, None] + stems[:, None] * 1j * (_CLUMPS.imag + 0.22)
    forks[:, 2] = feet + np.where(shrub, -1j * _TREE.sunk * heights, 2j)  # the middle one is the trunk
    limbs = forks[..., None] + (clumps - forks)[..., None] * (
        _CURVE + 1j * dice.roll(-0.12, 0.12, count, 1) * [0, 1, 0]
    )

    own, shape = Dice(keys[bare] >> 1), (hand.more(_TREE.twigs, 1.3), count)
    shoots = heights[bare, None, None] * own.roll(0.07, 0.2, *shape) * np.exp(-1j * own.roll(0.2, 2.9, *shape))
    crotches = clumps[bare, None] + (forks - clumps)[bare, None] * own.roll(0, 0.4, *shape)
    twigs = crotches[..., None] + shoots[..., None] * _CURVE - 0.35j * np.abs(shoots)[..., None] * [0, 0, 1]

    own, shape = Dice(keys[leafy] >> 1), (hand.more(_TREE.dabs, 1.85), count)
    spots = own.disc(*_TREE.clump, *shape)
    upright = slants[leafy, None, None] > 0.66 + style.dabs - 0.5 * style.rain
    runs = np.where(upright, 1j, 1) * (1 + 1j * own.roll(-0.3, 0.3, *shape)) * own.roll(0.5, 1.3, *shape)
    runs *= wet * hand.nib * own.roll(0.6, 1.7, 1, 1)
    dabs = (clumps[leafy, None] + heights[leafy, None, None] * spots)[..., None] + runs[..., None] * [-1, 1]
    shades = own.roll(0.6, 1.0, *shape) + 2 * spots.imag  # each clump is darker underneath
    shades *= own.chance(heights[leafy, None, None] / _TREE.height[1] + 0.25, *shape)

    crowns = ovals(feet - 0.62j * stems, heights * np.where(broad, 0.3, 0.13), 0.3 * heights)
    return [
        Covers(crowns, None),
        Washes(crowns[~bare], _TREE.tint._replace(ink=_TREE.tint.ink * style.wash**0.7)),
        Strokes(limbs[broad], loads[broad, None] + 0.1, np.where(np.arange(count) == 2, 2.0, 1.2)[:, None], LINE),
        Strokes(twigs, loads[bare, None, None], 1.0, HAIR),
        Strokes(dabs, loads[leafy, None, None] * shades, 1.6 * wet, DAB),
        Strokes(trunks, loads[~broad] + 0.1, 1.6, HAIR),
        Strokes(boughs, 0.85 * loads[~broad, None], 1.6 * wet, DAB),
    ]


def conifers(feet: np.ndarray, heights: np.ndarray, dice: Dice, tiers: int) -> tuple[np.ndarray, np.ndarray]:
    """An upright for each tree, and the dabs (trees, tiers, 3) that cross it."""
    tier, heights = (np.arange(tiers) + dice.roll(-0.4, 0.4, tiers)).clip(0) / tiers, heights[:, None]
    stems = heights * (dice.roll(-0.06, 0.06, 1) - 1j)
    arms = heights * (0.04 + 0.14 * tier**0.7) * dice.roll(0.35, 1.0, tiers) * (1 + 1j * dice.roll(-0.2, 0.2, tiers))
    middles = feet[:, None] + stems * (0.97 - 0.7 * tier) + arms * dice.roll(-1, 1, tiers)
    arms *= (-1) ** np.arange(tiers)
    boughs = np.stack([middles - arms, middles - 0.16j * np.abs(arms), middles + arms], -1)
    return feet[:, None] + stems * [0, 1], boughs
