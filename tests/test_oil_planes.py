import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brushwork.geometry import Bounds
from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.cuts import cut_up
from brushwork.painters.oil.sight import Sight
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.fields import halved_angle, traced
from brushwork.runtime.noise import Noise

seeded = settings(derandomize=True, deadline=None, max_examples=10)


def planes_of(photo, seed, left=0, top=0):
    window = Bounds(0, 0, photo.shape[1], photo.shape[0]).shifted(left, top)
    return cut_up(Subject(photo, window, Sight.blind(window.extent).zones, Brush(), Noise(seed)), 1.0)


def depth_in(outline, points):
    """How far inside a convex outline each point lies; negative outside."""
    starts = np.array(outline)[:, None]
    sides = np.roll(starts, -1, 0) - starts
    turn = np.sign((starts.conj() * sides).imag.sum())
    return (turn * ((points - starts) * sides.conj()).imag / np.abs(sides)).min(0)


@seeded
@given(st.integers(0, 10**6), st.integers(-99, 99), st.integers(-99, 99))
def test_the_planes_cover_the_canvas_once(seed, left, top):
    rng = np.random.default_rng(seed)
    photo = cv2.resize(rng.integers(0, 256, (7, 9, 3), np.uint8), (320, 256))
    planes, points = planes_of(photo, seed, 8 * left, 8 * top), rng.uniform(0, 1, (500, 2)) @ (320, 256j)
    assert len(planes.cuts) > 10
    assert (sum(depth_in(outline, points) > 0 for outline in planes.outlines) == 1).all()


@pytest.mark.parametrize("seed", range(3))
def test_cuts_follow_the_subject(seed):
    photo = np.full((256, 512, 3), 220, np.uint8)
    assert len(planes_of(photo, seed).cuts) == 0
    photo[128:] = 40
    cuts = planes_of(photo, seed).cuts
    along = cuts[(np.abs(cuts.imag - 128) < 12).all(1)]
    assert np.abs(along[:, 1] - along[:, 0]).sum() > 0.6 * 512


@seeded
@given(st.floats(0, 6.28), st.floats(40, 90))
def test_a_path_follows_a_field_that_has_no_sign(angle, radius):
    start = np.array([radius * np.exp(1j * angle)])
    (path,) = traced(lambda points: halved_angle(-(points**2)), start, np.array([5.0]), 4)
    assert np.abs(np.abs(path) - radius).max() < 1
    assert abs(path[-1] - path[0]) > 35
