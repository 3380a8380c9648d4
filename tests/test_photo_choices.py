"""What the painter of photos tells apart, and what it does with each."""

import cv2
import numpy as np
import pytest
from skimage import data

from brushwork.geometry import Extent
from brushwork.maps.components import Component as C
from brushwork.maps.scene import Scene
from brushwork.painters.ink.photo.blooms import blooms
from brushwork.painters.ink.photo.emphasis import emphasis_of
from brushwork.painters.ink.photo.forest import forest_of
from brushwork.painters.ink.photo.jaw import jaw
from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.ink.photo.tones import tones_of
from brushwork.painters.ink.styles import Style
from brushwork.painters.look.look import Look
from brushwork.painters.look.masks import with_closer_look
from brushwork.painters.look.parts import KINDS, PARTS
from brushwork.painters.look.planes import blurred
from brushwork.painters.look.skin import skin_chance
from brushwork.painters.segment.segmenter import _shadowed_land
from brushwork.runtime.noise import Noise

SIDE = 256
SKINS = [(236, 188, 160), (176, 122, 88), (104, 66, 48)]


def disc(x, y, radius, side=SIDE):
    return cv2.circle(np.zeros((side, side), np.float32), (int(x), int(y)), int(radius), 1, -1)


def chances(side=SIDE, **planes):
    """What the subject model might say."""
    said = {name: planes.get(name, np.zeros((side, side), np.float32)) for name in KINDS + PARTS}
    return said | {"background": 1 - said["person"] - said["animal"] - said["other"]}


def sketch_of(look):
    emphasis = emphasis_of(look)
    return Sketch(look, emphasis, tones_of(look, emphasis, 0), Style(), Noise(0))


def told(pixels, **planes):
    look = Look(pixels, Extent(SIDE, SIDE))
    look.chances, look.faces = chances(**planes), []
    return look


def bust(colour):
    """A face and neck in a blue shirt, where the model knows only the upper face and the right of the neck for skin."""
    face, skin = disc(128, 80, 50), disc(128, 80, 50)
    skin[100:], skin[130:200, 128:165] = 0.1 * skin[100:], 0.9
    pixels = np.full((SIDE, SIDE, 3), (40, 70, 150), np.float32)
    pixels[face > 0] = pixels[120:200, 90:165] = colour
    return pixels, chances(person=np.ones_like(face), face=face, skin=skin)


@pytest.mark.parametrize("colour", SKINS)
def test_skin_is_followed_into_shadow_but_not_onto_a_shirt(colour):
    pixels, said = bust(colour)
    pixels[130:200, 90:135] *= np.linspace(0.4, 1, 45)[:, None]
    skin = skin_chance(said, pixels.astype(np.uint8))
    assert skin[140:190, 98:125].min() > 0.6 and skin[140:, :70].max() < 0.1


@pytest.mark.parametrize("colour", SKINS)
def test_a_beard_and_a_held_thing_are_not_skin(colour):
    pixels, said = bust(colour)
    pixels[100:][said["face"][100:] > 0] = (14, 12, 12)
    pixels[disc(150, 185, 20) > 0] = (230, 30, 40)
    skin = skin_chance(said, pixels.astype(np.uint8))
    assert skin[108:122, 110:146].max() < 0.3 and skin[178:192, 143:157].max() < 0.3
    assert skin[50:90, 105:150].min() > 0.8


@pytest.mark.parametrize(
    ("kind", "x", "sharp", "kept"),
    [("other", 38, True, True), ("other", 52, True, False), ("animal", 52, True, True), ("animal", 52, False, False)],
)
def test_a_closer_look_adds_what_is_held_and_a_companion_in_focus(kind, x, sharp, kept):
    person, extra = disc(20, 32, 15, 64), disc(x, 32, 6, 64)
    light = np.random.default_rng(0).random((SIDE, SIDE), np.float32)
    light[:, 160:] *= sharp
    closer = chances(64, person=person, **{kind: 0.9 * extra * (1 - person)})
    assert (with_closer_look(chances(64, person=person), closer, light)["background"][32, x + 1] < 0.5) == kept


def test_the_jaw_passes_under_the_mouth_at_the_chin():
    look = Look(data.astronaut(), Extent(512, 512))
    (line,) = jaw(sketch_of(look), look.faces[0])
    middle = np.abs(line.spines[0].real - 223).argmin()
    assert 168 < line.spines[0, middle].imag < 180 and line.widths[0, middle] > 0.5


def test_a_red_thing_takes_a_wash_on_a_ground_as_light_as_itself():
    thing = disc(128, 128, 60)
    pixels = np.where(thing[..., None] > 0, (255, 70, 60), 142).astype(np.uint8)
    tones = sketch_of(told(pixels, other=thing)).tones.wanted
    assert tones[disc(128, 128, 50) > 0].min() > 0.35 and tones[disc(128, 128, 75) == 0].max() < 0.05


@pytest.mark.parametrize("seed", range(3))
def test_each_flower_of_a_bed_gets_its_own_touches_and_red_things_on_grey_get_none(seed):
    rng = np.random.default_rng(seed)
    middles = (np.mgrid[40:230:44, 40:230:44].reshape(2, -1).T + rng.integers(-5, 6, (25, 2))) @ [1, 1j]
    bed = sum(disc(each.real, each.imag, rng.integers(9, 15)) for each in middles)
    among_leaves, on_grey = (
        blooms(sketch_of(told(np.where(bed[..., None] > 0, (220, 25, 20), ground).astype(np.uint8), other=bed)))[0]
        for ground in ((40, 120, 30), (110, 110, 110))
    )
    touched = among_leaves[0].spines.reshape(len(middles), -1).mean(1)
    assert np.abs(touched - middles[:, None]).min(1).max() < 5 and not on_grey


@pytest.mark.parametrize(("grain", "has_stems"), [((3, 90), True), ((5, 5), False)])
def test_a_wood_with_trunks_of_its_own_is_given_no_others(grain, has_stems):
    noise = cv2.blur(np.random.default_rng(0).standard_normal((SIDE, SIDE)), grain)
    look = told(np.dstack([(128 + 40 * noise / noise.std()).clip(0, 255).astype(np.uint8)] * 3))
    look.outdoors, look.regions = 1.0, Scene(np.full((SIDE, SIDE), C.CLOSE_TREE, np.uint8))
    stems, wall = (plane.mean() for plane in forest_of(look))
    assert (stems > 0.9 and wall < 0.05) if has_stems else (wall > 0.9 and stems < 0.05)


@pytest.mark.parametrize("night", [False, True])
def test_a_dark_slope_under_a_bright_sky_is_land_and_a_night_sky_is_not(night):
    labels, pixels = np.full((64, 64), C.SKY, np.uint8), np.full((64, 64, 3), 30, np.uint8)
    labels[40:, 32:], pixels[:20] = C.CLOSE_TREE, 30 if night else 200
    land = _shadowed_land(labels, pixels)
    assert not land[:19].any() and (land[24:, :32] != night).all()


@pytest.mark.parametrize("seed", range(6))
def test_a_quick_blur_is_a_gaussian_one(seed):
    rng = np.random.default_rng(seed)
    plane = cv2.GaussianBlur(rng.random(rng.integers(200, 300, 2), np.float32), (0, 0), 3)
    sigma, inside = rng.uniform(1, 14), np.s_[45:-45, 45:-45]
    exact = cv2.GaussianBlur(plane, (0, 0), sigma)[inside]
    assert np.abs(blurred(plane, sigma)[inside] - exact).mean() < 0.12 * exact.std()
