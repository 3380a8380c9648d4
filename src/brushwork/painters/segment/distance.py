"""Close or far, by the cues that painters use: haze, texture, size and height in the frame."""

import cv2
import numpy as np

from brushwork.maps.components import Component
from brushwork.maps.planes import PLANE_DEPTH, Plane
from brushwork.painters.segment.regions import pieces_of, values_in
from brushwork.painters.segment.ridges import MAX_RIDGES

FAR_BY_CLOSE = {Component.CLOSE_MOUNTAIN: Component.FAR_MOUNTAIN, Component.CLOSE_TREE: Component.FAR_TREE}

_PLANE_BY_COMPONENT = {
    Component.FAR_MOUNTAIN: Plane.FAR,
    Component.CLOSE_MOUNTAIN: Plane.MIDDLE,
    Component.FAR_TREE: Plane.MIDDLE,
} | dict.fromkeys(
    (Component.GROUND, Component.GRASS, Component.ROCK, Component.BUILDING, Component.CLOSE_TREE), Plane.NEAR
)


def with_distance(labels: np.ndarray, layers: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """The labels, with each piece of mountain or wood between two ridges made far if it looks far."""
    haze, texture = _cues(pixels, labels)
    labels = labels.copy()
    height = len(labels)
    for close, far in FAR_BY_CLOSE.items():
        mass = labels == close
        thickness = mass.mean(0)
        behind = np.zeros(labels.shape, bool)
        for layer in values_in(layers[mass]):
            for box, inside in pieces_of(mass & (layers == layer)):
                cues = haze[box][inside].mean(), texture[box][inside].mean(), box[0].stop / height
                # Whatever stands in front of a close piece is close too.
                under_close = (behind[box][:-1] & inside[1:]).sum() > inside.shape[1] / 3
                if not under_close and _nearness(close, *cues, thickness[box[1]].mean()) < 0:
                    labels[box][inside] = far
            behind |= (labels == close) & (layers == layer)
    return labels


def depth_of(labels: np.ndarray, layers: np.ndarray) -> np.ndarray:
    """Larger is nearer, in the three planes of a composed scene. Sky and water are 0."""
    table = np.zeros((len(Component), MAX_RIDGES + 1), np.uint8)
    for component, plane in _PLANE_BY_COMPONENT.items():
        table[component] = plane * PLANE_DEPTH + np.linspace(10, PLANE_DEPTH - 10, MAX_RIDGES + 1)
    return table[labels, layers]


def _cues(pixels: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Haze, 0 to 1: even the shadows are pale or blue. Texture: fine contrast, about 1 in sharp foliage."""
    sky = (labels == Component.SKY).view(np.uint8)
    light = max(*cv2.mean(pixels, sky), 120) if sky.any() else 220
    shadows = cv2.erode(pixels, np.ones((7, 7), np.uint8))
    haze = cv2.transform(shadows.astype(np.float32), np.array([[-0.5, 0.4, 1.1]], np.float32)) / light
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    texture = cv2.absdiff(grey, cv2.medianBlur(grey, 3)) / (cv2.blur(grey, (5, 5)) * np.float32(0.05) + 3)
    return haze.clip(0, 1), texture


def _nearness(component: Component, haze: float, texture: float, foot: float, thickness: float) -> float:
    """Above zero is close. `foot`, of the piece, and `thickness`, of its whole mass, are shares of the height."""
    if component is Component.CLOSE_TREE:
        return 2.5 * (foot - 0.8) + 5 * (min(thickness, 0.35) - 0.16) + 2 * (0.2 - haze) + 0.5 * (min(texture, 1) - 0.5)
    haze = min(haze, 0.55)  # any paler is snow
    return 3 * (foot - 0.62) + 5 * (min(thickness, 0.2) - 0.14) + 4 * (0.25 - haze) + 0.7 * (min(texture, 1) - 0.3)
