"""Close trees: a trunk, branches, twigs, and one of the painter's stock kinds of leaf."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing import foliage
from brushwork.painters.ink.drawing.brush import ribbon, swell
from brushwork.painters.ink.drawing.plots import Plot
from brushwork.painters.ink.drawing.sheet import Strokes
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.raster import tangents

TREE_PITCH = 60
TALLEST_TREE = 310
TREE_REACH = 190

_TRUNK_POINTS = 15


class _Species(NamedTuple):
    leaves: Callable[[Strokes, np.ndarray, float, Generator, Style], None] | None
    share: float
    crooked: float
    bare_trunk: float
    """The share of the trunk below the first branch."""
    branches: int
    rise: float
    """The angle of a branch above level, in radians."""
    curl: float
    """How much it turns upward along its length."""
    taper: float
    """How much shorter the top branches are."""


_SPECIES = (
    _Species(foliage.needles, 0.28, 1.2, 0.45, 8, -0.3, 0.3, 0.5),
    _Species(foliage.pepper_dots, 0.22, 0.9, 0.3, 8, 0.5, 0.3, 0.5),
    _Species(foliage.hanging_leaves, 0.18, 0.9, 0.32, 8, 0.5, 0.0, 0.5),
    _Species(foliage.level_dabs, 0.11, 0.3, 0.3, 12, -0.1, -0.15, 0.75),
    _Species(foliage.upright_flicks, 0.07, 0.5, 0.3, 9, 0.3, 0.5, 0.6),
    _Species(foliage.outlined_leaves, 0.08, 0.9, 0.36, 7, 0.55, 0.3, 0.4),
    _Species(foliage.bamboo_leaves, 0.06, 0.35, 0.4, 9, 0.5, -0.7, 0.45),
    _Species(foliage.willow_strands, 0.04, 1.2, 0.45, 6, 1.0, -1.5, 0.5),
)
_BARE = _Species(None, 0, 0.9, 0.25, 9, 0.6, 0.55, 0.55)


def draw_tree(sheet: Strokes, terrain: Terrain, plot: Plot, style: Style) -> None:
    rng = np.random.default_rng(plot.key)
    # Most trees of a grove are of one kind.
    grove = 7 * terrain.patches(np.array([plot.foot.real // 1 + 0j]), "kinds of tree", 6000, 6000)[0] % 1
    favour = {foliage.needles: style.pines, foliage.willow_strands: style.willows, foliage.bamboo_leaves: style.willows}
    shares = np.cumsum([each.share * favour.get(each.leaves, 1) ** 3 for each in _SPECIES])  # type: ignore[arg-type]
    chosen = _SPECIES[int(np.searchsorted(shares, (grove if rng.random() < 0.55 else rng.random()) * shares[-1]))]
    species = chosen if rng.random() < style.leaves else _BARE
    style = replace(style, line=style.line * rng.uniform(0.75, 1.15))
    foot = _footing(sheet, terrain, plot, rng, style)
    top = plot.top + 1j * (plot.foot - plot.top).imag * 0.26 * rng.random() ** 2
    top += 0.6 * (plot.foot.real - top.real) + rng.uniform(-6, 6)
    height = max(abs(top - foot), 6)
    scale = float(np.clip(height / 135, 0.7, 1.4)) * style.weight**0.3
    trunk = _trunk(foot, top, species.crooked, rng)
    girth = (1.5 + 0.046 * height * rng.uniform(0.7, 1.25)) * (np.linspace(1, 0.01, _TRUNK_POINTS) ** 0.9)
    girth[0] *= 1.6
    branches = _branches(trunk, species, plot, height, rng)
    twigs = _sprouts(branches, 3, 0.45, species.curl, rng)
    darkness = 0.95 * style.line
    tips = np.concatenate([branches[:, -1], twigs[:, -1], branches[:, 3], trunk[-2:]])
    tips = tips[rng.permutation(len(tips))[: round(len(tips) * rng.uniform(0.7, 1))]]
    behind = 2 * len(tips) // 3
    if species.leaves:
        # A pale breath around the crown parts it from whatever lies behind.
        sheet.wet_strokes(tips[:, None], (0.04, 0.1, 0.05), 18 * scale)
        sheet.strokes(tips[:, None], 0, 13 * scale)
        species.leaves(sheet, tips[:behind], scale, rng, style)
    if not species.leaves:
        # Antlers that reach up, or crab's claws that hook down.
        curl = rng.choice((0.8, 0.8, -1.3))
        sprigs = _sprouts(np.concatenate([twigs, branches[:, 2:]]), 3, 0.55, curl, rng)
        sheet.strokes(_sprouts(sprigs, 1, 0.6, curl, rng, points=3), 0.6 * darkness, 1)
        sheet.touches(sprigs, 0.85 * darkness, 1.2)
    sheet.touches(twigs, 0.8 * darkness, 1.45 * style.weight**0.7)
    thickness = np.linspace(1, 0.2, branches.shape[1]) * rng.uniform(0.8, 1.15, branches.shape)
    thickness = 0.4 + thickness * (0.75 + 0.055 * np.abs(branches[:, -1:] - branches[:, :1]))
    sheet.shapes(ribbon(branches, thickness * style.weight**0.5), darkness)
    _draw_trunk(sheet, trunk, girth, darkness, rng, style)
    if species.leaves:
        species.leaves(sheet, tips[behind:], scale, rng, style)


def _footing(sheet: Strokes, terrain: Terrain, plot: Plot, rng: Generator, style: Style) -> complex:
    """The trees of a clump spring from near its lowest point, and reach down a little way to find land."""
    foot = plot.foot + rng.uniform(0.35, 0.7) * (plot.lowest - plot.foot).real + rng.uniform(-5, 5)
    foot += 1j * (max(plot.lowest.imag - plot.foot.imag, 0) + rng.uniform(-3, 6))
    if foot.imag > terrain.scene.extent.height - 4:  # the frame cuts this tree, so mostly its crown shows
        return foot + 1j * max(8, 0.7 * (190 - (foot - plot.top).imag))
    below = foot + 1j * np.arange(0, 48, 4)
    land = ~np.isin(component_of(terrain.at(terrain.bodies, below)), (C.SKY, C.WATER))
    if not land.any():
        _draw_hummock(sheet, foot, min(0.25 * (foot - plot.top).imag + 4, 36), rng, style)
    return complex(below[land.argmax()]) + 3j


def _draw_hummock(sheet: Strokes, top: complex, width: float, rng: Generator, style: Style) -> None:
    """A scrap of bank, for a tree that the map leaves in the water or the air."""
    along = np.linspace(-1, 1, 11)
    edges = top + width * (along * [[1], [0.7]] + 1j * (along**2 * [[0.26], [0.14]] + [[-0.04], [0.1]]))
    edges += 1j * rng.normal(0, 0.7, edges.shape)
    sheet.cover(edges[0], (0.14 * style.wash, 0.2, 0.6))
    sheet.shapes(ribbon(edges, 2 * swell(11) * style.weight), style.line * np.array([0.6, 0.35]))


def _trunk(foot: complex, top: complex, crooked: float, rng: Generator) -> np.ndarray:
    up = np.linspace(0, 1, _TRUNK_POINTS)
    bend = 0.045 * np.sin(up * rng.uniform(4, 9) + rng.uniform(0, 7)) + np.cumsum(rng.normal(0, 0.008, _TRUNK_POINTS))
    bend -= bend[0] + (bend[-1] - bend[0]) * up
    return foot + (top - foot) * (up + 1j * crooked * bend)


def _branches(trunk: np.ndarray, species: _Species, plot: Plot, height: float, rng: Generator) -> np.ndarray:
    count = max(3, round(species.branches * min(1.15, 0.35 + height / 220)))
    up = (np.arange(count) + rng.uniform(0, 0.8, count)) / count
    starts = trunk[((species.bare_trunk + (0.97 - species.bare_trunk) * up) * (_TRUNK_POINTS - 1)).round().astype(int)]
    sides = (-1) ** (np.arange(count) + rng.integers(2))
    room = np.clip(np.where(sides < 0, plot.left, plot.right), 0.34 * height, min(0.46 * height + 6, 80))
    lengths = room * (1 - species.taper * up) * rng.uniform(0.55, 1.25, count)
    angles = species.rise + rng.normal(0, 0.2, (count, 1)) + species.curl * np.linspace(0, 1, 5) + 0.3 * up[:, None]
    angles += species.crooked * rng.normal(0, 0.33, (count, 5))
    return _walk(starts, (sides[:, None] * np.cos(angles) - 1j * np.sin(angles)) * lengths[:, None] / 5)


def _sprouts(
    parents: np.ndarray, count: int, length: float, curl: float, rng: Generator, points: int = 4
) -> np.ndarray:
    """Shoots from each parent, to alternate sides, turning toward the light."""
    rows = np.repeat(np.arange(len(parents)), count)
    places = rng.integers(1, parents.shape[1] - 1, len(rows))
    turns = (-1) ** np.arange(len(rows))[:, None] * rng.uniform(0.45, 1.0, (len(rows), 1))
    headings = tangents(parents)[rows, places, None] * np.exp(
        1j * (turns + rng.normal(0, 0.3, (len(rows), points - 1)))
    )
    headings -= 1j * curl * np.linspace(0.2, 1, points - 1)
    lengths = np.abs(parents[rows, -1] - parents[rows, 0]) * length * rng.uniform(0.6, 1.2, len(rows))
    return _walk(parents[rows, places], headings / (np.abs(headings) + 1e-9) * lengths[:, None] / (points - 1))


def _walk(starts: np.ndarray, steps: np.ndarray) -> np.ndarray:
    return np.cumsum(np.concatenate([starts[:, None], steps], 1), 1)


def _draw_trunk(
    sheet: Strokes, trunk: np.ndarray, girth: np.ndarray, darkness: float, rng: Generator, style: Style
) -> None:
    """Two lines with paper between them, and knots in the bark."""
    outline = ribbon(trunk, girth * rng.uniform(0.88, 1.12, _TRUNK_POINTS))
    sheet.cover(outline, (rng.uniform(0.03, 0.24) * style.wash, 0.1, 0.75))
    sides = outline.reshape(2, -1)
    rows = rng.integers(0, _TRUNK_POINTS - 5, 12)
    knots = trunk[rows] + (trunk[rows + 1] - trunk[rows]) * rng.random(12) + girth[rows] * rng.uniform(-0.35, 0.35, 12)
    sheet.strokes(knots[:, None] + girth[rows, None] * np.array([-0.12 - 0.3j, 0.1, -0.05 + 0.3j]), 0.55 * darkness, 1)
    sheet.shapes(
        ribbon(
            sides,
            style.weight**0.5 * rng.uniform(0.6, 1.7, sides.shape) * (0.6 + 0.06 * np.stack([girth, girth[::-1]])),
        ),
        0.85 * darkness,
    )
