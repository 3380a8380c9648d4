"""How dark a painter would make each place: not the photo's tones, but what tells its forms."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.photo.emphasis import Emphasis
from brushwork.painters.ink.photo.forest import Forest, forest_of
from brushwork.painters.ink.photo.masses import masses_of
from brushwork.painters.look.flow import slopes
from brushwork.painters.look.look import Look, lab_planes
from brushwork.painters.look.masks import scraps_of
from brushwork.painters.look.planes import blurred, guided, levels, mean_within, mixed, raised, ramp

_LAND_TONES = {
    C.CLOSE_MOUNTAIN: 0.9,
    C.FAR_MOUNTAIN: 0.9,
    C.GROUND: 0.55,
    C.GRASS: 0.42,
    C.CLOSE_TREE: 1.1,
    C.FAR_TREE: 1.0,
}
"""Against 1 for the rest."""
_SILHOUETTE = 0.55
_GATHERED = {C.GROUND: 0.4, C.GRASS: 0.4}
"""How far each is gathered into masses, against 1 for the rest. Level land has no faces, and would be blotched."""
_DEEPEST_MASS = 0.57
"""Black is left to the strokes."""
_SETTING_OFF = 0.6
_CLEAN = 0.09
"""A background loses its tones below about this, which would be stains and not forms."""
_DEEPEST_COLOUR = 0.4
_SKIN_TONES = ((0.2, 0.4, 0.6, 0.72), (0.42, 0.29, 0.12, 0.03))
"""From the lightness of skin to its even wash. The darkest leaves room for eyes and hair to be darker."""


class Tones(NamedTuple):
    """Planes of darkness, from 0 for paper to 1 for black."""

    wanted: np.ndarray
    relief: np.ndarray
    """How much darker each place is than those around it, in units of the contrast there."""
    skin: np.ndarray
    """Where there is bare skin, from 0 to 1, which takes an even wash and no strokes."""
    crest: np.ndarray
    """1 along the top of each mass of land, and falling to 0 below."""
    foot: np.ndarray
    """1 just behind each crest, and falling to 0 above."""
    lit: np.ndarray
    """From 0 to 1: the lit faces of a landscape, which are left nearly bare."""
    gathered: np.ndarray
    """From 0 to 1: where the land's detail is given up to its masses."""
    forest: Forest


def tones_of(look: Look, emphasis: Emphasis, own_hue: float) -> Tones:
    """`own_hue` is how far the photo's colours will be painted as colour, from 0 to 1, and so need no ink."""
    light = look.light * (1 - 0.35 * ramp(cv2.magnitude(*look.lab[1:]), 0.1, 0.5) * (1 - look.skin))
    light = guided(light, light, 2, 0.06)
    light = guided(light, light, 4, 0.035)
    # Subject and background are each measured against themselves, or one would cast a halo on the other.
    subject, ground = look.subject, emphasis.solid * (1 - emphasis.apart * look.subject)
    around = mean_within(light, ground, 20)
    if subject.any():
        around = mixed(around, mean_within(light, subject, 20), subject)
    contrast = mean_within(np.abs(around - light), emphasis.solid, 28)
    relief = ((around - light) / (contrast + np.float32(0.022))).clip(-2.5, 2.5)
    wanted = np.zeros_like(light)
    if emphasis.scenery.min() < 1:
        # A dull expanse is paper, however dark it is.
        eventful = ramp(blurred(np.abs(blurred(look.light, 1) - blurred(look.light, 3)), 12), 0.003, 0.02)
        wanted = _of_things(light, relief, ground) * (0.1 + 0.72 * eventful)
    if subject.any():
        # Animals and flowers are built of wash, where a pale coat or shirt is left to its lines.
        own = _of_things(light, relief, subject)
        built = raised(own, 0.72) * (
            1 - 0.45 * blurred(own * look.chance("other"), 32)
        )  # a wide dark thing would be a blot
        wanted = mixed(wanted, mixed(built, own, look.chance("person")), subject * emphasis.apart)
    if emphasis.coloured.any():
        furred = look.chance("animal")  # a coat's markings matter more than its colour
        coloured = _of_colours(look, relief, wanted) * (1 - 0.6 * own_hue * (1 - furred))
        wanted = mixed(wanted, coloured, emphasis.coloured * (1 - 0.55 * furred))
    crest = foot = lit = gathered = np.zeros_like(light)
    forest = forest_of(look)
    if look.outdoors:
        tops = _tops(look, light)
        crest, foot = _trailing(tops, 1, 70), _trailing(tops, -1, 36) * (1 - _trailing(tops, 1, 24))
        scenery, lit, gathered = _in_masses(look, emphasis, light, relief, crest, forest)
        scenery = mixed(scenery, _of_stems(light, forest.stems), forest.stems) if forest.stems.any() else scenery
        wanted = mixed(wanted, scenery, emphasis.scenery)
    if subject.any() and emphasis.apart < 1:
        # A pale thing is shown by darkening what is behind it.
        behind = ramp(blurred(subject, 26), 0.02, 0.25) * ramp(
            levels(light, subject, 65)[0] - blurred(light, 2), 0.04, 0.2
        )
        wanted += (
            _SETTING_OFF * (1 - emphasis.apart) * behind * (1 - subject) * (1 - wanted) * (0.4 + 0.6 * emphasis.solid)
        )
    skin = look.skin
    if skin.any():
        # A stroke on a scrap that skin surrounds would be a bruise.
        scraps = scraps_of((skin < 0.6) & (subject > 0.9), 0.04 * skin.sum()) * subject
        skin = np.maximum(skin, scraps * ramp(blurred(skin, 9), 0.1, 0.3))
        wanted = mixed(wanted, _of_skin(look, light, skin), skin)
    wanted = mixed(-_CLEAN, wanted, emphasis.presence)
    return Tones(wanted.clip(0, 1), relief, skin, crest, foot, lit, gathered, forest)


def _of_skin(look: Look, light: np.ndarray, skin: np.ndarray) -> np.ndarray:
    lit = skin * ramp(look.chance("skin"), 0.1, 0.4)
    complexion = levels(look.light, lit, 62)[0]
    shade = 1 - (light + 0.06) / (0.5 * (mean_within(light, skin, 25) + complexion) + 0.06)
    # Levelling brightens a dim photo, and with it a dark complexion, so the photo as it was taken counts too.
    as_taken = levels(lab_planes(look.pixels)[0], lit, 62)[0]
    even = float(np.interp((complexion + as_taken) / 2, *_SKIN_TONES))
    shade = blurred(shade, 1.5)
    return np.maximum(even + 0.36 * shade + 0.2 * ramp(shade, 0.45, 0.8), 0.6 * even)


def _of_things(light: np.ndarray, relief: np.ndarray, region: np.ndarray) -> np.ndarray:
    """Partly against the thing's own range, so exposure matters little, and partly not, so a white dog is white."""
    low, high = levels(light, region, 2, 94)
    darkness = 0.6 * (high - light) / max(high - low, 0.3) + 0.4 * ramp(light, 0.8, 0.05)
    return (raised(ramp(darkness, 0.06, 0.98), 1.5) * 0.86 + 0.07 * relief).clip(0, 1)


def _of_colours(look: Look, relief: np.ndarray, tone: np.ndarray) -> np.ndarray:
    """Ink stands for colour, however bright: deep for red and blue, less for green, and pale for yellow."""
    red, yellow = (blurred(hue, 1) for hue in look.lab[1:])
    strength = np.maximum.reduce([1.55 * red, -1.3 * yellow, -1.35 * red, 0.55 * yellow])
    # Each petal and fruit is rounded by its own shade, and keeps its shine.
    rounded = 1 + 0.45 * relief.clip(-2.2, 1.5)
    return np.maximum(tone, strength.clip(0, _DEEPEST_COLOUR) * rounded + 0.25 * tone)


def _of_stems(light: np.ndarray, stems: np.ndarray) -> np.ndarray:
    """Whatever is darker than what stands beside it, drawn out as the trunks run. The depths between are paper."""
    tall = cv2.blur(light, (1, 15))
    darker = cv2.blur(tall, (45, 9)) - tall
    return 0.78 * ramp(darker / max(levels(darker, stems, 95)[0], 0.03), 0.05, 1.1) + 0.14 * ramp(tall, 0.5, 0.05)


def _in_masses(
    look: Look, emphasis: Emphasis, light: np.ndarray, relief: np.ndarray, crest: np.ndarray, forest: Forest
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The tones of the scenery, its lit faces, and where it is gathered."""
    masses = masses_of(look.light, emphasis.solid, crest)
    # Only a wide stretch of land is gathered. A lone tree or a strip of shore is all detail.
    wide = ramp(blurred(look.land, 14), 0.55, 0.9) * look.land * emphasis.scenery
    wide *= blurred(look.by_region(_GATHERED, 1), 6) * (1 - forest.stems)
    gathered = wide * (1 - masses.telling * (1 - 0.7 * forest.wall))
    lit = wide * ramp(-masses.shade, -0.1, 0.6) * (1 - 0.6 * masses.telling)
    tone = _of_scenery(look, emphasis, mixed(light, masses.light, 0.8 * gathered), relief * (1 - 0.8 * gathered), crest)
    tone *= 1 + 0.5 * masses.shade * wide
    return mixed(tone, _DEEPEST_MASS * np.tanh(tone / _DEEPEST_MASS), wide) * (1 - 0.15 * lit), lit, gathered


def _of_scenery(look: Look, emphasis: Emphasis, light: np.ndarray, relief: np.ndarray, crest: np.ndarray) -> np.ndarray:
    solid = emphasis.solid
    low, high = levels(light, solid, 3, 95)
    darkness = ((high - light) / max(high - low, 0.25)).clip(0, 1)
    # Land that is all of one tone still stands dark against the sky.
    against = ramp(light / (levels(light, 1 - solid, 80)[0] + 0.05), 0.95, 0.15)
    darkness = mixed(darkness, against, 0.35)
    weights = look.by_region(_LAND_TONES, 1)
    weights /= min(levels(weights, solid, 70)[0] / 0.85, 1)  # where meadow is all there is, it must carry the picture
    # A wide dark slope is washed more thinly than a small one, or it would be a wall of grey.
    mass = raised(darkness, 1.4) * (1 - 0.35 * mean_within(darkness, solid, 35) * ramp(blurred(solid, 25), 0.5, 0.9))
    land = (0.06 + 0.5 * mass + 0.11 * relief + 0.17 * crest) * blurred(weights, 2)
    # Snow and sunlit stone are paper, but a far range is nothing without its wash.
    land *= np.maximum(0.3 + 0.7 * ramp(darkness, 0.05, 0.4), blurred(look.region(C.FAR_MOUNTAIN), 6))
    # A silhouette has no strokes to darken it, so it gets deep wet ink along its crest.
    featureless = ramp(blurred(np.abs(look.flow), 10), 0.007, 0.002)
    land += _SILHOUETTE * against**2 * np.maximum(featureless, ramp(light, 0.14, 0.05)) * crest * blurred(weights, 2)
    land += (solid - look.land).clip(0) * 0.35
    air = 1 - solid
    water = blurred(look.region(C.WATER), 2) * air
    sky = air - water
    clouds = 1.5 * (mean_within(light, sky, 45) - mean_within(light, sky, 1.5))
    level = cv2.blur(light, (9, 1))
    reflections = 0.7 * (levels(level, water, 75)[0] - level) + 1.2 * (mean_within(level, water, 25) - level)
    return solid * land.clip(0, 1) + sky * clouds.clip(0, 0.18) + water * (1.3 * reflections).clip(0, 0.47)


def _tops(look: Look, light: np.ndarray) -> np.ndarray:
    """Where a nearer or a darker mass begins, going down the picture. Down each edge the values add up to about 1."""
    assert look.regions.depth is not None
    depth = look.regions.depth.astype(np.float32)
    nearer = np.diff(depth, axis=0, prepend=depth[:1]) > 0
    darker = -slopes(blurred(light, 4)).imag * look.land
    return np.maximum(nearer, 9 * (darker - 0.004).clip(0))


def _trailing(edges: np.ndarray, downward: int, reach: int) -> np.ndarray:
    """1 at the edges, falling to 0 at `reach` pixels below or above them."""
    fall = np.linspace(0, 1, reach, dtype=np.float32)[::downward, None] ** 1.5
    anchor = (0, reach - 1 if downward > 0 else 0)
    trail = np.minimum(cv2.filter2D(edges, -1, fall, anchor=anchor, borderType=cv2.BORDER_CONSTANT), 1)
    return cv2.blur(cv2.blur(trail, (21, 3)), (15, 3))
