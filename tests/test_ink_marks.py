"""A scene's ink as data: motifs, their detail and order, and styles fitted to paintings."""

import cv2
import numpy as np
import pytest
from PIL import Image

import brushwork
from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.scene import Scene
from brushwork.painters.ink.drawing import foliage, underdraw
from brushwork.painters.ink.drawing.brush import DAB, LINE, RUB, Hand
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.fills import fill, polygons_of
from brushwork.painters.ink.drawing.forms import plan_folds
from brushwork.painters.ink.drawing.parts import Strokes
from brushwork.painters.ink.drawing.plan import plan_window
from brushwork.painters.ink.drawing.spurs import spurs
from brushwork.painters.ink.drawing.strokes import marks_of
from brushwork.painters.ink.drawing.terrain import Terrain
from brushwork.painters.ink.fitting import fitted_style
from brushwork.painters.ink.scans import lift_ink
from brushwork.painters.ink.styles import Style
from brushwork.runtime.noise import Noise

SQUARE = Bounds(0, 0, 256, 256)
HILL = Scene((np.arange(256)[:, None] > 30 + 0.8 * np.abs(np.arange(256) - 128)) * np.uint8(C.CLOSE_MOUNTAIN))


def marks(parts, hand):
    strokes = [part for part in parts if isinstance(part, Strokes)]
    return marks_of([(part, np.ones(part.paths[..., 0].size, np.int32)) for part in strokes], hand)


@pytest.mark.parametrize("touch", [LINE, DAB, RUB])
def test_a_stroke_keeps_to_its_path_varies_and_is_the_same_on_each_turn_of_a_loop(touch):
    rng, hand = np.random.default_rng(0), Hand(Style(), 0.5)
    paths = rng.uniform(5, 20, (50, 1)) * np.exp(1j * rng.uniform(0, 7, (50, 1))) * np.linspace(0, 1, 5)
    (here,), (there,) = (marks([Strokes(paths + shift, 0.5, 3, touch)], hand) for shift in (0, 768))
    assert np.allclose(there.spines - 768, here.spines) and np.array_equal(here.keys, there.keys)
    assert np.abs((here.spines * np.exp(-1j * np.angle(paths[:, -1:]))).imag).max() < 1
    assert here.loads.std() > 0.03 and (here.widths[:, -1] < here.widths.max(1)).all()


def test_a_longer_roll_begins_as_a_shorter_one():
    keys = np.uint32([3, 4_000_000_000])
    assert np.array_equal(Dice(keys).disc(1, 2, 9, 3)[:, :4], Dice(keys).disc(1, 2, 4, 3))
    assert np.array_equal(Dice(3).roll(0, 1, 5), Dice(keys).roll(0, 1, 5)[0])


@pytest.mark.parametrize("motif", ["land", "leaves"])
def test_a_larger_picture_has_more_and_thinner_marks(motif):
    def widths(nib):
        hand = Hand(Style(), nib)
        land, tips = plan_window(HILL, SQUARE, hand, Noise(1), False), np.arange(9) * (7 + 3j)
        parts = land.parts if motif == "land" else foliage.PEPPER_DOTS(tips, 1, Dice(5), hand)
        return np.concatenate([each.widths.max(1) for each in marks(parts, hand)])

    small, large = widths(1), widths(0.27)
    assert len(large) > 5 * len(small) and np.median(large) < 0.45 * np.median(small)


def test_the_work_only_ever_adds_ink_and_ends_on_the_still():
    steps = [underdraw(HILL, SQUARE, Style(), Noise(0), stages=stages) for stages in range(5)]
    lines = np.array([step.line for step in steps], int)
    assert (steps[0].flat() == 255).all() and not steps[2].wash.any() and steps[3].wash.any()
    assert np.diff(lines, axis=0).min() >= -1 and (np.diff(lines.sum((1, 2))) > 0).all()
    assert np.array_equal(steps[-1].flat(), underdraw(HILL, SQUARE, Style(), Noise(0)).flat())


@pytest.fixture(scope="module")
def painted():
    scene = brushwork.compose(size=(448, 448), seed=3)
    return lambda style: np.asarray(brushwork.paint_ink(scene, style=style, paper="white"))


def test_a_reference_changes_the_strokes(painted):
    dry, wet = (fitted_style([painted(style)]) for style in ("ox-hair", "wet-wash"))
    assert dry["fibres"] > 1.5 * wet["fibres"] and dry["dabs"] < wet["dabs"]
    assert dry["weight"] < wet["weight"] and dry["wash"] < wet["wash"]


@pytest.mark.parametrize("silk", [(160, 130, 55), (200, 150, 90), (230, 220, 190)])
def test_black_ink_on_silk_lends_no_pigment(painted, silk):
    clear = painted("classic") / 255
    fitted = fitted_style([lift_ink((clear * silk + (1 - clear) * 38).astype(np.uint8)).ink])
    assert max(value for name, value in fitted.items() if name.startswith(("cool", "warm"))) < 0.03


def test_a_blank_reference_is_refused():
    with pytest.raises(brushwork.BrushworkError, match="no strokes"):
        brushwork.paint_ink(size=64, reference=Image.new("RGB", (300, 300), "tan"))


def filled(outlines, window):
    plane, which = np.zeros(window.extent[::-1], np.int32), np.arange(len(outlines))
    fill(plane, window, 1.0, polygons_of([outlines]), which, which + 1)
    return plane


def test_polygons_are_filled_in_turn_and_alike_in_every_window():
    corners = np.random.default_rng(0).integers(-40, 300, (6, 7, 2), np.int32)
    outlines, expected = corners @ [1, 1j], np.zeros((400, 400), np.int32)
    for number, each in enumerate(corners, 1):
        cv2.fillPoly(expected, [each + 50], number)
    whole, part = filled(outlines, SQUARE), Bounds(37, 90, 141, 163)
    assert (whole != expected[50:306, 50:306]).mean() < 0.01
    assert np.array_equal(filled(outlines, part), whole[part.slices])


def test_a_mountain_that_fills_the_picture_has_a_few_great_spurs_and_a_low_hill_none():
    def on(labels, motif):
        area = Bounds(0, 0, 512, 384)
        return motif(Terrain(Scene(labels * np.uint8(C.CLOSE_MOUNTAIN)), area, Noise(1), Style()), area, Style())

    rows = np.indices((384, 512))[0]
    great, folds = on(rows > 20, spurs), on(rows > 20, plan_folds)
    assert 2 <= len(great.body) < len(folds.body) / 4 and np.ptp(great.edge.imag, axis=1).min() > 90
    assert not len(on((rows > 150) & (rows < 230), spurs).body)
