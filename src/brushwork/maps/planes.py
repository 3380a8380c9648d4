"""The three planes of a landscape."""

from enum import IntEnum


class Plane(IntEnum):
    FAR = 0
    MIDDLE = 1
    NEAR = 2


PLANE_DEPTH = 85
"""A composed scene gives each plane this many values of depth."""
