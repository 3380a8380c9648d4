"""The canvas for a scene that holds a photo."""

import math
from dataclasses import replace

import msgspec
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.planes import Plane
from brushwork.maps.scene import Scene
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.photo.fidelity import settled
from brushwork.painters.ink.photo.likeness import Likeness
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.split import split_scene
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.model import Model

_FINEST = 7


class PhotoCanvas(InkCanvas):
    """Paints the map where something is drawn or reimagined, and lays the photo's marks on the rest."""

    def __init__(
        self, scene: Scene, request: InkRequest, model: Model, source: str | None = None, plane: Plane | None = None
    ) -> None:
        """With a `plane`, only that one of the photo's three is painted."""
        super().__init__(scene, request, model, source)
        mapped = self.mapped
        self._likeness = None if mapped.photo is None else Likeness(mapped, request, self.style, plane)
        drawn = mapped.labels.any() or (mapped.lines is not None and mapped.lines.any())
        self._blank = self._likeness is not None and not drawn

    def enlargement(self) -> int:
        if self._likeness is None:
            return super().enlargement()
        return min(math.ceil(self.output.height / self.extent.height - 0.01), _FINEST) or 1

    def ink(self, window: Bounds, factor: int = 1, with_coverage: bool = False) -> np.ndarray:
        if self._blank and self.overcast and not with_coverage:
            under = self.washed_ink(window, factor)
        elif self._blank:
            under = np.full((*window.extent[::-1], 3 + with_coverage), 255, np.uint8)
            under[..., 3:] = 0
        else:
            under = super().ink(window, factor, with_coverage)
        return self._likeness.over(under, window, factor, self._stages) if self._likeness else under

    def draft_ink(self, window: Bounds) -> np.ndarray:
        under = super().draft_ink(window)
        return self._likeness.over(under, window) if self._likeness else under

    def planes(self) -> list[Canvas]:
        """A canvas each for the far, the middle and the near."""
        mapped = self.mapped
        request = msgspec.structs.replace(self.request, size=self.output, fidelity=1.0)
        scenes = (
            replace(each, photo_mask=mapped.photo_mask, photo=mapped.photo)
            for each in split_scene(mapped, request.loop)
        )
        return [
            PhotoCanvas(scene, request, self.model, plane=plane) for plane, scene in zip(Plane, scenes, strict=True)
        ]

    def _marks_by_stage(self, factor: int) -> list[list[Marks]]:
        mapped = super()._marks_by_stage(factor)
        if self._likeness is None:
            return mapped
        return [one + other for one, other in zip(mapped, self._likeness.marks_by_stage(), strict=True)]

    def _mapped(self) -> Scene:
        return settled(self.scene, self.request.fidelity)
