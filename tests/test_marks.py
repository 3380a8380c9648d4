"""The renderer of marks."""

from dataclasses import replace

import numpy as np
import pytest

from brushwork.geometry import Bounds
from brushwork.painters.marks.ink import Surface
from brushwork.painters.marks.marks import Marks, Wash, density
from brushwork.painters.marks.touches import RUN, SPARE, each_touch, shapes_of
from brushwork.runtime.noise import Noise

SQUARE = Bounds(0, 0, 96, 96)


def scribbles(seed, count=40):
    rng = np.random.default_rng(seed)
    steps = rng.uniform(0, 7, (count, 1)) * np.exp(1j * np.cumsum(rng.normal(0, 0.4, (count, 6)), 1))
    spines = rng.uniform(-10, 100, (count, 2)).view(complex) + np.cumsum(steps, 1)
    return Marks(
        spines, rng.uniform(0, 9, (count, 6)), *rng.random((3, count)), rng.integers(0, 2**32, count, np.uint32)
    )


def bar(**changes):
    """From (10, 48) to (86, 48), twelve wide."""
    spine, one = np.linspace(10, 86, 5)[None] + 48j, np.ones(1)
    return replace(Marks(spine, np.full((1, 5), 12.0), 0.6 * one, 0 * one, 0 * one, np.uint32([7])), **changes)


def touches(marks, margin, window):
    """The first mark's pixels, and how far along and across it they lie."""
    found = []
    each_touch(shapes_of(marks, window, 1), 0, margin, _collect, found)
    pixels, along, across, _ = np.hstack(found)
    return pixels.astype(int), along, across


def _collect(found, table, count, _):
    found.append(table[:SPARE].reshape(-1, RUN)[:, :count].copy())


def laid(*marks, scale=1):
    return Surface(SQUARE.finer(scale), scale, Noise(0)).marks(marks)


@pytest.mark.parametrize("seed", range(6))
def test_a_straight_mark_touches_each_pixel_under_it_once_and_knows_where(seed):
    turn = np.exp(1j * np.random.default_rng(seed).uniform(0, 7))
    start = 48 + 48j - 30 * turn
    pixels, along, across = touches(bar(spines=start + turn * np.linspace(0, 60, 5)[None]), 1, SQUARE)
    assert len(set(pixels.tolist())) == len(pixels) == pytest.approx(74 * 14, rel=0.02)
    places = (pixels % 96 + 0.5 + 1j * (pixels // 96 + 0.5) - start) / turn
    assert np.abs(places - along - 1j * across).max() < 0.02


@pytest.mark.parametrize(("seed", "scale"), [(0, 1), (1, 2), (2, 3)])
def test_any_window_matches_the_whole(seed, scale):
    shape = Noise(seed).smooth(SQUARE, 20)
    wash = Wash(SQUARE, [shape], [shape], shape, dryness=seed % 2)
    window = Bounds(17, 30, 81, 67)
    whole, part = (Surface(each, scale, Noise(seed)) for each in (SQUARE.finer(scale), window))
    whole, part = (np.exp(-each.marks([scribbles(seed)]) - each.washes([wash])) for each in (whole, part))
    assert part.std() > 0.05 and np.abs(whole[window.slices] - part).max() < 1 / 255


def test_a_mark_has_its_load_and_width_at_any_size_and_overlaps_darken():
    small, large = laid(bar()), laid(bar(), scale=4)
    assert small[44:52, 15:80].mean() == pytest.approx(density(0.6), rel=0.2)
    assert small[:39].max() == small[57:].max() == 0
    assert large.mean() == pytest.approx(small.mean(), rel=0.03)
    assert np.allclose(laid(bar(), bar()), 2 * small)


def test_a_dry_stroke_runs_out_toward_its_tail_and_a_wet_one_spreads():
    inked = laid(bar(dryness=np.ones(1)), scale=2)[88:104] > 0.05
    assert inked[:, 24:60].mean() > 0.8 > 0.6 > inked[:, 140:170].mean()
    assert (laid(bar(wetness=np.ones(1))) > 0.02).sum() > 1.1 * (laid(bar()) > 0.02).sum()


def test_fine_marks_show_only_in_a_large_picture():
    fine = bar(shows_from=2)
    assert not laid(fine).any() and laid(fine, scale=2).any()


@pytest.mark.parametrize("seed", range(6))
def test_a_bent_mark_leaves_no_gap_and_no_overlap_at_its_joints(seed):
    rng = np.random.default_rng(seed)
    spine = 48 + 48j + np.cumsum(9 * np.exp(1j * (rng.uniform(0, 7) + np.cumsum(rng.uniform(-0.5, 0.5, 5)))))
    pixels, *_ = touches(bar(spines=spine[None]), 0, SQUARE.grown(20))
    centres = (np.arange(136) - 19.5 + 1j * (np.arange(136)[:, None] - 19.5)).ravel()
    distances = np.abs(centres[:, None] - np.interp(np.linspace(0, 4, 200), range(5), spine)).min(1)
    counts = np.bincount(pixels, minlength=len(centres))
    assert counts.max() == 1 and counts[distances < 5.9].all()


@pytest.mark.parametrize("seed", range(4))
def test_a_mark_shows_exactly_between_its_ground_and_its_rank(seed):
    rng = np.random.default_rng(seed)
    plane = rng.integers(0, 9, (4, 4)).repeat(24, 0).repeat(24, 1).astype(np.int32)
    marks = replace(scribbles(seed), ranks=rng.integers(0, 9, 40), grounds=rng.integers(0, 4, 40))
    surface = Surface(SQUARE, 1, Noise(0))
    one_by_one = sum(
        surface.marks([marks.chosen([row])]) * (plane >= marks.grounds[row]) * (plane <= marks.ranks[row])
        for row in range(40)
    )
    assert 0 < one_by_one.sum() < 0.8 * surface.marks([marks]).sum()
    assert np.allclose(surface.marks([marks], plane), one_by_one, atol=1e-4)


def test_a_graded_wash_dries_in_coats_and_keeps_its_tone():
    wash = np.linspace(0, 90, 400).astype(np.uint8)[None].repeat(400, 0)
    dried = Surface(Bounds(0, 0, 400, 400), 1, Noise(0)).dried(wash)
    steps = np.diff(dried.mean(0)[::4])
    assert abs(dried.mean() - wash.mean()) < 1.5 and not dried[:, 0].any()
    assert steps.max() > 2.5 * np.median(steps)
