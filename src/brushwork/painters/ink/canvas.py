"""The guided ink painter: rules draw a scene, the network inks the drawing, and pigments tint it."""

import math

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds
from brushwork.maps.scene import Scene
from brushwork.painters.ink.base_canvas import Canvas, with_coverage_of
from brushwork.painters.ink.drawing import ALIGNMENT, DRAWING_REACH, Underdrawing, underdraw
from brushwork.painters.ink.feed import network_inputs
from brushwork.painters.ink.paper import on_paper
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.styles import InkVocabulary, Style, resolve_style
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.noise import Noise

_LOOP_MULTIPLE = 32
_FINEST = 7
_REFINED = 1.25
"""How far a picture may be enlarged before it is painted on a finer grid."""


class InkCanvas(Canvas):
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

    def draft_window(self, window: Bounds) -> Image.Image:
        return Image.fromarray(on_paper(self.draft_ink(window), self.paper, window, self.noise.period))

    def draft_ink(self, window: Bounds) -> np.ndarray:
        """The underdrawing alone, drawn in haste."""
        drawing = underdraw(self._plan, window, self.style, self._plan_noise, hasty=True)
        clear = cv2.multiply(255 - drawing.line, 255 - drawing.wash, scale=1 / 255)
        return self.blanked(_tinted(clear, drawing, self.style), window)

    def enlargement(self) -> int:
        # The refiner makes up the rest.
        return min(math.ceil(self.output.height / (_REFINED * self.extent.height)), _FINEST)

    def ink(self, window: Bounds, factor: int = 1, with_coverage: bool = False) -> np.ndarray:
        seen = self.seen_from(window, factor)
        drawing = underdraw(self._plan, seen, self.style, self._plan_noise, factor, bare_sky=with_coverage)
        ink = _tinted(self._inked(drawing, seen, self.noise.finer(factor)), drawing, self.style)
        ink = with_coverage_of(ink, drawing.coverage) if with_coverage else ink
        return self.blanked(np.ascontiguousarray(ink[window.within(seen)]), window, factor)

    def _inked(self, drawing: Underdrawing, seen: Bounds, noise: Noise) -> np.ndarray:
        """The network's ink, 255 for blank paper."""
        description, needed = self.model.description, seen
        if description.halo is not None:
            # Ink comes only where something is drawn, so an empty sky need not go through the network.
            left, top, width, height = cv2.boundingRect(cv2.max(drawing.line, drawing.wash))
            drawn = Bounds(left, top, left + width, top + height).shifted(seen.left, seen.top)
            needed = drawn.grown(description.halo).aligned(description.multiple).clipped(seen)
        part = needed.within(seen)
        inputs = network_inputs(drawing.labels[part], drawing.line[part], drawing.wash[part], needed, noise)
        strength = np.array([self.request.enhance], np.float32)
        dryness = np.array([[self.style.dryness]], np.float32)
        (density,) = self.model.run("painter", **inputs, latent=dryness, strength=strength)
        clear = np.full(drawing.line.shape, 255, np.uint8)
        clear[part] -= cv2.convertScaleAbs(np.maximum(density[0, 0], 0), alpha=255)
        return clear


def _tinted(clear: np.ndarray, drawing: Underdrawing, style: Style) -> np.ndarray:
    """Grey ink on white, under the style's two pigments."""
    cool, warm = style.pigments
    if not any(cool + warm):
        return cv2.cvtColor(clear, cv2.COLOR_GRAY2RGB)
    # Pigment pools where the brush left more ink than the even wash, and so takes on the ink's texture.
    pooling = cv2.addWeighted(clear, -2.2, drawing.wash, -2.2, 2.2 * 255 + 100).clip(30, 150)
    amounts = cv2.merge([cv2.multiply(plane, pooling, scale=1 / 136) for plane in (drawing.cool, drawing.warm)])
    passed = cv2.transform(amounts, np.column_stack([np.negative(cool), np.negative(warm), [255.0] * 3]))
    return cv2.multiply(cv2.cvtColor(clear, cv2.COLOR_GRAY2RGB), passed, scale=1 / 255)
