"""The paint on each stroke."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.marks.oil import Strokes
from brushwork.painters.marks.touches import clamped
from brushwork.painters.oil.palette import TO_OPPONENT, TO_RGB
from brushwork.painters.oil.probes import Plane, chance, spread, turn_by, value_at
from brushwork.painters.oil.sites import DICE, Sites, patches_of
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.compiled import Floats, Keys, Points, kernel

_PRUSSIAN_BLUE = np.array([16, 24, 66], np.float32)
_UMBER = np.array([36, 24, 20], np.float32)


def mixed(subject: Subject, seen: np.ndarray, sites: Sites, boldness: np.ndarray | float) -> np.ndarray:
    """No two strokes are mixed alike: each strays in tone, in hue and in warmth, alone and with its patch."""
    brush, count = subject.brush, len(sites.keys)
    hand = _Hand(*(getattr(brush, name) for name in _Hand._fields))
    marks = sites.points, sites.keys, patches_of(subject, sites, brush.width).keys, np.broadcast_to(boldness, count)
    colours = seen.astype(np.float32) @ TO_OPPONENT.T
    _mix(hand, subject.plane(subject.zones.tender), marks, DICE, count, colours)
    return colours @ TO_RGB.T


class _Hand(NamedTuple):
    """The settings of the brush that bear on colour."""

    broken_colour: float
    broken_tone: float
    patches: float
    accents: float
    sunlight: float
    facets: float


@kernel
def _mix(
    hand: _Hand, tenderness: Plane, marks: tuple[Points, Keys, Keys, Floats], dice: Floats, count: int, colours: Floats
) -> None:
    """Changes opponent colours in place."""
    sites, keys, patches, boldness = marks
    for mark in range(count):
        key, patch = keys[mark], patches[mark]
        light, red, yellow = colours[3 * mark], colours[3 * mark + 1], colours[3 * mark + 2]
        # Paper white and night black take less, or they would turn to confetti.
        room = boldness[mark] * clamped(min(light + 12, (275 - light) * 1.3) / 85, 0.0, 1.0)
        # On skin a cool stroke reads as a bruise and a dark one as a scar.
        tender = value_at(tenderness, sites[mark])
        free = 1 - tender
        broken, patchy = hand.broken_colour * room * (1 - 0.8 * tender), hand.patches * room * free
        uneven = 24 * hand.broken_tone * (1 - 0.7 * tender) + 2.5 * tender * (1 - hand.facets)
        step = uneven * room * spread(dice, key, 6) + 11 * patchy * spread(dice, patch, 6)
        hue = complex(red, yellow)
        hue *= turn_by(0.24 * broken * spread(dice, key, 7) + 0.12 * patchy * spread(dice, patch, 7))
        hue += broken * complex(5 * spread(dice, key, 8), 10 * spread(dice, key, 9))
        hue += patchy * (3 + 9j) * spread(dice, patch, 9) + 0.35j * step * hand.sunlight * free
        hue += tender * room * (1.2 + 2 * hand.broken_colour + 1.2 * hand.patches + 1j) * spread(dice, key, 8)
        hue -= tender * min(step, 0.0) * (0.2 + 0.25j)  # a darker touch of flesh is a warmer one, never a greyer
        # A light accent is the stroke's own colour with cream in it, and a dark one is that colour at full strength.
        kind = chance(dice, key, 10)
        force = clamped(hand.accents * room * free, 0.0, 1.0) * (0.5 + 0.5 * chance(dice, key, 11))
        pale, deep = force * (kind < 0.2), force * (kind > 0.8) * clamped(1.35 - light / 220, 0.3, 1.0)
        step += pale * 0.3 * min(250 - light, light + 30) - deep * 0.3 * light
        hue += pale * (0.45 * (8 + 42j - hue) + hue * (0.3 * (yellow > 0))) + deep * (0.4 * hue - 3 - 15j)
        # Among whites, green is the one stray that the eye will not forgive.
        hue += max(min(red, 0.0) - hue.real, 0.0) * clamped(light / 40 - 4.2, 0.0, 1.0)
        colours[3 * mark], colours[3 * mark + 1], colours[3 * mark + 2] = light + step, hue.real, hue.imag


def outline_colours(subject: Subject, beside: np.ndarray, depth: np.ndarray) -> np.ndarray:
    """The colour next to each line, with blue-black or umber in it. Among lights a line is only a tint."""
    depth = depth.clip(0, 0.85) * (1.5 - beside[:, 1] / 170).clip(0.3, 1)
    earthy = min(1, subject.brush.facets + subject.brush.earth + subject.brush.gloom)
    return beside + (_PRUSSIAN_BLUE + (_UMBER - _PRUSSIAN_BLUE) * earthy - beside) * depth[:, None]


def loaded(
    subject: Subject,
    sites: Sites,
    spines: np.ndarray,
    widths: np.ndarray,
    colours: np.ndarray,
    *,
    boldness: np.ndarray | float,
    dryness: float = 1.0,
    body: float = 1.0,
) -> Strokes:
    """Marks with paint on them. The less bold they are, the more purely they keep their own colour."""
    brush, skin = subject.brush, subject.at(subject.zones.skin, sites.points)
    others = Sites(sites.points, sites.keys >> 12)
    unmixed = mixed(subject, colours, others, 0.9 * boldness) - colours
    unmixed += (boldness * (1 - 0.6 * skin) * 5 * others.spread(12))[:, None]
    # The brush takes up the wet paint where it lands, and carries it down the stroke.
    dragged = (subject.at(subject.broad, spines[:, 0]) - colours) * (np.minimum(boldness, 1) * (0.7 - 0.3 * skin))[
        :, None
    ]
    pigments = colours[:, None] + np.stack([unmixed, np.zeros_like(unmixed), dragged - 0.6 * unmixed], 1)
    # Lights are laid on thick, and shadows thin.
    thickness = (0.45 + colours[:, 1] / 300) * (0.35 + 1.1 * sites.chance(14) ** 2) * (1 - 0.5 * skin)
    return Strokes(
        spines,
        widths,
        loads=1 - (0.3 * brush.softness + 0.08 * skin) * np.minimum(boldness, 1) * sites.chance(15),
        dryness=dryness * brush.dryness * (0.3 + 1.3 * sites.chance(16)) * (1 - 0.5 * skin),
        wetness=np.maximum(brush.softness, 0.25 * skin)
        * (0.2 + 1.1 * sites.chance(17))
        * np.minimum(boldness + 0.3, 1),
        keys=sites.keys,
        pigments=pigments,
        bodies=((0.22 + 0.9 * brush.impasto) * body * thickness).clip(0, 1),
        looseness=np.minimum(0.15 + 1.6 * boldness, 1) * (1 - 0.8 * skin),
    )
