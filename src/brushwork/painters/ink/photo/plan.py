"""The order of work for a photo: washes, broad strokes, contours, dressing, and last the eyes."""

import dataclasses

import cv2
import numpy as np
from msgspec.structs import replace

from brushwork.geometry import Bounds
from brushwork.painters.ink.drawing.brush import Stage
from brushwork.painters.ink.photo.accents import accents, blots
from brushwork.painters.ink.photo.blooms import blooms
from brushwork.painters.ink.photo.broad import broad_strokes
from brushwork.painters.ink.photo.emphasis import emphasis_of
from brushwork.painters.ink.photo.features import features
from brushwork.painters.ink.photo.growth import grass, ripples, woods
from brushwork.painters.ink.photo.jaw import jaw
from brushwork.painters.ink.photo.land import along_ridges, folds
from brushwork.painters.ink.photo.lines import outlines, ranked_contours
from brushwork.painters.ink.photo.rubs import rubs
from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.ink.photo.sun import halo
from brushwork.painters.ink.photo.tints import own_hue, tints
from brushwork.painters.ink.photo.tones import tones_of
from brushwork.painters.ink.photo.washes import coats
from brushwork.painters.ink.styles import Style
from brushwork.painters.look.contours import Contours
from brushwork.painters.look.look import Look
from brushwork.painters.look.planes import ramp
from brushwork.painters.marks.ink import Surface
from brushwork.painters.marks.marks import Marks, Wash
from brushwork.runtime.noise import Noise

_DENSEST = {"fibres": 1.8, "cuts": 1.2, "dabs": 1.0, "rain": 1.0}


@dataclasses.dataclass(frozen=True, eq=False)
class Plan:
    wash: Wash
    broad: list[Marks]
    room: np.ndarray
    """From 0 to 1: where the broad strokes may go."""
    whites: np.ndarray
    """From 0 to 1: what is kept clear of wash."""
    last: list[Wash]
    """Washes that go over the whites too."""
    fine: list[Marks]
    tints: np.ndarray | None
    body: np.ndarray
    """From 0 to 1: where something stands, though it may be left as paper."""

    def by_stage(self) -> list[list[Marks]]:
        """For each `Stage`. A photo's texture is among its lines, and its broad strokes follow those."""
        return [self.fine, self.broad, [], []]

    def up_to(self, stages: int) -> "Plan":
        """With only the first so many of those."""
        washed = stages > Stage.WASH
        return dataclasses.replace(
            self,
            fine=self.fine * (stages > Stage.CONTOUR),
            broad=self.broad * (stages > Stage.TEXTURE),
            wash=self.wash if washed else dataclasses.replace(self.wash, shapes=[], depths=[]),
            tints=self.tints if washed else None,
            last=self.last * (stages > Stage.ACCENT),
        )

    def laid(self, surface: Surface) -> tuple[np.ndarray, np.ndarray]:
        """The density of the lines and of the washes."""
        box = self.wash.box
        washes = surface.washes([self.wash]) + surface.marks(self.broad) * surface.plane(self.room, box)
        washes *= 1 - np.minimum(
            surface.plane(self.whites, box) * (1 + 0.3 * min(surface.scale - 1, 4) * surface.tooth), 1
        )
        return surface.marks(self.fine), washes + surface.washes(self.last)


def plan_photo(look: Look, style: Style, noise: Noise) -> Plan:
    # A photo brings texture of its own, under which a style's densest would bury it.
    style = replace(style, **{name: min(getattr(style, name), most) for name, most in _DENSEST.items()})
    emphasis = emphasis_of(look)
    sketch = Sketch(look, emphasis, tones_of(look, emphasis, own_hue(style)), style, noise)
    jaws = [line for face in look.faces for line in jaw(sketch, face)]
    ranked, (rub, textures, whites) = ranked_contours(sketch, jaws), rubs(sketch)
    petals, blooming = blooms(sketch)
    fine, tone = [*outlines(sketch, ranked), *jaws, *textures, blots(sketch, blooming)], sketch.tones.wanted
    if look.outdoors:
        (folded, hollows), (trees, clearings) = folds(sketch), woods(sketch)
        ridges = Contours(*(np.concatenate(each) for each in zip(*ranked[:3], strict=True)))
        fine += folded + along_ridges(sketch, ridges) + trees + grass(sketch) + ripples(sketch)
        tone = (tone * (1 + 2.2 * (hollows + clearings))).clip(0, 1)
    wash = coats(sketch, tone * (1 - 0.6 * blooming))
    broad, room, bleeding = broad_strokes(sketch, tone * (1 - blooming), wash)
    broad, room = broad + petals, np.maximum(room * (1 - blooming), blooming)
    last = [bleeding, rub, accents(sketch)]
    body = np.maximum(look.subject, emphasis.solid * ramp(emphasis.presence, 0.1, 0.55))
    if look.sun:
        glow, reserved = halo(sketch, look.sun)
        last.append(glow)
        whites, body = np.maximum(whites, reserved), np.maximum(body, reserved)
    for face in look.faces:
        touch, lines, white = features(sketch, face)
        last.append(touch)
        fine.append(lines)
        box = Bounds(*map(round, touch.box))
        whites[box.slices] += cv2.resize(white, box.extent, interpolation=cv2.INTER_AREA)
    whites, tinted = whites.clip(0, 1), tints(sketch)
    tinted = None if tinted is None else tinted * (1 - whites[..., None])
    return Plan(wash, broad, room, whites, last, fine, tinted, body)
