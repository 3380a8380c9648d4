"""The paints of a map: the colours that its author really used, and the component that each stands for."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.maps.components import PALETTE, Component

FOREIGN = 255
"""Stands in for the id of a colour that is near no component."""

WHITE = (255, 255, 255)
SAME_PAINT = 12
"""How far, in RGB, lossy saving moves a flat colour."""

TO_OPPONENT = np.array([[0.598, 1.174, 0.228], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32).T
"""To YCbCr with lightness doubled: lossy formats keep lightness sharp and smear colour."""

_MAX_SAMPLES = 60_000
_BY_EYE = Component.MIST


class Paints(NamedTuple):
    colours: np.ndarray
    """float32 RGB (count, 3), the most used first."""
    ids: np.ndarray
    """uint8 component ids, or FOREIGN."""


def component_of(colours: np.ndarray) -> np.ndarray:
    """The id that each RGB colour (count, 3) stands for, or FOREIGN. White is unpainted, and so sky."""
    if not len(colours):
        return np.zeros(0, np.uint8)
    plain = distances(colours, PALETTE)
    # Picking by eye errs in saturation and lightness; typing numbers or lossy saving errs in any direction.
    seen, typed = _perceived_distances(colours, PALETTE[:_BY_EYE]) / 20, plain[:, :_BY_EYE] / 46
    near = np.minimum(seen, typed) <= 1
    ids = np.where(near.any(1), np.where(near, seen + typed, np.inf).argmin(1), FOREIGN)
    # The later components must be given closely, so that they never catch a rough try at one of the first ten.
    ids = np.where(plain[:, _BY_EYE:].min(1) <= 20, _BY_EYE + plain[:, _BY_EYE:].argmin(1), ids)
    return np.where(is_white(colours), Component.SKY, ids).astype(np.uint8)


def is_white(colours: np.ndarray) -> np.ndarray:
    return colours.min(-1) >= 232


def find_paints(samples: np.ndarray, most: int = 32) -> Paints:
    """The peaks among the colours (count, 3) of flat pixels."""
    samples = samples[:: len(samples) // _MAX_SAMPLES + 1]
    packed: np.ndarray = samples.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1])
    codes, counts = np.unique(packed, return_counts=True)
    colours = (codes[:, None] >> [16, 8, 0] & 255).astype(np.float32)
    bins = np.unique(codes & 0xFCFCFC, return_inverse=True)[1]
    peaks: list[np.ndarray] = []
    while counts.any() and len(peaks) < most:
        inside = bins == np.bincount(bins, counts).argmax()
        peak = np.average(colours[inside], 0, counts[inside])
        apart = length(colours - peak)
        weight = counts[apart <= SAME_PAINT].sum()
        if weight < 6 and peaks:
            break
        counts = np.where(apart <= 1.5 * SAME_PAINT, 0, counts)
        # The tail of a very soft edge is flat too, but it is faint, and lies between two real paints.
        if not (peaks and weight < len(samples) / 50 and _is_tail(peak, np.array(peaks), samples)):
            peaks.append(peak)
    found = np.array(peaks, np.float32).reshape(-1, 3)
    return Paints(found, component_of(found))


def distances(colours: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(len(colours), len(others)) distances in RGB."""
    colours, others = colours.astype(np.float32), others.astype(np.float32)
    squares = dot(colours, colours)[:, None] - 2 * colours @ others.T + dot(others, others)
    return np.sqrt(squares.clip(0))


def dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("...c,...c->...", first, second)


def length(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(dot(vectors, vectors))


def unmixed(colours: np.ndarray, start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The share of `end` in the blend of two paints that is closest to each colour, and how far off that blend is."""
    span, offset = end - start, colours - start
    share = (dot(offset, span) / (dot(span, span) + 1e-3)).clip(0, 1)
    return share, length(offset - share[..., None] * span)


def _is_tail(colour: np.ndarray, paints: np.ndarray, samples: np.ndarray) -> bool:
    if unmixed(colour, paints[:, None], paints[None])[1].min() > SAME_PAINT / 2:
        return False
    apart = distances(samples, colour[None])
    return bool((apart <= SAME_PAINT / 2).sum() < 0.6 * (apart <= 1.5 * SAME_PAINT).sum())


def _perceived_distances(colours: np.ndarray, references: np.ndarray) -> np.ndarray:
    """CIE94 differences, which forgive a vivid colour for being more vivid."""
    lab, reference = (
        cv2.cvtColor(rgb[None].astype(np.float32) / 255, cv2.COLOR_RGB2Lab)[0] for rgb in (colours, references)
    )
    chroma = np.hypot(*reference.T[1:])
    lightness_gap = lab[:, :1] - reference[:, 0]
    chroma_gap = np.hypot(*lab.T[1:])[:, None] - chroma
    hue_gap = np.sqrt((distances(lab[:, 1:], reference[:, 1:]) ** 2 - chroma_gap**2).clip(0))
    return np.linalg.norm([lightness_gap, chroma_gap / (1 + 0.045 * chroma), hue_gap / (1 + 0.015 * chroma)], axis=0)
