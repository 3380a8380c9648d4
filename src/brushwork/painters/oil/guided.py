"""The guided oil painter: rules plan and lay the strokes, and the network glazes them."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.images.read import on_white
from brushwork.painters.marks.oil import Surface
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.glaze import glaze, network_input, restrained
from brushwork.painters.oil.grading import Grading
from brushwork.painters.oil.job import OilJob
from brushwork.painters.oil.manner import Manner, manner_of
from brushwork.painters.oil.plan import PRINT_SCALE, Plan, for_print, plan_and_lay, plan_painting
from brushwork.painters.oil.request import OilRequest
from brushwork.painters.oil.sight import sight_of
from brushwork.painters.oil.sketch import Sketch
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import Progress, each_tile, silently, tiles

# Strokes are laid at the output's size up to these limits, and the refiner enlarges from there.
_LAID_PIXELS = 36_000_000
_LAID_SCALE = 12
_TILE_SIDE = 800


def paint_strokes(job: OilJob) -> np.ndarray:
    """uint8 RGB at the working size, or up to the output's."""
    plan, area, scale, draft = planned(job)
    return laid(plan, area, scale, job.progress) if draft is None else draft


def laid(plan: Plan, area: Bounds, scale: float, progress: Progress = silently) -> np.ndarray:
    return _in_tiles(lambda tile: plan.lay(tile, scale), area, progress, "brushing")


def planned(job: OilJob) -> tuple[Plan, Bounds, float, np.ndarray | None]:
    """The glazed plan, the window and scale at which to lay it, and the picture itself if that is known already."""
    manner = manner_of(job.model.vocabulary(Vocabulary), job.choice, job.request)
    seen, window, inside = job.framed()
    area, scale = laying(job.output, inside)
    sight = sight_of(np.asarray(on_white(job.photo)), inside, window.extent)
    sketch = Sketch(seen, window, sight, manner.brush, grading_of(job.request, manner), Noise(job.request.seed))
    plan, picture = glazed(job, sketch, manner, scale)
    return plan, area, scale, None if picture is None else picture[area.slices]


def laying(output: Extent, inside: Bounds) -> tuple[Bounds, float]:
    """Where a photo that fills `inside` of the working grid lies on the grid that is laid, and that grid's scale."""
    sized = output.scaled(
        min(1, (_LAID_PIXELS / output.pixels) ** 0.5, _LAID_SCALE * inside.extent.width / output.width)
    )
    scale = max(1, sized.width / inside.extent.width, sized.height / inside.extent.height)
    return inside if scale == 1 else sized.bounds.shifted(round(inside.left * scale), round(inside.top * scale)), scale


def grading_of(request: OilRequest, manner: Manner) -> Grading | None:
    return None if request.keep_colours else Grading(manner.brush, manner.palette)


def glazed(job: OilJob, sketch: Sketch, manner: Manner, scale: float) -> tuple[Plan, np.ndarray | None]:
    """The whole plan of a sketch, and its picture at that scale if that is known already."""
    whole = sketch.window.extent.bounds
    if len(tiles(whole)) == 1:
        # The halves are kept, so that the glaze needs no second laying.
        middle = whole.bottom // 2
        plan, halves = plan_and_lay(sketch, [whole._replace(bottom=middle), whole._replace(top=middle)])
        draft = _stacked(plan, halves)
    else:
        plan, halves = plan_painting(sketch), []
        draft = _in_tiles(plan.lay, whole, job.progress, "planning")
    start = network_input(draft, sketch.photo)
    change = restrained(glaze(job.model, start, manner.attributes, job.progress), start, sketch.sight.zones)
    if job.request.keep_colours:
        strayed = change + cv2.merge(list(start[:3] - start[-3:])) * 255
        change -= cv2.GaussianBlur(strayed, (0, 0), 4)
    plan = replace(for_print(plan, sketch, draft) if scale >= PRINT_SCALE else plan, glaze=change)
    return plan, _stacked(plan, halves) if halves and scale == 1 else None


def _stacked(plan: Plan, halves: list[Surface]) -> np.ndarray:
    return np.vstack([plan.finished(half) for half in halves])


def _in_tiles(lay: Callable[[Bounds], np.ndarray], area: Bounds, progress: Progress, stage: str) -> np.ndarray:
    picture = np.empty((area.extent.height, area.extent.width, 3), np.uint8)

    def fill(tile: Bounds) -> None:
        picture[tile.within(area)] = lay(tile)

    each_tile(fill, tiles(area, _TILE_SIDE), progress, stage)
    return picture
