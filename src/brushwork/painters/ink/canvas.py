"""The guided ink painter: rules draw a scene, the network inks the drawing, and pigments tint it."""

import copy
import math
from collections.abc import Iterator

import msgspec
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds
from brushwork.maps.scene import Scene
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.drawing import ALIGNMENT, DRAWING_REACH, Underdrawing, marks_by_stage, underdraw
from brushwork.painters.ink.drawing.brush import Stage
from brushwork.painters.ink.finish import finished
from brushwork.painters.ink.paper import on_paper
from brushwork.painters.ink.pigments import tinted
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.styles import InkVocabulary, resolve_style
from brushwork.painters.marks.marks import Marks
from brushwork.painters.marks.passes import Pass
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.noise import Noise

_LOOP_MULTIPLE = 32
_FINEST = 6
_REFINED = 1.25
"""How far a picture may be enlarged before it is painted on a finer grid."""


class InkCanvas(Canvas):
    _stages = len(Stage)
    _kept: tuple[Bounds, Underdrawing] | None = None

    def __init__(
        self, scene: Scene, request: InkRequest, model: Model | None = None, source: str | None = None
    ) -> None:
        model = load_model("ink", model)
        self.style = resolve_style(request, model.vocabulary(InkVocabulary).styles)
        zoom, self.overcast = self.style.zoom, bool(self.style.overcast)
        super().__init__(scene, request, model, source, math.lcm(_LOOP_MULTIPLE, round(ALIGNMENT * zoom)))
        self.mapped = self._mapped()
        """The part of the scene that is painted from its map."""
        self._plan = self.mapped.shrunk(zoom)
        self._plan_noise = Noise(request.seed, self._plan.extent.width if request.loop else None)
        self.reach += math.ceil((DRAWING_REACH + 2) * zoom)

    def _mapped(self) -> Scene:
        return self.scene

    def passes(self) -> Iterator[Pass]:
        """From blank paper, through each `Stage`, to the inscription."""
        factor, unfinished = self.enlargement(), copy.copy(self)
        unfinished.request = msgspec.structs.replace(self.request, inscription="", seal="", seal_picture=b"")
        for unfinished._stages, marks in enumerate([[], *self._marks_by_stage(factor)]):
            yield Pass(unfinished.paint(), tuple(marks), self.output.height / self.extent.height)
        if unfinished.request != self.request:
            yield Pass(self.paint())

    def _marks_by_stage(self, factor: int) -> list[list[Marks]]:
        """In working pixels."""
        stages = marks_by_stage(self._plan, self.extent.bounds.finer(factor), self.style, self._plan_noise, factor)
        return [[each.scaled(self.style.zoom) for each in batches] for batches in stages]

    def draft_window(self, window: Bounds) -> Image.Image:
        return Image.fromarray(on_paper(self.draft_ink(window), self.paper, window, self.noise.period))

    def draft_ink(self, window: Bounds) -> np.ndarray:
        """The underdrawing alone, drawn in haste."""
        drawing = underdraw(self._plan, window, self.style, self._plan_noise, hasty=True)
        return self.blanked(tinted(drawing.flat(), drawing, self.style), window)

    def keep_drawing(self, window: Bounds) -> Underdrawing:
        """The underdrawing of `seen_from(window)`. From now on, only parts of that are painted, and all from it."""
        seen = self.seen_from(window)
        self._kept = seen, underdraw(self._plan, seen, self.style, self._plan_noise)
        return self._kept[1]

    def washed_ink(self, window: Bounds, factor: int) -> np.ndarray:
        """As `ink`, for a map of nothing but sky, whose wash the network would leave as it is."""
        seen = self.seen_from(window, factor)
        drawing = underdraw(self._plan, seen, self.style, self._plan_noise, factor, stages=self._stages)
        return tinted(drawing.flat(), drawing, self.style)[window.within(seen)]

    def enlargement(self) -> int:
        # The refiner makes up the rest.
        return min(math.ceil(self.output.height / (_REFINED * self.extent.height)), _FINEST)

    def ink(self, window: Bounds, factor: int = 1, with_coverage: bool = False) -> np.ndarray:
        seen = self.seen_from(window, factor)
        if self._kept:
            seen = seen.clipped(self._kept[0])
            drawing = self._kept[1].part(seen.within(self._kept[0]))
        else:
            drawing = underdraw(
                self._plan, seen, self.style, self._plan_noise, factor, bare_sky=with_coverage, stages=self._stages
            )
        clear = finished(drawing, seen, self.model, self.noise.finer(factor), self.style.dryness, self.request.enhance)
        ink = tinted(clear, drawing, self.style)
        ink = np.dstack([ink, drawing.coverage]) if with_coverage else ink
        return self.blanked(np.ascontiguousarray(ink[window.within(seen)]), window, factor)
