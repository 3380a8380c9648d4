"""Runs the Multi-Attribute generator over a whole photo. Instance norm sees all of it, so there are no tiles."""

import cv2
import numpy as np

from brushwork.painters.multi_attribute.feed import Feed, network_input
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.job import OilJob
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import WORKING_SHORT_SIDE

_MOST_PIXELS = 2_000_000
"""That the network is given at once. They take about 0.8 GB."""
_COLOUR_BLUR_PIXELS = 6


def paint_whole(job: OilJob) -> np.ndarray:
    """uint8 RGB at the size that the network paints."""
    feed, attributes = job.model.vocabulary(Feed), job.model.vocabulary(Vocabulary).vector(job.choice)
    zoom = min(feed.short_side / WORKING_SHORT_SIDE, (_MOST_PIXELS / job.working.pixels) ** 0.5)
    seen, window, inside = job.framed(zoom)
    for pictures in job.progress([network_input(seen, window, feed, Noise(job.request.seed))], "painting"):
        (planes,) = job.model.run("painter", pictures=pictures[None], attributes=attributes[None])
    painting = cv2.merge(list(255 * planes[0]))
    if job.request.keep_colours:
        painting -= cv2.GaussianBlur(painting - seen, (0, 0), _COLOUR_BLUR_PIXELS)
    return painting[inside.slices].clip(0, 255).round().astype(np.uint8)
