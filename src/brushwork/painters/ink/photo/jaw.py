"""The line of the jaw, which a painter draws though the photo has only a change of shade there."""

import numpy as np

from brushwork.painters.ink.photo.sketch import Sketch, brushed
from brushwork.painters.look.faces import Face
from brushwork.painters.look.planes import blurred, ramp
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.fields import sampled, smoothing

_ANGLES = np.linspace(-1.3, 1.3, 33)
"""Radians from straight down the face, as seen from the tip of the nose."""
_REACHES = np.linspace(0.72, 1.22, 33)
"""Against the distance to where the model sees the face end."""
_BEND = 0.07
"""What it costs to move from one reach to the next, where a plain edge gains 1."""
_SMALLEST_FACE = 45
"""In working pixels."""
_WIDTH, _LOAD = 0.0105, 0.58
"""The width is against the size of the face."""


def jaw(sketch: Sketch, face: Face) -> list[Marks]:
    """One stroke, which is pressed where the photo shows the jaw and lifted where it does not."""
    look = sketch.look
    if not (face.human and face.eyes and face.mouth) or face.size < _SMALLEST_FACE:
        return []
    down = face.mouth - np.mean(face.eyes)
    nose, rays = face.mouth - 0.4 * down, np.exp(1j * (np.angle(down) + _ANGLES))[:, None]
    corner, seen = complex(*face.box[:2]), face.chances["face"]
    steps = np.linspace(0, face.size, 40)
    ends = (sampled(seen, nose - corner + rays * steps, len(seen) / face.box.extent.height) > 0.5).mean(1) * face.size
    ends = np.maximum(ends @ smoothing(len(ends), np.linspace(0, 1, len(ends)), 5), 0.3 * face.size)
    places = nose + rays * ends[:, None] * _REACHES
    shade = sampled(np.log(blurred(look.light[face.box.slices], 0.01 * face.size) + np.float32(0.06)), places - corner)
    fall = -np.gradient(shade, axis=1)
    # A neck is most often darker than the chin above it. The lips are not the chin.
    edges = np.maximum(fall, -0.5 * fall) * (np.abs(places - face.mouth) > 0.17 * face.size)
    edges = np.tanh(edges / 0.05)
    path = np.arange(len(_ANGLES)), _best_path(edges - 4 * (_REACHES - 1) ** 2)
    along = np.linspace(0, 1, 41)
    spine = places[path] @ smoothing(len(_ANGLES), along, 7)
    # Against hair, a collar or the paper the face has its outline already.
    bare = np.minimum(*(sampled(look.skin, nose + (spine - nose) * share) for share in (0.9, 1.1)))
    shown = np.interp(along, np.linspace(0, 1, len(_ANGLES)), ramp(edges[path], 0.1, 0.6)) * bare
    pressure = np.convolve(shown, np.hanning(9) / 4, "same")
    widths = max(_WIDTH * face.size, 1.2) * ramp(pressure, 0.15, 0.9)
    keys, load = sketch.keys("jaw", spine[:1]), _LOAD * min(sketch.style.line, 1.1)
    return [brushed(spine[None], keys, (0.3, 1, 0.8, 1.1, 0.8, 1, 0.3), widths[None], load, 0.15, 0.3)]


def _best_path(gains: np.ndarray) -> np.ndarray:
    """The column in each row that gains most in all, less the cost of bending."""
    columns = np.arange(gains.shape[1])
    costs = _BEND * (columns - columns[:, None]) ** 2
    totals = gains.copy()
    for row in range(1, len(gains)):
        totals[row] += (totals[row - 1] - costs).max(1)
    path = [totals[-1].argmax()]
    for total in totals[-2::-1]:
        path.append((total - costs[path[-1]]).argmax())
    return np.array(path[::-1])
