"""The edges that give land its shape: the ridges of the bodies, and folds invented inside them."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.raster import tangents

FOLD_POINTS = 33
RIDGE_POINTS = 17
FOLD_REACH = 184
"""No fold, with its shading, lies further than this to either side of its summit."""
FOLD_DROP = 280
"""Nor further than this below it."""

_RIDGE_STEP = 3
_CHAIN = 5
_CLIMB = 48


@dataclass(frozen=True)
class Forms:
    body: np.ndarray
    keys: np.ndarray
    edge: np.ndarray
    """(forms, points)."""
    inward: np.ndarray
    """From each point of the edge to the heart of the form."""


class _Folding(NamedTuple):
    across: float
    down: float
    height: tuple[float, float]
    spread: tuple[float, float]
    """Half the width, over the height."""
    chain: float
    """The mean number of folds that step down from one summit."""


_FOLDINGS = {
    C.CLOSE_MOUNTAIN: _Folding(80, 74, (95, 180), (0.42, 0.75), 2.7),
    C.ROCK: _Folding(50, 40, (40, 85), (0.5, 0.95), 1.7),
    C.GROUND: _Folding(88, 32, (24, 56), (1.4, 2.6), 1.7),
    C.GRASS: _Folding(130, 44, (12, 26), (2.8, 4.2), 1.0),
}


def plan_folds(terrain: Terrain, window: Bounds, style: Style) -> Forms:
    """Folds that may show in the window, from back to front."""
    around = Bounds(
        window.left - FOLD_REACH, window.top - FOLD_DROP, window.right + FOLD_REACH, window.bottom + 40 + _CLIMB
    )
    found = []
    for component, folding in _FOLDINGS.items():
        points, keys = terrain.sites(
            around, folding.across * style.folds, folding.down * style.folds, f"folds {component.value}"
        )
        on_it = component_of(terrain.at(terrain.bodies, points)) == component
        if component in (C.GROUND, C.GRASS) and on_it.any():  # mounds come in drifts, with level ground between
            on_it[on_it] = terrain.patches(points[on_it], "mounds", 170, 60) > 0.33
        found.append(
            (points[on_it], keys[on_it], np.tile((*folding.height, *folding.spread, folding.chain), (on_it.sum(), 1)))
        )
    summits, keys, limits = (np.concatenate(part) for part in zip(*found, strict=True))
    below, above = terrain.run(terrain.bodies, summits, 8j, 22), terrain.run(terrain.bodies, summits, -8j, 10)
    left, right = terrain.run(terrain.bodies, summits, -10, 6), terrain.run(terrain.bodies, summits, 10, 6)
    body, dice = terrain.at(terrain.bodies, summits), Dice(keys)
    # A fold near the ridge starts on it, so that the skyline is made of forms and not cut out around them.
    climb = above * (above <= _CLIMB) * (component_of(body) != C.GROUND)
    summits, below, above = summits - 1j * climb, below + climb, above - climb
    # The rock changes slowly along a scroll, and from seed to seed.
    grain, crag = (terrain.patches(summits, purpose, 600, 600) for purpose in ("grain", "crag"))
    wanted = np.minimum(dice.roll(limits[:, 0], limits[:, 1]) * style.folds * (0.75 + 0.55 * grain), 190)
    height = np.minimum(wanted, below + 16)
    steep = np.where(component_of(body) == C.CLOSE_MOUNTAIN, style.steep, 1)
    # Low hills get low, wide folds; near a flank the folds run down it.
    half_width = np.minimum(
        dice.roll(limits[:, 2], limits[:, 3]) * np.sqrt(wanted * np.maximum(height, wanted / 2)) / steep, 100
    )
    height *= 0.7 + 0.3 * np.minimum((above + below) / 160, 1)
    side = np.where(np.abs(left - right) > 15, np.sign(left - right), dice.sign())
    # A chain of like folds, each a step lower and to one side, is how a painter builds a spur.
    link = np.arange(_CHAIN)
    steps = (
        (side * dice.sign() * dice.roll(0.3, 1))[:, None]
        * dice.roll(0.1, 0.45, _CHAIN)
        * np.minimum(half_width, 40)[:, None]
    )
    steps = steps + 1j * dice.roll(0.1, 0.24, _CHAIN) * np.minimum(height, 84)[:, None]
    shrink = dice.roll(0.7, 1.05, _CHAIN) * 0.9**link
    shrink[:, 0] = 1
    site, link = np.nonzero(link < dice.roll(0.2, 1.8)[:, None] * limits[:, 4:])
    summit = (summits[:, None] + np.cumsum(steps, 1) - steps[:, :1])[site, link]
    fold_keys = keys[site] * (2 * link + 1).astype(np.uint32)
    lean = (side * dice.roll(0.0, 0.22))[site]
    size = shrink[site, link]
    edge, heart = _profiles(
        summit,
        half_width[site] * size,
        height[site] * size,
        side[site],
        lean,
        Dice(fold_keys),
        (style.crag * (0.3 + 1.4 * crag))[site, None],
        style.ledges,
    )
    order = np.lexsort((fold_keys, summit.imag + 0.35 * height[site]))
    near = window.grown(32)
    across = (edge.real.max(1) > near.left) & (edge.real.min(1) < near.right)
    down = (np.maximum(edge.imag.max(1), heart[:, 0].imag) > near.top) & (edge.imag.min(1) < near.bottom)
    order, body = order[(across & down)[order]], body[site]
    return Forms(body[order], fold_keys[order], edge[order], (heart - edge)[order])


def _profiles(
    summit: np.ndarray,
    width: np.ndarray,
    height: np.ndarray,
    side: np.ndarray,
    lean: np.ndarray,
    dice: Dice,
    crag: np.ndarray,
    ledges: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Lopsided arches from left to right, and the point under each that its strokes gather toward."""
    along = np.linspace(-1, 1, FOLD_POINTS)
    short = dice.roll(0.45, 0.9, 1)
    across = np.where(along * side[:, None] > 0, along, along * short)
    roundness = dice.roll(0.14, 0.7, 1) / (0.7 + crag)
    drop = (np.hypot(across, roundness) - roundness) / (np.hypot(1, roundness) - roundness)
    # A ledge runs level, turns a corner and falls sheer.
    square, corner = np.minimum(1, ledges * dice.roll(0.5, 1.6, 1)), dice.roll(0.25, 0.5, 1)
    beyond = ((np.abs(across) - corner) / (1 - corner)).clip(0)
    drop += square * (0.95 * beyond + 0.05 * np.abs(across) - drop)
    across = across + square * (
        np.sign(across) * (0.66 * np.minimum(np.abs(across) / corner, 1) + 0.3 * beyond) - across
    )
    arch = width[:, None] * across + (1j + lean[:, None]) * height[:, None] * drop
    scale = np.minimum(width, height)[:, None]
    shoulders = np.abs(np.sin(dice.roll(3, 8, 1) * along + dice.roll(0, 7, 1))) - 0.6
    sway = np.sin(dice.roll(2, 4.5, 1) * along + dice.roll(0, 7, 1))
    # Straight facets between a few random corners read as rock.
    corners = dice.roll(-1, 1, FOLD_POINTS // 3 + 1)
    facets = corners @ np.maximum(0, 1 - np.abs(np.arange(FOLD_POINTS) - 3 * np.arange(corners.shape[1])[:, None]) / 3)
    bulge = scale * (dice.roll(0.03, 0.15, 1) * shoulders + 0.07 * sway + (0.025 + 0.06 * crag) * facets)
    edge = summit[:, None] + arch - 1j * tangents(arch) * bulge
    heart = summit + (1j + lean) * height * 1.05 + side * width * dice.roll(-0.1, 0.3)
    return edge, heart[:, None]


def trace_ridges(terrain: Terrain, masks: dict[int, tuple[Bounds, np.ndarray]]) -> tuple[Forms, np.ndarray]:
    """Overlapping lengths of the edges at which bodies stand out, body by body, and whether each faces down."""
    chains = [
        (body, chain[:, 0] @ (1, 1j) + complex(*box[:2]))
        for body, (box, mask) in masks.items()
        for chain in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        if len(chain) > 16
    ]
    lengths = np.array([len(chain) for _, chain in chains], np.intp)
    points = np.concatenate([np.zeros(0, complex), *(chain for _, chain in chains)])
    bodies = np.repeat(np.array([body for body, _ in chains], np.uint16), lengths)
    first, length = np.repeat(np.cumsum(lengths) - lengths, lengths), np.repeat(lengths, lengths)

    def ahead(index: np.ndarray, steps: np.ndarray | int) -> np.ndarray:
        return first[index] + (index - first[index] + steps) % length[index]

    index = np.arange(len(points))
    heading = points[ahead(index, 5)] - points[ahead(index, -5)]
    inward = -1j * heading / (np.abs(heading) + 1e-9)
    outside = terrain.at(terrain.bodies, points + (0.501 + 0.501j) - 2.5 * inward)
    at_water = (component_of(outside) == C.WATER) | (outside == 0) & (component_of(bodies) != C.CLOSE_MOUNTAIN)
    facing = np.where(inward.imag > -0.55, (outside < bodies) | (inward.imag > 0.7), -1 * at_water) * (
        outside != bodies
    )
    # A stroke starts wherever the edge enters a new cell of a grid, which no window can disagree about.
    columns = points.real % terrain.noise.period if terrain.noise.period else points.real
    cell, before = columns // 30 + 1j * (points.imag // 30), ahead(index, -1)
    starts = np.flatnonzero((facing != 0) & ((cell != cell[before]) | (facing != facing[before])))
    steps = _RIDGE_STEP * np.arange(RIDGE_POINTS)
    unbroken = np.logical_and.accumulate(facing[ahead(starts[:, None], steps)] == facing[starts, None], 1).sum(1)
    starts, unbroken = starts[unbroken > 2], unbroken[unbroken > 2]
    along = ahead(starts[:, None], steps * (unbroken[:, None] - 1) // (RIDGE_POINTS - 1))
    edge = (points[ahead(along, -2)] + points[along] + points[ahead(along, 2)]) / 3
    keys = terrain.keys_at(points[starts], "ridges")
    order = np.lexsort((keys, bodies[starts]))
    slope = inward[along].mean(1, keepdims=True) + 0.55j
    room = terrain.run(terrain.bodies, points[starts] + 3j, 6j, 8)[:, None]
    reach = np.broadcast_to(slope * (10 + 0.95 * room), edge.shape)
    return Forms(bodies[starts][order], keys[order], edge[order], reach[order]), facing[starts][order] < 0
