"""The marks along the sides of cubist planes. A side is a pair of complex ends."""

import numpy as np

from brushwork.painters.look.planes import ramp
from brushwork.painters.marks.oil import Strokes
from brushwork.painters.oil.contours import LINE_PRESSURE
from brushwork.painters.oil.mixing import loaded, outline_colours
from brushwork.painters.oil.sites import sites_at
from brushwork.painters.oil.subject import Subject

# In working pixels.
_EDGING_LENGTH = 26
_SHORTEST_LINE, _LONGEST_LINE = 13, 110
_DEEPENING = 0.2
"""The share by which the darker bank of a strong edge is darkened."""


def edgings(subject: Subject, sides: np.ndarray) -> Strokes:
    """A stroke along each bank of a side, in that bank's colour, so that planes meet at a clean edge."""
    counts = np.ceil(np.abs(sides[:, 1] - sides[:, 0]) / _EDGING_LENGTH - 0.25).astype(int)
    which = np.arange(len(sides)).repeat(counts)
    spans = (sides[which, 1] - sides[which, 0]) / counts[which]
    middles = sides[which, 0] + spans * (np.arange(len(which)) - (counts.cumsum() - counts)[which] + 0.5) + 0.5 + 0.5j
    widths = np.minimum(1.6 + np.abs(spans) / 8, 4.5)
    aside = 0.5j * widths * spans / np.abs(spans)
    spines = np.stack([middles + aside, middles - aside])[..., None] + spans[:, None] * np.array([-0.42, 0, 0.42])
    seen = subject.at(subject.sharp, spines).astype(np.float32)
    colours = seen.mean(2)
    steps = np.abs(colours[0] - colours[1]).max(1)
    clean = (steps > 7) & (np.ptp(seen[..., 1], axis=2) < 10 + 0.6 * steps) & (_on_skin(subject, spines[0]) < 0.5)
    lighter = np.sign((colours - colours[::-1]).sum(2, keepdims=True))
    colours *= 1 + _DEEPENING * np.minimum(lighter, 0.3) * ramp(steps, 5, 40)[:, None]
    spines, widths = spines[clean], np.stack([widths, widths])[clean][:, None] * (0.9, 1, 0.9)
    sites = sites_at(subject, "edgings", spines[:, 1])
    return loaded(subject, sites, spines, widths, colours[clean], boldness=0.15, dryness=0.3, body=0.6)


def ruled_lines(subject: Subject, sides: np.ndarray, reticence: float) -> Strokes:
    """Along the sides that part unlike things. None crosses a face."""
    sides = sides[np.abs(sides[:, 1] - sides[:, 0]) > _SHORTEST_LINE]
    sites, spans = sites_at(subject, "edges", sides.mean(1)), sides[:, 1] - sides[:, 0]
    drawn_spans = spans * np.minimum(1.1, _LONGEST_LINE / np.abs(spans))
    spines = sites.points[:, None] + drawn_spans[:, None] * np.linspace(-0.5, 0.5, 5)
    left, right = (subject.at(subject.fine, spines + side * (spans / np.abs(spans))[:, None]) for side in (3j, -3j))
    steps = np.median(np.abs(left.astype(np.float32) - right).max(2), 1)
    drawn = sites.chance(0) < (steps / 60 + np.abs(spans) / 160 - reticence) * subject.brush.facets
    drawn &= (steps > 14) & (_on_skin(subject, spines) < 0.5)
    sites, darker = sites[drawn], np.minimum(left, right)[drawn].mean(1)
    colours = outline_colours(subject, darker, 0.35 + steps[drawn] / 110)
    widths = (2 + 1.8 * sites.chance(4))[:, None] * LINE_PRESSURE
    return loaded(subject, sites, spines[drawn], widths, colours, boldness=0.3, dryness=0.9, body=0.5)


def _on_skin(subject: Subject, spines: np.ndarray) -> np.ndarray:
    return subject.at(np.maximum(subject.zones.face, subject.zones.skin), spines).max(1)
