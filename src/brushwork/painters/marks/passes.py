"""A painting as the passes of the brush that made it, and the moment at which a pass reaches each pixel."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from brushwork.geometry import Extent
from brushwork.painters.marks.marks import Marks
from brushwork.painters.marks.touches import ALONG, PIXEL, Shapes, each_touch, shapes_of
from brushwork.runtime.compiled import Doubles, Floats, kernel
from brushwork.runtime.noise import Noise

_PATCHES = 5
"""The brush works in patches, about this many to the picture's height."""
_WANDER = 0.55
"""How far it strays from a steady way down the picture."""
_STROKE_TIME = 0.12
"""The share of a pass that a mark takes, if it is a tenth of the picture's height or longer."""
_BLEED_PIXELS = 2


@dataclass(frozen=True, eq=False)
class Pass:
    picture: Image.Image
    """The painting when the pass is done."""
    marks: tuple[Marks, ...] = ()
    """What it added. Whatever else differs from the pass before, such as a wash, spreads as a front."""
    scale: float = 1.0
    """Pixels of the picture to a unit of the marks."""
    corner: complex = 0
    """Where the picture starts, in those units."""

    def moments(self) -> np.ndarray:
        """float32 (height, width), in no unit: only their order counts. A mark runs from its head to its tail."""
        extent = Extent(*self.picture.size)
        patches = Noise(len(self.marks)).smooth(extent.bounds, max(2, extent.height // _PATCHES))
        front = np.linspace(0, 1 - _WANDER, extent.height, dtype=np.float32)[:, None] + _WANDER * patches
        moments = np.full(extent.pixels, np.inf, np.float32)
        for batch in self.marks:
            marks = replace(batch, spines=batch.spines - self.corner)
            heads = marks.spines[:, 0] * self.scale
            rows, columns = heads.imag.clip(0, extent.height - 1), heads.real.clip(0, extent.width - 1)
            starts = front[rows.astype(int), columns.astype(int)] + _STROKE_TIME * (marks.keys / 2**32)
            _reach(shapes_of(marks, extent.bounds, self.scale), starts, 0.1 * extent.height / self.scale, moments)
        marked = moments.reshape(front.shape)
        return np.where(np.isinf(marked), front + np.float32(2 * _STROKE_TIME), marked)


@kernel
def _reach(shapes: Shapes, starts: Floats, long: float, moments: Floats) -> None:
    for mark in range(shapes.total):
        each_touch(shapes, mark, _BLEED_PIXELS / shapes.scale, _arrive, (starts[mark], long, moments))


def _arrive(state: tuple[float, float, Floats], touches: Doubles, count: int, length: float) -> None:
    start, long, moments = state
    for at in range(count):
        pixel = int(touches[PIXEL + at])
        moments[pixel] = min(moments[pixel], start + _STROKE_TIME * max(touches[ALONG + at], 0.0) / max(length, long))
