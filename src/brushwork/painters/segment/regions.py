"""From coarse probabilities to clean regions whose edges lie on the photo's own."""

import cv2
import numpy as np

from brushwork.geometry import Extent


def snapped(chances: np.ndarray, lab: np.ndarray) -> np.ndarray:
    """The likeliest channel at each pixel of `lab`. In doubt, that whose colour nearby is most like the pixel's."""
    size, coarse = lab.shape[1::-1], chances.shape[1::-1]
    small = cv2.resize(lab, coarse, interpolation=cv2.INTER_AREA)
    square = cv2.resize(_summed(lab * lab), coarse, interpolation=cv2.INTER_AREA)
    moments = np.dstack([small, square])
    present = np.flatnonzero(chances.max((0, 1)) >= min(0.35, chances.max()))
    scores = []
    for channel in present:
        chance = np.ascontiguousarray(chances[..., channel])
        weight = chance**4 + 1e-7
        local = cv2.blur(moments * weight[..., None], (11, 11)) / cv2.blur(weight, (11, 11))[..., None]
        variance = (local[..., 3] - _summed(local[..., :3] ** 2)).clip(0) + 150
        offset = lab - cv2.resize(local[..., :3], size)
        misfit = _summed(offset * offset) * cv2.resize(1 / variance, size)
        prior = np.log(cv2.GaussianBlur(chance, (3, 3), 0.6) + 1e-4) - 0.5 * np.log(variance)
        scores.append(cv2.GaussianBlur(cv2.resize(prior, size) - 1.5 * np.log1p(misfit), (5, 5), 0.9))
    return present.astype(np.uint8)[_largest(scores)]


def without_specks(labels: np.ndarray, least: int) -> np.ndarray:
    """Regions of fewer than `least` pixels go to whatever is nearest."""
    specks = np.zeros(labels.shape, bool)
    for label in values_in(labels):
        _, regions, stats, _ = cv2.connectedComponentsWithStats((labels == label).view(np.uint8), connectivity=4)
        small = stats[:, cv2.CC_STAT_AREA] < least
        small[0] = False
        if small.any():
            specks |= small.take(regions)
    if specks.all() or not specks.any():
        return labels
    _, nearest = cv2.distanceTransformWithLabels(specks.view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)
    return labels[~specks][nearest - 1]


def without_slivers(layers: np.ndarray, mass: np.ndarray, least: int) -> np.ndarray:
    """Within `mass`, each piece of a layer with fewer than `least` pixels joins the layer it touches most."""
    layers = layers.copy()
    for layer in values_in(layers[mass]):
        _, pieces, stats, _ = cv2.connectedComponentsWithStats((mass & (layers == layer)).view(np.uint8))
        for piece in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] < least) + 1:
            left, top, width, height, _ = stats[piece]
            box = np.s_[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
            inside = pieces[box] == piece
            around = (cv2.dilate(inside.view(np.uint8), None) > inside) & mass[box]
            if around.any():
                layers[box][inside] = np.bincount(layers[box][around]).argmax()
    return layers


def smoothly_resized(labels: np.ndarray, extent: Extent) -> np.ndarray:
    """Labels at another size, with curves where nearest-neighbour sampling would give stairs."""
    resized, best = np.zeros((2, extent.height, extent.width), np.uint8)
    for label in values_in(labels):
        cover = cv2.resize(cv2.GaussianBlur((labels == label) * np.uint8(255), (5, 5), 0.8), extent)
        np.copyto(resized, label, where=cover > best)
        np.maximum(best, cover, out=best)
    return resized


def values_in(labels: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.bincount(labels.ravel())).astype(np.uint8)


def _summed(channels: np.ndarray) -> np.ndarray:
    return cv2.transform(channels, np.ones((1, 3), np.float32))


def _largest(planes: list[np.ndarray]) -> np.ndarray:
    """As argmax across the planes, but several times faster."""
    index, best = np.zeros(planes[0].shape, np.uint8), planes[0]
    for number, plane in enumerate(planes[1:], 1):
        np.copyto(index, number, where=plane > best)
        best = np.maximum(best, plane)
    return index
