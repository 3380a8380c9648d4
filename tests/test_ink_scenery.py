"""A photo's masses, its sun, and the layer that its subject stands in."""

import cv2
import numpy as np
import pytest

from brushwork.geometry import Extent
from brushwork.maps.components import Component as C
from brushwork.maps.planes import Plane
from brushwork.maps.scene import Scene
from brushwork.painters.ink.photo.plan import plan_photo
from brushwork.painters.ink.photo.strata import stratum
from brushwork.painters.ink.styles import InkVocabulary
from brushwork.painters.look.look import Look
from brushwork.painters.look.sun import find_sun
from brushwork.painters.marks.ink import Surface
from brushwork.runtime.model import load_model
from brushwork.runtime.noise import Noise

SIDE, HORIZON = 320, 170


def look_of(pixels, labels, subject=None, outdoors=1.0):
    """A look that is told what is where, so that no network's mistake is in the test."""
    look, none = Look(pixels, Extent(SIDE, SIDE)), np.zeros((SIDE, SIDE), np.float32)
    look.subject, look.outdoors, look.faces = none if subject is None else subject, outdoors, []
    look.chances = dict.fromkeys(["person", "other", "face", "skin"], none) | {"animal": look.subject}
    look.regions = Scene(labels, (labels != C.SKY).astype(np.uint8))
    return look


def plan_of(look):
    return plan_photo(look, load_model("ink").vocabulary(InkVocabulary).styles["classic"], Noise(0))


def density_of(look):
    return sum(plan_of(look).laid(Surface(look.extent.bounds, 1, Noise(0))))


def view(sky, below=C.WATER):
    pixels, labels = np.full((SIDE, SIDE, 3), sky, np.uint8), np.full((SIDE, SIDE), C.SKY, np.uint8)
    pixels[HORIZON:] //= 2
    labels[HORIZON:] = below
    return pixels, labels


@pytest.mark.parametrize("sky", [(240, 130, 50), (20, 25, 50), (110, 150, 210)])
def test_a_sun_or_moon_and_its_path_are_paper_in_a_wash(sky):
    pixels, labels = view(sky)
    cv2.circle(pixels, (200, 90), 16, (255, 250, 235), -1)
    pixels[HORIZON + 4 : 260, 188:212] = 230
    ink = density_of(look_of(pixels, labels))
    assert ink[82:98, 192:208].max() < 0.01
    assert 0.1 < ink[80:100, 222:240].mean() < 0.45
    assert np.median(ink[185:240, 195:205]) < 0.3 * np.median(ink[185:240, 235:260])


@pytest.mark.parametrize(
    "clouds", [[], [((200, 90), (40, 12))], [((200, 90), (15, 15)), ((80, 60), (15, 15))], [((316, 90), (20, 20))]]
)
def test_no_sun_is_made_of_clouds(clouds):
    pixels, labels = view((110, 150, 210))
    for middle, axes in clouds:
        cv2.ellipse(pixels, middle, axes, 0, 0, 360, (255, 255, 255), -1)
    assert find_sun(pixels, (labels == C.SKY) * np.float32(1)) is None


def test_a_rough_slope_is_gathered_into_a_shaded_face_and_a_nearly_bare_one():
    pixels, labels = view((200, 220, 250), C.CLOSE_MOUNTAIN)
    rough = cv2.resize(np.random.default_rng(0).normal(0, 22, (80, 80)), (SIDE, SIDE))
    faces = np.where(np.arange(SIDE) // 64 % 2, 135, 95)
    pixels[40:], labels[40:] = (faces + rough)[40:, :, None].clip(0, 255), C.CLOSE_MOUNTAIN
    ink = density_of(look_of(pixels, labels))[130:300]
    lit, shaded = np.hstack([ink[:, 76:116], ink[:, 204:244]]), ink[:, 140:180]
    assert shaded.mean() > 4 * lit.mean() and (lit > 0.2).mean() < 0.03


@pytest.mark.parametrize(
    ("footing", "outdoors", "feet", "plane"),
    [
        (C.WATER, 1.0, 240, Plane.FAR),
        (C.CLOSE_MOUNTAIN, 1.0, 200, Plane.MIDDLE),
        (C.GROUND, 1.0, 240, Plane.NEAR),
        (C.GROUND, 0.0, 240, Plane.NEAR),
        (C.CLOSE_MOUNTAIN, 1.0, SIDE, Plane.NEAR),
        (C.WATER, 1.0, 120, Plane.NEAR),
    ],
    ids=["afloat", "on a hill", "on a bank", "indoors", "cut by the frame", "in flight"],
)
def test_a_subject_is_in_the_layer_of_what_it_stands_on(footing, outdoors, feet, plane):
    (pixels, labels), subject = view((200, 220, 250), footing), np.zeros((SIDE, SIDE), np.float32)
    pixels[feet - 80 : feet, 130:190], subject[feet - 80 : feet, 130:190] = 30, 1
    look = look_of(pixels, labels, subject, outdoors)
    plan = plan_of(look)
    owns = [stratum(look, plan, each).own for each in Plane]
    assert np.abs(sum(owns) - 1).max() < 0.01
    assert owns[plane][feet - 78 : feet + 20 * (feet > HORIZON), 132:188].min() > 0.99
