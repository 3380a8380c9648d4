"""From a request to a scene: passages are laid side by side, then drawn from far to near."""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, Extent, Size, asked_dpi, check_size
from brushwork.images.write import with_dpi
from brushwork.maps.components import Component, map_image
from brushwork.maps.planes import PLANE_DEPTH, Plane
from brushwork.maps.scene import Scene
from brushwork.painters.compose.layouts import HORIZONS, LAYOUTS, Layout, approach, traffic
from brushwork.painters.compose.outlines import Hand
from brushwork.painters.compose.passage import Passage, Shape
from brushwork.painters.compose.request import DEFAULT_EXTENT, DISTANCES, ComposeRequest
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import WORKING_SHORT_SIDE, working_extent

_PASSAGE_WIDTH = 860
_PASSAGE_HEIGHT = 800
_SCROLL_HORIZON = (0.44, 0.52)
_DRY_BELOW = 0.35
"""With less water than this, a plain spreads forward from the horizon."""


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
    return with_dpi(map_image(compose_scene(request, request.output).labels), asked_dpi(request.size, request.dpi))


def compose_scene(request: ComposeRequest, extent: Extent | None = None) -> Scene:
    """Labels and depth, drawn at `extent`: by default the working grid."""
    stage, shapes = _arrange(request)
    return _draw(shapes, stage, extent or working_extent(request.output), request.loop)


def compose_planes(request: ComposeRequest, extent: Extent | None = None) -> list[Scene]:
    """The same scene as three, far first, each whole behind the others. Where one has nothing, its label is sky."""
    stage, shapes = _arrange(request)
    extent = extent or working_extent(request.output)
    return [_draw([shape for shape in shapes if shape.plane is plane], stage, extent, request.loop) for plane in Plane]


def _arrange(request: ComposeRequest) -> tuple[Extent, list[Shape]]:
    """The extent that the shapes are laid out on, and the shapes from far to near."""
    stage = Extent(*(max(side, WORKING_SHORT_SIDE) for side in working_extent(request.output)))
    hand = Hand(request.seed)
    count = max(1, round(stage.width / _PASSAGE_WIDTH))
    by_seed = hand.choice(DISTANCES)
    distance = request.distance or by_seed
    mixed = count > 1 and not request.distance
    # A hanging scroll does not stretch a layout: it parts the foreground from the rest, and fills the gap.
    height = min(stage.height, _PASSAGE_HEIGHT)
    horizon = height * hand.uniform(*(_SCROLL_HORIZON if mixed else HORIZONS[distance]))
    shapes = _floor(request, stage, horizon)
    widths = np.array([hand.uniform(0.75, 1.25) for _ in range(count)])
    widths *= stage.width / widths.sum()
    for right, width, layout in zip(widths.cumsum(), widths, _programme(hand, distance, mixed), strict=False):
        passage = Passage(hand, request, float(right - width), float(width), height, horizon)
        layout(passage)
        passage.lower_foreground(stage.height - height)
        approach(passage, height - 170, stage.height - 170)
        if request.water >= _DRY_BELOW:
            traffic(passage, stage.height)
        shapes += passage.shapes
    return stage, sorted(shapes, key=lambda shape: (shape.plane, shape.rank))


def _programme(hand: Hand, distance: str, mixed: bool) -> Iterator[Layout]:
    """Layouts along a scroll: mountains and open water take turns, and no layout follows itself."""
    recent: list[Layout] = []
    while True:
        layout = hand.choice([layout for layout in LAYOUTS[distance] if layout not in recent[-3 if mixed else -1 :]])
        recent.append(layout)
        yield layout
        if mixed:
            distance = hand.choice({"level": ("high", "deep"), "high": ("level",), "deep": ("level", "high")}[distance])


def _floor(request: ComposeRequest, stage: Extent, horizon: float) -> list[Shape]:
    """The water that everything stands in, and the plain that replaces it in dry country."""
    x = np.linspace(0, stage.width, stage.width // 4 + 1)

    def band(component: Component, rank: float, front: np.ndarray | float) -> Shape:
        edge = np.column_stack(np.broadcast_arrays(x, front))
        return Shape(Plane.FAR, rank, component, np.vstack(([(stage.width, horizon), (0, horizon)], edge)))

    shapes = [band(Component.WATER, -2, stage.height)]
    if request.water < _DRY_BELOW:
        noise = Noise(request.seed, stage.width if request.loop else None).fork("shoreline")
        bays = noise.smooth(Bounds(0, 0, stage.width + 1, 1), 220)[0, x.astype(int)]
        wet = request.water / _DRY_BELOW
        shapes.append(band(Component.GROUND, -1, horizon + (stage.height - horizon) * (1 - wet) ** (0.5 + 1.5 * bays)))
    return shapes


def _draw(shapes: list[Shape], stage: Extent, extent: Extent, loop: bool) -> Scene:
    labels, depth = np.zeros((2, extent.height, extent.width), np.uint8)
    scale = np.divide(extent, stage)
    for shape in shapes:
        points = (shape.points * scale).round().astype(np.int32)
        left, top, width, height = cv2.boundingRect(points)
        turns = range(left // extent.width, (left + width - 1) // extent.width + 1) if loop else range(1)
        shifts = [-turn * extent.width for turn in turns]
        footprint = Bounds(left, top, left + width, top + height).grown(1)
        behind = max(depth[footprint.shifted(dx, 0).clipped(extent.bounds).slices].max(initial=0) for dx in shifts)
        # One step nearer than all it touches: a byte is then enough for a scroll of any length.
        value = min(max(int(behind) + 1, shape.plane * PLANE_DEPTH), (shape.plane + 1) * PLANE_DEPTH - 1)
        for dx in shifts:
            cv2.fillPoly(labels, [points], int(shape.component), offset=(dx, 0))
            cv2.fillPoly(depth, [points], 0 if shape.component is Component.WATER else value, offset=(dx, 0))
    return Scene(labels, depth)
