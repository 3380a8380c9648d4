"""Far trees, as painters abbreviate them."""

from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import DAB, HAIR, LINE, Hand, ovals
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Covers, Part, Strokes, Tint, Washes
from brushwork.painters.ink.drawing.terrain import Terrain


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
    twigs: int = 3
    """These two are for each clump of a broad crown."""
    clump: tuple[float, float] = (0.23, 0.16)
    """Its radii, over the tree's height."""
    tint: Tint = Tint(0.07, 0.45, 0.05)


_TREE = _FarTree()
_CLUMPS = np.array([-0.2 - 0.5j, 0.2 - 0.55j, -0.78j])
_REACH = 40


def far_trees(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    """Rows of abbreviated trees where the map asks for them, and thickets in the hollows of mountains."""
    style = hand.style
    feet, keys = terrain.sites(window.grown(_REACH), *np.multiply(_TREE.pitch, style.growth), "far trees")
    labels = terrain.at(terrain.labels, feet)
    wooded, sloping = labels == C.FAR_TREE, labels == C.CLOSE_MOUNTAIN
    feet, keys, wooded = feet[wooded | sloping], keys[wooded | sloping], wooded[wooded | sloping]
    dice = Dice(keys)
    above, below = terrain.run(terrain.labels, feet, -8j, 9), terrain.run(terrain.labels, feet, 8j, 9)
    in_row = (feet.imag + 70 * terrain.patches(feet, "rows", 110, 160)) % _TREE.row < 18
    planted = np.where(above + below > 80, in_row | (below < 10), dice.chance(np.where(below < 16, 0.95, 0.4)))
    shelter = terrain.patches(feet, "thickets", 54, 36) + 0.2 * (below < 32) - 0.4 * (above < 40)
    kept = np.where(wooded, planted, dice.chance(7 * (shelter - 1.02 + 0.17 * min(style.moss, 1.3))))
    heights = np.where(wooded, np.clip(above + 18, *_TREE.height), _TREE.thicket_height) * dice.roll(0.55, 1.1)
    heights *= style.growth * np.sqrt(terrain.perspective(feet))
    tones = dice.roll(0, 1) + 0.5 * (below < 16) + 0.3 * ~wooded
    feet = feet[kept]
    kinds = 0.6 * terrain.patches(feet, "kinds", 70, 70) + 0.4 * terrain.patches(feet, "woods", 900, 900)
    return wood(
        Wood(feet, heights[kept], tones[kept], kinds, terrain.patches(feet, "dabs", 400, 400)), ~keys[kept], hand
    )


def wood(trees: Wood, keys: np.ndarray, hand: Hand) -> list[Part]:
    if not len(keys):
        return []
    style, dice, (feet, heights, tones, kinds, slants) = hand.style, Dice(keys), trees
    broad = kinds + dice.roll(-0.1, 0.1) > 0.1 + 0.36 * style.pines
    leafy = broad & dice.chance(1.6 * style.leaves - 0.3)
    loads, wet, bare = np.interp(tones, (0.2, 1.4), _TREE.loads), style.growth * (1 + 0.6 * style.dabs), broad & ~leafy
    trunks, boughs = conifers(feet[~broad] + 2j, heights[~broad], Dice(keys[~broad] >> 1), hand.more(_TREE.tiers))
    # A broad crown is three clumps of dabs, or of bare twigs, on a forked stem.
    clumps = feet[:, None] + heights[:, None] * (_CLUMPS + dice.disc(0.1, 0.08, 3))
    forks = feet + heights * (dice.roll(-0.06, 0.06) - 0.3j)
    limbs = np.stack(np.broadcast_arrays(forks[:, None], (forks[:, None] + clumps) / 2 - 1j, clumps), -1)
    limbs[:, 2, 0], limbs[:, 2, 1] = feet + 2j, forks  # the middle one is the trunk

    own, count = Dice(keys[bare] >> 1), hand.more(_TREE.twigs, 1.2)
    shoots = heights[bare, None, None] * own.roll(0.1, 0.28, count, 3) * np.exp(-1j * own.roll(0.5, 2.6, count, 3))
    crotches = clumps[bare, None] + (forks[:, None] - clumps)[bare, None] * own.roll(0, 0.5, count, 3)
    twigs = crotches[..., None] + shoots[..., None] * [0, 0.55, 1] - 0.2j * np.abs(shoots)[..., None] * [0, 0, 1]

    own, count = Dice(keys[leafy] >> 1), hand.more(_TREE.dabs, 1.7)
    spots = clumps[leafy, None] + heights[leafy, None, None] * own.disc(*_TREE.clump, count, 3)
    upright = slants[leafy, None, None] > 0.62 + style.dabs - style.rain
    runs = np.where(upright, 1j, 1) * (1 + 1j * own.roll(-0.3, 0.3, count, 3)) * own.roll(0.5, 2.2, count, 3)
    dabs = spots[..., None] + (wet * hand.nib * runs)[..., None] * [-1, 1]

    crowns = ovals(feet - 0.55j * heights, heights * np.where(broad, 0.32, 0.16), 0.36 * heights)
    return [
        Covers(crowns, None),
        Washes(crowns[~bare], _TREE.tint._replace(ink=_TREE.tint.ink * style.wash**0.7)),
        Strokes(limbs[broad], loads[broad, None] + 0.1, 1.6, LINE),
        Strokes(twigs, loads[bare, None, None], 1.1, HAIR),
        Strokes(dabs, loads[leafy, None, None] * own.roll(0.5, 1.15, count, 3), 1.8 * wet, DAB),
        Strokes(trunks, loads[~broad] + 0.1, 1.5, HAIR),
        Strokes(boughs, loads[~broad, None], 1.7 * wet, DAB),
    ]


def conifers(feet: np.ndarray, heights: np.ndarray, dice: Dice, tiers: int) -> tuple[np.ndarray, np.ndarray]:
    """An upright for each tree, and the dabs (trees, tiers, 3) that cross it."""
    tier, heights = (np.arange(tiers) + dice.roll(-0.4, 0.4, tiers)).clip(0) / tiers, heights[:, None]
    stems = heights * (dice.roll(-0.06, 0.06, 1) - 1j)
    arms = heights * (0.04 + 0.14 * tier**0.7) * dice.roll(0.5, 1.25, tiers) * (1 + 1j * dice.roll(-0.25, 0.25, tiers))
    middles = feet[:, None] + stems * (0.97 - 0.7 * tier) + arms * dice.roll(-0.5, 0.5, tiers)
    arms *= (-1) ** np.arange(tiers)
    boughs = np.stack([middles - arms, middles - 0.16j * np.abs(arms), middles + arms], -1)
    return feet[:, None] + stems * [0, 1], boughs
