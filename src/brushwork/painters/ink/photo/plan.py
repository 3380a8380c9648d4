"""The order of work for a photo: washes, broad strokes, contours, dressing, and last the eyes."""

import dataclasses
from functools import lru_cache

import cv2
import numpy as np
from msgspec.structs import replace

from brushwork.geometry import Bounds
from brushwork.painters.ink.drawing.brush import Stage
from brushwork.painters.ink.photo.accents import accents, blots
from brushwork.painters.ink.photo.blooms import blooms
from brushwork.painters.ink.photo.broad import broad_strokes
from brushwork.painters.ink.photo.emphasis import Emphasis, emphasis_of
from brushwork.painters.ink.photo.features import features
from brushwork.painters.ink.photo.growth import grass, ripples, woods
from brushwork.painters.ink.photo.jaw import jaw
from brushwork.painters.ink.photo.land import along_ridges, folds
from brushwork.painters.ink.photo.lines import outlines, ranked_contours
from brushwork.painters.ink.photo.rubs import rubs
from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.ink.photo.sun import halo
from brushwork.painters.ink.photo.tints import in_primaries, own_hue, tints
from brushwork.painters.ink.photo.tones import Tones, tones_of
from brushwork.painters.ink.photo.washes import coats
from brushwork.painters.ink.styles import Style
from brushwork.painters.look.contours import Contours
from brushwork.painters.look.look import Look
from brushwork.painters.look.planes import ramp
from brushwork.painters.marks.ink import Surface
from brushwork.painters.marks.marks import Marks, Wash
from brushwork.runtime.noise import Noise
from brushwork.runtime.session import together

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

    def up_to(self, stages: int) -> Plan:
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
        return together(lambda: surface.marks(self.fine), lambda: self._washes(surface))

    def _washes(self, surface: Surface) -> np.ndarray:
        box = self.wash.box
        washes = surface.washes([self.wash]) + surface.marks(self.broad) * surface.plane(self.room, box)
        washes *= 1 - np.minimum(
            surface.plane(self.whites, box) * (1 + 0.3 * min(surface.scale - 1, 4) * surface.tooth), 1
        )
        return washes + surface.washes(self.last)


def plan_photo(look: Look, style: Style, noise: Noise) -> Plan:
    # A photo brings texture of its own, under which a style's densest would bury it.
    style = replace(style, **{name: min(getattr(style, name), most) for name, most in _DENSEST.items()})
    sketch, _ = together(
        lambda: Sketch(look, _emphasis(look), _tones(look, own_hue(style)), style, noise),
        lambda: (look.contours, look.sun),
    )
    emphasis, (petals, blooming) = sketch.emphasis, blooms(sketch)

    def lines() -> tuple[list[Marks], Wash, np.ndarray, Wash]:
        rub, textures, whites = rubs(sketch)
        jaws = [line for face in look.faces for line in jaw(sketch, face)]
        ranked, dressing = ranked_contours(sketch, jaws), []
        if look.outdoors:
            ridges = Contours(*(np.concatenate(each) for each in zip(*ranked[:3], strict=True)))
            dressing = along_ridges(sketch, ridges) + grass(sketch) + ripples(sketch)
        drawn = [*outlines(sketch, ranked), *jaws, *textures, blots(sketch, blooming)]
        return drawn + dressing, rub, whites, accents(sketch)

    def masses() -> tuple[list[Marks], Wash, list[Marks], np.ndarray, Wash, np.ndarray | None]:
        tone, grown = sketch.tones.wanted, []
        if look.outdoors:
            (folded, hollows), (trees, clearings) = folds(sketch), woods(sketch)
            tone, grown = (tone * (1 + 2.2 * (hollows + clearings))).clip(0, 1), folded + trees
        wash = coats(sketch, tone * (1 - 0.6 * blooming))
        return grown, wash, *broad_strokes(sketch, tone * (1 - blooming), wash), tints(sketch)

    (grown, wash, broad, room, bleeding, tinted), (fine, rub, whites, blacks) = together(masses, lines)
    broad, room = broad + petals, np.maximum(room * (1 - blooming), blooming)
    fine, last = fine + grown, [bleeding, rub, blacks]
    body = np.maximum(look.subject, emphasis.solid * ramp(emphasis.presence, 0.1, 0.55))
    if look.sun:
        glow, reserved = halo(sketch, look.sun)
        last.append(glow)
        whites, body = np.maximum(whites, reserved), np.maximum(body, reserved)
    for face in look.faces:
        touch, drawn, white = features(sketch, face)
        last.append(touch)
        fine.append(drawn)
        box = Bounds(*map(round, touch.box))
        whites[box.slices] += cv2.resize(white, box.extent, interpolation=cv2.INTER_AREA)
    whites = whites.clip(0, 1)
    tinted = None if tinted is None else tinted * in_primaries(1 - whites)
    return Plan(wash, broad, room, whites, last, fine, tinted, body)


# These two are the same for every seed, and for most styles.
@lru_cache(maxsize=1)
def _emphasis(look: Look) -> Emphasis:
    return emphasis_of(look)


@lru_cache(maxsize=2)
def _tones(look: Look, hue: float) -> Tones:
    return tones_of(look, _emphasis(look), hue)
