"""From coarse probabilities to clean regions whose edges lie on the photo's own."""

from collections.abc import Iterator

import cv2
import numpy as np

from brushwork.geometry import Extent


def snapped(chances: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """The likeliest channel at each RGB pixel. In doubt, that whose colour nearby is most like the pixel's."""
    lab = cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab).astype(np.float32)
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
        prior = np.log(cv2.GaussianBlur(chance, (3, 3), 0.6) + 1e-4) - 0.4 * np.log(variance)
        scores.append(cv2.GaussianBlur(cv2.resize(prior, size) - 1.2 * cv2.log(1 + misfit), (5, 5), 0.9))
    return present.astype(np.uint8)[_largest(scores)]


def without_specks(labels: np.ndarray, chances: np.ndarray, solid: np.ndarray, least: int) -> np.ndarray:
    """Small regions go to what is around them. A sure one needs `least` pixels; a doubtful one needs many more.

    `solid` says which labels are land. Skyline and shore are settled first, from the chance of land of any kind,
    so that a far shore is not lost for doubt whether it is wood or hill.
    """
    land_label = np.uint8(solid.argmax())
    kinds = np.where(solid, land_label, np.arange(len(solid), dtype=np.uint8))
    coarse = kinds[labels]
    kind_chances = chances @ np.eye(len(solid), dtype=np.float32)[kinds]
    coarse = _filled(coarse, _specks(coarse, kind_chances, least))
    land = solid[coarse]
    kept = land & solid[labels] & ~_specks(labels, chances, least)
    labels = np.where(land, _filled(labels, ~kept), coarse)
    count, islands = cv2.connectedComponents(land.view(np.uint8))
    for island in np.flatnonzero(np.bincount(islands[kept], minlength=count)[1:] == 0) + 1:
        y, x = np.nonzero(islands == island)
        seen = chances[y * len(chances) // len(labels), x * chances.shape[1] // labels.shape[1]]
        labels[y, x] = (seen.sum(0) * solid).argmax()
    return labels


def without_slivers(layers: np.ndarray, mass: np.ndarray, least: int) -> np.ndarray:
    """Within `mass`, each piece of a layer with fewer than `least` pixels joins the layer it touches most."""
    layers = layers.copy()
    for layer in values_in(layers[mass]):
        for box, inside in pieces_of(mass & (layers == layer), margin=1):
            if np.count_nonzero(inside) >= least:
                continue
            around = (cv2.dilate(inside.view(np.uint8), None) > inside) & mass[box]
            if around.any():
                layers[box][inside] = np.bincount(layers[box][around]).argmax()
    return layers


def pieces_of(mask: np.ndarray, margin: int = 0) -> Iterator[tuple[tuple[slice, slice], np.ndarray]]:
    """A box around each connected piece, and its mask in that box. OpenCV's own statistics take much longer."""
    count, pieces = cv2.connectedComponents(mask.view(np.uint8))
    for piece in range(1, count):
        inside = pieces == piece
        left, top, width, height = cv2.boundingRect(inside.view(np.uint8))
        box = np.s_[max(top - margin, 0) : top + height + margin, max(left - margin, 0) : left + width + margin]
        yield box, inside[box]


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


def _specks(labels: np.ndarray, chances: np.ndarray, least: int) -> np.ndarray:
    specks = np.zeros(labels.shape, bool)
    for label in values_in(labels):
        inside = labels == label
        regions = cv2.connectedComponents(inside.view(np.uint8), connectivity=4)[1][inside] - 1
        areas = np.bincount(regions)
        chance = cv2.resize(np.ascontiguousarray(chances[..., label]), labels.shape[::-1])
        sureness = np.bincount(regions, chance[inside]) / areas
        specks[inside] = (areas < least * np.interp(sureness, (0.4, 0.55, 0.75), (30, 8, 1)))[regions]
    return specks


def _filled(labels: np.ndarray, holes: np.ndarray) -> np.ndarray:
    """Each hole takes the nearest label that is not in one."""
    if holes.all() or not holes.any():
        return labels
    _, nearest = cv2.distanceTransformWithLabels(holes.view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)
    return labels[~holes][nearest - 1]


def _summed(channels: np.ndarray) -> np.ndarray:
    return cv2.transform(channels, np.ones((1, 3), np.float32))


def _largest(planes: list[np.ndarray]) -> np.ndarray:
    """As argmax across the planes, but several times faster."""
    index, best = np.zeros(planes[0].shape, np.uint8), planes[0]
    for number, plane in enumerate(planes[1:], 1):
        np.copyto(index, number, where=plane > best)
        best = np.maximum(best, plane)
    return index
