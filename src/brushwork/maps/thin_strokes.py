"""Strokes too thin to keep their own colour through blur or lossy saving."""

import cv2
import numpy as np

from brushwork.maps.paints import SAME_PAINT, TO_OPPONENT, distances, dot, length

_WORST_COST = 3


def find_strokes(
    pixels: np.ndarray, error: np.ndarray, suspects: np.ndarray, paints: np.ndarray, doubts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which of the `suspects`, flat indices into the pixels, are in a stroke, and the index of each one's paint.

    `error` is how far each pixel is from its surroundings' colour; `doubts` is an extra cost for each paint.
    """
    colours, own = pixels.reshape(-1, 3)[suspects], error.reshape(-1, 3)[suspects]
    spans = paints - (colours - own)[:, None]
    # Blur and smeared colour keep sums, and ringing cancels in them: summed across a stroke, its hue is true.
    lean = cv2.GaussianBlur(error, (9, 9), 2.5).reshape(-1, 3)[suspects, None]
    angle = np.arccos((dot(spans, lean) / (length(spans) * length(lean) + 1e-3)).clip(-1, 1))
    spans, own = spans @ TO_OPPONENT, own @ TO_OPPONENT
    size = np.zeros(pixels.shape[:2], np.float32)
    size.flat[suspects] = length(own)
    peak = cv2.dilate(size, np.ones((5, 5), np.uint8)).take(suspects)
    cover = peak[:, None] / (length(spans) + 1e-3)
    apart = distances(colours, paints)
    cost = 8 * angle + 5 * (cover - 1.15).clip(0) + 2 * (1 - cover).clip(0) + doubts
    cost = np.where(apart <= SAME_PAINT, 0, cost)
    voted = _voted(cost.clip(0, _WORST_COST + 1), size, suspects)
    best = np.arange(len(suspects)), (voted + 0.2 * cost - (apart <= SAME_PAINT / 2)).argmin(1)
    share = dot(own, spans[best]) / (dot(spans[best], spans[best]) + 1e-3)
    # A faint stroke keeps the pixels that reach half its own strength.
    accepted = (voted[best] < _WORST_COST) & (cover[best] > 0.3) & (share > 0.55 * cover[best].clip(0, 1))
    accepted |= apart[best] <= SAME_PAINT
    accepted &= _in_a_run(suspects, np.where(accepted, best[1], -1), size.shape) | (apart[best] <= SAME_PAINT / 2)
    return suspects[accepted], best[1][accepted]


def _voted(cost: np.ndarray, size: np.ndarray, suspects: np.ndarray) -> np.ndarray:
    """A stroke is one paint, so each pixel takes the mean cost of the stretch around it."""
    y, x = np.divmod(suspects, size.shape[1])
    cells = y // 4, x // 4
    weights = size.take(suspects)[:, None] ** 2
    totals = np.zeros((cells[0].max() + 1, cells[1].max() + 1, cost.shape[1] + 1), np.float32)
    np.add.at(totals, cells, np.hstack([cost * weights, weights]))
    totals = cv2.GaussianBlur(totals, (0, 0), 2.5, borderType=cv2.BORDER_CONSTANT)[cells]
    return totals[:, :-1] / totals[:, -1:]


def _in_a_run(places: np.ndarray, paints: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Whether enough pixels nearby chose the same paint. Ringing gives specks, never a line."""
    chosen = np.full(shape, -1, np.int8)
    chosen.flat[places] = paints
    company = np.zeros(len(places), int)
    for paint in np.unique(paints[paints >= 0]):
        counts = cv2.boxFilter((chosen == paint).view(np.uint8), -1, (13, 13), normalize=False)
        company[paints == paint] = counts.take(places[paints == paint])
    return company >= 7
