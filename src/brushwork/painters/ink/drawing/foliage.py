"""The stock trees of the painting manuals."""

from dataclasses import replace

import numpy as np

from brushwork.painters.ink.drawing.brush import BLADE, DAB, HAIR, RULED, Hand, evenly
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Part, Tint
from brushwork.painters.ink.drawing.species import Species, Sprays

_LEAF = BLADE._replace(pressure=(0.6, 1.3, 0.15))

NEEDLES = Sprays(
    HAIR._replace(pressure=(1.1, 0.9, 0.3)),
    angles=tuple(evenly(-2.95, -0.2, 8)),
    length=(5, 8),
    width=1.0,
    coats=((0.26, 1.5), (0.6, 1.5)),
    clump=(11, 3.6),
    tint=Tint(0.13, 0.6, 0),
    scatter=0.08,
    shrinking=0.65,
)
PEPPER_DOTS = Sprays(
    DAB,
    angles=(1.2,),
    length=(1.2, 3),
    width=2.7,
    coats=((0.22, 11), (0.42, 10), (0.7, 6)),
    clump=(12, 6.5),
    tint=Tint(0.11, 0.6, 0),
    scatter=0.7,
)
HANGING_LEAVES = Sprays(
    _LEAF,
    angles=(0.55, 1.25, 1.9, 2.6),
    length=(3.6, 5.6),
    width=1.8,
    coats=((0.24, 3), (0.62, 2)),
    clump=(11, 7),
    tint=Tint(0.1, 0.6, 0.1),
    shape=(0.2, 0.65, 1),
    droop=0.2,
)
LEVEL_DABS = Sprays(
    DAB,
    angles=(0.0,),
    length=(3.5, 7),
    width=2.0,
    coats=((0.24, 5), (0.6, 4)),
    clump=(9, 4),
    tint=Tint(0.16, 0.8, 0),
    scatter=0.1,
    shape=(-0.5, 0.5),
)
UPRIGHT_FLICKS = Sprays(
    HAIR,
    angles=(-1.57,),
    length=(2.5, 5),
    width=1.6,
    coats=((0.26, 7), (0.64, 7)),
    clump=(11, 3.5),
    tint=Tint(0.1, 0.6, 0.1),
)
OUTLINED_LEAVES = Sprays(
    RULED._replace(thinning=1.0),
    angles=(0.65, 1.57, 2.5),
    length=(4.5, 6.5),
    width=0.9,
    coats=((0.36, 1.8), (0.6, 1.8)),
    clump=(12, 7),
    tint=Tint(0.06, 0.2, 1.0),
    shape=(0, 0.45 + 0.27j, 1, 0.45 - 0.27j, 0.05),
)
BAMBOO_LEAVES = replace(HANGING_LEAVES, length=(6, 11), coats=((0.22, 2), (0.7, 1.2)), tint=Tint(0.06, 0.55, 0))
_STRANDS = Sprays(
    HAIR._replace(pressure=(0.9, 1.1, 0.9, 0.7, 0.3)),
    angles=(0.0, 3.14),
    length=(4, 12),
    width=0.95,
    coats=((0.28, 1.5), (0.55, 1.2)),
    clump=(9, 4),
    tint=Tint(0.03, 0.45, 0.1),
    shape=(0, 0.5, 0.78, 0.92, 1),
    droop=4.2,
    shrinking=0.15,
)


def willow_strands(tips: np.ndarray, size: float, dice: Dice, hand: Hand) -> list[Part]:
    """They hang well below their tips, and the wash goes with them."""
    wash, *strands = _STRANDS(tips, size, dice, hand)
    outlines = wash[0] + 1j * size * (14 + 2 * (wash[0] - tips[:, None]).imag)
    return [wash._replace(outlines=outlines), *strands]  # type: ignore[call-arg]


PINE = Species(NEEDLES, 0.28, "pines", crooked=1.2, bare_trunk=0.45, rise=-0.3)
ELM = Species(PEPPER_DOTS, 0.22)
PAULOWNIA = Species(HANGING_LEAVES, 0.18, curl=0.0)
FIR = Species(LEVEL_DABS, 0.11, crooked=0.3, branches=12, rise=-0.1, curl=-0.15, taper=0.75)
JUNIPER = Species(UPRIGHT_FLICKS, 0.07, crooked=0.5, branches=9, rise=0.3, curl=0.5, taper=0.6)
MAPLE = Species(OUTLINED_LEAVES, 0.08, bare_trunk=0.36, branches=7, taper=0.4)
BAMBOO = Species(BAMBOO_LEAVES, 0.06, "willows", crooked=0.35, bare_trunk=0.4, branches=9, curl=-0.7)
WILLOW = Species(willow_strands, 0.04, "willows", crooked=1.2, bare_trunk=0.45, branches=6, rise=1.0, curl=-1.5)
BARE = Species(None, 0, bare_trunk=0.25, branches=9, rise=0.6, curl=0.55, taper=0.55)
