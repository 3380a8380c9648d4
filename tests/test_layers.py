import shutil
import subprocess
from functools import reduce

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from brushwork.cli import run
from brushwork.maps.components import Component as C
from brushwork.maps.components import map_image
from brushwork.maps.scene import Scene
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.layers import Layers, paint_layers
from brushwork.painters.ink.painter import paint_ink
from brushwork.painters.ink.split import split_scene

QUICK = {"size": (512, 256), "detail": 0.5}


def landscape():
    """A tree on a bank, before a mountain, before a far range."""
    labels = np.zeros((256, 512), np.uint8)
    labels[130:] = C.WATER
    cv2.fillPoly(labels, [np.array([(20, 130), (200, 50), (480, 130)])], C.FAR_MOUNTAIN)
    cv2.fillPoly(labels, [np.array([(150, 190), (280, 20), (410, 190)])], C.CLOSE_MOUNTAIN)
    labels[225:, 180:400] = C.GROUND
    cv2.ellipse(labels, (280, 175), (36, 62), 0, 0, 360, int(C.CLOSE_TREE), -1)
    return labels


def stacked(scenes):
    return reduce(lambda behind, front: np.where(front == C.SKY, behind, front), [scene.labels for scene in scenes])


@settings(max_examples=6, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.booleans())
def test_planes_stack_to_the_scene_they_came_from(seed, loop):
    request = ComposeRequest(seed=seed, size=(640, 512), loop=loop)
    scene = compose_scene(request)
    for given_as in (scene, Scene(scene.labels, scene.depth)):
        assert np.array_equal(stacked(split_scene(given_as, loop)), scene.labels)


def test_each_plane_is_whole_behind_the_ones_in_front():
    far, middle, near = (scene.labels for scene in split_scene(Scene(landscape())))
    assert set(np.unique(near)) == {C.SKY, C.GROUND, C.CLOSE_TREE}
    assert (middle[115:185, 250:310] == C.CLOSE_MOUNTAIN).all()
    assert (far[115:128, 200:360] == C.FAR_MOUNTAIN).all() and (far[135:] == C.WATER).all()


@pytest.mark.parametrize("component", [C.SKY, C.CLOSE_TREE, C.GROUND, C.MIST])
def test_a_scene_of_one_component_splits(component):
    labels = np.full((16, 16), component, np.uint8)
    assert np.array_equal(stacked(split_scene(Scene(labels), loop=True)), labels)


def test_guide_lines_and_seeds_follow_their_regions():
    labels = landscape()
    lines = np.zeros_like(labels)
    lines[60, 270:290] = lines[240, 200:220] = 255
    far, middle, near = split_scene(Scene(labels, lines=lines, seeds=(labels == C.CLOSE_MOUNTAIN) * np.uint8(7)))
    assert not far.lines.any() and middle.lines[60].any() and near.lines[240].any() and not near.lines[60].any()
    assert middle.seeds[170, 280] == 7


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    pytest.importorskip("psd_tools")
    folder = tmp_path_factory.mktemp("layers")
    map_image(landscape()).save(folder / "map.png")
    assert run(["layers", str(folder / "map.png"), "-o", str(folder), "--detail", "0.5"]) == 0
    return folder


def pixels(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGBA"), float)


def test_the_written_layers_stack_to_the_flat_picture(written):
    stack = 0
    for name in Layers._fields:
        layer = pixels(written / f"{name}.png")
        stack += (layer[..., :3] - stack) * layer[..., 3:] / 255
    assert np.abs(stack - pixels(written / "flat.png")[..., :3]).max() <= 2


def test_layers_are_opaque_inside_and_clear_outside(written):
    middle, near = (pixels(written / f"{name}.png") for name in ("middle", "near"))
    assert middle[80:170, 265:295, 3].min() == 255
    assert middle[:, :100, 3].max() == near[:60, :, 3].max() == 0
    crown = near[120:200, 245:315]
    assert (crown[..., 3] > 250).mean() > 0.3
    assert crown[crown[..., :3].mean(2) < 128, 3].min() == 255


@pytest.mark.skipif(not shutil.which("convert"), reason="needs ImageMagick")
def test_imagemagick_reads_the_layered_file(written, tmp_path):
    subprocess.run(["convert", written / "layers.psd", f"PNG32:{tmp_path}/%d.png"], check=True)
    for index, name in enumerate(("flat", *Layers._fields)):
        read, expected = pixels(tmp_path / f"{index}.png"), pixels(written / f"{name}.png")
        assert np.array_equal(read[..., 3], expected[..., 3])
        assert np.array_equal(read[read[..., 3] > 0], expected[read[..., 3] > 0])


def test_pillow_reads_the_layer_names(written):
    with Image.open(written / "layers.psd") as document:
        assert tuple(layer[0] for layer in document.layers) == Layers._fields


def test_an_input_in_the_output_folder_is_safe(written, capsys):
    assert run(["layers", str(written / "flat.png"), "-o", str(written)]) == 1
    assert "is an input" in capsys.readouterr().err


def test_each_layer_of_a_loop_joins():
    labels = np.roll(landscape(), 232, 1)  # everything straddles the join
    for layer in paint_layers(map_image(labels), loop=True, **QUICK)[1:]:
        premultiplied = np.asarray(layer.convert("RGBa"), float)
        steps = np.abs(premultiplied - np.roll(premultiplied, 1, 1)).mean((0, 2))
        assert 0 < steps[0] <= 1.25 * steps[1:].max()


@pytest.mark.parametrize("paper", ["white", "transparent"])
def test_a_washed_sky_goes_on_the_paper_layer(paper):
    settings = QUICK | {"style": "snow", "paper": paper}
    layers, whole = paint_layers(map_image(landscape()), **settings), paint_ink(map_image(landscape()), **settings)
    assert layers.flat().mode == whole.mode
    assert layers.far.getpixel((10, 10))[3] == 0
    for sky_or_water in [(0, 0, 80, 30), (0, 170, 80, 250)][: 2 if paper == "white" else 1]:  # cut-outs are opaque
        flat, painted = (np.asarray(each.crop(sky_or_water).convert("RGBA"), float) for each in (layers.flat(), whole))
        assert np.abs(flat - painted).mean() < 4


def test_transparent_paper_leaves_the_sky_clear():
    flat = paint_layers(paper="transparent", seed=4, **QUICK).flat()
    assert flat.mode == "RGBA" and flat.getchannel("A").getextrema() == (0, 255)
