"""How well a model's finished maps match photos' own masks."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from brushwork.maps.components import Component
from brushwork.painters.segment import segment
from brushwork.painters.segment.distance import FAR_BY_CLOSE
from brushwork.painters.segment.surfaces import COMPONENT_BY_SURFACE
from brushwork.training.segment.photos import Photo, Score, score


def measure(photos: Iterable[Photo], model: Path | None = None) -> Score:
    """Masks have no close or far, so the two count as one."""
    mask_values = np.zeros(len(Component), np.uint8)
    for value, component in enumerate(COMPONENT_BY_SURFACE.values(), 1):
        mask_values[[component, FAR_BY_CLOSE.get(component, component)]] = value
    return score(photos, lambda photo, extent: mask_values[np.asarray(segment(photo.path, extent, model))])
