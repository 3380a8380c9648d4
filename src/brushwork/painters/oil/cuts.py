"""Divides a subject into convex planes. Each is cut in two, along the straight line that best parts its colours."""

from dataclasses import dataclass

import numpy as np

from brushwork.painters.oil.palette import TO_OPPONENT
from brushwork.painters.oil.subject import Subject

_PITCH = 236
_ROUNDS = 8
_PLACES = 24
_MIDDLE = _PLACES / 2 + 0.013  # off the whole number, where a row of points would lie exactly on a cut
_NORMALS = np.exp(1j * np.pi * np.arange(10) / 10).astype(np.complex64)
_SEEN_AS = TO_OPPONENT.T * np.array([1, 1.3, 1.3], np.float32)


@dataclass(frozen=True)
class Planes:
    outlines: list[list[complex]]
    keys: np.ndarray
    colours: np.ndarray
    """The mean RGB of the subject in each."""
    cuts: np.ndarray
    """(cuts, 2): the ends of every cut."""
    steps: np.ndarray
    """How far the colours differ across each cut."""


def cut_up(subject: Subject, fineness: float) -> Planes:
    """The first planes are cells of a lattice on the canvas, so a cut depends only on the photo in its cell."""
    rows, columns = np.indices(subject.broad.shape[:2])
    alternate = (rows + columns) % 2 == 0
    points, seen = ((4 * columns + 2) + 1j * (4 * rows + 2))[alternate].astype(np.complex64), subject.broad[alternate]
    owner, outlines, keys = _lattice(subject, points)
    colours, active = seen @ _SEEN_AS, np.arange(len(points))
    cuts: list[list[complex]] = []
    steps: list[float] = []
    for _ in range(_ROUNDS):
        planes, among = np.unique(owner[active], return_inverse=True)
        normals, offsets, gains, step = _best_cuts(points[active], colours[active], among)
        worth = gains * fineness * np.minimum(step / 30, 1) > 500 + 900 * (np.take(keys, planes) % 7 == 0)
        second = np.zeros(len(planes), np.intp)
        for index in np.flatnonzero(worth).tolist():
            plane, second[index] = planes[index], len(outlines)
            before, beyond, ends = _halves(outlines[plane], complex(normals[index]), float(offsets[index]))
            if len(ends) != 2:  # rounding has put the cut on the plane's own edge
                worth[index] = False
                continue
            outlines[plane] = before
            outlines.append(beyond)
            keys.append((keys[plane] * 0x9E3779B1 + 1) % 0xFFFFFFFB)
            keys[plane] = (keys[plane] * 0x85EBCA6B + 2) % 0xFFFFFFFB
            cuts.append(ends)
            steps.append(step[index])
        moved = worth[among] & ((points[active] * normals[among].conj()).real > offsets[among])
        owner[active[moved]] = second[among[moved]]
        if not len(active := active[worth[among]]):
            break
    totals = np.stack([np.bincount(owner, channel, len(outlines)) for channel in seen.T], 1)
    means = totals / np.bincount(owner, minlength=len(outlines)).clip(1)[:, None]
    return Planes(outlines, np.array(keys, np.uint32), means, np.array(cuts, complex).reshape(-1, 2), np.array(steps))


def _lattice(subject: Subject, points: np.ndarray) -> tuple[np.ndarray, list[list[complex]], list[int]]:
    """Uneven cells between uprights and diagonals: the cell of each point, and each cell's outline and key."""
    noise, corner = subject.noise.fork("lattice"), complex(*subject.window[:2])
    lean, slope = noise.uniform(np.arange(2), np.ones(1)) - 0.5
    across, down = _PITCH * np.exp(1j * np.copysign(0.45 + 0.5 * abs(slope), slope)), _PITCH * (1j + 0.3 * lean)
    to_cells = np.linalg.inv([[across.real, down.real], [across.imag, down.imag]])
    # The window's corners make sure of cells for its last pixels, which lie beyond every point.
    places = np.append(
        points, subject.extent.width * np.array([0, 1, 0, 1]) + subject.extent.height * np.array([0, 0, 1j, 1j])
    )
    places = to_cells @ np.stack([places.real + corner.real, places.imag + corner.imag])

    def line(axis: int, index: np.ndarray) -> np.ndarray:
        return index + 0.6 * noise.uniform(index, np.array([axis + 2]))

    whole = np.floor(places).astype(np.int64)
    cells = np.stack([whole[axis] - (places[axis] < line(axis, whole[axis])) for axis in (0, 1)])
    found, owner = np.unique(cells[0] + 1j * cells[1], return_inverse=True)
    x, y = found.real.astype(np.int64), found.imag.astype(np.int64)
    corners = [across * line(0, x + right) + down * line(1, y + low) for right, low in ((0, 0), (1, 0), (1, 1), (0, 1))]
    return owner[: len(points)], (np.stack(corners, 1) - corner).tolist(), noise.bits(x, y).tolist()


def _best_cuts(points: np.ndarray, colours: np.ndarray, among: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each plane: the normal and offset of its best cut, the squared error that it saves, and its colour step."""
    counts = np.bincount(among)
    middles = (np.bincount(among, points.real) + 1j * np.bincount(among, points.imag)) / counts
    apart = points - middles.astype(np.complex64)[among]
    pitches = 2.8 * np.sqrt(np.bincount(among, np.abs(apart) ** 2) / counts + 1) / _PLACES
    apart /= pitches.astype(np.float32)[among]
    places = ((apart * _NORMALS.conj()[:, None]).real + _MIDDLE).clip(0, _PLACES - 1).astype(np.intp)
    places += _PLACES * (among * len(_NORMALS) + np.arange(len(_NORMALS))[:, None])
    shape = len(counts), len(_NORMALS), _PLACES
    before, *sums = (
        np.bincount(places.ravel(), weights, np.prod(shape)).reshape(shape).cumsum(2)
        for weights in (None, *np.tile(colours.T.astype(float), len(_NORMALS)))
    )
    share = before / counts[:, None, None]
    balance = share * (1 - share)
    apartness = sum(np.square(each - share * each[..., -1:]) for each in sums) / (balance**2 + 1e-9)
    # A cut near the middle and across the plane is favoured, or a graded sky would be sliced like bread.
    breadth = (balance > 0.08).mean(2, keepdims=True)
    roomy = np.minimum(before, counts[:, None, None] - before) > 3
    merits = (apartness * balance**1.3 * breadth**1.5 * roomy).reshape(len(counts), -1)
    each, best = np.arange(len(counts)), merits.argmax(1)
    normals = _NORMALS[best // _PLACES]
    offsets = (middles * normals.conj()).real + (best % _PLACES + 1 - _MIDDLE) * pitches
    return (
        normals,
        offsets,
        merits[each, best] / counts,
        np.sqrt(apartness.reshape(len(counts), -1)[each, best]) / counts,
    )


def _halves(outline: list[complex], normal: complex, offset: float) -> tuple[list[complex], ...]:
    """The part of a convex outline before a line, the part beyond it, and the ends of the cut."""
    sides = [(point * normal.conjugate()).real - offset for point in outline]
    before: list[complex] = []
    beyond: list[complex] = []
    ends: list[complex] = []
    for index, (point, side) in enumerate(zip(outline, sides, strict=True)):
        last, last_side = outline[index - 1], sides[index - 1]
        if (side > 0) != (last_side > 0):
            crossing = last + (point - last) * last_side / (last_side - side)
            for points in (before, beyond, ends):
                points.append(crossing)
        (beyond if side > 0 else before).append(point)
    return before, beyond, ends
