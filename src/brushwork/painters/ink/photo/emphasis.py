"""What is painted fully, what is hinted at, and what is left as paper."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.look.look import Look
from brushwork.painters.look.planes import blurred, disc, levels, mixed, ramp


class _Setting(NamedTuple):
    """How much of its background a subject keeps, from 0 to 1. Shares are of the picture's area."""

    of_a_person: tuple[float, float] = (0.0, 0.5)
    """If the background is blurred, and if it is in focus."""
    of_an_animal: tuple[float, float] = (0.0, 0.22)
    of_a_thing: tuple[float, float] = (0.45, 0.9)
    out_of_doors: float = 0.6
    underfoot: float = 0.6
    """What a figure or an animal stands on."""
    slight: tuple[float, float] = (0.02, 0.16)
    """Between these shares a subject takes over from its background."""
    portrait: tuple[float, float] = (0.01, 0.025)
    """Between these shares a face leaves no background at all."""
    vivid: tuple[float, float] = (0.3, 0.65)
    """Between these shares of strong colour, a thing is told by its colour and not by its light."""


SETTING = _Setting()


class Emphasis(NamedTuple):
    """All from 0 to 1."""

    presence: np.ndarray
    """How fully each place is painted."""
    scenery: np.ndarray
    """Where it is painted as a landscape, and not as a thing."""
    solid: np.ndarray
    """Everything but open sky and water."""
    coloured: np.ndarray
    """Where a thing is told by its colour, as a flower or a fruit is."""
    apart: float
    """How far the subject is set apart from what is round it. A part of a street is hardly at all."""


def emphasis_of(look: Look) -> Emphasis:
    subject = look.subject
    share, height = float(subject.mean()), look.extent.height
    face = max((each.size**2 for each in look.faces if each.human), default=0) / look.extent.pixels
    crisp = np.abs(look.light - blurred(look.light, 1.2))
    focus = levels(crisp, 1 - subject, 92)[0] / (levels(crisp, subject, 92)[0] + 1e-3)
    kinds = {"person": SETTING.of_a_person, "animal": SETTING.of_an_animal, "other": SETTING.of_a_thing}
    amounts = [float((look.chance(kind) * subject).sum()) ** 2 + 1e-6 for kind in kinds]
    kept = np.average([np.interp(focus, (0.6, 0.9), each) for each in kinds.values()], weights=amounts)
    thing = amounts[-1] / sum(amounts)
    # A boat or a house is a part of its landscape, whose bare sky and water only seem out of focus.
    kept = max(kept, SETTING.of_a_thing[1] * thing * min(2.5 * look.outdoors, 1))
    background = np.full_like(subject, max(kept, SETTING.out_of_doors * look.outdoors))
    if share:
        rows = np.flatnonzero(subject.max(1) > 0.5)
        low = ramp(np.arange(height, dtype=np.float32), np.percentile(rows, 55), np.percentile(rows, 85) + 1)
        near = ramp(blurred(subject, height / 10), 0.02, 0.22)
        background = np.maximum(background, SETTING.underfoot * near * low[:, None])
        background *= float(np.interp(face, SETTING.portrait, (1, 0)))
    background = mixed(1.0, background, float(np.interp(share, SETTING.slight, (0, 1))))
    # A painter lets the background fall away just behind the subject, so that it stands clear.
    apart = float(np.interp(kept, (0.55, 0.85), (1, 0.25)))
    background *= 1 - 0.7 * apart * ramp(blurred(subject, 7), 0.03, 0.4)
    coloured = _coloured(look)
    # Beside strong colour a dull ground is paper, and what has the colour of the subject is more of the subject.
    vivid = float(np.interp((coloured * subject).sum() / (subject.sum() + 1), SETTING.vivid, (0, 1)))
    vivid *= thing
    background = mixed(
        background, mixed(0.6 * background, float(np.interp(focus, (0.4, 0.7), (0.22, 0.9))), coloured), vivid
    )
    presence, apart = np.maximum(subject, background), max(apart, vivid)
    coloured *= np.maximum(subject, vivid)
    if not look.outdoors:
        return Emphasis(presence, np.zeros_like(subject), np.ones_like(subject), coloured, apart)
    built = blurred(look.region(C.BUILDING), 2)
    solid = np.maximum.reduce([look.land, subject, _slender_things(look)])
    scenery = look.outdoors * (1 - np.maximum(subject, built)).clip(0)
    return Emphasis(presence, scenery, mixed(1.0, solid, look.outdoors), coloured, apart)


def _coloured(look: Look) -> np.ndarray:
    """Strong colours, but for that of skin, and of the wall or lawn that most of the background is."""
    red, yellow = (blurred(hue, 1.2) for hue in look.lab[1:])
    usual = (levels(hue, 1 - look.subject, 50)[0] for hue in (red, yellow))
    unusual = np.maximum(ramp(cv2.magnitude(red - next(usual), yellow - next(usual)), 0.06, 0.16), look.subject)
    return ramp(cv2.magnitude(red, yellow), 0.07, 0.18) * unusual * (1 - look.skin)


def _slender_things(look: Look) -> np.ndarray:
    """Masts, branches and posts, which are too thin for the regions, but sharp and much darker than what is behind."""
    behind = cv2.morphologyEx(look.light, cv2.MORPH_CLOSE, np.ones((17, 17), np.uint8))
    dark = (behind - look.light) / (behind + np.float32(0.25))
    sharp = cv2.dilate(np.abs(look.light - blurred(look.light, 1.5)), disc(3))
    blue = ramp(look.lab[2], -0.04, -0.09)  # a gap between clouds, or the trough of a wave
    # Nor is it a scrap of cloud, which is not black.
    cloudy = 0.17 * look.region(C.WATER) + 0.14 * look.region(C.SKY) * ramp(
        blurred(np.abs(behind - blurred(behind, 8)), 14), 0.012, 0.03
    )
    return ramp(dark - cloudy, 0.18, 0.32) * ramp(sharp, 0.035, 0.07) * (1 - blue)
