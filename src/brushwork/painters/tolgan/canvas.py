"""Paints a scene's map with TOLGAN. Its ridges, guide lines and shade play no part, and there are no styles."""

from typing import Annotated

import cv2
import msgspec
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component, for_networks
from brushwork.maps.scene import Scene
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.feed import map_inputs
from brushwork.painters.ink.request import InkRequest
from brushwork.runtime.model import Model
from brushwork.runtime.tiles import window_of

_TRUNCATION = 1.5
"""Deviations at which the latent is clipped. Further out, pictures are nearly blank or nearly black."""
_OVERHANG_PIXELS = 14
"""How far a twig or a dot of moss may reach into the sky."""
_UNCOVERED = (Component.SKY, Component.WATER, Component.MIST, Component.EXCLUDED)


class _Vocabulary(msgspec.Struct):
    latent: Annotated[int, msgspec.Meta(ge=1, le=4096)]


class TolganCanvas(Canvas):
    def __init__(self, scene: Scene, request: InkRequest, model: Model, source: str | None = None) -> None:
        super().__init__(scene, request, model, source, loop_multiple=model.description.multiple)
        rng = np.random.default_rng(self.noise.fork("latent").seed)
        latent = rng.standard_normal((1, model.vocabulary(_Vocabulary).latent), np.float32)
        self._latent = latent.clip(-_TRUNCATION, _TRUNCATION)

    def ink(self, window: Bounds, factor: int = 1, with_coverage: bool = False) -> np.ndarray:
        seen = self.seen_from(window)
        labels = for_networks(window_of(self.scene.labels, seen, self.request.loop))
        inputs = map_inputs(labels, seen, self.noise)
        if self.model.description.format == 1:  # those graphs take an underdrawing, and do not read it
            inputs["guide"] = np.zeros((1, 2, *labels.shape), np.float32)
        strength = np.array([self.request.enhance], np.float32)
        (density,) = self.model.run("painter", **inputs, latent=self._latent, strength=strength)
        inside = window.within(seen)
        if len(density[0]) == 1:  # a model in colour may tint its skies, but one ink there is only ever a speck
            density *= _near_things(labels)
        clear = [255 - cv2.convertScaleAbs(np.maximum(plane[inside], 0), alpha=255) for plane in density[0]]
        ink = cv2.merge(clear * (3 // len(clear)))
        things = np.isin(labels[inside], _UNCOVERED, invert=True) * np.uint8(255)
        return self.blanked(np.dstack([ink, things]) if with_coverage else ink, window)


def _near_things(labels: np.ndarray) -> np.ndarray:
    """0 in open sky and on excluded paper, rising to 1 at the edge of anything else."""
    things = np.isin(labels, (Component.SKY, Component.EXCLUDED), invert=True).astype(np.float32)
    side = _OVERHANG_PIXELS + 1
    return cv2.blur(cv2.dilate(things, np.ones((side, side), np.uint8)), (side, side))
