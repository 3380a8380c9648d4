"""Paints parts of one frame after another, and keeps what it has seen of the scene between them."""

from dataclasses import replace
from itertools import combinations

import msgspec
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, Extent
from brushwork.painters.look.faces import Face
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.guided import glazed, grading_of, laid, laying
from brushwork.painters.oil.job import OilJob
from brushwork.painters.oil.manner import manner_of
from brushwork.painters.oil.painter import chosen, oil_job
from brushwork.painters.oil.request import OilRequest
from brushwork.painters.oil.sight import CELL, Sight, box_of, sight_of
from brushwork.painters.oil.sketch import Sketch
from brushwork.runtime.model import Model
from brushwork.runtime.noise import Noise
from brushwork.runtime.refiner import refine
from brushwork.runtime.tiles import silently

_REACH = 24
"""How far round a part the photo is read, in working pixels. What lies further changes its paint too little to see."""
_FILTERED = 3
"""The pixels round a part that resizing it reads."""
_OVERHEAD = 25_000
"""Painting one more window costs as much as this many working pixels."""
_STALE = 0.3
"""The scene is looked at again once this share of a frame has been painted, and whenever a face is."""
_SAME_FACE = 0.3
"""In sizes of the face: one that is this near in place and in size to another, seen earlier, is the same."""


class Retoucher:
    """For frames of one size, with a guided model."""

    def __init__(self, request: OilRequest, model: Model) -> None:
        choice, share = chosen(request, model)
        self._request, self._model = msgspec.structs.replace(request, reference_share=share), model
        self._manner = manner_of(model.vocabulary(Vocabulary), choice, self._request)
        self._grading = grading_of(request, self._manner)
        self._sight, self._seen_at, self._painted = Sight.blind(Extent(CELL, CELL)), (0, 0), _STALE
        self._overdue: list[Bounds] = []

    def overdue(self) -> list[Bounds]:
        """The faces that were found in the last frame after some of their paint was laid. Each is told once."""
        boxes, self._overdue = self._overdue, []
        return boxes

    def paint(self, photo: Image.Image, origin: tuple[int, int], parts: list[Bounds]) -> Image.Image:
        """As `render_oil` of an RGB photo at its own size, but right only in these parts."""
        job, finish = oil_job(photo, self._request, self._model, None, origin, silently)
        return refine(self._strokes(job, parts), job.output, Noise(job.request.seed), finish=finish)

    def _strokes(self, job: OilJob, parts: list[Bounds]) -> np.ndarray:
        seen, window, inside = job.framed()
        area, scale = laying(job.output, inside)
        whole, brush = window.extent.bounds, self._manner.brush
        boxes = [part.rescaled(job.output, inside.extent).shifted(*inside[:2]).grown(_FILTERED) for part in parts]
        sight = self._look(job.photo, window, inside, boxes)
        around = [box.grown(_REACH).aligned(max(8, job.model.description.multiple)).clipped(whole) for box in boxes]
        picture = np.zeros((*area.extent[::-1], 3), np.uint8)
        # Cubist shapes are traced whole.
        for part in [whole] if brush.facets > 0.02 else _merged(around):
            place = part.shifted(*window[:2])
            sketch = Sketch(seen[part.slices], place, sight.within(part), brush, self._grading, Noise(job.request.seed))
            plan, ready = glazed(job, sketch, self._manner, scale)
            left, top = round(part.left * scale), round(part.top * scale)
            for box in (box for box, read in zip(boxes, around, strict=True) if read.clipped(part) == read):
                wanted = Bounds(*(round(edge * scale) for edge in box)).clipped(area)
                own = wanted.shifted(-left, -top)
                picture[wanted.within(area)] = laid(plan, own, scale) if ready is None else ready[own.slices]
        return picture

    def _look(self, photo: Image.Image, window: Bounds, inside: Bounds, boxes: list[Bounds]) -> Sight:
        pixels, (left, top) = np.asarray(photo), self._seen_at
        sight = replace(self._sight.within(window.shifted(-left, -top)), photo=pixels, frame=inside)
        self._painted += sum(box.extent.pixels for box in boxes) / inside.extent.pixels
        if self._painted < _STALE and all(box_of(face).clipped(box).empty for face in sight.faces for box in boxes):
            return sight
        new = sight_of(pixels, inside, window.extent)
        faces = []
        for face in new.faces:
            known, box = next((each for each in sight.faces if _same(face, each)), None), box_of(face).clipped(inside)
            if (not known or len(known.eyes) < len(face.eyes)) and all(box.clipped(each) != box for each in boxes):
                self._overdue.append(
                    box.shifted(-inside.left, -inside.top).rescaled(inside.extent, Extent(*photo.size))
                )
            faces.append(_steadied(face, known) if known else face)
        self._sight, self._seen_at, self._painted = replace(new, faces=faces), window[:2], 0
        return self._sight


def _same(face: Face, earlier: Face) -> bool:
    return max(abs(face.centre - earlier.centre), 2 * abs(face.size - earlier.size)) < _SAME_FACE * earlier.size


def _steadied(face: Face, earlier: Face) -> Face:
    """A face keeps its size, and so its brushes, and an eye that a blink hides keeps its place."""
    carried = [eye + face.centre - earlier.centre for eye in earlier.eyes]
    return face._replace(size=earlier.size, eyes=max(face.eyes, carried, key=len))


def _merged(boxes: list[Bounds]) -> list[Bounds]:
    """Any two that are quicker painted as one."""
    boxes = list(dict.fromkeys(boxes))
    for one, other in combinations(boxes, 2):
        if one.union(other).extent.pixels < one.extent.pixels + other.extent.pixels + _OVERHEAD:
            return _merged([one.union(other), *(box for box in boxes if box not in (one, other))])
    return boxes
