"""Buildings: cottages, pavilions and halls, seen from a little above. A narrow, tall region becomes a pagoda."""

import numpy as np
from numpy.random import Generator

from brushwork.painters.ink.drawing.brush import ribbon
from brushwork.painters.ink.drawing.plots import Plot
from brushwork.painters.ink.drawing.sheet import Sheet
from brushwork.painters.ink.styles import Style

HOUSE_PITCH = 54
TALLEST_HOUSE = 120


def draw_house(sheet: Sheet, plot: Plot, style: Style) -> None:
    rng = np.random.default_rng(plot.key)
    height, room = (plot.foot - plot.top).imag, plot.left + plot.right
    width = float(np.clip(min(room, 1.8 * height + 12), 22 * style.nib, 76) * rng.uniform(0.85, 1.05))
    storey = 0.6 * width
    storeys = max(1, round(height / (0.8 * storey)))
    if room < 0.8 * height:
        middle = plot.foot + (plot.right - plot.left) / 2
        for level in range(storeys):
            _hall(sheet, middle - 0.72j * storey * level, width * (1 - 0.3 * level / storeys), 0, rng, style)
    else:
        for row in reversed(range(max(1, int(height / storey + 0.3)))):
            foot = plot.foot + rng.uniform(-9, 9) * (row > 0) - 1j * (row * storey + rng.uniform(0, 0.15) * storey)
            turn = int(rng.choice((-1, 1)))
            if rng.random() < 0.7:  # an outbuilding shows behind, at an angle
                _hall(sheet, foot + width * (0.34 * turn - 0.24j), 0.72 * width, -turn, rng, style)
            _hall(sheet, foot, width * rng.uniform(0.85, 1), turn, rng, style)
        if width > 34:
            _fence(sheet, plot.foot + width * (0.08j - 0.3 * turn), -turn * width, rng, style)


def _fence(sheet: Sheet, start: complex, run: float, rng: Generator, style: Style) -> None:
    """Wattle, curving back from the yard."""
    along = np.linspace(0, 1, int(abs(run) / 5))
    feet = start + 0.52 * run * np.sin(1.9 * along) + 1j * abs(run) * (0.1 * along - 0.22 * along**3)
    rises = abs(run) * (rng.normal(0, 0.012, len(feet)) - 1j * rng.uniform(0.12, 0.18, len(feet)))
    sheet.strokes(np.stack([feet, feet + rises], 1), 0.62 * style.line, 1.1)
    sheet.strokes(feet - 0.08j * abs(run), 0.5 * style.line, 1)


def _scholar(sheet: Sheet, seat: complex, height: float, facing: int, style: Style) -> None:
    """A seated figure in four strokes."""
    unit = np.array([-0.34, -0.26 - 0.5j, -0.05 - 0.72j, 0.17 - 0.55j, 0.2 - 0.3j, 0.48 - 0.15j, 0.46, 0.02 - 0.87j])
    *robe, head = seat + height * (facing * unit.real + 1j * unit.imag)
    sheet.cover(np.array(robe), (0, 0.3, 0))
    sheet.strokes(np.array(robe), 0.75 * style.line, 1)
    sheet.strokes(np.array([head, head - 0.08j * height]), 0.85 * style.line, 0.2 * height)


def _hall(sheet: Sheet, foot: complex, width: float, turn: int, rng: Generator, style: Style) -> None:
    """`turn` says which end wall shows: -1, 1, or 0 for a hall seen from the front."""

    def placed(*points: complex) -> np.ndarray:
        unit = np.array(points)
        return foot + width * ((turn or 1) * unit.real + 1j * (unit.imag + 0.09 * abs(turn) * unit.real))

    def lines(paths: np.ndarray, darkness: float, weight: float) -> None:
        shaky = paths + rng.normal(0, 0.3, paths.shape) + 1j * rng.normal(0, 0.3, paths.shape)
        sheet.shapes(
            ribbon(shaky, weight * style.weight**0.5 * rng.uniform(0.7, 1.25, paths.shape)),
            0.85 * darkness * style.line,
        )

    def between(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        return starts[:, None] + (ends - starts)[:, None] * np.linspace(0, 1, 4)

    corner, end = (0.22, 0.43 - 0.12j) if turn else (0.36, 0.36)
    walls = placed(-0.38 - 0.36j, -0.38, 0, corner, end, end - 0.3j, -0.4j)
    sheet.cover(walls, (0.02, 0, 0.25))
    posts = placed(*np.linspace(-0.38, corner, 4), end)
    lines(between(posts, posts - 0.3j * width), 0.8, 1.3)
    lines(between(walls[1:4], walls[2:5]), 0.7, 1.3)
    # The middle bay stands open on a dim room, and the others have latticed windows over a rail.
    room = np.array([posts[1], posts[2], posts[2] - 0.28j * width, posts[1] - 0.28j * width])
    sheet.washes(room, [(0.2, 0.1, 0.4)])
    bars = (posts[[0, 2], None] + (posts[1] - posts[0]) * np.linspace(0.2, 0.8, max(2, int(width / 15)))).ravel()
    sheet.strokes(between(bars - 0.1j * width, bars - 0.22j * width), 0.5 * style.line, 1)
    lines(between(posts[[0, 2]], posts[[1, 3]]) - 0.09j * width, 0.65, 1.2)
    if width > 48 and rng.random() < 0.6:
        _scholar(sheet, room[:2].mean() - 1j, 0.21 * width, turn or 1, style)
    # A cottage has a long ridge and straight eaves; a pavilion's roof comes nearly to a point.
    thatched = turn != 0 and rng.random() < 0.6
    sweep, span = (0.2, rng.choice((1.3, 1.3, 0.25))) if thatched else (1, 1)
    eaves = placed(
        -0.56 - 0.27j - 0.06j * sweep,
        -0.42 - 0.28j,
        -0.1 - 0.27j,
        corner - 0.27j,
        corner + 0.17 - 0.27j - 0.03j * sweep,
    )
    ridge = placed(
        *span * np.array([-0.28, -0.2, 0, 0.18, 0.26])
        - 1j * (0.545 + 0.1 * (span < 1) + 0.015 * sweep * np.array([1, 0, 0, 0, 1]))
    )
    back = placed(end + 0.17 - 0.33j)
    hips = np.array(
        [
            [top, (top + low) / 2 + 0.035j * sweep * width, low]
            for top, low in zip(ridge[[0, -1, -1]], (eaves[0], eaves[-1], back[0]), strict=True)
        ]
    )
    roof = (0.08, 0, 0.8) if thatched else (0.2 * style.wash**0.5, 0.3, 0.45)
    sheet.cover(np.concatenate([eaves, hips[2, ::-1], ridge[::-1], hips[0]]), roof)
    spacing = np.linspace(0, 4, max(4, int(width / 3.6)))
    tiles = between(np.interp(spacing, range(5), ridge), np.interp(spacing, range(5), eaves))
    sheet.touches(tiles[:, :0:-1] if thatched else tiles, 0.45 * style.line, 1.2)
    lines(np.concatenate([hips, between(eaves[-1:], back)[:, [0, 1, 3]]]), 0.85, 1.5)
    lines(np.stack([eaves, ridge]), 0.92, 1.9)
