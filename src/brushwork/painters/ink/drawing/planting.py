"""Chooses the kind of tree for each plot."""

import numpy as np

from brushwork.painters.ink.drawing import foliage
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Part
from brushwork.painters.ink.drawing.plots import Plot
from brushwork.painters.ink.drawing.scenery.bamboo import bamboo
from brushwork.painters.ink.drawing.scenery.pen import Pen
from brushwork.painters.ink.drawing.trees import SPECIES, tree
from brushwork.painters.ink.drawing.woods import Wood, wood

_LIKE_ITS_GROVE = 0.55
_BARE_REACH = 0.44
"""Of its branches, over its height."""
_COPSE_PITCH = 7
"""From one far tree to the next, in pixels of the plan."""


def planted_tree(plot: Plot, hand: Hand, grove: int, kind: str | None = None) -> list[Part]:
    """Most trees that share the key of a `grove` are of one kind."""
    dice, style = Dice(plot.key ^ 1), hand.style
    shares = np.cumsum([each.share * getattr(style, each.favoured_by or "", 1) ** 3 for each in SPECIES.values()])
    lot = np.where(dice.chance(_LIKE_ITS_GROVE), Dice(grove ^ 3).roll(), dice.roll())
    # A tree that stands alone is bare only where most are.
    leafy = dice.chance(2 * style.leaves if plot.key == grove else style.leaves)
    species = SPECIES.get(
        kind or "", [*SPECIES.values()][int(np.searchsorted(shares, lot * shares[-1]))] if leafy else foliage.BARE
    )
    if species is foliage.BAMBOO:
        pen = Pen(hand, dice, plot.foot, 1 / style.zoom, -1j / style.zoom)
        bamboo(pen, abs(plot.top - plot.foot) * style.zoom, (plot.left + plot.right) * style.zoom)
        return pen.parts
    if species is foliage.BARE:  # its twigs must reach as far as leaves would
        reach = _BARE_REACH * abs(plot.top - plot.foot)
        plot = plot._replace(left=max(plot.left, reach), right=max(plot.right, reach))
    if plot.bare_trunk:
        species = species._replace(bare_trunk=min(plot.bare_trunk + 0.04, 0.65))
    return tree(plot, hand, species)


def copse(width: int, height: int, key: int, hand: Hand) -> list[Part]:
    """Far trees in one row, for a shape too small to be sure of any if they were scattered."""
    count, shared = max(1, round(width / _COPSE_PITCH) - 1), Dice(key ^ 3)
    dice, across = Dice(keys := Dice(key).keys(count)), (np.arange(count) + 1) / (count + 1)
    feet = width * across + dice.roll(-1.5, 1.5) + 1j * (height - dice.roll(0, 0.15 * height))
    heights = max(height + 4, 16) * dice.roll(0.8, 1.15) * (1 - 1.2 * (across - 0.5) ** 2)
    kinds, slants = (np.full(count, shared.roll(0.2, 0.8)) for _ in range(2))
    return wood(Wood(feet, heights, dice.roll(0.6, 1.6), kinds, slants), ~keys, hand)
