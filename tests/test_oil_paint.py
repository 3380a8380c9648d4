"""Oil as a medium, and the fit of a brush and a palette."""

from dataclasses import replace

import cv2
import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from brushwork.cli import run
from brushwork.geometry import Bounds
from brushwork.images.write import read_record
from brushwork.painters.marks.oil import Strokes, Surface
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.fitting import Sample, _repainted, fit_brush
from brushwork.painters.oil.grading import Grading
from brushwork.painters.oil.manner import manner_of
from brushwork.painters.oil.palette import mix_palette, pigments_of
from brushwork.painters.oil.request import OilRequest, Reference

from .test_oil import difference, landscape

seeded = settings(derandomize=True, deadline=None, max_examples=8)


def strokes(spines, colours, dryness=0.0, body=0.5, width=10.0):
    spines, ones = np.array(spines), np.ones(len(spines))
    pigments = np.array(colours, float)[:, None].repeat(3, 1)
    widths, keys = np.full(spines.shape, width), np.arange(len(spines), dtype=np.uint32) * 77777
    return Strokes(spines, widths, ones, dryness * ones, 0.3 * ones, keys, pigments=pigments, bodies=body * ones)


def laid(*coats, scale=4):
    surface = Surface(Bounds(0, 0, 40 * scale, 40 * scale), scale)
    surface.stain(np.zeros((1, 1, 3), np.uint8), 4, (0, 0, 0), 0)
    for coat in coats:
        surface.lay(coat)
    return surface.lit.astype(float)


@seeded
@given(st.integers(0, 10**6))
def test_marks_laid_together_are_marks_laid_in_turn(seed):
    rng = np.random.default_rng(seed)
    coat = strokes(rng.uniform(0, 40, (12, 2, 2)) @ (1, 1j), rng.uniform(0, 255, (12, 3)), 0.5)
    in_turn = laid(*(coat.chosen([row]) for row in range(12)))
    assert difference(laid(coat), in_turn) < 0.01


def test_paint_covers_and_dry_paint_breaks_toward_its_tail():
    wet, dry = (laid(strokes([[4 + 20j, 36 + 20j]], [[200] * 3], each))[72:88, :, 0] for each in (0, 0.7))
    assert wet[:, 20:140].min() > 130
    assert (dry[:, 20:40] < 100).mean() < 0.1 < 0.4 < (dry[:, 110:135] < 100).mean() < 1


def test_loose_paint_is_broken_only_from_close_by():
    careful = strokes([[20j, 40 + 20j], [4 + 20j, 36 + 20j]], [[60, 90, 150], [170, 130, 80]], body=0.2, width=20)
    loose = replace(careful, looseness=np.ones(2))
    assert np.array_equal(laid(loose, scale=1), laid(careful, scale=1))
    broken, even = (laid(each)[50:110, 30:130] for each in (loose, careful))
    assert broken.std((0, 1)).mean() > 1.5 * even.std((0, 1)).mean()


def test_thick_paint_is_lit_from_above():
    ground = strokes([[20j, 40 + 20j]], [[128] * 3], body=0, width=60)
    rows = laid(ground, strokes([[4 + 20j, 36 + 20j]], [[128] * 3], body=1))[:, 30:110].mean((1, 2))
    assert rows[56:68].mean() > 131 > 125 > rows[92:104].mean()


@seeded
@given(st.lists(st.tuples(*[st.integers(0, 255)] * 3), min_size=1, max_size=9))
def test_no_palette_turns_white_green_or_upsets_the_order_of_tones(colours):
    greys = np.linspace(0, 255, 18).astype(np.uint8)[None, :, None].repeat(3, 2)
    grading, nothing = Grading(Brush(palette=1), mix_palette([(pigments_of(np.array(colours)), 1)])), np.zeros((1, 1))
    painted = grading.of(greys, nothing, nothing)[0].astype(int)
    assert painted[-1, 1] <= max(painted[-1, 0], painted[-1, 2]) + 1
    assert np.diff(painted @ (0.3, 0.59, 0.11)).min() > -2


def test_the_fit_finds_which_way_a_hand_differs():
    subject = cv2.GaussianBlur(np.asarray(landscape(224, 224)), (0, 0), 3)
    dabs, smooth = Brush(width=6, length=1.4, broken_tone=0.7), Brush(broken_tone=0, impasto=0.1, softness=0.8)
    busy, calm = (fit_brush([Sample(_repainted(subject, brush, 9), [])] * 3, {}) for brush in (dabs, smooth))
    assert busy["broken_tone"] > 0 > -0.1 > calm["broken_tone"]
    assert busy["width"] < 0 and busy["length"] < -0.5
    assert calm["impasto"] < -0.1 < 0.1 < calm["softness"]


def test_a_reference_stands_in_for_the_artist_and_leaves_the_genre_its_say():
    vocabulary = oil_attributes()
    request = OilRequest(reference=Reference({"width": 3.0}, [(200, 40, 40)]), reference_share=1)

    def brush(share, **asked):
        return manner_of(
            vocabulary, vocabulary.choose(asked), msgspec.structs.replace(request, reference_share=share)
        ).brush

    assert brush(1, artist="monet") == pytest.approx(Brush(width=14))
    assert brush(0.5, artist="monet").width == pytest.approx((14 + brush(0, artist="monet").width) / 2)
    assert brush(1, artist="monet", genre="cubism").facets > 0.5


def test_a_reference_gives_its_colours_and_is_kept_without_the_painting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    landscape().save("photo.png")
    Image.fromarray((np.asarray(landscape().convert("L"))[..., None] * (1, 0.55, 0.3)).astype(np.uint8)).save("red.png")
    assert run(["oil", "photo.png", "-o", "a.png", "--reference", "red.png", "--stroke-size", "4"]) == 0
    (tmp_path / "red.png").unlink()
    assert run(["oil", "photo.png", "-o", "b.png", "--again", "a.png"]) == 0
    assert run(["oil", "photo.png", "-o", "c.png", "--again", "a.png", "--artist", "monet"]) == 0
    assert difference(Image.open("a.png"), Image.open("b.png")) == 0
    whole, half, none = (
        np.asarray(Image.open(f"{name}.png")).mean((0, 1)) @ (1, 0, -1) for name in ("a", "c", "photo")
    )
    assert whole > half + 10 > none + 20
    assert read_record("c.png")["request"]["reference_share"] == 0.5
    assert "red.png" not in Image.open("a.png").info["brushwork"]
