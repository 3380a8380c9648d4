"""The paint on each stroke."""

import numpy as np

from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.grading import graded
from brushwork.painters.oil.sites import Sites
from brushwork.painters.oil.subject import FLESH, FLESH_SPREAD, TO_OPPONENT, TO_RGB

_PRUSSIAN_BLUE = np.array([16, 24, 66], np.float32)
_UMBER = np.array([30, 22, 20], np.float32)


def mixed(seen: np.ndarray, sites: Sites, patch: Sites, brush: Brush, boldness: np.ndarray | float) -> np.ndarray:
    """No two strokes are mixed alike: each strays in tone, in hue and in warmth, alone and with its patch."""
    opponent = seen @ TO_OPPONENT.T
    light, red, yellow = graded(opponent, brush).T
    # Paper white and night black take less, or they would turn to confetti.
    room = boldness * (np.minimum(light + 12, (275 - light) * 1.3) / 85).clip(0, 1)
    # A cool patch on a face reads as a bruise.
    flesh = np.exp(-np.square((opponent[:, 1:] - FLESH) / FLESH_SPREAD).sum(1))
    broken, patchy = brush.broken_colour * room, brush.patches * room * (1 - 0.85 * flesh)
    step = 24 * brush.broken_tone * room * sites.spread(6) + 11 * patchy * patch.spread(6)
    hue = (red + 1j * yellow) * np.exp(1j * (0.24 * broken * sites.spread(7) + 0.12 * patchy * patch.spread(7)))
    hue += broken * (5 * sites.spread(8) + 10j * sites.spread(9)) + patchy * (3 + 9j) * patch.spread(9)
    hue += 0.35j * step * brush.sunlight
    # A light accent is the stroke's own colour with cream in it, and a dark one is that colour at full strength.
    kind, force = sites.chance(10), (brush.accents * room).clip(0, 1) * (0.5 + 0.5 * sites.chance(11))
    pale, deep = force * (kind < 0.2), force * (kind > 0.8) * (1.35 - light / 220).clip(0.3, 1)
    step += pale * 0.3 * np.minimum(250 - light, light + 30) - deep * 0.3 * light
    hue += pale * (0.45 * (8 + 42j - hue) + 0.3 * hue * (yellow > 0)) + deep * (0.4 * hue - 3 - 15j)
    return np.stack([light + step, hue.real, hue.imag], 1).astype(np.float32) @ TO_RGB.T


def outline_colours(beside: np.ndarray, brush: Brush, depth: np.ndarray) -> np.ndarray:
    """The colour next to each line, with blue-black in it. Among lights, as on a cloud, a line is only a tint."""
    colours = graded(beside @ TO_OPPONENT.T, brush) @ TO_RGB.T
    depth = depth.clip(0, 0.85) * (1.5 - colours[:, 1] / 170).clip(0.3, 1)
    return colours + (_PRUSSIAN_BLUE + (_UMBER - _PRUSSIAN_BLUE) * brush.facets - colours) * depth[:, None]
