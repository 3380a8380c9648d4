"""A clump of bamboo: jointed canes that bow outward, and sprays of blades that hang from their tops."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import BLADE, evenly
from brushwork.painters.ink.drawing.scenery.pen import Pen, between


class _Clump(NamedTuple):
    """Lengths are in working pixels."""

    canes: tuple[int, int] = (3, 7)
    cane_pitch: float = 17
    """Of the clump's width, to each cane."""
    joints: int = 9
    bare_joints: int = 3
    girth: float = 0.011
    """Over the height."""
    blade: tuple[float, float] = (9, 22)
    """Its length, in a low clump and a tall one."""


_CLUMP = _Clump()
_SPRAY = np.array([-0.25, -0.85, -1.5, -2.3])
"""The angles of the blades of one spray, on the right of a cane."""


def bamboo(pen: Pen, height: float, width: float) -> None:
    """The palest canes are furthest, and come first."""
    pen, up = pen.sized(0.5 * height), evenly(0, 1, _CLUMP.joints + 1) ** 1.1
    count, blade = int(np.clip(width / _CLUMP.cane_pitch, *_CLUMP.canes)), np.interp(height, (60, 320), _CLUMP.blade)
    for cane in range(count):
        aside, tone = 2 * ((0.618 * cane + 0.1) % 1) - 1, 0.35 + 0.7 * cane / (count - 1)
        tall = height * (1 - 0.3 * abs(aside) * pen.dice.roll(0.4, 1.2))
        joints = aside * width * (0.1 + 0.08 * up + 0.2 * up**3) + 1j * tall * up
        girths = (0.6 + _CLUMP.girth * height * (1 - 0.8 * up))[:-1, None]
        pen.solid(between(joints[:-1], joints[1:] - 0.9j, 3), girths * np.array([1.2, 0.85, 1.15]), 0.8 * tone)
        pen.line(joints[1:-2, None] + girths[1:-1] * np.array([-0.8, 0.8]), 0.9, tone)
        nodes = joints[_CLUMP.bare_joints + 1 :]
        sides = (-1.0) ** np.arange(len(nodes)) * pen.dice.sign()
        tips = nodes + min(0.2 * width, 2 * blade) * pen.dice.roll(0.5, 1.2, len(nodes)) * (sides + 0.5j)
        pen.hair(between(nodes, tips, 3), tone)
        sprays = pen.hand.more(2, 1.0)
        roots = nodes + (tips - nodes) * pen.dice.roll(0.3, 1.1, sprays, len(nodes))
        roots += pen.dice.disc(0.3 * blade, 0.5 * blade, *roots.shape)
        blades = np.exp(1j * (_SPRAY + pen.dice.about(0.22, *roots.shape, 4))) * pen.dice.roll(
            0.65, 1.1, *roots.shape, 4
        )
        blades = (sides[:, None] * blades.real + 1j * blades.imag) * blade * pen.hand.nib**0.35
        paths = (
            roots[..., None, None] + blades[..., None] * np.array([0.12, 0.55, 1]) - 0.1j * blade * np.array([0, 0, 1])
        )
        pen.solid(paths, 0.15 * blade * pen.hand.nib**0.6, tone * pen.dice.roll(0.6, 1.05, *roots.shape, 1), BLADE)
