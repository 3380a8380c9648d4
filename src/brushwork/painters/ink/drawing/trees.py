"""Close trees: a trunk, branches, twigs, and the leaves of their kind."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing import foliage
from brushwork.painters.ink.drawing.brush import DAB, FIBRE, HAIR, LIMB, RUB, Hand, evenly, ovals, ribbon
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Covers, Part, Strokes, Tint
from brushwork.painters.ink.drawing.plots import Plot
from brushwork.painters.ink.drawing.species import Species
from brushwork.painters.marks.raster import tangents
from brushwork.runtime.fields import along

SPECIES = {
    "pine": foliage.PINE,
    "elm": foliage.ELM,
    "paulownia": foliage.PAULOWNIA,
    "fir": foliage.FIR,
    "juniper": foliage.JUNIPER,
    "maple": foliage.MAPLE,
    "bamboo": foliage.BAMBOO,
    "willow": foliage.WILLOW,
    "bare": foliage.BARE,
}


class _Timber(NamedTuple):
    """Lengths are in pixels of the plan."""

    girth: float = 0.042
    """At the foot, over the height."""
    flare: float = 1.6
    """How much wider the roots are."""
    bend: float = 0.045
    reach: tuple[float, float] = (0.3, 0.6)
    """The limits of a branch's length, over the height."""
    longest_branch: float = 110
    twigs: int = 4
    twig_length: float = 0.45
    """Over the branch's."""
    full_leaf_height: float = 135
    """A tree this tall has leaves of the stated size."""
    behind: float = 0.6
    """The share of the leaves that the trunk hides."""
    clearing: tuple[float, float] = (9, 5)
    """The radii of what each clump of leaves hides."""
    crowding: tuple[float, float] = (5.5, 3.2)
    """And those within which no two clumps lie."""
    load: tuple[float, float] = (0.54, 0.76)
    leaf_loads: tuple[float, float] = (0.72, 0.92)
    """Shares of the kind's own loads, behind the trunk and before it. A heavy style's are less."""
    outlined_below: float = 0.5
    """The nib under which boughs are drawn in outline."""
    bark: int = 9


_TIMBER = _Timber()
_TRUNK_POINTS, _BRANCH_STEPS = 17, 6
_UP = np.linspace(0, 1, _TRUNK_POINTS)
_ROOT = np.array([0.3 - 0.3j, 0.55 + 0.05j, 0.95 + 0.25j])
"""In widths of the foot."""
_TWIG = HAIR._replace(pressure=(1.2, 1.0, 0.8, 0.3), thinning=0.45, rounded=False)


def tree(plot: Plot, hand: Hand, species: Species) -> list[Part]:
    dice, foot = Dice(plot.key), plot.foot
    top = plot.top + 0.06 * (foot - plot.top)  # the leaves make up the rest
    heavy = max(hand.style.line * hand.style.weight**0.7, 1)
    height, load = max(float(abs(top - foot)), 6), float(dice.roll(*_TIMBER.load)) / heavy**0.3
    bend = _TIMBER.bend * np.sin(_UP * dice.roll(4, 9) + dice.roll(0, 7)) + np.cumsum(dice.about(0.008, len(_UP)))
    trunk = foot + (top - foot) * (_UP + 1j * species.crooked * (bend - bend[0] - (bend[-1] - bend[0]) * _UP))
    branches = _branches(trunk, species, plot, height, dice)
    twigs = _sprouts(branches, _TIMBER.twigs, _TIMBER.twig_length, species.curl, dice)
    thickness = evenly(1, 0.18, branches.shape[1]) * (0.9 + 0.042 * np.abs(branches[:, -1:] - branches[:, :1]))
    wood = [Strokes(twigs, 0.85 * load, 1.45, _TWIG), *_boughs(branches, thickness, load, hand)]
    stem = _trunk(trunk, height, load, Dice(dice.keys()), hand)
    if not species.leaves:
        # Antlers that reach up, or crab's claws that hook down.
        curl, count = 0.8 if dice.chance(0.67) else -1.3, hand.more(2, 0.5)
        sprigs = _sprouts(np.concatenate([twigs, branches[:, -4:]]), count, 0.55, curl, dice)
        shoots = _sprouts(sprigs, hand.more(1, 0.8), 0.55, curl, dice, points=3)
        return [Strokes(shoots, 0.65 * load, 0.9, HAIR), Strokes(sprigs, 0.8 * load, 1.1, _TWIG), *wood, *stem]
    size = float(np.clip(height / _TIMBER.full_leaf_height, 0.7, 1.3))
    tips = np.concatenate([branches[:, -1], twigs[:, -1], branches[:, 3], twigs[::2, 1], trunk[-3:]])
    tips = tips[
        dice.roll(0, 1, len(tips)).argsort()[
            : round(len(tips) * float(dice.roll(0.75, 1)) * min(0.3 + height / _TIMBER.full_leaf_height, 1))
        ]
    ]
    tips = _apart(tips, *np.multiply(_TIMBER.crowding, size * heavy**0.5))
    far, near = (species.leaves(each, size, dice, hand) for each in np.split(tips, [round(_TIMBER.behind * len(tips))]))
    return [
        Covers(ovals(tips, *np.multiply(_TIMBER.clearing, size)), None),
        *_paled(far, _TIMBER.leaf_loads[0] / heavy),
        *wood,
        *stem,
        *_paled(near, _TIMBER.leaf_loads[1] / heavy**0.7),
    ]


def _apart(tips: np.ndarray, across: float, down: float) -> np.ndarray:
    """Without those that lie within these radii of an earlier one. Clumps laid on one another would clot."""
    gaps = tips[:, None] - tips
    return tips[~np.tril(np.hypot(gaps.real / across, gaps.imag / down) < 1, -1).any(1)]


def _paled(parts: list[Part], share: float) -> list[Part]:
    return [part._replace(load=share * part.load) if isinstance(part, Strokes) else part for part in parts]


def _branches(trunk: np.ndarray, species: Species, plot: Plot, height: float, dice: Dice) -> np.ndarray:
    count, (least, most) = max(3, round(species.branches * min(1.15, 0.35 + height / 220))), _TIMBER.reach
    up = (np.arange(count) + dice.roll(0, 0.8, count)) / count
    starts = along(trunk[None], species.bare_trunk + (0.97 - species.bare_trunk) * up[None])[0]
    sides = (-1) ** np.arange(count) * dice.sign()
    room = np.where(sides < 0, plot.left, plot.right)
    room = room.clip(least * height, most * height + 6).clip(0, _TIMBER.longest_branch)
    lengths = room * (1 - species.taper * up) * dice.roll(0.55, 1.25, count)
    angles = species.rise + dice.about(0.2, count, 1) + species.curl * evenly(0, 1, _BRANCH_STEPS)
    angles += 0.3 * up[:, None] + species.crooked * dice.about(0.36, count, _BRANCH_STEPS)
    return _walk(starts, (sides[:, None] * np.cos(angles) - 1j * np.sin(angles)) * lengths[:, None] / _BRANCH_STEPS)


def _boughs(branches: np.ndarray, thickness: np.ndarray, load: float, hand: Hand) -> list[Part]:
    """One stroke each, or in a large picture two, like the trunk."""
    if hand.nib > _TIMBER.outlined_below:
        return [Strokes(branches, load, thickness + 0.2, LIMB)]
    outlines = ribbon(branches, 0.75 * thickness - 0.25)
    sides = np.stack([outlines[:, : branches.shape[1]], outlines[:, : branches.shape[1] - 1 : -1]])
    return [Covers(outlines, Tint(0.15 * hand.style.wash**0.5, 0.1, 0.75)), Strokes(sides, load, 1.7)]


def _sprouts(parents: np.ndarray, count: int, length: float, curl: float, dice: Dice, points: int = 4) -> np.ndarray:
    """Shoots from each parent, to alternate sides, turning toward the light."""
    shape = count, len(parents)
    places = dice.roll(0.2, 0.9, *shape).T
    turns = (-1) ** np.add.outer(*map(np.arange, shape))[..., None] * dice.roll(0.45, 1.0, *shape, 1)
    headings = along(tangents(parents), places).T[..., None] * np.exp(
        1j * (turns + dice.about(0.3, *shape, points - 1))
    )
    headings -= 1j * curl * evenly(0.2, 1, points - 1)
    lengths = np.abs(parents[:, -1:] - parents[:, :1]) * length * dice.roll(0.6, 1.2, *shape, 1) / (points - 1)
    steps = headings / (np.abs(headings) + 1e-9) * lengths
    return _walk(along(parents, places).T.ravel(), steps.reshape(-1, points - 1))


def _walk(starts: np.ndarray, steps: np.ndarray) -> np.ndarray:
    return np.cumsum(np.concatenate([starts[:, None], steps], 1), 1)


def _trunk(trunk: np.ndarray, height: float, load: float, dice: Dice, hand: Hand) -> list[Part]:
    """Two broken lines with paper between them, bark rubbed down one side, and knots."""
    girth = (1.5 + _TIMBER.girth * height * dice.roll(0.7, 1.25)) * (1 - 0.97 * _UP) ** 0.85
    girth *= dice.roll(0.86, 1.14, len(_UP))
    girth[0] *= _TIMBER.flare
    outline, count = ribbon(trunk, girth), hand.more(_TIMBER.bark, 1.5)
    sides = np.stack([outline[: len(_UP)], outline[: len(_UP) - 1 : -1]])
    lengths = np.stack([sides[:, start : start + 5][:, ::-1] for start in range(0, len(_UP) - 1, 4)])

    def on_bark(ups: np.ndarray, across: np.ndarray) -> np.ndarray:
        return along(trunk[None], ups[None])[0] + along(girth[None], ups[None])[0] * across

    ups, shaded = dice.roll(0.02, 0.8, count, 1), dice.sign()
    grain = on_bark(
        ups - 0.035 * hand.nib**0.5 * np.arange(3), dice.roll(-0.4, 0.4, count, 1) + dice.about(0.1, count, 3)
    )
    knots = on_bark(dice.roll(0.05, 0.7, 4, 1), 0.4 * dice.sign(4, 1)) + np.array([-0.6j, 0.6j])
    shadow = trunk[-3::-2] + 0.25 * shaded * girth[-3::-2]
    # Roots grip the ground to either side.
    roots = trunk[0] + girth[0] * (
        np.array([[-1], [1], [0.3]]) * _ROOT.real * dice.roll(0.8, 1.2, 3, 1) + 1j * _ROOT.imag
    )
    return [
        Covers(outline, Tint(float(dice.roll(0.03, 0.2)) * hand.style.wash, 0.1, 0.75)),
        Strokes(shadow, 0.3 * load, 0.55 * girth[-3::-2], RUB._replace(thinning=0)),
        Strokes(grain, 0.6 * load, 1.2, FIBRE),
        Strokes(lengths, load, 1.1 + 0.06 * girth[0] * evenly(1, 0.3, len(lengths))[:, None, None]),
        Strokes(roots, load, 1.2 + 0.05 * girth[0]),
        Strokes(knots, load, 1 + 0.2 * girth[4], DAB),
    ]
