"""The papers' own systems, as shipped."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import brushwork
from brushwork.cli import run
from brushwork.geometry import Bounds
from brushwork.maps.components import Component, map_image
from brushwork.maps.scene import Scene
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.systems import ink_canvas
from brushwork.runtime.model import SHIPPED, load_model


@pytest.fixture(scope="module")
def labels():
    y, x = np.ogrid[:512, :512]
    peak = (y > 180 + np.abs(x - 256)) & (y < 400)
    return np.where(peak, Component.CLOSE_MOUNTAIN, np.where(y < 400, Component.SKY, Component.WATER)).astype(np.uint8)


@pytest.fixture(scope="module")
def photo():
    return Image.open(SHIPPED.parents[2] / "docs/images/scroll.jpg").resize((256, 128))


def grey(picture):
    return np.asarray(picture.convert("L"), float)


def test_tolgan_inks_the_land_leaves_the_sky_and_differs_by_seed(labels):
    pictures = [
        grey(brushwork.paint_ink(map_image(labels), seed=seed, paper="white", model="tolgan")) for seed in range(6)
    ]
    land = labels == Component.CLOSE_MOUNTAIN
    for picture, other in zip(pictures, np.roll(pictures, 1, 0), strict=True):
        assert picture[land].mean() < 235 and picture[:150].mean() > 254
        assert np.abs(picture - other)[land].mean() > 15


def test_the_enhancer_strengthens_tolgans_strokes(labels):
    plain, enhanced = (grey(brushwork.paint_ink(map_image(labels), enhance=each, model="tolgan")) for each in (0, 1))
    land = labels == Component.CLOSE_MOUNTAIN
    assert enhanced[land].std() > 1.1 * plain[land].std()


@pytest.mark.parametrize("loop", [False, True])
def test_a_window_of_a_tolgan_scroll_is_as_in_the_whole(labels, loop):
    canvas = ink_canvas(Scene(np.tile(labels, 3)), InkRequest(loop=loop), load_model("ink", "tolgan"))
    whole, window = canvas.paint(), Bounds(700, 200, 850, 400)
    assert np.abs(grey(whole.crop(window)) - grey(canvas.paint_window(window))).max() <= 1
    if loop:
        here, round_once = (canvas.ink(window.shifted(turn, 0)).astype(int) for turn in (0, whole.width))
        assert np.abs(here - round_once).max() <= 1


def test_tolgan_refuses_a_style_but_paints_a_document_that_has_one(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["ink", "-o", "a.png", "--size", "64", "--style", "snow", "--model", "tolgan"]) == 1
    assert "takes no style" in capsys.readouterr().err
    assert run(["ink", "-o", "a.png", "--size", "64", "--style", "snow", "--save-document"]) == 0
    assert run(["ink", "a.brushwork", "-o", "b.png", "--model", "TOLGAN"]) == 0


def test_again_finds_the_shipped_model_that_painted_a_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["ink", "-o", "a.png", "--size", "64x64", "--seed", "4", "--model", "tolgan"]) == 0
    assert run(["ink", "-o", "b.png", "--again", "a.png"]) == 0
    assert Image.open("a.png").tobytes() == Image.open("b.png").tobytes()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("monet", "late", "impressionism"), ("van-gogh", "late", "impressionism")),
        (("van-gogh", "early", "post-impressionism"), ("van-gogh", "late", "post-impressionism")),
        (("monet", "late", "impressionism"), ("monet", "late", "cubism")),  # no such painting exists
    ],
)
def test_each_attribute_acts(photo, one, other):
    first, second = (
        np.asarray(brushwork.paint_oil(photo, *each, model="multi-attribute"), int) for each in (one, other)
    )
    assert np.abs(first - second).mean() > 3
    assert np.corrcoef(second.mean(2).ravel(), grey(photo).ravel())[0, 1] > 0.7


@pytest.mark.parametrize("size", [(1, 1), (37, 501), (2000, 3)])
def test_both_paint_any_size(photo, size):
    assert brushwork.paint_oil(photo, size=size, stroke_size=4, model="multi-attribute").size == size
    assert brushwork.paint_ink(size=size, detail=0.25, model="tolgan").size == size


def test_both_are_small_listed_and_need_no_pytorch(capsys):
    assert run(["models"]) == 0
    listed = capsys.readouterr().out
    for kind, name in (("ink", "tolgan"), ("oil", "multi-attribute")):
        assert f"{kind} --model {name}" in listed
        assert sum(file.stat().st_size for file in (SHIPPED / name).iterdir()) < 6e6
    script = (
        "import sys, brushwork; sys.modules['torch'] = None;"
        "brushwork.paint_oil(brushwork.paint_ink(size=64, model='tolgan'), model='multi-attribute')"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
