"""A scene, a request and a model, ready to be painted whole or a window at a time."""

import math

import cv2
import msgspec
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, resolve_size
from brushwork.maps.scene import Scene
from brushwork.painters.ink.drawing import ALIGNMENT, DRAWING_REACH, Underdrawing, underdraw
from brushwork.painters.ink.feed import network_inputs
from brushwork.painters.ink.paper import PAPERS, on_paper, paper_named
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.styles import InkVocabulary, Style, resolve_style
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.noise import Noise
from brushwork.runtime.record import stamp
from brushwork.runtime.refiner import refine
from brushwork.runtime.session import OVERLAPPED
from brushwork.runtime.tiles import Progress, each_tile, silently, tiles, working_extent

_BORDER = 8
"""The network paints this far past the canvas, so that the marks it makes at its own edge do not show."""
_LOOP_MULTIPLE = 32
_FINEST = 4


class InkCanvas:
    def __init__(
        self, scene: Scene, request: InkRequest, model: Model | None = None, source: str | None = None
    ) -> None:
        """`source` is the kind of thing that the scene came from, for the record."""
        self.request, self.model, self.source = request, load_model("ink", model), source
        self.vocabulary = self.model.vocabulary(InkVocabulary)
        self.style, self.paper = resolve_style(request, self.vocabulary.styles), paper_named(request.paper)
        self.output = resolve_size(request.size, scene.extent)
        self.extent = working_extent(self.output, request.detail)
        """The working grid, on which windows are given."""
        if not self.vocabulary.guided:  # such a network paints the map itself, which must keep all its pixels
            self.style = msgspec.structs.replace(self.style, scale=1.0)
        zoom = self.style.zoom
        if request.loop:
            multiple = math.lcm(_LOOP_MULTIPLE, round(ALIGNMENT * zoom))
            self.extent = self.extent._replace(width=max(1, round(self.extent.width / multiple)) * multiple)
        self.scene = scene.fitted(self.extent, None if scene.extent == self.extent else self.output)
        self.noise = Noise(request.seed, self.extent.width if request.loop else None)
        self._plan = self.scene.shrunk(zoom)
        self._plan_noise = Noise(request.seed, self._plan.extent.width if request.loop else None)
        halo = self.model.description.halo
        self.reach = max(self.extent) if halo is None else math.ceil((DRAWING_REACH + 2) * zoom) + halo
        """A change to the scene affects nothing further than this to either side."""

    def paint(self, progress: Progress = silently, cut_out: bool = False) -> Image.Image:
        """The painting at its output size. Cut out, it is RGBA, with paper only inside what is drawn."""
        factor = self._enlargement()
        whole = self.extent.bounds.finer(factor)
        ink = np.empty((whole.bottom, whole.right, 4 if cut_out else 3), np.uint8)

        def fill(tile: Bounds) -> None:
            ink[tile.slices] = self._painted(tile, factor, cut_out)

        parts = [whole] if self.model.description.halo is None else tiles(whole)
        each_tile(fill, parts, progress, "painting", OVERLAPPED)
        period = self.output.width if self.request.loop else None
        paper = PAPERS["white"] if cut_out and self.paper.colour is None else self.paper

        def finish(block: np.ndarray, bounds: Bounds) -> np.ndarray:
            if not cut_out:
                return on_paper(block, paper, bounds, period)
            return np.dstack([on_paper(block[..., :3].copy(), paper, bounds, period), block[..., 3]])

        picture = refine(ink, self.output, self.noise, progress, finish)
        request = msgspec.structs.replace(self.request, size=(self.output.width, self.output.height))
        return stamp(picture, request, self.model, source=self.source)

    def paint_window(self, window: Bounds) -> Image.Image:
        return Image.fromarray(on_paper(self._painted(window), self.paper, window, self.noise.period))

    def draft_window(self, window: Bounds) -> Image.Image:
        """The underdrawing alone, drawn in haste."""
        drawing = underdraw(self._plan, window, self.style, self._plan_noise, hasty=True)
        clear = cv2.multiply(255 - drawing.line, 255 - drawing.wash, scale=1 / 255)
        ink = _tinted(clear, drawing, self.style)
        return Image.fromarray(on_paper(ink, self.paper, window, self.noise.period))

    def _enlargement(self) -> int:
        """How many times finer than the working grid the whole painting is made."""
        # The refiner makes up the rest. Its share and the network's grow together, so the cost stays near the size's.
        finer = math.ceil(math.sqrt(self.output.height / (1.5 * self.extent.height)))
        return min(finer, _FINEST) if self.vocabulary.guided else 1

    def _painted(self, window: Bounds, factor: int = 1, with_coverage: bool = False) -> np.ndarray:
        """`window` is on a grid `factor` times finer than the working one."""
        seen = self._seen_from(window, factor)
        drawing = underdraw(self._plan, seen, self.style, self._plan_noise, factor, bare_sky=with_coverage)
        clear = self._inked(drawing, seen, self.noise.finer(factor))
        ink = _tinted(clear[0], drawing, self.style) if self.vocabulary.guided else cv2.merge(clear)
        if with_coverage:
            strokes = cv2.convertScaleAbs(255 - cv2.cvtColor(ink, cv2.COLOR_RGB2GRAY), alpha=4)
            ink = np.dstack([ink, np.maximum(drawing.coverage, strokes)])
        return np.ascontiguousarray(ink[window.within(seen)])

    def _inked(self, drawing: Underdrawing, seen: Bounds, noise: Noise) -> list[np.ndarray]:
        """The network's planes, 255 for blank paper."""
        description, needed = self.model.description, seen
        if self.vocabulary.guided and description.halo is not None:
            # Ink comes only where something is drawn, so an empty sky need not go through the network.
            left, top, width, height = cv2.boundingRect(cv2.max(drawing.line, drawing.wash))
            drawn = Bounds(left, top, left + width, top + height).shifted(seen.left, seen.top)
            needed = drawn.grown(description.halo).aligned(description.multiple).clipped(seen)
        part = needed.within(seen)
        inputs = network_inputs(drawing.labels[part], drawing.line[part], drawing.wash[part], needed, noise)
        strength = np.array([self.request.enhance], np.float32)
        (density,) = self.model.run("painter", **inputs, latent=self._latent(), strength=strength)
        clear = np.full((density.shape[1], *drawing.line.shape), 255, np.uint8)
        for whole, plane in zip(clear, density[0], strict=True):
            whole[part] -= cv2.convertScaleAbs(np.maximum(plane, 0), alpha=255)
        return list(clear)

    def _seen_from(self, window: Bounds, factor: int) -> Bounds:
        """All that the network must be shown to paint the window as it is in the whole."""
        description = self.model.description
        limits = self.extent.bounds.finer(factor).grown(_BORDER).aligned(description.multiple)
        if description.halo is None:
            return limits
        seen = window.grown(description.halo).aligned(description.multiple)
        return seen.clipped(limits._replace(left=seen.left, right=seen.right) if self.request.loop else limits)

    def _latent(self) -> np.ndarray:
        if self.vocabulary.guided:
            return np.array([[self.style.dryness]], np.float32)
        return np.random.default_rng(self.noise.fork("latent").seed).standard_normal(
            (1, self.vocabulary.latent), np.float32
        )


def _tinted(clear: np.ndarray, drawing: Underdrawing, style: Style) -> np.ndarray:
    """Grey ink on white, under the style's two pigments."""
    cool, warm = (
        (style.cool_red, style.cool_green, style.cool_blue),
        (style.warm_red, style.warm_green, style.warm_blue),
    )
    if not any(cool + warm):
        return cv2.cvtColor(clear, cv2.COLOR_GRAY2RGB)
    # Pigment pools where the brush left more ink than the even wash, and so takes on the ink's texture.
    pooling = cv2.addWeighted(clear, -2.2, drawing.wash, -2.2, 2.2 * 255 + 100).clip(30, 150)
    amounts = cv2.merge([cv2.multiply(plane, pooling, scale=1 / 136) for plane in (drawing.cool, drawing.warm)])
    passed = cv2.transform(amounts, np.column_stack([np.negative(cool), np.negative(warm), [255.0] * 3]))
    return cv2.multiply(cv2.cvtColor(clear, cv2.COLOR_GRAY2RGB), passed, scale=1 / 255)
