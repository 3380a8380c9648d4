import json
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from brushwork.cli import run
from brushwork.errors import BrushworkError
from brushwork.geometry import Bounds
from brushwork.images.write import read_record
from brushwork.painters.oil import glaze, guided
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.painters.oil.brush import Brush, mix_brush
from brushwork.painters.oil.painter import paint_oil, render_oil
from brushwork.painters.oil.plan import plan_painting
from brushwork.painters.oil.request import OilRequest
from brushwork.painters.oil.sight import Sight
from brushwork.painters.oil.sketch import Sketch
from brushwork.runtime.model import load_model
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import silently

ARTISTS = ["cezanne", "monet", "picasso", "van-gogh"]
seeded = settings(derandomize=True, deadline=None, max_examples=12)
brushes = st.dictionaries(st.sampled_from(Brush._fields), st.floats(-20, 20)).map(lambda each: mix_brush([(each, 1)]))


def landscape(width=128, height=128):
    """A sky, a sun and a mottled hill."""
    y, x = np.mgrid[:height, :width] / height
    pixels = np.array([90, 140, 215]) + y[..., None] * [150, 120, 30]
    pixels[np.hypot(x - 0.7, y - 0.2) < 0.08] = 250, 220, 120
    mottle = Noise(1).smooth(Bounds(0, 0, width, height), height / 20)[..., None] * 70
    pixels = np.where((y > 0.55 + 0.12 * np.sin(6 * x))[..., None], mottle + np.array([40, 80, 30]), pixels)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def quick(photo=None, artist="monet", **options):
    return np.asarray(paint_oil(landscape() if photo is None else photo, artist, **{"stroke_size": 4} | options))


def difference(one, other, blur=0):
    change = np.asarray(one, np.float32) - np.asarray(other, np.float32)
    return np.abs(cv2.GaussianBlur(change, (0, 0), blur) if blur else change).mean()


def test_the_seed_alone_changes_strokes_and_not_the_picture():
    first, other = quick(seed=1), quick(seed=2)
    assert np.array_equal(first, quick(seed=1))
    assert difference(first, other) > 2 * difference(first, other, blur=8) > 0


def test_each_attribute_has_its_own_effect():
    fixed = {"artist": "van-gogh", "period": "late", "genre": "post-impressionism"}
    plain = quick(**fixed)
    assert np.array_equal(plain, quick(artist="VanGogh"))
    for change in ({"artist": "Cézanne"}, {"period": "early"}, {"genre": "cubism"}):
        assert difference(plain, quick(**fixed | change)) > 4


def test_left_out_attributes_follow_a_blend_of_artists():
    choice = oil_attributes().choose({"Artist": "monet=3, Picasso=1"})
    assert choice["genre"] == {"impressionism": 0.75, "cubism": 0.25}
    assert oil_attributes().choose({"genre": "cubism"})["artist"] == {"picasso": 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"artist": "manet"}, "choose from cezanne, monet, picasso, van-gogh.*any painting with --reference"),
        ({"attributes": {"medium": "gouache"}}, "it has artist, period, genre"),
        ({"strength": float("nan")}, "strength must be"),
        ({"stroke_size": 0}, "stroke size must be"),
        ({"focus": (0.5, 2)}, "focus must be"),
        ({"focus": "top"}, "focus must be X,Y"),
        ({"reference_share": -1}, "reference share must be"),
        ({"seed": "one"}, "whole number"),
        ({"mask": Image.new("L", (300, 100))}, "same shape"),
    ],
)
def test_bad_settings_are_named(options, message):
    with pytest.raises(BrushworkError, match=message):
        quick(**options)


@pytest.mark.parametrize("artist", ARTISTS)
@pytest.mark.parametrize("colour", [(255, 255, 255), (4, 5, 12), (100, 160, 230)])
def test_flat_photos_keep_their_tone_and_get_no_grid(artist, colour):
    # A grid is the same for every seed, while strokes and upright facets average away.
    photo = Image.new("RGB", (256, 256), colour)
    painting = np.mean([quick(photo, artist, stroke_size=2, seed=seed) for seed in range(4)], (0, 3))
    assert abs(painting.mean() - np.mean(colour)) < 45
    phases = painting.reshape(16, 16, 16, 16).mean((0, 2))  # strided convolutions repeat at 16 pixels or less
    assert phases.std() < 1.1


def test_strength_and_mask_let_the_photo_through():
    photo, whole = np.asarray(landscape()), quick()
    assert np.array_equal(quick(strength=0), photo)
    assert difference(quick(strength=0.5), photo / 2 + whole / 2) < 0.6
    mask = np.zeros((128, 128), np.uint8)
    mask[:, :64] = 255
    masked = quick(mask=mask)
    assert np.array_equal(masked[:, :64], whole[:, :64])
    assert np.array_equal(masked[:, 64:], photo[:, 64:])


def test_keeping_colours_keeps_the_strokes():
    kept, free = quick(artist="picasso", keep_colours=True), quick(artist="picasso")
    assert difference(kept, landscape(), blur=8) < difference(free, landscape(), blur=8) / 3
    assert difference(kept, landscape()) > 3


def test_transparency_survives():
    photo = landscape()
    photo.putalpha(Image.linear_gradient("L").resize(photo.size))
    assert np.array_equal(quick(photo)[..., 3], photo.getchannel("A"))


def test_a_large_painting_is_the_small_one_with_sharper_strokes():
    small, large = quick(artist="van-gogh"), quick(artist="van-gogh", size=1100)
    reduced = cv2.resize(large, (128, 128), interpolation=cv2.INTER_AREA)
    assert difference(reduced, small, blur=1) < difference(quick(artist="van-gogh", seed=1), small, blur=1) / 2
    enlarged = cv2.resize(small, (1100, 1100), interpolation=cv2.INTER_CUBIC)
    assert cv2.Laplacian(large, cv2.CV_32F).std() > 2 * cv2.Laplacian(enlarged, cv2.CV_32F).std()


@seeded
@given(st.integers(1, 300), st.integers(1, 300), st.sampled_from(ARTISTS))
def test_any_shape_comes_back_at_its_size(width, height, artist):
    assert quick(landscape(width, height), artist).shape == (height, width, 3)


@seeded
@given(brushes, st.integers(0, 2**32), st.integers(0, 90), st.integers(0, 90), st.sampled_from([1, 1.7, 3]))
def test_any_window_matches_the_whole(brush, seed, left, top, zoom):
    whole, part = Bounds(0, 0, 128, 128), Bounds(left, top, left + 38, top + 31)
    plan = plan_painting(Sketch(np.asarray(landscape()), whole, Sight.blind(whole.extent), brush, None, Noise(seed)))
    assert difference(plan.lay(Bounds(0, 0, 130, 130), zoom)[part.slices], plan.lay(part, zoom)) < 0.2


def test_the_network_sees_no_further_than_its_halo(monkeypatch):
    model, vocabulary = load_model("oil"), oil_attributes()
    start = np.random.default_rng(0).random((6, 32, 400), np.float32)
    attributes = vocabulary.vector(vocabulary.choose({}))
    whole = glaze.glaze(model, start, attributes, silently)
    monkeypatch.setattr(glaze, "TILE_SIDE", 200)
    assert np.abs(glaze.glaze(model, start, attributes, silently) - whole).max() < 0.01


def test_strokes_stay_on_the_scene_when_the_origin_pans(monkeypatch):
    scene, request = landscape(900, 128), OilRequest(stroke_size=4)

    def frame(left, origin):
        photo = scene.crop((left, 0, left + 640, 128))
        return np.asarray(render_oil(photo, request, load_model("oil"), origin=(origin, 0)))

    still = frame(0, 0)[:, 260:420]
    assert difference(frame(37, 37)[:, 223:383], still) < 1  # each frame's sky is found a little differently
    assert difference(frame(37, 0)[:, 223:383], still) > 3
    monkeypatch.setattr(guided, "sight_of", lambda photo, frame, extent: Sight.blind(extent))
    assert difference(frame(37, 37)[:, 223:383], frame(0, 0)[:, 260:420]) < 0.3


def test_the_record_paints_the_picture_again():
    first = paint_oil(landscape(), {"monet": 2, "cezanne": 1}, stroke_size=4, seed=np.int64(7), size="90x60")
    request = OilRequest(**json.loads(first.info["brushwork"])["request"])
    assert render_oil(landscape(), request, load_model("oil")).tobytes() == first.tobytes()


def test_the_command_paints_the_good_files_and_reports_the_bad(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name in ("a.jpg", "a.png"):
        landscape(96, 64).save(f"in/{name}")
    Path("in/broken.jpg").write_text("not a picture")
    assert run(["oil", "in", "-o", "out", "--artist", "monet=0.7,Van Gogh=0.3", "--stroke-size", "4"]) == 1
    assert "broken.jpg" in capsys.readouterr().err
    assert sorted(path.name for path in Path("out").iterdir()) == ["a-2.png", "a.png"]
    assert read_record("out/a.png")["request"]["attributes"]["artist"] == {"monet": 0.7, "van-gogh": 0.3}


@pytest.mark.parametrize(("axes", "columns", "rows"), [([], 4, 4), (["period"], 3, 1), (["genre,period"], 9, 2)])
def test_a_grid_has_a_cell_for_each_value(tmp_path, axes, columns, rows):
    landscape().save(photo := tmp_path / "photo.png")
    sheet = tmp_path / "sheet.png"
    assert run(["oil", str(photo), "-o", str(sheet), "--size", "100", "--stroke-size", "4", "--grid", *axes]) == 0
    with Image.open(sheet) as image:
        assert (image.width // 104, image.height // 120) == (columns, rows)


def test_again_repeats_a_picture_and_takes_what_is_typed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    landscape().save("a.png")
    first = ["--artist", "picasso", "--period", "late", "--stroke-size", "4", "--seed", "5", "--keep-colours"]
    assert run(["oil", "a.png", "-o", "first.png", *first, "--size", "90x50", "--focus", "0.5,1"]) == 0
    assert run(["oil", "a.png", "-o", "same.png", "--again", "first.png"]) == 0
    assert difference(Image.open("first.png"), Image.open("same.png")) == 0
    assert run(["oil", "a.png", "-o", "other.png", "--again", "first.png", "--artist", "cezanne", "--seed", "0"]) == 0
    other = read_record("other.png")["request"]
    assert (other["seed"], other["stroke_size"], other["keep_colours"]) == (0, 4, True)
    assert other["attributes"]["genre"] == {"post-impressionism": 1}
    assert run(["oil", "a.png", "-o", "first.png", "--again", "first.png"]) == 1
    assert run(["oil", "a.png", "-o", "none.png", "--again", "a.png"]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 2


def test_a_batch_is_written_in_the_format_asked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    landscape().save("a.png")
    assert run(["oil", "a.png", "-o", "out/", "--format", "JPG", "--stroke-size", "4"]) == 0
    assert Image.open("out/a.jpg").format == "JPEG"
    assert run(["oil", "a.png", "-o", "b.png", "--format", "jpg"]) == 1
