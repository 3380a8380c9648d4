"""A scene's photo, planned once and laid over any window of what is painted from its map."""

from functools import lru_cache

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.planes import Plane
from brushwork.maps.scene import Scene
from brushwork.painters.ink.drawing.brush import Stage
from brushwork.painters.ink.photo.fidelity import look_at
from brushwork.painters.ink.photo.plan import Plan, plan_photo
from brushwork.painters.ink.photo.strata import stratum
from brushwork.painters.ink.photo.tints import in_primaries
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.styles import Style
from brushwork.painters.look.look import Look
from brushwork.painters.look.planes import ramp
from brushwork.painters.marks.ink import Surface
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.noise import Noise

_FEATHER = 15
"""The photo fades out over this many working pixels before whatever is drawn."""
_LOOP_FADE = 70
"""The two ends of a loop meet in mist this wide."""
_TAKES = 3
"""A region that is painted again gets one of this many other plans."""


class Likeness:
    def __init__(self, scene: Scene, request: InkRequest, style: Style, plane: Plane | None = None) -> None:
        """`scene` is `settled` and on the working grid. With a `plane`, only that one of the photo's three is laid."""
        assert scene.photo_mask is not None
        self._scene, self._request, self._style, self._plane = scene, request, style, plane
        self._shown = cv2.blur(cv2.erode(scene.photo_mask, np.ones((5, 5), np.uint8)), (_FEATHER, _FEATHER))
        self._look = look_at(scene)
        self._plan = _plan(self._look, style, request.seed)
        self._misted = None
        if request.loop:
            width, height = scene.extent
            inward = np.minimum(np.arange(width), np.arange(width)[::-1]).astype(np.float32)
            reach = _LOOP_FADE * (0.5 + Noise(request.seed).smooth(Bounds(0, 0, 1, height), 1, 60))
            self._misted = ramp(inward / reach, 0.05, 1) ** 1.5

    def marks_by_stage(self) -> list[list[Marks]]:
        """In working pixels."""
        scale = self._scene.extent.height / self._look.extent.height
        return [[each.scaled(scale) for each in batches] for batches in self._plan.by_stage()]

    def over(self, ink: np.ndarray, window: Bounds, factor: int = 1, stages: int = len(Stage)) -> np.ndarray:
        """`ink` is the map's, as uint8 RGB on white or with coverage too, on a grid `factor` times the working one."""
        scene, look, plan = self._scene, self._look, self._plan
        surface = Surface(window, factor * scene.extent.height / look.extent.height, Noise(self._request.seed))
        box = look.extent.bounds
        shown = surface.plane(self._shown, box) * np.float32(1 / 255)
        if not shown.any():
            return ink
        shown = ramp(shown + 0.25 * surface.fibres, 0.4, 0.85)
        if self._misted is not None:
            shown *= surface.plane(self._misted, box)
        density = self._laid(plan.up_to(stages), surface)
        if scene.seeds is not None and scene.seeds.any():
            takes = np.where(scene.seeds, 1 + (scene.seeds - 1) % _TAKES, 0)
            for take in range(1, _TAKES + 1):
                if (share := surface.plane(cv2.blur((takes == take) * np.float32(1), (5, 5)), box)).any():
                    again = self._laid(_plan(look, self._style, self._request.seed + take).up_to(stages), surface)
                    density += (again - density) * in_primaries(share)
        body = surface.plane(plan.body, box)
        if self._plane is not None:
            own, hidden, tone = (surface.plane(each, box) for each in stratum(look, plan, self._plane))
            density = density * in_primaries(own) + in_primaries(hidden * tone * (1 + 0.5 * surface.fibres))
            body = np.maximum(body * own, hidden)
        # What the photo shows stands before the wash that some styles lay over the sky.
        under = (255 - ink[..., :3]) * np.float32(1 / 255)
        if self._style.overcast:
            under -= np.minimum(under, np.float32(0.42)) * in_primaries(body * shown)
        colour = cv2.convertScaleAbs((1 - under) * cv2.exp(density * in_primaries(-shown)), alpha=255)
        if ink.shape[2] == 3:
            return colour
        cover = cv2.convertScaleAbs(np.maximum(body, 10 * density.max(2)) * shown, alpha=255)
        return np.dstack([colour, np.maximum(ink[..., 3], cover)])

    def _laid(self, plan: Plan, surface: Surface) -> np.ndarray:
        """Density, in three primaries."""
        lines, washes = plan.laid(surface)
        density = in_primaries(lines * np.float32(0.75 + 0.25 * self._request.enhance) + washes)
        if plan.tints is None:
            return density
        return density + surface.plane(plan.tints, plan.wash.box) * in_primaries(1 + 0.25 * surface.fibres)


@lru_cache(maxsize=1 + _TAKES)
def _plan(look: Look, style: Style, seed: int) -> Plan:
    return plan_photo(look, style, Noise(seed))
