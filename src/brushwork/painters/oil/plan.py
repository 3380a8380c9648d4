"""A painting as data: a stain, and coats of marks from broad to fine. Any window of it can be laid, at any size."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.oil import MARGIN, Strokes, Surface
from brushwork.painters.oil.close_ups import PRINT_ZOOM, face_strokes, print_strokes
from brushwork.painters.oil.contours import contours
from brushwork.painters.oil.hatching import hatchings
from brushwork.painters.oil.sight import CELL
from brushwork.painters.oil.sketch import Sketch
from brushwork.painters.oil.strokes import broad_strokes, detail_strokes, middling_strokes, scumbles
from brushwork.runtime.session import started

_PRIMER = (226, 212, 184)
PRINT_SCALE = 0.8 * PRINT_ZOOM
"""From this many pixels to a working pixel, a picture has the marks that show only from close by."""


@dataclass(frozen=True)
class Plan:
    """Places are in working pixels from the corner of the sketch."""

    stain: np.ndarray
    """uint8 RGB, a patch for each `CELL`: the thin first coat."""
    bare: float
    coats: list[Strokes]
    drawing: list[Strokes]
    """Outlines and faces, which go on last."""
    corner: complex
    """Where the sketch lies on the cloth."""
    glaze: np.ndarray | None = None
    """RGB about zero, at half size: what the network adds."""

    def lay(self, window: Bounds, scale: float = 1.0) -> np.ndarray:
        """uint8 RGB for a window of a grid with `scale` pixels to each working pixel."""
        return self.finished(self.surface(window, scale))

    def coat_by_coat(self) -> Iterator[tuple[Plan, tuple[Strokes, ...]]]:
        """The plan so far, from the primed canvas on, each time with the marks that were added."""
        # The stain waits for the coats, which would hardly show on it, and then fills what they left.
        bare = replace(self, stain=np.full_like(self.stain, _PRIMER), drawing=[], glaze=None)
        for count in range(len(self.coats) + 1):
            yield replace(bare, coats=self.coats[:count]), tuple(self.coats[:count][-1:])
        yield replace(self, drawing=[]), tuple(self.coats[-1:])
        yield self, tuple(self.drawing)

    def surface(self, window: Bounds, scale: float) -> Surface:
        surface = Surface(window.grown(MARGIN), scale, self.corner)
        surface.stain(self.stain, CELL, _PRIMER, self.bare)
        for coat in (*self.coats, *self.drawing):
            surface.lay(coat)
        return surface

    def finished(self, surface: Surface) -> np.ndarray:
        picture = surface.lit
        if self.glaze is not None:
            picture = cv2.add(picture, surface.glaze(self.glaze, 2), dtype=cv2.CV_8U)
        return picture[MARGIN:-MARGIN, MARGIN:-MARGIN]


def plan_painting(sketch: Sketch) -> Plan:
    """The marks that show at every size."""
    return _gathered(sketch, [step() for step in _steps(sketch)])


def plan_and_lay(sketch: Sketch, windows: list[Bounds]) -> tuple[Plan, list[Surface]]:
    """Each window is laid at the working size in a thread of its own, a coat behind the planning."""

    def lay(window: Bounds) -> Surface:
        surface = _gathered(sketch, [[]]).surface(window, 1)
        for step in steps:
            for coat in step():
                surface.lay(coat)
        _ = surface.lit
        return surface

    with started(_steps(sketch), 1) as steps, started([partial(lay, window) for window in windows]) as surfaces:
        return _gathered(sketch, [step() for step in steps]), [surface() for surface in surfaces]


def _steps(sketch: Sketch) -> list[Callable[[], list[Strokes]]]:
    """Each plans some coats, and the last the drawing."""
    subject, faces = sketch.subject, sketch.sight.faces[::-1]
    return [
        lambda: [*broad_strokes(subject), *hatchings(subject, broad=True)],
        lambda: [middling_strokes(subject), *hatchings(subject, broad=False)],
        lambda: [detail_strokes(subject, 1.3 + 0.09 * subject.brush.width, 7)],
        lambda: [*sketch.lines, *contours(subject), *(coat for face in faces for coat in face_strokes(sketch, face))],
    ]


def _gathered(sketch: Sketch, steps: list[list[Strokes]]) -> Plan:
    coats = [coat for step in steps[:-1] for coat in step]
    return Plan(sketch.subject.broad, sketch.subject.brush.bare, coats, steps[-1], complex(*sketch.window[:2]))


def for_print(plan: Plan, sketch: Sketch, draft: np.ndarray) -> Plan:
    """With the marks that show only from close by. `draft` is the plan, laid at the working size."""
    finer = scumbles(sketch.subject, draft), print_strokes(sketch)
    return replace(plan, coats=[*plan.coats, *(replace(marks, shows_from=PRINT_SCALE) for marks in finer)])
