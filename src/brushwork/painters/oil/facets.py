"""Cubism: the subject rebuilt from shaded planes, with some of their edges drawn."""

from dataclasses import dataclass

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.oil.canvas import STRAIGHT, Coat, Layer, magnify
from brushwork.painters.oil.cuts import Planes, cut_up
from brushwork.painters.oil.mixing import mixed, outline_colours
from brushwork.painters.oil.paint import HEADROOM, stored
from brushwork.painters.oil.sites import Sites
from brushwork.painters.oil.subject import Subject

_OCHRE = np.array([26, 6, -20], np.float32)
_LONGEST_LINE = 130
_SUBPIXEL_BITS = 3


@dataclass(frozen=True)
class Facets:
    """Convex planes that fill the canvas. Each is darkest or lightest at one side, and melts away from there."""

    outlines: list[list[complex]]
    colours: np.ndarray
    starts: np.ndarray
    """A point on the shaded side."""
    slopes: np.ndarray
    """Complex: the way in from that side, over the plane's depth."""
    shades: np.ndarray
    scumble: np.ndarray
    """At the working size, around zero: the unevenness of the brushing."""
    body: np.ndarray
    """uint8, at half the working size: how thick the paint lies."""

    def lay(self, window: Bounds, zoom: float) -> np.ndarray:
        sheet = window.grown(2)
        corner, (width, height) = complex(*sheet[:2]) + 0.5 + 0.5j, sheet.extent
        which = np.zeros((height, width), np.int32)
        corners = np.concatenate(self.outlines) * zoom - corner
        pixels = np.rint(corners.view(float).reshape(-1, 2) * 2**_SUBPIXEL_BITS).astype(np.int32)
        firsts = np.cumsum([0, *map(len, self.outlines)])
        low, high = np.minimum.reduceat(pixels, firsts[:-1]), np.maximum.reduceat(pixels, firsts[:-1])
        for plane in np.flatnonzero(((high >= 0) & (low >> _SUBPIXEL_BITS <= sheet.extent)).all(1)).tolist():
            cv2.fillConvexPoly(which, pixels[firsts[plane] : firsts[plane + 1]], plane, shift=_SUBPIXEL_BITS)
        slopes = self.slopes / zoom
        table = np.stack(
            [slopes.real, slopes.imag, ((corner - self.starts * zoom) * slopes.conj()).real, self.shades], 1
        )
        across, down, start, shade = cv2.split(table.astype(np.float32).take(which, 0))
        rows, columns = np.ogrid[:height, :width]
        near = 1 - (across * columns.astype(np.float32) + down * rows.astype(np.float32) + start).clip(0, 1)
        scumble = magnify(self.scumble, sheet, zoom)
        shade = (
            (shade * (near * (near + scumble) - 0.3) + 7 * scumble + HEADROOM).clip(0, 2 * HEADROOM).astype(np.uint8)
        )
        cover = cv2.multiply(
            cv2.convertScaleAbs(near, alpha=75, beta=180), magnify(self.body, sheet, 2 * zoom), scale=1 / 255
        )
        paint = stored(self.colours).view(np.uint32).take(which)[..., None].view(np.uint8)
        paint = cv2.add(paint, cv2.merge([shade, shade, shade, cover]))
        return cv2.GaussianBlur(paint, (3, 3), 0.6)[window.within(sheet)]


def facets(subject: Subject) -> list[Coat]:
    brush = subject.brush
    if brush.facets < 0.02:
        return []
    planes = cut_up(subject, subject.fussiness)
    sites = Sites(np.array([sum(outline) / len(outline) for outline in planes.outlines]), planes.keys)
    colours = mixed(planes.colours, sites, sites, brush._replace(patches=0.45, broken_tone=0.2), 1.0)
    midtones = 1 - np.abs(colours[:, 1] / 140 - 1)
    colours += _OCHRE * (0.6 * sites.spread(11).clip(-1, 1.6) * midtones)[:, None]
    starts, slopes = np.array(
        [_shaded_side(*each) for each in zip(planes.outlines, planes.keys.tolist(), strict=True)]
    ).T
    shades = np.where(sites.chance(12) < 0.6, -52, 40) * (0.5 + 0.5 * sites.chance(13)) * (0.45 + 0.55 * midtones)
    # A sky is broken gently and the land with force, or the sky would become the subject.
    shades *= (0.55 + subject.at(subject.bustle, sites.points) / 4).clip(0, 1.7)
    noise, window = subject.noise.fork("scumble"), subject.window
    scumble = 0.55 * noise.smooth(window, 11, 5) + 0.35 * noise.smooth(window, 2.2, 3.5) - 0.45
    # Eyes, windows and the like show through.
    telling = cv2.blur((subject.features - 1).clip(0, 8), (9, 9)) / 3.2 + subject.bustle / 40
    body = cv2.convertScaleAbs((0.72 - telling).clip(0.15, 1), alpha=255 * min(1, 1.1 * brush.facets))
    return [Facets(planes.outlines, colours, starts, slopes, shades, scumble, body), _edges(subject, planes)]


def _shaded_side(outline: list[complex], key: int) -> tuple[complex, complex]:
    """One of the two longest sides: a point on it, and the way in over the plane's depth."""
    sides = sorted(zip(outline, outline[1:] + outline[:1], strict=True), key=lambda side: -abs(side[1] - side[0]))
    start, end = sides[key >> 13 & 1]
    inward = 1j * (end - start) / (abs(end - start) + 1e-6)
    depth = max((((point - start) / inward).real for point in outline), key=abs)
    return start, inward / np.copysign(min(max(abs(depth), 4), 110), depth)


def _edges(subject: Subject, planes: Planes) -> Layer:
    """Ruled lines along the cuts that part unlike things, and along some long ones that do not."""
    middles, spans = planes.cuts.mean(1), planes.cuts[:, 1] - planes.cuts[:, 0]
    place = middles + complex(*subject.window[:2])
    sites = Sites(middles, subject.noise.fork("edges").bits(np.floor(place.real + 0.31), np.floor(place.imag + 0.31)))
    wanted = (planes.steps / 70 + np.abs(spans) / 260 - 0.25) * (np.abs(spans) > 14)
    drawn = sites.chance(0) < wanted * subject.brush.facets
    sites, spans, steps = sites[drawn], spans[drawn], planes.steps[drawn]
    spans *= np.minimum(1.1, _LONGEST_LINE / np.abs(spans)) * sites.sign(5)
    spines = sites.points[:, None] + spans[:, None] * STRAIGHT
    colours = outline_colours(subject.at(subject.broad, sites.points), subject.brush, 0.3 + steps / 110)
    widths = 2.4 + 2.2 * sites.chance(4) * (steps / 50).clip(0, 1)
    return Layer("line", _LONGEST_LINE, 4.6, spines, widths, colours, sites.keys, 0.1)
