import io

import cv2
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageSequence

import brushwork
from brushwork.cli import run
from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.write import read_record
from brushwork.maps.components import Component, map_image
from brushwork.maps.scene import Scene
from brushwork.painters.ink.document import document_bytes
from brushwork.painters.ink.inscription.piece import lay
from brushwork.painters.ink.inscription.placing import ink_of_map, pieces
from brushwork.painters.ink.inscription.text import columns, in_columns, lines
from brushwork.painters.ink.paper import PAPERS
from brushwork.painters.ink.request import InkRequest

from .made_font import CHARACTERS, font_bytes
from .studio_pages import photo_bytes

pytestmark = pytest.mark.usefixtures("only_font")
QUICK = {"detail": 0.25, "paper": "white"}


def written(extent=(512, 512), **fields):
    """The inscription alone, on white."""
    page = Image.new("RGB", extent, "white")
    lay(pieces(InkRequest(**fields), lambda: np.zeros(extent[::-1], np.float32)), page, PAPERS["white"])
    return np.asarray(page, int)


def red(picture):
    pixels = np.asarray(picture, int)
    return pixels[..., 0] - pixels[..., 1] > 60


def middle(mask):
    return np.argwhere(mask).mean(0)[::-1] / mask.shape[::-1]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Holds a map whose only empty paper is on the left, and a font that is not installed."""
    monkeypatch.chdir(tmp_path)
    labels = np.full((256, 384), Component.CLOSE_MOUNTAIN, np.uint8)
    labels[:, :130] = Component.SKY
    map_image(labels).save("map.png")
    (tmp_path / "own.ttf").write_bytes(font_bytes("Own Hand", "山水松龍"))
    return tmp_path


@pytest.mark.parametrize(
    ("text", "upright"),
    [
        ("山水", True),
        ("みのー", True),
        ("산수", True),
        ("松風 1984", True),
        ("Mist", False),
        ("Mount 山 at dusk", False),
    ],
)
def test_east_asian_text_stands_in_columns_and_the_rest_in_lines(text, upright):
    _, _, width, height = cv2.boundingRect((written(inscription=text)[..., 0] < 200).view(np.uint8))
    assert in_columns(text) == upright == (height > width)


def test_columns_run_from_the_right():
    dark = written(inscription="山水松風江\n雪")[..., 0] < 128
    rows = np.flatnonzero(dark.any(1))
    lower = dark & (np.arange(512) > rows.mean())[:, None]
    assert middle(lower)[0] > middle(dark & ~lower)[0] + 0.01


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(CHARACTERS + "山水" * 20 + "  \n", min_size=1, max_size=200).filter(str.strip))
def test_breaking_keeps_every_character_in_order(text):
    assert "".join("".join(map("".join, columns(text))).split()) == "".join(text.split())
    assert "".join("".join(lines(text)).split()) == "".join(text.split())


@settings(max_examples=12, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.text(CHARACTERS + "山水" * 30 + " \n", min_size=1, max_size=24).filter(str.strip),
    st.text(CHARACTERS + " ", max_size=16),
    st.none() | st.tuples(st.floats(0, 1), st.floats(0, 1)),
    st.floats(0.25, 4),
    st.sampled_from([Extent(512, 512), Extent(2048, 512), Extent(512, 1536)]),
)
def test_any_inscription_lies_wholly_on_the_paper(text, seal, at, size, extent):
    request = InkRequest(inscription=text, seal=seal, inscription_at=at, inscription_size=size)
    placed = pieces(request, lambda: np.zeros(extent[::-1], np.float32))
    assert len(placed) == 1 + bool(seal.strip())
    for piece in placed:
        assert piece.bounds(extent).clipped(extent.bounds.grown(1)) == piece.bounds(extent)
        assert piece.impression.alpha(piece.impression.extent).max() > 128


def test_a_print_has_the_same_writing_with_sharp_edges_and_uneven_ink():
    small, large = (written((side, side), inscription="山水松風江", inscription_size=3)[..., 0] for side in (512, 2048))
    assert (
        np.corrcoef(small.ravel(), cv2.resize(large * 1.0, (512, 512), None, 0, 0, cv2.INTER_AREA).ravel())[0, 1] > 0.9
    )
    assert np.abs(np.diff(large)).max() > 130
    rows = [row[row < 128].mean() for row in np.array_split(large[(large < 128).any(1)], 5)]
    assert np.ptp(rows) > 10


def test_it_finds_empty_paper_and_changes_nothing_else(folder):
    bare = np.asarray(brushwork.paint_ink("map.png", **QUICK))
    inscribed = brushwork.paint_ink("map.png", inscription="山水", seal="之印", **QUICK)
    changed = (bare != inscribed).any(2)
    assert changed[:, :130].sum() > 200 and not changed[:, 130:].any() and red(inscribed).sum() > 50


def test_both_can_be_moved(folder):
    asked = {"inscription": "山水", "seal": "印", "inscription_at": (0.2, 0.7), "seal_at": "0.8,0.3"}
    page = written(**asked)
    assert middle(red(page)) == pytest.approx((0.8, 0.3), abs=0.02)
    assert middle(page[..., 0] < 128) == pytest.approx((0.2, 0.7), abs=0.02)


def test_a_photo_and_its_layers_are_inscribed_once():
    asked = {"seal": "印", "seal_at": (0.5, 0.5), "style": "snow"} | QUICK
    layers = brushwork.paint_layers(photo_bytes(), **asked)
    assert [red(layer).sum() > 50 for layer in layers] == [False, False, False, True]
    painting = brushwork.paint_ink(photo_bytes(), **asked)
    assert middle(red(painting)) == pytest.approx(middle(red(layers.flat())), abs=0.01)


@pytest.mark.parametrize("reverse", [False, True])
def test_a_pan_opens_on_the_inscription(tmp_path, reverse):
    pytest.importorskip("av")
    brushwork.film.pan(
        None,
        out := tmp_path / "pan.gif",
        size=(256, 144),
        seconds=8,
        fps=1,
        reverse=reverse,
        seal="印",
        seal_at=(0.5, 0.1),
        **QUICK,
    )
    assert middle(red(Image.open(out).convert("RGB"))) == pytest.approx((0.5, 0.1), abs=0.03)


def test_a_morph_keeps_the_seal_in_one_place(folder):
    pytest.importorskip("av")
    asked = ["--style", "classic", "--style", "snow", "--size", "192", "--seconds", "1", "--fps", "2", "--seal", "印"]
    assert run(["animate", "morph", "map.png", "-o", "morph.gif", *asked]) == 0
    first, last = (middle(red(frame.convert("RGB"))) for frame in ImageSequence.Iterator(Image.open("morph.gif")))
    assert first == pytest.approx(last, abs=0.01) and first[0] < 0.33


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_again_and_a_document_repeat_it_without_the_files(folder, suffix):
    emblem = Image.new("RGB", (90, 60), "white")
    ImageDraw.Draw(emblem).ellipse((5, 5, 85, 55), "black")
    emblem.save("emblem.png")
    asked = ["--inscription", "龍山", "--seal", "emblem.png", "--font", "own.ttf", "--detail", "0.25"]
    assert run(["ink", "map.png", "-o", f"a.{suffix}", "--save-document", *asked]) == 0
    for file in ("own.ttf", "emblem.png"):
        (folder / file).unlink()
        assert file not in str(read_record(f"a.{suffix}"))
    assert read_record(f"a.{suffix}")["request"]["inscription"] == "龍山"
    assert run(["ink", "map.png", "--again", f"a.{suffix}", "-o", f"b.{suffix}"]) == 0
    assert np.array_equal(first := Image.open(f"a.{suffix}"), Image.open(f"b.{suffix}"))
    assert (red(brushwork.paint_ink("a.brushwork")) & red(first)).sum() > 0.8 * red(first).sum() > 40
    with pytest.raises(BrushworkError, match="give the font's file again"):
        brushwork.paint_ink("a.brushwork", inscription="水")
    assert not red(brushwork.paint_ink("a.brushwork", seal="")).any()


def test_a_document_cannot_name_a_file(folder):
    def painted(**fields):
        document = document_bytes(Scene(np.zeros((64, 64), np.uint8)), InkRequest(**QUICK, **fields))
        return brushwork.paint_ink(io.BytesIO(document), size=256)

    with pytest.raises(BrushworkError, match="no font named"):
        painted(inscription="山", font=str(folder / "own.ttf"))
    with_file = painted(seal="map.png")
    (folder / "map.png").unlink()
    assert np.array_equal(with_file, painted(seal="map.png"))


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (["--inscription", "山龍"], "lacks 龍 (U+9F8D)"),
        (["--seal", "龍"], "lacks 龍 (U+9F8D)"),
        (["--inscription", "山雪", "--font", "own.ttf"], "Own Hand has no 雪"),
        (["--inscription", "龍", "--font", "test brush"], "Test Brush has no 龍"),
        (["--inscription", "山", "--font", "map.png"], "not a TrueType"),
        (["--inscription", "山", "--font", "gone.otf"], "cannot read the font"),
        (["--inscription", "山", "--font", "Nothing"], "no font named"),
        (["--inscription", "山" * 201], "limit of 200"),
        (["--inscription", "a\x1bb"], "U+001B"),
        (["--seal", "gone.png"], "cannot read gone.png"),
        (["--seal", "山", "--seal-at", "2,0"], "from 0 to 1"),
    ],
)
def test_what_cannot_be_written_gets_one_line(folder, capsys, asked, said):
    assert run(["ink", "map.png", "-o", "out.png", *asked]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line and not (folder / "out.png").exists()


@pytest.mark.parametrize("seed", [10, 12, 16, 19, 21])
def test_a_title_shrinks_before_it_touches_the_hills(seed):
    ink = ink_of_map(np.asarray(brushwork.compose(seed=seed)))
    placed = pieces(InkRequest(inscription="山水松風", seal="江"), lambda: ink)
    assert max((ink[piece.bounds(Extent(1024, 512)).slices] > 0.2).mean() for piece in placed) < 0.01
