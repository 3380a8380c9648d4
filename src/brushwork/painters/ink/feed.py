"""What the ink networks are fed. Training and painting both come through here."""

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import for_networks
from brushwork.runtime.noise import Noise

NOISE_PLANES = 4


def network_inputs(
    labels: np.ndarray, line: np.ndarray, wash: np.ndarray, window: Bounds, noise: Noise
) -> dict[str, np.ndarray]:
    """The picture-shaped inputs, as a batch of one, from uint8 planes that cover a window with even edges."""
    return map_inputs(labels, window, noise) | {"guide": np.stack([line, wash])[None] * np.float32(1 / 255)}


def map_inputs(labels: np.ndarray, window: Bounds, noise: Noise) -> dict[str, np.ndarray]:
    """The map and the noise of its place on the canvas, both at half size."""
    half, noise = window.coarser(2), noise.coarser(2)
    planes = [noise.fork("brush", index).white(half) for index in range(2)]
    planes += [(noise.fork("brush", side).smooth(half, side) - np.float32(0.5)) * np.float32(4) for side in (2.3, 7)]
    return {"labels": for_networks(labels[None, None, ::2, ::2]), "noise": np.stack(planes)[None]}
