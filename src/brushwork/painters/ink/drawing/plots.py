"""Where the trees of a shape stand: one, if it is the shape of a tree, and otherwise one to each upright strip."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.ink.drawing.dice import Dice


class Plot(NamedTuple):
    foot: complex
    top: complex
    left: float
    right: float
    """The room to each side of the crown."""
    key: int
    bare_trunk: float | None = None
    """The share of the height below the crown, if a trunk was drawn."""


class _Planting(NamedTuple):
    """Lengths are in pixels of the plan."""

    widest_tree: float = 1.25
    """Over its height. A wider shape is a grove."""
    trunk: float = 0.3
    """Where a shape is narrower than this share of its crown, it is trunk."""
    arch: float = 0.1
    """The least height of the gap between two trunks, over the shape's."""
    look: int = 56
    """How far a tree of a grove looks to each side for room, and for lower ground to spring from."""
    huddle: tuple[float, float] = (0.35, 0.7)
    """How far toward that ground its foot moves."""
    stunted: float = 0.26
    """The most that it falls short of the grove's top, over its height."""
    shortest: int = 4


_PLANTING = _Planting()


def planted(mask: np.ndarray, key: int, pitch: float, tallest: int, grove: bool = False) -> list[Plot]:
    """A tree to each trunk that was drawn; or else one tree, unless the shape is wide or known to be of a `grove`."""
    if not grove and len(cuts := _between_trunks(mask)) and mask.shape[1] / (len(cuts) + 1) < len(mask):
        found = []
        for index, (left, right) in enumerate(pairwise([0, *cuts.tolist(), mask.shape[1]])):
            x, y, width, height = cv2.boundingRect(np.ascontiguousarray(mask[:, left:right]))
            plot = _lone_plot(mask[y : y + height, left + x : left + x + width], _key_of(key, index + 1))
            found.append(plot._replace(foot=plot.foot + complex(left + x, y), top=plot.top + complex(left + x, y)))
        return sorted(found, key=lambda plot: plot.foot.imag)
    return (plots(mask, key, pitch, tallest) if grove or not _is_one_tree(mask) else []) or [_lone_plot(mask, key)]


def _between_trunks(mask: np.ndarray) -> np.ndarray:
    """The middle column of each arch in the shape's lower edge that comes nearly to the ground on both sides."""
    lowest = np.where(mask.any(0), len(mask) - mask[::-1].argmax(0), 0)
    ground = np.minimum(np.maximum.accumulate(lowest), np.maximum.accumulate(lowest[::-1])[::-1])
    arched = (ground - lowest > max(_PLANTING.arch * len(mask), 3)) & (ground > (1 - 2 * _PLANTING.arch) * len(mask))
    return np.flatnonzero(np.diff(arched)).reshape(-1, 2).sum(1) // 2 + 1


def _key_of(key: int, index: int) -> int:
    return (key + 0x9E3779B1 * index) % 2**32


def _is_one_tree(mask: np.ndarray) -> bool:
    """A trunk under the middle of it makes one tree of a wider crown."""
    height, width = mask.shape
    base = np.flatnonzero(mask[-1 - height // 8])
    on_a_trunk = len(base) and np.ptp(base) < 0.5 * _PLANTING.trunk * width
    return width <= _PLANTING.widest_tree * height * (1.4 if on_a_trunk else 1)


def _lone_plot(mask: np.ndarray, key: int) -> Plot:
    height, width = mask.shape
    ends = max(1, height // 10)
    foot, top = (np.nonzero(rows)[1].mean() + 0.5 if rows.any() else width / 2 for rows in (mask[-ends:], mask[:ends]))
    widths = np.count_nonzero(mask, 1)
    trunk = float(np.argmax(widths[::-1] > _PLANTING.trunk * widths.max())) / height
    middle = (foot + 2 * top) / 3
    return Plot(complex(foot, height), complex(top, 0), middle, width - middle, key, trunk if trunk > 0.15 else None)


def plots(mask: np.ndarray, key: int, pitch: float, tallest: int) -> list[Plot]:
    """From back to front. A region too tall for one tree is planted in tiers."""
    count = max(2, round(mask.shape[1] / pitch))
    edges, found = np.arange(count + 1) * mask.shape[1] // count, []
    for strip, (left, right) in enumerate(pairwise(edges.tolist())):
        rows = np.count_nonzero(mask[:, left:right], 1) > 0.2 * (right - left)
        changes, tree = np.flatnonzero(np.diff(rows, prepend=False, append=False)).tolist(), 0
        for top, bottom in zip(changes[::2], changes[1::2], strict=True):
            tiers, height = max(1, -(-(bottom - top - tallest) * 2 // tallest) + 1), min(bottom - top, tallest)
            for tier in range(tiers if height >= _PLANTING.shortest else 0):
                start, tree = top + (bottom - top - height) * tier // max(tiers - 1, 1), tree + 1
                found.append(_plot(mask, left, right, start, start + height, _key_of(key, 64 * strip + tree)))
    return sorted(found, key=lambda plot: plot.foot.imag)


def _plot(mask: np.ndarray, left: int, right: int, top: int, bottom: int, key: int) -> Plot:
    dice, look = Dice(key ^ 2), _PLANTING.look
    x, y = left + np.nonzero(mask[top:bottom, left:right])[1].mean(), (top + bottom) // 2
    start = max(0, round(x) - look)
    around = mask[y : bottom + look, start : round(x) + look + 1] > 0
    columns, depths = start + np.arange(around.shape[1]), np.logical_and.accumulate(around, 0).sum(0)
    weights = np.exp((depths - depths.max()) / 3 - np.abs(columns - x) / look)
    lowest = complex(np.average(columns, weights=weights), max(y + depths.max(), bottom))
    foot = complex(
        x + dice.roll(*_PLANTING.huddle) * (lowest.real - x) + dice.roll(-5, 5), lowest.imag + dice.roll(-3, 4)
    )
    crown = complex(
        x + 0.4 * (foot.real - x) + dice.roll(-6, 6), top + _PLANTING.stunted * (bottom - top) * dice.roll() ** 2
    )
    widest = 0.46 * (bottom - top) + 6
    before, after = (min(float(np.count_nonzero(around[0] & side)), widest) for side in (columns < x, columns > x))
    return Plot(foot, crown, before, after, key)
