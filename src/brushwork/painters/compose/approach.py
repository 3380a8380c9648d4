"""The middle of a hanging scroll: cliffs and low headlands on alternate sides, which lead the eye up it."""

from typing import NamedTuple

from brushwork.painters.compose.mountains import massif, mist
from brushwork.painters.compose.outlines import Range
from brushwork.painters.compose.passage import Passage, Place
from brushwork.painters.compose.shores import headland, settled_headland, woods


class _Tier(NamedTuple):
    """In pixels."""

    width: Range
    height: Range
    crag: Range


_STEEP = _Tier(width=(420, 540), height=(330, 480), crag=(0.6, 1))
_LOW = _Tier(width=(280, 400), height=(60, 130), crag=0.5)
_FOREGROUND_DEPTH = 200
"""Pixels at the bottom of a layout that its foreground takes."""
_CLEARANCE = 120
"""Pixels between the layout and the first foot below it."""
_ASIDE = (0.3, 0.46)
"""From the middle, as a share of the width."""
_STEP = 70
"""Pixels from one foot to the next, besides this share of the height:"""
_OVERLAP = (0.4, 0.6)
_STEEP_AGAIN, _SETTLED = 0.35, 0.5


def approach(view: Passage) -> None:
    hand, top, foot = view.hand, view.height - _FOREGROUND_DEPTH, float(view.bottom - _FOREGROUND_DEPTH)
    side, steep = -1, hand.chance(0.5)
    while foot > top + _CLEARANCE:
        width, height, crag = map(hand.roll, _STEEP if steep else _LOW)
        at = Place(view.width * (0.5 - side * hand.roll(_ASIDE)), foot, width, min(height, foot - top + _STEP), crag)
        if steep:
            massif(view, at)
            woods(view, at.moved(side * width / 5, 10, width=width / 4, height=height / 8))
            mist(view, at.moved(side * width / 8, -at.height / 12, height=height / 10))
        else:
            (settled_headland if hand.chance(_SETTLED) else headland)(view, at)
        foot -= _STEP + at.height * hand.roll(_OVERLAP)
        side, steep = -side, not steep or hand.chance(_STEEP_AGAIN)
