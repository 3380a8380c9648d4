"""The network's work on an underdrawing."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.ink.drawing import Underdrawing
from brushwork.painters.ink.feed import network_inputs
from brushwork.runtime.model import Model
from brushwork.runtime.noise import Noise


def finished(
    drawing: Underdrawing, window: Bounds, model: Model, noise: Noise, dryness: float, enhance: float
) -> np.ndarray:
    """uint8 grey, 255 for blank paper."""
    description, needed = model.description, window
    if description.halo is not None:
        # Ink comes only where something is drawn, so an empty sky need not go through the network.
        left, top, width, height = cv2.boundingRect(cv2.max(drawing.line, drawing.wash))
        drawn = Bounds(left, top, left + width, top + height).shifted(window.left, window.top)
        needed = drawn.grown(description.halo).aligned(description.multiple).clipped(window)
    part = needed.within(window)
    inputs = network_inputs(drawing.labels[part], drawing.line[part], drawing.wash[part], needed, noise)
    latent, strength = np.array([[dryness]], np.float32), np.array([enhance], np.float32)
    (density,) = model.run("painter", **inputs, latent=latent, strength=strength)
    clear = np.full(drawing.line.shape, 255, np.uint8)
    clear[part] -= cv2.convertScaleAbs(np.maximum(density[0, 0], 0), alpha=255)
    return clear
