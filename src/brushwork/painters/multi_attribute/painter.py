"""Runs the Multi-Attribute generator over a whole photo. Instance norm sees all of it, so there are no tiles."""

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Extent
from brushwork.images.read import fit, on_white
from brushwork.painters.multi_attribute.feed import Feed, network_input
from brushwork.painters.oil.attributes import Choice, Vocabulary
from brushwork.painters.oil.request import OilRequest, oil_working_extent
from brushwork.runtime.model import Model
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import WORKING_SHORT_SIDE, Progress, window_of

_MOST_PIXELS = 2_000_000
"""That the network is given at once. They take about 0.8 GB."""
_COLOUR_BLUR_PIXELS = 6


def paint_whole(
    photo: Image.Image,
    choice: Choice,
    request: OilRequest,
    model: Model,
    output: Extent,
    origin: tuple[int, int],
    progress: Progress,
) -> np.ndarray:
    """uint8 RGB at the size that the network paints. `origin` is the photo's corner on the working grid."""
    feed, working = model.vocabulary(Feed), oil_working_extent(output, request)
    zoom = min(feed.short_side / WORKING_SHORT_SIDE, (_MOST_PIXELS / working.pixels) ** 0.5)
    frame = working.scaled(zoom).bounds.shifted(round(origin[0] * zoom), round(origin[1] * zoom))
    window = frame.aligned(max(8, model.description.multiple))
    seen = window_of(np.asarray(on_white(fit(photo, frame.extent, output))), window.shifted(-frame.left, -frame.top))
    attributes = model.vocabulary(Vocabulary).vector(choice)
    for pictures in progress([network_input(seen, window, feed, Noise(request.seed))], "painting"):
        (planes,) = model.run("painter", pictures=pictures[None], attributes=attributes[None])
    painting = cv2.merge(list(255 * planes[0]))
    if request.keep_colours:
        painting -= cv2.GaussianBlur(painting - seen, (0, 0), _COLOUR_BLUR_PIXELS)
    return painting[frame.within(window)].clip(0, 255).round().astype(np.uint8)
