"""From a request to a scene: passages are laid side by side, then drawn from far to near."""

from collections.abc import Iterator
from itertools import chain, pairwise

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, Extent, Size, asked_dpi, check_size
from brushwork.images.write import with_dpi
from brushwork.maps.components import Component, map_image
from brushwork.maps.planes import Plane
from brushwork.maps.scene import Scene
from brushwork.maps.things import Thing, depths_of, flatten
from brushwork.painters.compose.accents import finished, in_order
from brushwork.painters.compose.approach import approach
from brushwork.painters.compose.layouts import HORIZONS, LAYOUTS, Layout
from brushwork.painters.compose.outlines import Hand
from brushwork.painters.compose.passage import PASSAGE_HEIGHT, Passage, Shape
from brushwork.painters.compose.request import DEFAULT_EXTENT, DISTANCES, ComposeRequest
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import WORKING_SHORT_SIDE, working_extent

_PASSAGE_WIDTH = 860
_PASSAGE_SHARE = (0.75, 1.25)
_SCROLL_HORIZON = (0.44, 0.52)
_DRY_BELOW = 0.35
"""With less water than this, a plain spreads forward from the horizon."""
_BAY_WIDTH = 220
_NEXT_DISTANCES = {"level": ("high", "deep"), "high": ("level",), "deep": ("level", "high")}


def compose(
    size: Size = DEFAULT_EXTENT,
    seed: int = 0,
    *,
    dpi: float | None = None,
    distance: str | None = None,
    water: float = 0.5,
    woodland: float = 0.5,
    emptiness: float = 0.5,
    loop: bool = False,
) -> Image.Image:
    """A new map, as a palette picture. `ComposeRequest` describes the settings."""
    check_size(size, dpi)
    request = ComposeRequest(
        seed=seed, size=size, dpi=dpi, distance=distance, water=water, woodland=woodland, emptiness=emptiness, loop=loop
    )
    return compose_map(request)


def compose_map(request: ComposeRequest) -> Image.Image:
    (stage, shapes), extent = _arrange(request), request.output
    labels = np.zeros(extent[::-1], np.uint8)
    for shape in shapes:  # one at a time: the hidden parts of all would be many times the size of a large map
        thing = _thing(shape, stage, extent, request.seed)
        for copy in _copies(thing, extent, request.loop):
            if not (seen := copy.bounds.clipped(extent.bounds)).empty:
                np.copyto(
                    labels[seen.slices], np.uint8(thing.component), where=thing.mask[seen.within(copy.bounds)] > 0
                )
    return with_dpi(map_image(labels), asked_dpi(request.size, request.dpi))


def compose_scene(request: ComposeRequest, extent: Extent | None = None) -> Scene:
    """A stack of things, drawn at `extent`: by default the working grid."""
    return _scene(request, extent, *_arrange(request))


def compose_planes(request: ComposeRequest, extent: Extent | None = None) -> list[Scene]:
    """The same scene as three, far first, each whole behind the others. Where one has nothing, its label is sky."""
    stage, shapes = _arrange(request)
    return [_scene(request, extent, stage, [shape for shape in shapes if shape.plane is plane]) for plane in Plane]


def _arrange(request: ComposeRequest) -> tuple[Extent, list[Shape]]:
    """The extent that the shapes are laid out on, and the shapes from far to near."""
    stage = Extent(*(max(side, WORKING_SHORT_SIDE) for side in working_extent(request.output)))
    hand = Hand(request.seed)
    count = max(1, round(stage.width / _PASSAGE_WIDTH))
    by_seed = hand.choice(DISTANCES)
    distance = request.distance or by_seed
    mixed = count > 1 and not request.distance
    horizon = min(stage.height, PASSAGE_HEIGHT) * hand.roll(_SCROLL_HORIZON if mixed else HORIZONS[distance])
    shapes = _floor(request, stage, horizon)
    edges = np.cumsum([0, *(hand.roll(_PASSAGE_SHARE) for _ in range(count))])
    edges = (edges * stage.width / edges[-1]).round().astype(int).tolist()
    passages = [Bounds(left, 0, right, stage.height) for left, right in pairwise(edges)]
    for bounds, layout in zip(passages, _programme(hand, distance, mixed), strict=False):
        passage = Passage(hand, request, bounds, horizon)
        passage.lay(layout)
        approach(passage)
        shapes += passage.shapes
    shapes = finished(hand, in_order(shapes), passages, horizon, request.loop)
    return stage, [shape for shape in shapes if request.woodland > shape.woodland]


def _programme(hand: Hand, distance: str, mixed: bool) -> Iterator[Layout]:
    """Layouts along a scroll: mountains and open water take turns, and no layout follows itself."""
    recent: list[Layout] = []
    while True:
        layout = hand.choice([layout for layout in LAYOUTS[distance] if layout not in recent[-3 if mixed else -1 :]])
        recent.append(layout)
        yield layout
        if mixed:
            distance = hand.choice(_NEXT_DISTANCES[distance])


def _floor(request: ComposeRequest, stage: Extent, horizon: float) -> list[Shape]:
    """The water that everything stands in, and the plain that replaces it in dry country."""
    x = np.linspace(0, stage.width, stage.width // 4 + 1)

    def band(component: Component, rank: float, front: np.ndarray | float) -> Shape:
        edge = np.column_stack(np.broadcast_arrays(x, front))
        return Shape(Plane.FAR, rank, component, np.vstack(([(stage.width, horizon), (0, horizon)], edge)))

    shapes = [band(Component.WATER, -2, stage.height)]
    if request.water < _DRY_BELOW:
        noise = Noise(request.seed, stage.width if request.loop else None).fork("shoreline")
        bays = noise.smooth(Bounds(0, 0, stage.width + 1, 1), _BAY_WIDTH)[0, x.astype(int)]
        wet = request.water / _DRY_BELOW
        shapes.append(band(Component.GROUND, -1, horizon + (stage.height - horizon) * (1 - wet) ** (0.5 + 1.5 * bays)))
    return shapes


def _scene(request: ComposeRequest, extent: Extent | None, stage: Extent, shapes: list[Shape]) -> Scene:
    extent = extent or working_extent(request.output)
    things = [_thing(shape, stage, extent, request.seed) for shape in shapes]
    copies = [_copies(thing, extent, request.loop) for thing in things]
    scene = Scene.of(chain.from_iterable(copies), extent)
    if request.loop:  # a thing has one depth on both sides of the seam, or a ridge would show there
        depths = depths_of([thing.shifted(turn * extent.width, 0) for thing in things for turn in (-1, 0, 1)])[1::3]
        shared = [depth for depth, alike in zip(depths, copies, strict=True) for _ in alike]
        flatten(scene.stack, shared, scene.planes, extent.bounds)
    return scene


def _thing(shape: Shape, stage: Extent, extent: Extent, seed: int) -> Thing:
    points = (shape.points * np.divide(extent, stage)).round().astype(np.int32)
    left, top, width, height = cv2.boundingRect(points)
    mask = cv2.fillPoly(np.zeros((height, width), np.uint8), [points], 255, offset=(-left, -top))
    # Not by its number in the stack, which changes with the controls.
    seed = Noise(seed).fork(shape.component.value, round(shape.rank, 3), round(shape.points[0, 1], 3)).seed
    bounds = Bounds(left, top, left + width, top + height)
    return Thing(shape.component, mask, bounds, seed, shape.kind, plane=shape.plane)


def _copies(thing: Thing, extent: Extent, loop: bool) -> list[Thing]:
    """The thing and, if it crosses a loop's seam, its copy on the other side."""
    turns = range(thing.bounds.left // extent.width, (thing.bounds.right - 2) // extent.width + 1) if loop else (0,)
    return [thing.shifted(-turn * extent.width, 0) for turn in turns]
