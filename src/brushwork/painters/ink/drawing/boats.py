"""Boats: what a low building becomes when it lies on open water."""

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import ribbon, swell
from brushwork.painters.ink.drawing.plots import Plot
from brushwork.painters.ink.drawing.sheet import Sheet
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style

_ALONG = np.linspace(-1, 1, 9)


def is_afloat(terrain: Terrain, plot: Plot) -> bool:
    """Sky counts as water, because a layer that holds a boat leaves the water to the layer behind."""
    under = component_of(terrain.at(terrain.bodies, plot.foot + np.array([-4j, 4j, 10j])))
    return (plot.foot - plot.top).imag <= terrain.tallest_boat and bool(np.isin(under, (C.WATER, C.SKY)).all())


def draw_boat(sheet: Sheet, plot: Plot, style: Style) -> None:
    """A sampan with a mat awning and an angler, or under sail."""
    rng = np.random.default_rng(plot.key)
    half, bow = float(np.clip((plot.left + plot.right) / 2, 13 * style.nib, 46)), rng.choice((-1, 1))
    middle, darkness = plot.foot + (plot.right - plot.left) / 2 - 3j, 0.8 * style.line

    def placed(points: np.ndarray | list) -> np.ndarray:
        return middle + half * (bow * np.real(points) + 1j * np.imag(points))

    def lines(paths: np.ndarray, width: float = 1.4) -> None:
        sheet.shapes(ribbon(paths, width * rng.uniform(0.8, 1.2, paths.shape)), darkness)

    gunwale = placed(_ALONG - 1j * (0.1 + 0.12 * _ALONG**2 + 0.03 * _ALONG))
    keel = placed(0.97 * _ALONG - 1j * (0.2 * _ALONG**4 + 0.03 * _ALONG))
    if rng.random() < 0.35:
        mast = placed(0.2 - 0.04 * _ALONG - 1j * (0.8 + 0.68 * _ALONG))
        leech = mast[1:-1] - bow * half * (0.42 + 0.16 * swell(7)) + 0.08j * half
        sheet.cover(np.concatenate([mast[1:-1], leech[::-1]]), (0.07, 0, 0.7))
        sheet.strokes(np.stack([mast[1:-1], leech], 1), 0.6 * darkness, 1)
        lines(mast)
        lines(leech, 1.1)
    else:
        robe = placed([0.44 - 0.14j, 0.46 - 0.3j, 0.53 - 0.39j, 0.61 - 0.31j, 0.67 - 0.17j])
        sheet.cover(robe, (0.15, 0.6, 0))
        lines(robe)
        sheet.shapes(placed([0.41 - 0.4j, 0.55 - 0.51j, 0.68 - 0.41j]), darkness)
        rod = placed([0.62 - 0.27j, 1.0 - 0.46j, 1.42 - 0.52j, 1.44 + 0.02j])
        sheet.strokes(rod, 0.6 * darkness, 1)
    hoop = 0.13 * np.exp(1j * np.linspace(np.pi, 2 * np.pi, 7))
    ribs = placed(np.linspace(-0.52, -0.08, 5)[:, None] + hoop.real + 1j * (2 * hoop.imag - 0.12))
    sheet.cover(np.concatenate([ribs[0, :4], ribs[-1, 3:]]), (0.16, 0.1, 0.8))
    sheet.strokes(ribs[:, :4], 0.7 * darkness, 1)
    lines(np.concatenate([ribs[0, :4], ribs[-1, 3:]]), 1.2)
    sheet.cover(np.concatenate([gunwale, keel[::-1]]), (0.2, 0, 0.8))
    lines(np.stack([gunwale, keel]), 1.6)
    wake = placed(rng.uniform(-0.6, 0.6, (3, 1)) + _ALONG * rng.uniform(0.4, 0.9, (3, 1))) + np.array(
        [[2j], [5j], [9j]]
    )
    sheet.shapes(ribbon(wake, 1.3 * swell(9)), 0.25 * darkness)
