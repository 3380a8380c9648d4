"""One photo to be painted in oils, with its settings resolved. Each system's painter takes one."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, Extent
from brushwork.images.read import fit, on_white
from brushwork.painters.oil.attributes import Choice
from brushwork.painters.oil.request import OilRequest, oil_working_extent
from brushwork.runtime.model import Model
from brushwork.runtime.tiles import Progress, window_of


@dataclass(frozen=True)
class OilJob:
    photo: Image.Image
    choice: Choice
    request: OilRequest
    model: Model
    output: Extent
    origin: tuple[int, int]
    """The photo's corner on the working grid."""
    progress: Progress

    @property
    def working(self) -> Extent:
        return oil_working_extent(self.output, self.request)

    def framed(self, zoom: float = 1.0) -> tuple[np.ndarray, Bounds, Bounds]:
        """The photo at `zoom` times the working size, padded to suit the network.

        Returns its uint8 RGB, the window of the canvas that those cover, and where in them the photo lies.
        """
        frame = self.working.scaled(zoom).bounds.shifted(*(round(each * zoom) for each in self.origin))
        window = frame.aligned(max(8, self.model.description.multiple))
        pixels = np.asarray(on_white(fit(self.photo, frame.extent, self.output)))
        seen = window_of(pixels, window.shifted(-frame.left, -frame.top))
        return seen, window, frame.shifted(-window.left, -window.top)
