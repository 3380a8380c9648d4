"""The paint on each stroke."""

import numpy as np

from brushwork.painters.marks.oil import Strokes
from brushwork.painters.oil.palette import TO_OPPONENT, TO_RGB
from brushwork.painters.oil.sites import Sites, patches_of
from brushwork.painters.oil.subject import Subject

_PRUSSIAN_BLUE = np.array([16, 24, 66], np.float32)
_UMBER = np.array([36, 24, 20], np.float32)


def mixed(subject: Subject, seen: np.ndarray, sites: Sites, boldness: np.ndarray | float) -> np.ndarray:
    """No two strokes are mixed alike: each strays in tone, in hue and in warmth, alone and with its patch."""
    brush, patch = subject.brush, patches_of(subject, sites, subject.brush.width)
    light, red, yellow = TO_OPPONENT @ seen.T
    # Paper white and night black take less, or they would turn to confetti.
    room = boldness * (np.minimum(light + 12, (275 - light) * 1.3) / 85).clip(0, 1)
    # On skin a cool stroke reads as a bruise and a dark one as a scar.
    tender = subject.at(subject.zones.tender, sites.points)
    free = 1 - tender
    broken, patchy = brush.broken_colour * room * (1 - 0.8 * tender), brush.patches * room * free
    uneven = 24 * brush.broken_tone * (1 - 0.6 * tender) + 2.5 * tender * (1 - brush.facets)
    step = uneven * room * sites.spread(6) + 11 * patchy * patch.spread(6)
    hue = (red + 1j * yellow) * np.exp(1j * (0.24 * broken * sites.spread(7) + 0.12 * patchy * patch.spread(7)))
    hue += broken * (5 * sites.spread(8) + 10j * sites.spread(9)) + patchy * (3 + 9j) * patch.spread(9)
    hue += 0.35j * step * brush.sunlight * free + tender * room * (
        1.2 + 2 * brush.broken_colour + 1.2 * brush.patches + 1j
    ) * sites.spread(8)
    # A light accent is the stroke's own colour with cream in it, and a dark one is that colour at full strength.
    kind, force = sites.chance(10), (brush.accents * room * free).clip(0, 1) * (0.5 + 0.5 * sites.chance(11))
    pale, deep = force * (kind < 0.2), force * (kind > 0.8) * (1.35 - light / 220).clip(0.3, 1)
    step += pale * 0.3 * np.minimum(250 - light, light + 30) - deep * 0.3 * light
    hue += pale * (0.45 * (8 + 42j - hue) + 0.3 * hue * (yellow > 0)) + deep * (0.4 * hue - 3 - 15j)
    # Among whites, green is the one stray that the eye will not forgive.
    hue += (np.minimum(red, 0) - hue.real).clip(0) * (light / 40 - 4.2).clip(0, 1)
    return np.stack([light + step, hue.real, hue.imag], 1).astype(np.float32) @ TO_RGB.T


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
