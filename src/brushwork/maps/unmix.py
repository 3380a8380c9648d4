"""Labels for a map whose edges are soft or whose colours were saved with loss.

The nearest palette colour would fringe most edges with a third component. So only flat patches are trusted, and
every other pixel is read as a blend of the trusted paints around it. What no such blend explains is a thin stroke.
"""

from itertools import combinations, product

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import PALETTE, Component
from brushwork.maps.deblur import deblurred
from brushwork.maps.paints import (
    FOREIGN,
    SAME_PAINT,
    TO_OPPONENT,
    Paints,
    distances,
    find_paints,
    is_white,
    length,
    unmixed,
)
from brushwork.maps.thin_strokes import find_strokes

_TILE, _HALO = 1024, 96
_UNTRUSTED = 255
_FLAT, _CALM = 2, 20
_LEAST_SHOWN = 6
_THREE = np.ones((3, 3), np.uint8)


def unmix(pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Ids for uint8 RGB pixels, and a mask of those pixels that the ids fail to explain."""
    extent = Extent(pixels.shape[1], pixels.shape[0])
    corners = product(range(0, extent.width, _TILE), range(0, extent.height, _TILE))
    tiles = [Bounds(x, y, x + _TILE, y + _TILE).clipped(extent.bounds) for x, y in corners]
    step = 1 + extent.pixels // 4_000_000

    def flat_colours() -> np.ndarray:
        return np.concatenate([_flat(pixels[tile.slices])[::step] for tile in tiles])

    samples = flat_colours()
    if min(extent) >= 128 and len(samples) * step < extent.pixels / 5:  # dithered or grainy all over
        pixels = cv2.GaussianBlur(pixels, (0, 0), 2)
        samples = flat_colours()
    paints = _with_unused_components(find_paints(samples), pixels)
    labels, unexplained = np.empty(pixels.shape[:2], np.uint8), np.empty(pixels.shape[:2], bool)
    for tile in tiles:
        window = tile.grown(_HALO).clipped(extent.bounds)
        chosen, odd = _unmix_window(np.ascontiguousarray(pixels[window.slices]), paints.colours)
        labels[tile.slices], unexplained[tile.slices] = (
            paints.ids[chosen[tile.within(window)]],
            odd[tile.within(window)],
        )
    return labels, unexplained


def _with_unused_components(found: Paints, pixels: np.ndarray) -> Paints:
    """A component that is nowhere flat may still be there as a thin stroke. A later one must show its own colour."""
    known = found.ids != FOREIGN
    later = [each for each in range(Component.WATERFALL, len(Component)) if _shows(PALETTE[each], pixels)]
    unused = np.setdiff1d([*range(Component.MIST), *later], found.ids[~is_white(found.colours)]).astype(np.uint8)
    return Paints(np.concatenate([found.colours[known], PALETTE[unused]]), np.concatenate([found.ids[known], unused]))


def _shows(colour: np.ndarray, pixels: np.ndarray) -> bool:
    low, high = (tuple(colour.astype(float) + shift) for shift in (-SAME_PAINT, SAME_PAINT))
    return cv2.countNonZero(cv2.inRange(pixels[::2], low, high)) >= _LEAST_SHOWN


def _smoothed(pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pixels without their noise, and how much that changes around each."""
    smooth = cv2.blur(pixels, (3, 3))
    # Smoothing turns a hairline into a flat band of a colour that nobody used, so what it removes counts too.
    change = cv2.max(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, _THREE), cv2.absdiff(pixels, smooth) // 3)
    return smooth, np.maximum.reduce(cv2.split(change))


def _flat(pixels: np.ndarray) -> np.ndarray:
    smooth, spread = _smoothed(pixels)
    return smooth.reshape(-1, 3).take(np.flatnonzero(spread <= _FLAT), 0)


def _unmix_window(pixels: np.ndarray, paints: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An index into the paints for each pixel, and where none fits."""
    chosen = _trusted(pixels, paints)
    unexplained = np.zeros(chosen.shape, bool)
    open_ = np.flatnonzero(chosen == _UNTRUSTED)
    colours = pixels.reshape(-1, 3).take(open_, 0).astype(np.float32)
    if not len(open_):
        return chosen, unexplained
    if len(open_) == chosen.size:  # nothing is flat, as in a map of a few pixels
        apart = distances(colours, paints)
        return apart.argmin(1).reshape(chosen.shape), (apart.min(1) > 2 * SAME_PAINT).reshape(chosen.shape)
    doubts = np.where(np.isin(np.arange(len(paints)), chosen[::2, ::2]), 0, 0.3)
    choice, blend, odd = _as_blends(colours, paints, chosen, open_)
    # Slivers and sharp strokes show their own colour. Once trusted, they explain their soft edges too.
    apart = distances(colours[odd], paints)
    thick = length(cv2.blur(pixels, (3, 3)).reshape(-1, 3)[open_[odd]] - colours[odd]) <= SAME_PAINT
    if (plain := apart.min(1) <= np.where(thick, SAME_PAINT, SAME_PAINT / 3)).any():
        chosen.flat[open_[odd][plain]] = apart.argmin(1)[plain]
        choice, blend, odd = _as_blends(colours, paints, chosen, open_)
    chosen.flat[open_], unexplained.flat[open_] = choice, odd
    if odd.any():
        error = np.zeros(pixels.shape, np.float32)
        error.reshape(-1, 3)[open_] = colours - blend
        places, stroke_paints = find_strokes(pixels, error, open_[odd], paints, doubts)
        chosen.flat[places], unexplained.flat[places] = stroke_paints, False
    return deblurred(pixels, chosen, paints), unexplained


def _trusted(pixels: np.ndarray, paints: np.ndarray) -> np.ndarray:
    smooth, spread = _smoothed(pixels)
    flat, calm = spread <= _FLAT, spread <= _CALM
    trusted = np.full(flat.shape, _UNTRUSTED, np.uint8)
    for index, colour in reversed(list(enumerate(paints.round().astype(float)))):
        near = cv2.inRange(smooth, tuple(colour - SAME_PAINT), tuple(colour + SAME_PAINT)) & calm
        if (core := (near & flat) > 0).any():
            # Ringing ruffles a patch without changing its colour, so trust spreads from its flat part to the rest.
            count, patches = cv2.connectedComponents(near)
            trusted[(np.bincount(patches[core], minlength=count) > 0).take(patches)] = index
    return trusted


def _as_blends(
    colours: np.ndarray, paints: np.ndarray, trusted: np.ndarray, open_: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each open pixel: its paint, the blend that explains it best, and whether that falls short."""
    nearby, reach = _nearby_paints(trusted, open_)
    choice, blend = _best_blend(colours, paints, nearby, reach)
    return choice, blend, _is_unexplained(colours, blend, paints[nearby])


def _nearby_paints(trusted: np.ndarray, open_: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The three closest trusted paints of each open pixel, and their distances. One too far off repeats the first."""
    present = np.flatnonzero(cv2.calcHist([trusted], [0], None, [256], [0, 256]).ravel()[:_UNTRUSTED])
    reach = np.stack(
        [cv2.distanceTransform((trusted != index).view(np.uint8), cv2.DIST_L2, 3).take(open_) for index in present], 1
    )
    order = reach.argsort(1)[:, np.minimum(np.arange(3), len(present) - 1)]
    reach = np.take_along_axis(reach, order, 1)
    too_far = reach > 3 * reach[:, :1] + 12
    return present[np.where(too_far, order[:, :1], order)], np.where(too_far, reach[:, :1], reach)


def _best_blend(
    colours: np.ndarray, paints: np.ndarray, nearby: np.ndarray, reach: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The larger part of the two-paint blend that explains each colour best, and that blend's colour."""
    colours, opponent = colours @ TO_OPPONENT, paints @ TO_OPPONENT
    pairs = np.array(list(combinations(range(3), 2)))
    starts, ends = nearby[:, pairs[:, 0]], nearby[:, pairs[:, 1]]
    shares, errors = unmixed(colours[:, None], opponent.take(starts, 0), opponent.take(ends, 0))
    best = np.arange(len(colours)), (errors + 4 * reach[:, pairs].sum(2)).argmin(1)
    start, end, share = starts[best], ends[best], shares[best]
    return np.where(share > 0.5, end, start), paints[start] + share[:, None] * (paints[end] - paints[start])


def _is_unexplained(colours: np.ndarray, blend: np.ndarray, nearby: np.ndarray) -> np.ndarray:
    """Allows for a third paint at a junction, for colour smeared apart from lightness, and for ringing."""
    unexplained = length(colours - blend) > 20
    colours, blend, nearby = (each[unexplained] @ TO_OPPONENT for each in (colours, blend, nearby))
    lightness = colours[:, 0] - colours[:, 0].clip(nearby[..., 0].min(1), nearby[..., 0].max(1))
    hue = unmixed(colours[:, None, 1:], blend[:, None, 1:], nearby[..., 1:])[1].min(1)
    contrast = length(nearby - nearby[:, :1]).max(1)
    unexplained[unexplained] = np.hypot(lightness / 2, hue) > 7 + 0.04 * contrast
    return unexplained
