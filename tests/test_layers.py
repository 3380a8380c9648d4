import shutil
import subprocess
from dataclasses import replace
from functools import reduce

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from brushwork.cli import run
from brushwork.geometry import Extent
from brushwork.maps.components import Component as C
from brushwork.maps.components import map_image
from brushwork.maps.planes import Plane
from brushwork.maps.scene import Scene
from brushwork.maps.things import Thing
from brushwork.painters.compose.composer import compose_planes, compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.layers import Layers, paint_layers, render_layers
from brushwork.painters.ink.painter import paint_ink
from brushwork.painters.ink.request import InkRequest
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
    assert np.array_equal(stacked(compose_planes(request)), scene.labels)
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
    ink = (255 - crown[..., :3].mean(2)) * crown[..., 3] / 255
    assert crown[ink > 144, 3].min() == 255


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


def test_the_middle_is_paler_than_the_same_thing_near():
    rock = Thing.cut_from(C.ROCK, np.ones((90, 140), bool), 40, 100)
    scene = Scene.of([rock, replace(rock.shifted(256, 0), plane=Plane.NEAR)], Extent(512, 256))
    layers = render_layers(InkCanvas(scene, InkRequest(detail=0.5, paper="white")))
    ink = 255 - np.asarray(layers.flat().convert("L"), float)
    assert layers.middle.getbbox()[2] < 256 < layers.near.getbbox()[0]
    assert np.percentile(ink[:, :256], 99) < 0.8 * np.percentile(ink[:, 256:], 99)


def test_a_sketch_is_split_by_what_each_thing_stands_on():
    boxes = [
        (C.MOON, 20, 10, 30, 30, Plane.FAR),
        (C.WATER, 0, 150, 512, 106, Plane.FAR),
        (C.CLOSE_MOUNTAIN, 100, 30, 200, 140, Plane.MIDDLE),
        (C.WATERFALL, 150, 60, 12, 100, Plane.MIDDLE),
        (C.CLOSE_TREE, 220, 40, 30, 60, Plane.MIDDLE),
        (C.GROUND, 280, 210, 232, 46, Plane.NEAR),
        (C.PAVILION, 400, 180, 50, 50, Plane.NEAR),
        (C.WATER, 300, 230, 60, 14, Plane.NEAR),
    ]
    things = [Thing.cut_from(each, np.ones((down, across), bool), x, y) for each, x, y, across, down, _ in boxes]
    scenes = split_scene(Scene.of(things, Extent(512, 256)))
    assert all(thing in scenes[box[-1]].stack for thing, box in zip(things, boxes, strict=True))


def test_layers_leave_the_shapes_of_things_alone():
    labels = np.zeros((256, 512), np.uint8)
    labels[200:, :300] = C.GROUND
    labels[60:210, 40:110], labels[160:215, 170:250], labels[100:130, 380:470] = C.CLOSE_TREE, C.PAVILION, C.BIRDS
    settings = {"detail": 0.5, "paper": "white", "seed": 2}
    whole, flat = paint_ink(map_image(labels), **settings), paint_layers(map_image(labels), **settings).flat()
    for box in (0, 40, 150, 190), (160, 150, 260, 195), (370, 90, 480, 140):
        assert np.corrcoef([np.ravel(each.convert("L").crop(box)) for each in (whole, flat)])[0, 1] > 0.95


@pytest.mark.parametrize("component", [C.CLOSE_TREE, C.ROCK])
@pytest.mark.parametrize("paint", [paint_ink, lambda *given, **settings: paint_layers(*given, **settings).flat()])
def test_a_prop_is_solid_and_has_no_white_rim(component, paint):
    labels = cv2.ellipse(np.zeros((256, 256), np.uint8), (128, 128), (70, 90), 0, 0, 360, int(component), -1)
    prop = np.asarray(paint(map_image(labels), detail=0.5, paper="transparent"), float)
    solid = (prop[..., 3] == 255).view(np.uint8)
    assert solid[labels > 0].mean() > (0.8 if component is C.ROCK else 0.15)
    outside = cv2.dilate((prop[..., 3] < 32).view(np.uint8), np.ones((3, 3)))
    on_black = prop[..., :3].mean(2) * prop[..., 3] / 255
    assert on_black[outside > 0].max() < 200


def test_transparent_paper_leaves_the_sky_clear():
    flat = paint_layers(paper="transparent", seed=4, **QUICK).flat()
    assert flat.mode == "RGBA" and flat.getchannel("A").getextrema() == (0, 255)
