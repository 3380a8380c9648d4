"""What every ink painter does around its ink: sizes, tiles, paper and the record."""

from abc import ABC, abstractmethod

import cv2
import msgspec
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, resolve_size
from brushwork.maps.scene import Scene
from brushwork.painters.ink.cut_out import cut_from_paper, ink_edges, only_props, solid_part
from brushwork.painters.ink.excluded import blanked
from brushwork.painters.ink.inscription.piece import Piece, lay
from brushwork.painters.ink.inscription.placing import ink_of_map, ink_of_picture, pieces
from brushwork.painters.ink.paper import on_paper, paper_named
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.look.framing import focus_in_scene
from brushwork.runtime.model import Model
from brushwork.runtime.noise import Noise
from brushwork.runtime.record import stamp
from brushwork.runtime.refiner import refine
from brushwork.runtime.session import OVERLAPPED
from brushwork.runtime.tiles import Progress, each_tile, silently, tiles, working_extent

_BORDER = 8
"""The network paints this far past the canvas, so that the marks it makes at its own edge do not show."""
_RECORDED_FONT_BYTES = 28_000
"""A larger subset is left out of the record, which must fit one segment of a JPEG."""


class Canvas(ABC):
    """A scene, a request and a model, ready to be painted whole or a window at a time."""

    overcast = False
    """Whether a bare sky takes ink."""

    def __init__(self, scene: Scene, request: InkRequest, model: Model, source: str | None, loop_multiple: int) -> None:
        """`source` is the kind of thing that the scene came from. A loop's working width is a multiple of the last."""
        self.request, self.model, self.source = request, model, source
        self.paper, self.output = paper_named(request.paper), resolve_size(request.size, scene.extent)
        self.extent = working_extent(self.output, request.detail)
        """The working grid, on which windows are given."""
        if request.loop:
            self.extent = self.extent._replace(width=max(1, round(self.extent.width / loop_multiple)) * loop_multiple)
        shape = self.extent if scene.extent == self.extent else self.output
        self.scene = scene.fitted(self.extent, shape, request.focus or focus_in_scene(scene, shape))
        self.noise = Noise(request.seed, self.extent.width if request.loop else None)
        halo = model.description.halo
        self.reach = max(self.extent) if halo is None else halo
        """A change to the scene affects nothing further than this to either side."""

    @abstractmethod
    def ink(self, window: Bounds, factor: int = 1, with_coverage: bool = False) -> np.ndarray:
        """uint8 RGB ink on white for a window of a grid `factor` times finer than the working one.

        Coverage is a fourth channel: 255 inside what is drawn.
        """

    def enlargement(self) -> int:
        """How many times finer than the working grid the whole painting is made."""
        return 1

    def paint(self, progress: Progress = silently, cut_out: bool = False, haze: float = 0) -> Image.Image:
        """The painting at its output size. Cut out, it is RGBA, with paper only inside what is drawn.

        Only a whole painting has the inscription and the seal; a cut-out or a window has neither.
        Props on transparent paper are always cut out. `haze` is the share of a cut-out's ink that distance takes.
        """
        inscription = [] if cut_out else self.inscription()
        props = self.paper.colour is None and self.scene.photo is None and only_props(self.scene.labels)
        cut_out, factor = cut_out or props, self.enlargement()
        whole = self.extent.bounds.finer(factor)
        ink = np.empty((whole.bottom, whole.right, 4 if cut_out else 3), np.uint8)

        def fill(tile: Bounds) -> None:
            ink[tile.slices] = self.ink(tile, factor, cut_out)

        parts = [whole] if self.model.description.halo is None else tiles(whole)
        each_tile(fill, parts, progress, "painting", OVERLAPPED)
        period = self.output.width if self.request.loop else None
        if cut_out:
            solid = solid_part(ink, self.scene.labels, self.request.loop)
            if props:
                ink_edges(ink, solid, factor)
            cv2.convertScaleAbs(ink, ink, 1 - haze, 255 * haze)
            ink[..., 3] = solid

        def finish(block: np.ndarray, bounds: Bounds) -> np.ndarray:
            return (cut_from_paper if cut_out else on_paper)(block, self.paper, bounds, period)

        picture = refine(ink, self.output, self.noise, progress, finish)
        lay(inscription, picture, self.paper)
        request = msgspec.structs.replace(self.request, size=(self.output.width, self.output.height))
        if len(request.font_subset) > _RECORDED_FONT_BYTES:
            request = msgspec.structs.replace(request, font_subset=b"")
        return stamp(picture, request, self.model, source=self.source)

    def inscription(self) -> list[Piece]:
        """The inscription and the seal, in their places."""
        if self.scene.photo is None:  # by the map, so that they stay where they are in every style
            return pieces(self.request, lambda: ink_of_map(self.scene.labels))
        return pieces(self.request, lambda: ink_of_picture(self.ink(self.extent.bounds)))

    def paint_window(self, window: Bounds) -> Image.Image:
        return Image.fromarray(on_paper(self.ink(window), self.paper, window, self.noise.period))

    def draft_window(self, window: Bounds) -> Image.Image:
        """As `paint_window`, in haste if the painter has a quicker way."""
        return self.paint_window(window)

    def blanked(self, ink: np.ndarray, window: Bounds, factor: int = 1) -> np.ndarray:
        return blanked(ink, self.scene.labels, window, factor, self.request.loop)

    def seen_from(self, window: Bounds, factor: int = 1) -> Bounds:
        """All that the network must be shown to paint the window as it is in the whole."""
        description = self.model.description
        limits = self.extent.bounds.finer(factor).grown(_BORDER).aligned(description.multiple)
        if description.halo is None:
            return limits
        seen = window.grown(description.halo).aligned(description.multiple)
        return seen.clipped(limits._replace(left=seen.left, right=seen.right) if self.request.loop else limits)
