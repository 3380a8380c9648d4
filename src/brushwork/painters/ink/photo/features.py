"""Eyes, brows, nose and mouth: their own shapes in the photo, in fine lines and small touches of black."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.ink.photo.lines import drawn
from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.look.contours import Contours, trace_contours
from brushwork.painters.look.faces import Face, cropped
from brushwork.painters.look.look import lab_planes, resized
from brushwork.painters.look.planes import blurred, disc, levels, mixed, ramp
from brushwork.painters.marks.marks import Marks, Wash
from brushwork.runtime.fields import sampled


class _Touch(NamedTuple):
    from_shade: float
    """It is laid on what is this much of the way from the skin around it to the darkest of the face."""
    depth: float


_TOUCHES = (_Touch(0.26, 0.16), _Touch(0.45, 0.35), _Touch(0.62, 0.8), _Touch(0.78, 1.6))
_STUDIED_SIZE = 210
"""Every face is studied at about this many pixels, so that a small one has the same lines as a large one."""


def features(sketch: Sketch, face: Face) -> tuple[Wash, Marks, np.ndarray]:
    """Touches, lines, and a plane over the box of the touches that is 1 on the whites of the eyes and the teeth."""
    look, x, y = sketch.look, round(face.centre.real), round(face.centre.imag)
    box = Bounds(x, y, x + 1, y + 1).grown(round(0.85 * face.size)).clipped(face.box)
    zoom = min(_STUDIED_SIZE / face.size, 4)
    extent = box.extent.scaled(zoom)
    unit = face.size * zoom / _STUDIED_SIZE
    light, red, _ = lab_planes(resized(cropped(look.photo, box, look.extent), extent))
    zone = cv2.resize(sketch.features[box.slices], extent)
    columns, rows = np.arange(extent.width, dtype=np.float32), np.arange(extent.height, dtype=np.float32)[:, None]

    def near(places: list[complex], across: float, down: float) -> np.ndarray:
        plane = np.zeros_like(light)
        for place in places:
            offset, size = complex(place - complex(*box[:2])) * zoom, face.size * zoom
            reach = ((columns - offset.real) / (across * size)) ** 2 + ((rows - offset.imag) / (down * size)) ** 2
            plane = np.maximum(plane, ramp(np.sqrt(reach), 1.15, 0.8))
        return plane

    eyes, mouth = near(face.eyes, 0.14, 0.085), near([face.mouth] if face.mouth else [], 0.24, 0.13)
    zone = zone * near([face.centre], 0.75, 0.75)
    # Shade is measured against the skin beside it, so neither complexion nor a shadowed cheek matters.
    beside = cv2.medianBlur(
        cv2.convertScaleAbs(cv2.dilate(blurred(light, 1.5), disc(2)), alpha=255), 2 * round(24 * unit) + 1
    )
    beside = blurred(beside / np.float32(255), 4)
    light = blurred(light, 0.7)
    darkest = levels(light, eyes if face.eyes else zone, 1.5)[0]
    shade = (beside - light) / np.maximum(beside - darkest, 0.1)
    lips = mouth * ramp(blurred(red, 2) - levels(red, zone, 40)[0], 0.005, 0.05)
    inked = np.maximum(shade * mixed(0.82, 1.08, eyes), 0.3 * lips + 0.6 * lips * shade.clip(0)) * zone
    # Black is for the eyes and brows. A shadow beside the nose, however deep, is only a wash.
    if face.human and face.mouth:
        nose = near([(face.mouth + 2 * face.centre) / 3], 0.24, 0.2) * (1 - eyes) * (1 - mouth)
        inked = mixed(inked, np.minimum(inked, 0.3 + 2.2 * (blurred(shade, 0.8) - blurred(shade, 5)).clip(0)), nose)
    if face.human:  # a pale iris still needs its tone, or the eye would stare
        inked = np.maximum(inked, 0.66 * near(face.eyes, 0.055, 0.04) * ramp(shade, 0.0, 0.25))
    shapes = [blurred(inked > touch.from_shade, 1.1 - 0.1 * number) for number, touch in enumerate(_TOUCHES)]
    depths = [np.full_like(light, touch.depth) for touch in _TOUCHES]
    wash = Wash(box, shapes, depths, mixed(0.55, 0.2, eyes))

    contours = trace_contours(((1 - shade) * 0.8).clip(0, 1.1))
    strength = contours.strengths.mean(1)
    worth = (
        strength
        * np.sqrt(contours.lengths / 12)
        * sampled(zone * (1 + 0.6 * np.maximum(eyes, mouth)), contours.paths).mean(1)
    )
    if face.human:  # a line under an eye or down the nose would age the face
        under = near([eye + 0.13j * face.size for eye in face.eyes], 0.17, 0.07) * (1 - eyes)
        bridge = near([complex(np.mean(face.eyes)) + 0.04j * face.size], 0.1, 0.15) * (1 - eyes) if face.eyes else 0
        worth *= 1 - 0.7 * sampled(np.maximum(under, bridge), contours.paths).mean(1)
    contours, worth = contours.chosen(worth > 0.13), worth[worth > 0.13]
    contours = Contours(contours.paths / zoom + complex(*box[:2]), *contours[1:])
    widths = np.interp(worth, (0.13, 0.8), (1.1, 2.3)) / zoom**0.7
    loads = np.interp(worth, (0.13, 0.3, 0.7), (0.3, 0.55, 0.85))
    lines = drawn(contours, sketch.keys("features", contours.paths[:, 0]), widths, loads, 0.1)
    grey = ramp(levels(red, zone, 40)[0] - blurred(red, 1), 0.012, 0.04) * face.human
    # Teeth are both greyer and lighter than skin. A lip that only shines keeps its wash.
    teeth = mouth * ramp(levels(red, zone, 40)[0] - blurred(red, 1), 0.025, 0.045) * ramp(shade, 0.0, -0.25)
    return wash, lines, np.maximum(eyes * np.maximum(grey * ramp(shade, 0.45, 0.2), ramp(shade, -0.3, -0.6)), teeth)
