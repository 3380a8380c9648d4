"""The guided oil painter: rules plan and lay the strokes, and the network retouches them."""

from collections.abc import Callable

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.canvas import Underpainting, magnify
from brushwork.painters.oil.glaze import glaze, network_input
from brushwork.painters.oil.job import OilJob
from brushwork.painters.oil.strokes import plan_strokes
from brushwork.runtime.noise import Noise
from brushwork.runtime.session import workers
from brushwork.runtime.tiles import Progress, each_tile, tiles

# Strokes are drawn at the output's size up to these limits, and the refiner enlarges from there.
_DRAWN_PIXELS = 26_000_000
_DRAWN_ZOOM = 8
_SOFT_ZOOM = 1.6


def paint_strokes(job: OilJob) -> np.ndarray:
    """uint8 RGB at the working size, or up to the output's."""
    vocabulary, output, progress = job.model.vocabulary(Vocabulary), job.output, job.progress
    seen, window, inside = job.framed()
    plan = plan_strokes(seen, window, vocabulary.brush(job.choice), Noise(job.request.seed))
    underpainting = _drawn(plan, window.extent.bounds, progress)
    start = network_input(underpainting, seen)
    change = glaze(job.model, start, vocabulary.vector(job.choice), progress)
    if job.request.keep_colours:
        strayed = change + cv2.merge(list(start[:3] - start[-3:])) * 255
        change -= cv2.GaussianBlur(strayed, (0, 0), 4)
    change = cv2.resize(change, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    if output.width > job.working.width and output.height > job.working.height:
        return _enlarged(plan, underpainting, change, inside, output, progress)
    return cv2.add(underpainting, change, dtype=cv2.CV_8U)[inside.slices]


def _drawn(plan: Underpainting, area: Bounds, progress: Progress) -> np.ndarray:
    if len(tiles(area)) > 1:
        return _in_tiles(plan.draw, area, progress, "planning")
    with workers() as pool:
        return plan.draw(area, each=pool.map)


def _enlarged(
    plan: Underpainting,
    underpainting: np.ndarray,
    change: np.ndarray,
    inside: Bounds,
    output: Extent,
    progress: Progress,
) -> np.ndarray:
    """Draws the strokes again at the output's size, or as near to it as is affordable."""
    drawn = output.scaled(
        min(1, (_DRAWN_PIXELS / output.pixels) ** 0.5, _DRAWN_ZOOM * inside.extent.width / output.width)
    )
    zoom = max(drawn.width / inside.extent.width, drawn.height / inside.extent.height)
    if zoom > _SOFT_ZOOM:
        # The network's marks would be blurs at this size. The strokes take up its colours, and it keeps a thin glaze.
        plan = plan.recoloured(change)
        redrawn = _drawn(plan, Extent(change.shape[1], change.shape[0]).bounds, progress)
        change = cv2.GaussianBlur(change + underpainting - redrawn, (0, 0), min(0.6 * zoom, 2.4))

    def draw(tile: Bounds) -> np.ndarray:
        return cv2.add(plan.draw(tile, zoom), magnify(change, tile, zoom), dtype=cv2.CV_8U)

    return _in_tiles(
        draw, drawn.bounds.shifted(round(inside.left * zoom), round(inside.top * zoom)), progress, "brushing"
    )


def _in_tiles(draw: Callable[[Bounds], np.ndarray], area: Bounds, progress: Progress, stage: str) -> np.ndarray:
    picture = np.empty((area.extent.height, area.extent.width, 3), np.uint8)

    def fill(tile: Bounds) -> None:
        picture[tile.within(area)] = draw(tile)

    each_tile(fill, tiles(area), progress, stage)
    return picture
