"""Plans a painting's strokes, from broad to fine. Each depends only on the seed, its place and the photo near it."""

from dataclasses import dataclass

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.canvas import SPINE_POINTS, Layer, Underpainting
from brushwork.painters.oil.subject import TO_OPPONENT, TO_RGB, Subject
from brushwork.runtime.noise import Noise

_HATCH_ANGLE = -1.0  # radians: rising to the right, as a right hand hatches
_STRAIGHT = np.linspace(-0.5, 0.5, SPINE_POINTS)
_INK = np.array([22, 26, 58], np.float32)  # Prussian blue


@dataclass(frozen=True)
class _Sites:
    """Where strokes may go, in the order of painting, each with its own supply of chance."""

    points: np.ndarray
    keys: np.ndarray

    def __getitem__(self, chosen: np.ndarray) -> "_Sites":
        return _Sites(self.points[chosen], self.keys[chosen])

    def chance(self, purpose: int) -> np.ndarray:
        return Noise(0).uniform(self.keys, np.array([purpose]))

    def spread(self, purpose: int) -> np.ndarray:
        """Zero mean and about unit variance. Mostly small, so that a few strokes stand out as accents."""
        even = self.chance(purpose) * 2 - 1
        return even * (0.9 + 1.4 * even * even)


def plan_strokes(photo: np.ndarray, window: Bounds, brush: Brush, noise: Noise) -> Underpainting:
    """`photo` is 8-bit RGB that fills `window` of the canvas; the window's edges are multiples of 8."""
    subject = Subject(photo, window, brush, noise)
    forms = subject.missed(subject.medium, cv2.blur(subject.broad, (3, 3)))
    details = subject.missed(subject.sharp, cv2.blur(subject.medium, (3, 3)))
    fussiness = 2 ** (3 * brush.finish - 1.5)

    broad = _sites(subject, "broad", brush.width * np.sqrt(brush.length / 3.2))
    width = brush.width * 0.56
    medium = _sites(subject, "medium", width * np.sqrt(brush.length / 2.2))
    medium = medium[medium.chance(0) < subject.at(forms, medium.points) * (fussiness / 9) + 0.1]
    tip = 1.5 + brush.width * 0.13
    fine = _sites(subject, "fine", tip * 1.3)
    fine = fine[fine.chance(0) < (subject.at(details, fine.points) * fussiness - 5) / 18]

    layers = [
        _strokes(subject, broad, subject.broad, brush.width, brush.length),
        _strokes(subject, medium, subject.medium, width, brush.length * 1.1),
        _strokes(subject, fine, subject.sharp, tip, 2 + brush.length * 0.4, boldness=0.7),
    ]
    if brush.facets > 0.02:
        layers[2:2] = _facets(subject, 116, 1.0)
        layers += _facets(subject, 56, 0.6)
    if brush.contour > 0.02:
        layers.append(_contours(subject))
    ground = cv2.transform(_grade(cv2.transform(subject.medium.astype(np.float32), TO_OPPONENT), brush), TO_RGB)
    return Underpainting(ground.clip(0, 255).astype(np.uint8), layers)


def _sites(subject: Subject, purpose: str, pitch: float) -> _Sites:
    x, y, keys = subject.noise.fork(purpose).sites(subject.window.grown(int(pitch)), pitch)
    points = x - subject.window.left + 0.5 + 1j * (y - subject.window.top + 0.5)
    return _Sites(points, keys)[np.argsort(keys, kind="stable")]


def _strokes(
    subject: Subject, sites: _Sites, source: np.ndarray, width: float, slenderness: float, boldness: float = 1.0
) -> Layer:
    brush, length = subject.brush, width * slenderness
    seen = subject.at(source, sites.points).astype(np.float32)
    patch = _patch_of(subject, sites)
    hatching = np.exp(2j * (_HATCH_ANGLE + 0.3 * patch.spread(1))) * (9 * brush.hatch**2 * boldness**4)
    turn = np.exp(0.55j * brush.scatter * boldness * sites.spread(2))
    steps = length * (0.6 + 0.4 * sites.chance(3)) / (SPINE_POINTS - 1)
    spines = _trace(subject, sites, subject.flow, steps, hatching, turn, source)
    # A stroke that an edge has cut short is made with the tip of the brush.
    room = np.abs(spines[:, -1] - spines[:, 0]) / (steps * (SPINE_POINTS - 1))
    widths = width * (0.7 + 0.3 * sites.chance(4)) * (0.45 + 0.55 * room)
    colours = _mix_colours(seen, sites, patch, brush, boldness)
    return Layer("stroke", length, width, spines, widths, colours, sites.keys, brush.impasto)


def _trace(
    subject: Subject,
    sites: _Sites,
    field: np.ndarray,
    steps: np.ndarray,
    bias: np.ndarray | float = 0.0,
    turn: np.ndarray | float = 1.0,
    source: np.ndarray | None = None,
) -> np.ndarray:
    """Follows the field both ways from each site, and stops short where the colour of `source` changes."""

    def heading(points: np.ndarray) -> np.ndarray:
        return np.exp(0.5j * np.angle(subject.at(field, points) + bias)) * turn

    direction = heading(sites.points) * np.where(sites.chance(5) < 0.5, 1, -1) * np.array([[-1], [1]])
    path = [np.stack([sites.points, sites.points])]
    for _ in range(SPINE_POINTS // 2):
        ahead = heading(path[-1] + direction * steps / 2)
        direction = direction * 0.3 + np.where((ahead * direction.conj()).real < 0, -ahead, ahead)
        direction /= np.abs(direction)
        if source is not None:
            there = subject.at(source, path[-1] + direction * steps).astype(np.float32)
            change = np.abs(there - subject.at(source, sites.points)) @ np.full(3, 1 / 3, np.float32)
            steps = steps * (1.7 - change / 30).clip(0.35, 1)
        path.append(path[-1] + direction * steps)
    return np.stack([point[0] for point in path[:0:-1]] + [point[1] for point in path], 1)


def _patch_of(subject: Subject, sites: _Sites) -> _Sites:
    """The same sites, with one key shared by all that lie in the same slanting patch."""
    place = (sites.points + complex(*subject.window[:2])) * np.exp(-1j * _HATCH_ANGLE) / subject.brush.width
    row = np.floor(place.real / 3.2 + 0.25 * np.sin(place.imag * 0.7))
    column = np.floor(place.imag / 4.0 + row * 0.618)
    return _Sites(sites.points, subject.noise.fork("patches").bits(column.astype(np.int64), row.astype(np.int64)))


def _grade(colours: np.ndarray, brush: Brush) -> np.ndarray:
    """Moves opponent colours from a camera's rendering to a painter's."""
    light, red, yellow = (colours[..., channel] for channel in range(3))
    tone = light / 255
    gain = brush.chroma * 1.3 / (1 + np.sqrt(red * red + yellow * yellow) / 170)
    warmth = brush.sunlight * 170 * (tone - 0.42) * (tone + 0.15) * (1.08 - tone)
    lifted = light + brush.lift * 190 * (tone + 0.06) * (1 - tone) ** 3 * 2
    gain = gain * np.sqrt((lifted + 12) / (light + 12))
    return np.stack([lifted, red * gain, yellow * gain + warmth], -1)


def _mix_colours(seen: np.ndarray, sites: _Sites, patch: _Sites, brush: Brush, boldness: float) -> np.ndarray:
    """No two strokes are mixed alike: each strays in tone, in hue and in warmth, alone and with its patch."""
    light, red, yellow = _grade(seen @ TO_OPPONENT.T, brush).T
    # Paper white and night black take less, or they would turn to confetti.
    room = boldness * (np.minimum(light + 12, (275 - light) * 1.3) / 85).clip(0, 1)
    broken, patchy = brush.broken_colour * room, brush.patches * room
    step = 24 * brush.broken_tone * room * sites.spread(6) + 11 * patchy * patch.spread(6)
    hue = (red + 1j * yellow) * np.exp(1j * (0.24 * broken * sites.spread(7) + 0.2 * patchy * patch.spread(7)))
    hue += broken * (5 * sites.spread(8) + 10j * sites.spread(9)) + patchy * (3 + 9j) * patch.spread(9)
    hue += 0.35j * step * brush.sunlight
    return np.stack([light + step, hue.real, hue.imag], 1).astype(np.float32) @ TO_RGB.T


def _onto_edges(subject: Subject, sites: _Sites, reach: float) -> _Sites:
    """Slides each site across the forms to the strongest edge within reach."""
    across = 1j * np.exp(0.5j * np.angle(subject.at(subject.forms, sites.points)))
    tried = sites.points[:, None] + across[:, None] * np.linspace(-reach, reach, 2 * int(reach / 1.5) + 1)
    best = subject.at(subject.edges, tried).argmax(1)
    return _Sites(tried[np.arange(len(best)), best], sites.keys)


def _contours(subject: Subject) -> Layer:
    """Dark, broken lines along the long edges."""
    brush = subject.brush
    sites = _onto_edges(subject, _sites(subject, "contours", 9.5), 5)
    firmness = np.abs(subject.at(subject.forms, sites.points))
    sites = sites[sites.chance(0) < ((firmness - 1.6) / 4).clip(0, 1) * brush.contour]
    length, width = 28, 2.0 + brush.contour
    steps = length * (0.45 + 0.55 * sites.chance(3)) / (SPINE_POINTS - 1)
    spines = _trace(subject, sites, subject.forms, steps)
    ruled = spines[:, SPINE_POINTS // 2, None] + (spines[:, -1:] - spines[:, :1]) * _STRAIGHT
    downhill = -np.exp(1j * np.angle(subject.at(subject.gradient, sites.points)))
    colours = subject.at(subject.medium, sites.points + 3 * downhill) * 0.42 + _INK * 0.5
    widths = width * (0.6 + 0.4 * sites.chance(4))
    return Layer(
        "line", length, width, spines + (ruled - spines) * brush.facets, widths, colours, sites.keys, 0.2, 0.85
    )


def _facets(subject: Subject, length: float, coverage: float) -> list[Layer]:
    """Shaded planes, each hanging from a ruled line that straightens an edge of the subject."""
    brush, width = subject.brush, length * 0.55
    sites = _onto_edges(subject, _sites(subject, f"facets {length}", length * 0.36), length * 0.16)
    firmness = np.abs(subject.at(subject.forms, sites.points))
    sites = sites[sites.chance(0) < brush.facets * coverage * (coverage**3 * 0.7 + firmness / 2.5)]
    scaffold = np.exp(2j * np.array([1.57, 1.57, 0.9, -0.9, 0.5, -0.6, 0.0])[sites.keys // 64 % 7])
    direction = np.exp(0.5j * np.angle(subject.at(subject.flow, sites.points) + 2.2 * scaffold))
    direction = direction * np.where(sites.chance(5) < 0.5, 1, -1)
    size = 0.55 + 0.45 * sites.chance(3)
    edges = sites.points[:, None] + (direction * length * size)[:, None] * _STRAIGHT
    inward = 1j * direction * width * size / 2
    seen = np.mean([subject.at(subject.broad, edges[:, point] + inward * 0.6) for point in (1, 2, 3)], 0)
    colours = _mix_colours(seen, sites, sites, brush._replace(patches=0.9), 1.0)
    opacity = min(1.0, 1.6 * brush.facets)
    planes = Layer("plane", length, width, edges + inward[:, None], width * size, colours, sites.keys, 0.4, opacity)
    drawn = sites.chance(10) < np.abs(subject.at(subject.forms, sites.points)) / 5 + 0.12
    ink = colours[drawn] * 0.42
    return [planes, Layer("line", length, 2.2, edges[drawn], 2.2 * size[drawn], ink, sites.keys[drawn], 0.1, 0.7)]
