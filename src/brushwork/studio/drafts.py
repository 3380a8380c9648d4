"""The draft of a new thing alone, to lay over the painting. It takes no longer in a crowd, or on a long scroll."""

import cv2
import numpy as np
from msgspec.structs import replace
from PIL import Image

from brushwork.geometry import Bounds
from brushwork.maps.scene import Scene
from brushwork.maps.things import LAND, Thing
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.paper import on_paper
from brushwork.painters.ink.request import InkRequest
from brushwork.runtime.model import Model

MARGIN = 28
_OPACITY_PER_INK = 4
_WHOLE_UP_TO_PIXELS = 200 * 200


def lone_draft(
    thing: Thing, edited: Bounds, scene: Scene, request: InkRequest, model: Model
) -> tuple[Bounds, Image.Image]:
    """A part of the scene, which holds the thing already, and an RGBA picture to stretch over that part."""
    # A tree or a house takes a new form as its shape grows, so a small one is drafted whole.
    is_whole = not (thing.component in LAND or thing.overlay) and thing.bounds.extent.pixels <= _WHOLE_UP_TO_PIXELS
    bounds = (edited.union(thing.bounds) if is_whole else edited).grown(MARGIN).clipped(scene.extent.bounds)
    # A stretch that is no narrower than it is high is painted at the scale of the whole.
    width = min(scene.extent.width, max(scene.extent.height, bounds.extent.width + 2 * MARGIN))
    left = min(max(0, (bounds.left + bounds.right - width) // 2), scene.extent.width - width)
    alone = Scene.of([thing.shifted(-left, 0)], scene.extent._replace(width=width))
    canvas = InkCanvas(alone, replace(request, loop=False), model)
    window = bounds.shifted(-left, 0).rescaled(alone.extent, canvas.extent)

    own = alone.labels[bounds.shifted(-left, 0).slices]
    shown = (own == scene.labels[bounds.slices]) & (own != 0)
    ink, coverage = canvas.draft_ink(window), cv2.resize(shown * np.uint8(255), window.extent)
    # Land may lie behind other land, and an overcast sky is ink that the painting has already.
    if thing.overlay or not (thing.component in LAND or canvas.overcast):
        darkness = 255 - cv2.cvtColor(ink, cv2.COLOR_RGB2GRAY)
        coverage = cv2.max(coverage, cv2.convertScaleAbs(darkness, alpha=_OPACITY_PER_INK))
    image = Image.fromarray(on_paper(ink, canvas.paper, window, None)).convert("RGBA")
    image.putalpha(Image.fromarray(np.minimum(coverage, np.asarray(image)[..., 3])))
    return bounds, image
