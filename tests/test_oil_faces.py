"""What oil does for a subject: its eyes, its skin, and its place in a crop."""

import cv2
import numpy as np
import pytest
from PIL import Image
from skimage import data

from brushwork.film.steady import SteadyCanvas
from brushwork.geometry import Extent
from brushwork.painters.look.framing import cropped, focus_on_subject
from brushwork.painters.oil.painter import paint_oil

PORTRAIT = data.astronaut()[:256, 100:356]
EYES, CHEEK = np.s_[92:110, 92:160], np.s_[116:130, 90:106]


def agreement(one, other):
    """Of the fine detail of two pictures."""
    greys = (cv2.cvtColor(np.ascontiguousarray(each), cv2.COLOR_RGB2GRAY).astype(np.float32) for each in (one, other))
    return np.corrcoef([(grey - cv2.GaussianBlur(grey, (0, 0), 2)).ravel() for grey in greys])[0, 1]


def hue(pixels):
    red, green, blue = pixels.mean((0, 1))
    return np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue))


@pytest.mark.parametrize("artist", ["van-gogh", "cezanne"])
def test_eyes_and_the_colour_of_skin_outlive_the_broadest_brush(artist):
    painting = np.asarray(paint_oil(PORTRAIT, artist, stroke_size=3, size=512).resize((256, 256), Image.BOX))
    assert agreement(painting[EYES], PORTRAIT[EYES]) > 0.8 > 0.7 > agreement(painting[190:], PORTRAIT[190:])
    assert abs(hue(painting[CHEEK]) - hue(PORTRAIT[CHEEK])) < 7


@pytest.mark.parametrize("left", [0, 600])
def test_a_crop_keeps_the_face_unless_told_otherwise(left):
    photo = Image.new("RGB", (856, 256), (120, 110, 100))
    photo.paste(Image.fromarray(PORTRAIT), (left, 0))
    square = Extent(50, 50)
    across, _ = focus_on_subject(photo, square)
    assert abs(across * photo.width - left - 128) < 40
    assert np.array_equal(cropped(photo, square, (left / 600, 0.5)), PORTRAIT)
    assert np.asarray(paint_oil(photo, size=(50, 50), stroke_size=4, focus=(0.5, 0.5))).std((0, 1)).max() < 25


def test_a_film_repaints_a_glance_that_is_smaller_than_a_stroke():
    def eye(pupil):
        return cv2.circle(np.full((240, 240, 3), 200, np.uint8), (pupil, 120), 3, (20, 20, 20), -1)

    canvas = SteadyCanvas(lambda frame, *_: frame, stroke=30)
    canvas.next_frame(eye(120))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("brushwork.film.steady._camera_motion", lambda before, after: np.zeros(2))
        assert np.abs(canvas.next_frame(eye(124)).astype(int) - eye(124)).max() < 10


def test_a_crop_that_is_smaller_than_a_head_keeps_both_eyes():
    cat = Image.fromarray(data.chelsea())  # its eyes lie from 135 to 345 of 451 pixels across
    assert 195 < focus_on_subject(cat, Extent(1, 1))[0] * cat.width < 285
