"""A photo painted as itself."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image
from skimage import data

from brushwork import BrushworkError, paint_ink, paint_layers
from brushwork.cli import run
from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.document import document_bytes, read_document
from brushwork.painters.ink.photo.fidelity import look_at, settled
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.systems import ink_canvas
from brushwork.runtime.model import load_model

from .test_ink_photos import scene_from
from .test_segment import SKYLINE, landscape

STORED = Path(__file__).parent / "stored"
PORTRAIT = data.astronaut()
EYES, CHEEK, BACKGROUND = np.s_[96:108, 196:256], np.s_[114:122, 196:204], np.s_[20:90, 10:100]


def grey(picture):
    return np.asarray(picture.convert("L"), float)


def canvas_of(scene, **settings):
    return ink_canvas(scene, InkRequest(**{"paper": "white"} | settings), load_model("ink"))


@pytest.mark.parametrize("complexion", [1, 0.4])
def test_a_portrait_has_black_eyes_an_even_cheek_and_no_background(complexion):
    skin = cv2.GaussianBlur(look_at(scene_from(PORTRAIT)).skin, (0, 0), 2)[..., None]
    painting = grey(paint_ink((PORTRAIT * (1 + (complexion - 1) * skin)).astype(np.uint8), paper="white"))
    assert painting[EYES][:, :20].min() < 70 and painting[EYES][:, -20:].min() < 70
    assert painting[CHEEK].min() > 150 and painting[CHEEK].std() < 8
    assert (painting[CHEEK].mean() < 235) == (complexion < 1), "dark skin has a wash, and pale skin is nearly paper"
    assert painting[BACKGROUND].min() == 255


def test_a_landscape_keeps_its_skyline_under_a_sky_of_paper():
    painting = grey(paint_ink(landscape(), size=768, paper="white"))
    found = (painting < 200).argmax(0)[40:-40]
    assert np.percentile(np.abs(found - 2 * SKYLINE[0].repeat(2)[40:-40]), 90) < 6
    assert painting[:70].min() > 215


@pytest.mark.parametrize(("photo", "style"), [(PORTRAIT, "light-colour"), (landscape(), "moonlight")])
def test_windows_match_the_whole_and_sizes_one_another(photo, style):
    scene = scene_from(photo)
    canvas, window = canvas_of(scene, style=style), Bounds(131, 77, 350, 301)
    whole = np.asarray(canvas.paint(), int)
    assert np.abs(whole[window.slices] - np.asarray(canvas.paint_window(window))).max() <= 1
    large = canvas_of(scene, style=style, size=2 * max(scene.extent)).paint()
    assert np.abs(np.asarray(large.reduce(8), int) - np.asarray(canvas.paint().reduce(4))).mean() < 4


def test_coloured_styles_take_the_photos_hues_and_others_none():
    plain, orange, blue = (
        np.asarray(paint_ink(photo, style=style, paper="white"), float)[330:400, 60:160].mean((0, 1))
        for photo, style in ((PORTRAIT, None), (PORTRAIT, "light-colour"), (PORTRAIT[..., ::-1], "light-colour"))
    )
    assert np.ptp(plain) == 0 and orange[0] > orange[2] + 20 and blue[2] > blue[0] + 20


@pytest.mark.parametrize("plane", ["photo_mask", "seeds"])
def test_erasing_or_repainting_a_part_changes_only_that_part(plane):
    scene = scene_from(PORTRAIT)
    changed = np.full((512, 512), 255 * (plane == "photo_mask"), np.uint8)
    changed[300:420, 100:260] = plane == "seeds"
    edited = replace(scene, labels=scene.labels * 0, **{plane: changed})
    before, after = (grey(canvas_of(each).paint()) for each in (scene, edited))
    assert np.abs(before - after)[305:415, 105:255].mean() > 5
    assert plane == "seeds" or after[305:415, 105:255].min() == 255
    after[280:440, 80:280] = before[280:440, 80:280]
    assert np.abs(before - after).max() <= 1


def test_what_is_drawn_over_a_photo_is_painted():
    scene = scene_from(PORTRAIT)
    labels, mask = scene.labels.copy(), scene.photo_mask.copy()
    labels[10:150, 10:110], mask[10:150, 10:110] = C.CLOSE_TREE, 0
    assert (grey(canvas_of(replace(scene, labels=labels, photo_mask=mask)).paint())[BACKGROUND] < 160).mean() > 0.05


def test_less_fidelity_gives_up_more_of_the_photo_and_the_subject_last():
    view, portrait = scene_from(landscape()), scene_from(PORTRAIT)
    shown = [settled(view, fidelity).photo_mask > 0 for fidelity in (1, 0.8, 0.6, 0.4, 0.2, 0)]
    assert shown[0].all() and not shown[-1].any() and not settled(view, 1).labels.any()
    assert (np.diff(np.array(shown, int), axis=0) <= 0).all()
    assert settled(portrait, 0.01).photo_mask[EYES].all() and settled(portrait, 0).photo is None
    with pytest.raises(BrushworkError, match="fidelity must be a number from 0 to 1"):
        paint_ink(PORTRAIT, fidelity=1.5)


def test_layers_stack_to_the_painting_with_the_subject_in_front():
    layers = paint_layers(PORTRAIT, paper="white")
    assert np.abs(grey(layers.flat()) - grey(paint_ink(PORTRAIT, paper="white"))).mean() < 1.5
    near = np.asarray(layers.near)[..., 3]
    assert near[CHEEK].min() == 255 and near[BACKGROUND].max() == 0


def test_a_loop_joins_and_transparent_paper_is_clear():
    painting = np.asarray(paint_ink(landscape(), size=768, loop=True, paper="transparent"))
    assert painting[:, [0, -1], 3].max() <= 1 and painting[300:, 200:500, 3].mean() > 15


@pytest.mark.parametrize("size", [(1, 1), (700, 2), (3, 400), (64, 48)])
@pytest.mark.parametrize("spread", [0, 255])
def test_a_photo_of_any_shape_and_of_nothing_is_painted(size, spread):
    pixels = np.random.default_rng(0).integers(0, spread + 1, (*size[::-1], 3), np.uint8)
    with np.errstate(invalid="raise", divide="raise"):
        assert paint_ink(pixels, take_as="photo", style="autumn", detail=0.5).size == size


def test_a_document_holds_the_photos_pixels_and_nothing_else_of_it():
    exif, content = Image.Exif(), io.BytesIO()
    exif[270] = "Secret"
    Image.fromarray(PORTRAIT).resize((1500, 1500)).save(content, "JPEG", exif=exif, comment="Secret", xmp=b"Secret")
    document = document_bytes(scene_from(content.getvalue()), InkRequest())
    with zipfile.ZipFile(io.BytesIO(document)) as archive:
        assert json.loads(archive.read("document.json"))["format"] == 3
        assert not any(b"Secret" in archive.read(name) for name in archive.namelist())
    assert Image.open(io.BytesIO(read_document(document)[0].photo)).size == (1024, 1024)
    with pytest.raises(BrushworkError):
        paint_ink(document_bytes(replace(read_document(document)[0], photo=b"damaged"), InkRequest()))


def test_a_format_2_document_and_a_record_without_fidelity_still_reimagine_the_photo(tmp_path):
    stored, photo = STORED / "pictures/ink-rocket-reimagined.png", tmp_path / "rocket.png"
    Image.fromarray(data.rocket()).save(photo)
    assert run(["ink", str(photo), "--again", str(stored), "-o", str(tmp_path / "again.png")]) == 0
    asked = paint_ink(photo, fidelity=0, seed=3, detail=0.25, size=(192, 128), paper="white")
    for painting in (paint_ink(STORED / "format-2.brushwork"), Image.open(tmp_path / "again.png")):
        assert np.abs(grey(painting) - grey(asked)).mean() < 0.5
