"""Plans a painting's strokes, from broad to fine. Each depends only on the seed, its place and the photo near it."""

from dataclasses import dataclass

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.canvas import SPINE_POINTS, Layer, Underpainting
from brushwork.painters.oil.facets import Facets
from brushwork.painters.oil.grading import graded
from brushwork.painters.oil.paint import stored
from brushwork.painters.oil.subject import TO_OPPONENT, TO_RGB, Subject
from brushwork.runtime.noise import Noise

_HATCH_ANGLE = -1.0  # radians: rising to the right, as a right hand hatches
_CHANCES = Noise(0).uniform(np.arange(0x1000)[None], np.arange(12)[:, None])
_STRAIGHT = np.linspace(-0.5, 0.5, SPINE_POINTS)
_FACET_PROBES = np.array([0.12 + 0.06j, 0.4 + 0.08j, 0.7 + 0.06j, 0.3 + 0.24j, 0.55 + 0.22j])
_OCHRE = np.array([26, 6, -20], np.float32)
_INK = np.array([14, 20, 48], np.float32)  # Prussian blue


@dataclass(frozen=True)
class _Sites:
    """Where strokes may go, in the order of painting, each with its own supply of chance."""

    points: np.ndarray
    keys: np.ndarray

    def __getitem__(self, chosen: np.ndarray) -> "_Sites":
        return _Sites(self.points[chosen], self.keys[chosen])

    def chance(self, purpose: int) -> np.ndarray:
        return _CHANCES[purpose].take(self.keys & 0xFFF)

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

    broad = _sites(subject, "broad", brush.width * np.sqrt(brush.length / 4))
    # Empty passages are laid in with a few wide strokes; elsewhere those would only be painted over.
    sweep = min(brush.width * 1.9, 27)
    reach = min(brush.length * 0.8, 4)
    wide = _sites(subject, "wide", sweep * np.sqrt(reach / 2.2))
    calm = cv2.blur(forms, (9, 9))
    wide = wide[subject.at(calm, wide.points) < 4 - 4 * brush.facets]
    broad = broad[broad.chance(0) < subject.at(calm, broad.points) / 3 + subject.at(subject.mood, broad.points) ** 2]
    width = brush.width * 0.56
    medium = _sites(subject, "medium", width * np.sqrt(brush.length / 2.5))
    medium = medium[
        medium.chance(0) < subject.at(forms, medium.points) * (fussiness / 11) * (1 - 0.6 * brush.facets) + 0.03
    ]
    tip = 1.5 + brush.width * 0.13
    fine = _sites(subject, "fine", tip * 1.3)
    fine = fine[fine.chance(0) < (subject.at(details, fine.points) * fussiness - 5 - 4 * brush.facets) / 20]

    layers: list[Layer | Facets] = [
        _strokes(subject, wide, subject.broad, sweep, reach, boldness=0.75),
        _strokes(subject, broad, subject.broad, brush.width, brush.length),
        _strokes(subject, medium, subject.medium, width, brush.length * 0.9),
        _strokes(subject, fine, subject.sharp, tip, 2 + brush.length * 0.4, boldness=0.7, hatched=False),
    ]
    if brush.facets > 0.02:
        layers[3:3] = [_facets(subject, 300, 1.1), _facets(subject, 130, 0.45)]
        layers.append(_facets(subject, 72, -0.3))
    if brush.contour > 0.02:
        layers.append(_contours(subject))
    ground = cv2.transform(graded(cv2.transform(subject.medium.astype(np.float32), TO_OPPONENT), brush), TO_RGB)
    return Underpainting(stored(ground), layers)


def _sites(subject: Subject, purpose: str, pitch: float) -> _Sites:
    x, y, keys = subject.noise.fork(purpose).sites(subject.window.grown(int(min(pitch, 24))), pitch)
    points = x - subject.window.left + 0.5 + 1j * (y - subject.window.top + 0.5)
    return _Sites(points, keys)[np.argsort(keys, kind="stable")]


def _strokes(
    subject: Subject,
    sites: _Sites,
    source: np.ndarray,
    width: float,
    slenderness: float,
    boldness: float = 1.0,
    hatched: bool = True,
) -> Layer:
    brush, length = subject.brush, width * slenderness
    seen = subject.at(source, sites.points).astype(np.float32)
    patch = _patch_of(subject, sites)
    hatching = np.exp(2j * (_HATCH_ANGLE + 0.42 * patch.spread(1))) * (brush.hatch**2 * (7 if hatched else 1))
    # Foliage and rubble have edges every way. Strokes that flowed evenly through them would look like fur.
    tangle = subject.at(subject.tangle, sites.points) * (1 - brush.hatch)
    turn = np.exp(0.55j * (brush.scatter * boldness + tangle) * sites.spread(2))
    steps = length * (1 - 0.5 * tangle) * (0.6 + 0.4 * sites.chance(3)) / (SPINE_POINTS - 1)
    spines = _trace(subject, sites, subject.flow, steps, hatching, turn, source)
    # A stroke that an edge has cut short is made with the tip of the brush.
    room = np.abs(spines[:, -1] - spines[:, 0]) / (steps * (SPINE_POINTS - 1))
    widths = width * (0.7 + 0.3 * sites.chance(4)) * (0.45 + 0.55 * room)
    colours = _mix_colours(
        seen, sites, patch, brush, boldness * (0.3 + 1.5 * subject.at(subject.mood, sites.points) ** 1.5)
    )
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


def _mix_colours(
    seen: np.ndarray, sites: _Sites, patch: _Sites, brush: Brush, boldness: np.ndarray | float
) -> np.ndarray:
    """No two strokes are mixed alike: each strays in tone, in hue and in warmth, alone and with its patch."""
    light, red, yellow = graded(seen @ TO_OPPONENT.T, brush).T
    # Paper white and night black take less, or they would turn to confetti.
    room = boldness * (np.minimum(light + 12, (275 - light) * 1.3) / 85).clip(0, 1)
    broken, patchy = brush.broken_colour * room, brush.patches * room
    step = 24 * brush.broken_tone * room * sites.spread(6) + 11 * patchy * patch.spread(6)
    hue = (red + 1j * yellow) * np.exp(1j * (0.24 * broken * sites.spread(7) + 0.2 * patchy * patch.spread(7)))
    hue += broken * (5 * sites.spread(8) + 10j * sites.spread(9)) + patchy * (3 + 9j) * patch.spread(9)
    hue += 0.35j * step * brush.sunlight
    # A light accent is the stroke's own colour with cream in it, and a dark one is that colour at full strength.
    kind, force = sites.chance(10), (brush.accents * room).clip(0, 1) * (0.5 + 0.5 * sites.chance(11))
    pale, deep = force * (kind < 0.2), force * (kind > 0.8) * (1.35 - light / 220).clip(0.3, 1)
    step += pale * 0.3 * (250 - light) - deep * 0.26 * light
    hue += pale * (0.45 * (8 + 42j - hue) + 0.3 * hue * (yellow > 0)) + deep * (0.4 * hue - 3 - 15j)
    return np.stack([light + step, hue.real, hue.imag], 1).astype(np.float32) @ TO_RGB.T


def _onto_edges(subject: Subject, points: np.ndarray, reach: float) -> np.ndarray:
    """Slides each point across the forms, toward the strongest edge within reach."""
    across = 1j * np.exp(0.5j * np.angle(subject.at(subject.forms, points)))
    offsets = np.linspace(-reach, reach, 2 * int(reach / 1.5) + 1)
    pull = (subject.at(subject.edges, points[..., None] + across[..., None] * offsets) + 0.01) ** 8
    return points + across * (pull @ offsets / pull.sum(-1))


def _contours(subject: Subject) -> Layer:
    """Dark lines, drawn in overlapping lengths, along the long edges."""
    brush = subject.brush
    sites = _sites(subject, "contours", 9)
    sites = _Sites(_onto_edges(subject, sites.points, 6), sites.keys)
    firmness = np.abs(subject.at(subject.forms, sites.points))
    # An edge must stand out from those around it, or every leaf and window would be outlined.
    firmness -= 0.9 * subject.at(cv2.blur(np.abs(subject.forms), (9, 9)), sites.points)
    drawn = sites.chance(0) < ((firmness - 1.2) / 2.4).clip(0, 1.2) * brush.contour
    sites, firmness = sites[drawn], firmness[drawn]
    length, width = 44, 2.2 + 1.6 * brush.contour
    steps = length * (0.45 + 0.4 * sites.chance(3)) / (SPINE_POINTS - 1)
    spines = _onto_edges(subject, _trace(subject, sites, subject.forms, steps), 3)
    # Only an edge that holds from end to end is drawn: a line that ran on past an eye would scar the face.
    slopes = (subject.at(subject.gradient, spines) * np.exp(-1j * np.angle(np.gradient(spines, axis=1)))).imag
    slopes *= np.sign(slopes[:, SPINE_POINTS // 2, None])
    holds = slopes.min(1) > 0.3 * slopes.max(1) + 1
    sites, spines, firmness = sites[holds], spines[holds], firmness[holds]
    ruled = spines.mean(1, keepdims=True) + (spines[:, -1:] - spines[:, :1]) * _STRAIGHT
    downhill = -np.exp(1j * np.angle(subject.at(subject.gradient, sites.points)))
    beside = graded(subject.at(subject.medium, sites.points + 4 * downhill) @ TO_OPPONENT.T, brush) @ TO_RGB.T
    # A faint edge, or one between two lights as on a cloud, gets a tinted line where a ridge gets a dark one.
    depth = (0.1 + firmness / 7).clip(0, 0.8) * (1.5 - beside[:, 1] / 190).clip(0.3, 1)
    colours = beside + (_INK - beside) * depth[:, None]
    widths = width * (0.6 + 0.4 * sites.chance(4))
    spines += (ruled - spines) * brush.facets
    return Layer("line", length, width, spines, widths, colours, sites.keys, 0.25)


def _facets(subject: Subject, length: float, everywhere: float) -> Facets:
    """Shaded planes, each hanging from a ruled line that straightens an edge of the subject."""
    brush = subject.brush
    sites = _sites(subject, f"facets {length}", length * (0.42 - 0.1 * max(0, everywhere)))
    sites = _Sites(_onto_edges(subject, sites.points, length * 0.2), sites.keys)
    firmness = np.abs(subject.at(subject.forms, sites.points))
    sites = sites[sites.chance(0) < brush.facets * (everywhere + firmness / 3)]
    scaffold = np.exp(2j * np.array([1.57, 1.57, 1.57, 0.95, -0.95, 0.6, -0.6])[sites.keys // 64 % 7])
    direction = np.exp(0.5j * np.angle(subject.at(subject.flow, sites.points) + 2.2 * scaffold))
    direction = direction * np.where(sites.chance(5) < 0.5, 1, -1)
    edges = direction * length * (0.62 + 0.38 * sites.chance(3))
    corners = sites.points - edges * 0.4
    seen = subject.at(subject.broad, corners[:, None] + edges[:, None] * _FACET_PROBES).astype(np.float32)
    # A plane that would lie across unlike things is left out, so that the subject survives.
    variety = np.ptp(seen.mean(2), axis=1)
    fitting = variety < 80 - 20 * everywhere
    sites, seen, variety = sites[fitting], seen[fitting].mean(1), variety[fitting]
    colours = _mix_colours(seen, sites, sites, brush._replace(patches=0.6, broken_tone=0.4), 1.0)
    colours += _OCHRE * (sites.spread(11).clip(-1.2, 1.6) * (1 - np.abs(colours[:, 1] / 140 - 1)))[:, None]
    opacity = min(0.9, 1.5 * brush.facets) * (1 - length / 1200)
    # Over an eventful passage a plane is mostly light and shade, and what it lies on shows through.
    bodies = (1.05 - variety / 45).clip(0.2, 1)
    return Facets(corners[fitting], edges[fitting], colours, bodies, sites.keys, opacity)
