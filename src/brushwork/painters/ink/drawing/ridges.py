"""The edges at which bodies of land stand out."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.forms import Forms
from brushwork.painters.ink.drawing.terrain import Terrain, component_of

RIDGE_POINTS = 17
_RIDGE_STEP = 3
_CELL = 30
"""About how far it is from the start of one length of ridge to the next."""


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
    cell, before = columns // _CELL + 1j * (points.imag // _CELL), ahead(index, -1)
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
    return Forms(bodies[starts][order], keys[order], edge[order], reach[order], bodies[starts][order] + 0.0), facing[
        starts
    ][order] < 0
