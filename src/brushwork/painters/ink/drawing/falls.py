"""Waterfalls: a thread of bare paper that drops in steps down a dark cleft."""

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import ribbon, swell
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.sheet import Sheet
from brushwork.painters.ink.drawing.stones import Heaps
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style

_TALLEST = 190
_SHARES = np.array([0.22, 0.3, 0.48])
_FALL = np.linspace(0, 1, 7)


class Falls:
    """The waterfalls that may show on a sheet. Only a tall, broad face has one."""

    def __init__(self, sheet: Sheet, terrain: Terrain, style: Style) -> None:
        self.sheet, self.style, bodies = sheet, style, terrain.bodies
        around = sheet.bounds.grown(72)
        lips, keys = terrain.sites(around._replace(top=around.top - _TALLEST), 210, 250, "falls")
        below = terrain.run(bodies, lips, 10j, _TALLEST // 10)
        beside = np.minimum(*(terrain.run(bodies, lips, step, 4) for step in (10, -10)))
        kept = (component_of(terrain.at(bodies, lips)) == C.CLOSE_MOUNTAIN) & (below > 120) & (beside > 25)
        kept &= (terrain.run(bodies, lips, -10j, 6) > 55) & Dice(keys).chance(0.45 * style.falls)
        self.lips, self.heights, self.keys = lips[kept], below[kept], keys[kept]
        self.bodies = terrain.at(bodies, self.lips)

    def draw(self, body: int) -> None:
        for fall in np.flatnonzero(self.bodies == body):
            self._draw(self.lips[fall], self.heights[fall], self.keys[fall])

    def _draw(self, lip: complex, height: float, key: np.uint32) -> None:
        sheet, style, rng = self.sheet, self.style, np.random.default_rng(key)
        drops = height * _SHARES * rng.uniform(0.85, 1.05, 3)
        throws = rng.choice((-1, 1)) * rng.uniform(6, 12, 3) * (1, -1, 1)
        steps = throws + 1j * drops
        lips = lip + np.cumsum(steps) - steps
        paths = lips[:, None] + throws[:, None] * _FALL**0.6 + 1j * drops[:, None] * _FALL**1.4
        widths = np.array([[6], [8.5], [11]]) * (0.75 + 0.6 * _FALL)
        for spread, tone in ((34, 0.3), (17, 0.5)):
            cleft = ribbon(paths, widths + spread * swell(7, 0.3) * rng.uniform(0.6, 1.2, paths.shape))
            sheet.washes(cleft, [(tone * style.wash**0.5, 0.5, 0.2)] * 3)
        sheet.washes(ribbon(paths, widths + 5), [(0, 0, 0)] * 3)
        water = ribbon(paths, widths)
        sheet.shapes(water, 0)
        sides = water.reshape(6, -1)
        sheet.shapes(ribbon(sides + rng.normal(0, 0.6, sides.shape), 2.4 * swell(7)), 0.65 * style.line)
        sheet.strokes(paths[1:, None, :6] + widths[1:, None, :6] * np.array([[-0.17], [0.2]]), 0.25 * style.line, 1)
        seats = (lips - np.sign(throws) * (13, 17, 20))[:, None] + np.array([-4, 0, 4]) - 4j
        heaps = Heaps(sheet, seats, np.full(3, 8.0), np.ones(3), rng.integers(2**32, size=3, dtype=np.uint32), style)
        for heap in range(3):
            heaps.draw(heap)
