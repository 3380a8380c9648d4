import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

import brushwork
from brushwork.geometry import Bounds
from brushwork.maps.components import DRAWABLE, Component, map_image
from brushwork.maps.scene import Scene
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.drawing.cast import cast_of
from brushwork.painters.ink.request import InkRequest
from brushwork.runtime.noise import Noise


def pixels(picture):
    return np.asarray(picture).astype(int)


def blobs(seed, width, height):
    """A map as a toddler would draw it: every component, anywhere."""
    rng = np.random.default_rng(seed)
    labels, (y, x) = np.zeros((height, width), np.uint8), np.ogrid[:height, :width]
    for component in rng.permutation(DRAWABLE * 3):
        across, down = (
            (x - rng.integers(width)) / rng.integers(20, 300),
            (y - rng.integers(height)) / rng.integers(10, 200),
        )
        labels[across**2 + down**2 < 1] = component
    return Scene(labels)


@pytest.fixture(scope="module")
def sketch():
    return brushwork.compose(size=(512, 512), seed=3)


@pytest.mark.parametrize(("seed", "style"), list(enumerate(brushwork.ink_styles())))
def test_any_window_matches_the_whole(seed, style):
    rng, size = np.random.default_rng(seed), (512, 1400) if seed % 3 == 2 else (1400, 512)
    scene = blobs(seed, *size) if seed % 2 else compose_scene(ComposeRequest(seed=seed, size=size))
    if seed >= 3:
        shade = Image.fromarray(rng.integers(0, 256, (size[1] // 12, size[0] // 12), np.uint8)).resize(size)
        scene = replace(scene, shade=np.asarray(shade) - np.uint8(128))
    canvas = InkCanvas(scene, InkRequest(seed=seed, style=style))
    whole = pixels(canvas.paint_window(canvas.extent.bounds))
    assert np.abs(pixels(canvas.paint()) - whole).max() <= 1
    for _ in range(3):
        left, top = (int(rng.integers(side - 200)) for side in size)
        window = Bounds(left, top, left + 200, top + 200)
        assert np.abs(pixels(canvas.paint_window(window)) - whole[window.slices]).max() <= 1


def test_an_edit_changes_only_its_neighbourhood():
    scene = compose_scene(ComposeRequest(seed=1, size=(1600, 512)))
    labels = scene.labels.copy()
    labels[100:400, 760:840] = Component.ROCK
    before, after = (InkCanvas(each, InkRequest()) for each in (scene, replace(scene, labels=labels)))
    changed = np.flatnonzero(np.abs(pixels(before.paint()) - pixels(after.paint())).max((0, 2)) > 1)
    assert 760 - before.reach <= changed.min() < changed.max() < 840 + before.reach


def test_a_region_can_be_painted_again_alone():
    labels = np.zeros((512, 1024), np.uint8)
    labels[420:], labels[220:420, 100:200], labels[220:420, 800:900] = Component.GROUND, *[Component.CLOSE_TREE] * 2
    seeds = np.zeros_like(labels)
    seeds[220:420, 100:200] = 1
    first, second = (pixels(InkCanvas(Scene(labels, seeds=plane), InkRequest()).paint()) for plane in (None, seeds))
    assert np.abs(first - second)[:, :300].mean() > 2
    assert np.array_equal(first[:, 500:], second[:, 500:])


@pytest.mark.parametrize("style", ["classic", "snow", "fine-line"])
def test_a_loop_joins_itself_at_any_offset(style):
    canvas = InkCanvas(blobs(2, 768, 512), InkRequest(loop=True, paper="silk", style=style))
    whole = pixels(canvas.paint())
    across_the_join = pixels(canvas.paint_window(Bounds(668, 0, 868, 512)))
    assert np.abs(across_the_join - np.roll(whole, 100, 1)[:, :200]).max() <= 1


def test_the_same_request_gives_the_same_picture_from_any_thread(sketch):
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(lambda _: brushwork.paint_ink(sketch, seed=5).tobytes(), range(3)))) == 1


def test_seeds_change_the_strokes_and_keep_the_look(sketch):
    first, second = (pixels(brushwork.paint_ink(sketch, seed=seed, style="light-colour")) for seed in (1, 2))
    assert np.abs(first - second).mean() > 4
    assert np.abs(first.mean((0, 1)) - second.mean((0, 1))).max() < 8


def test_styles_differ_and_blend(sketch):
    painted = {name: pixels(brushwork.paint_ink(sketch, style=name)) for name in brushwork.ink_styles()}
    assert len(painted) >= 6
    assert min(np.abs(one - other).mean() for one, other in combinations(painted.values(), 2)) > 3
    between = pixels(brushwork.paint_ink(sketch, style={"dry-line": 1, "Blue Green": 1}))
    assert painted["blue-green"][..., 0].mean() < between[..., 0].mean() < painted["dry-line"][..., 0].mean()


def test_a_reference_painting_lends_its_pigments(sketch):
    reference = brushwork.paint_ink(size=(512, 512), seed=8, style="blue-green", paper="white")
    red, _, blue = pixels(brushwork.paint_ink(sketch, reference=reference, paper="white")).transpose(2, 0, 1)
    assert (blue - red > 25).mean() > 0.01


def test_blank_paper_is_clean_and_close_things_are_darker():
    labels = np.zeros((512, 1024), np.uint8)
    labels[256:, 50:450], labels[256:, 550:950] = Component.CLOSE_MOUNTAIN, Component.FAR_MOUNTAIN
    grey = pixels(brushwork.paint_ink(map_image(labels), paper="white").convert("L"))
    assert (grey[:200] == 255).all()
    assert np.percentile(grey[256:, :500], 5) + 40 < np.percentile(grey[256:, 500:], 5)


def test_snow_is_bare_paper_under_a_washed_sky():
    labels = np.zeros((512, 512), np.uint8)
    labels[256:] = Component.GROUND
    canvas = InkCanvas(Scene(labels), InkRequest(paper="white", style="snow"))
    grey, drawn = (pixels(each.convert("L")) for each in (canvas.paint(), canvas.draft_window(canvas.extent.bounds)))
    assert np.median(grey[:200]) + 25 < np.median(grey[300:])
    assert np.abs(grey - drawn)[20:200, 20:-20].max() < 3, "the network leaves the wash as it was laid"


def test_the_enhancer_strengthens_strokes(sketch):
    plain, enhanced = (pixels(brushwork.paint_ink(sketch, enhance=strength, paper="white")) for strength in (0, 1))
    assert np.percentile(enhanced, 2) + 15 < np.percentile(plain, 2)


def test_transparent_ink_over_white_is_ink_on_white(sketch):
    clear, white = (brushwork.paint_ink(sketch, style="autumn", paper=paper) for paper in ("transparent", "white"))
    stacked = Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear).convert("RGB")
    assert clear.getextrema()[3][0] == 0
    assert np.abs(pixels(stacked) - pixels(white)).max() <= 1


def test_size_is_not_composition(sketch):
    small, large, other = (
        pixels(brushwork.paint_ink(sketch, size=size, seed=seed).resize((32, 18), Image.Resampling.BOX))
        for size, seed in (("960x540", 0), ("2560x1440", 0), ("960x540", 1))
    )
    # A large picture has more and finer strokes, so what is the same is its forms and their tones.
    assert np.abs(small - large).mean() < 0.2 * np.abs(small - other).mean()
    assert abs(small.mean() - large.mean()) < 2


@pytest.mark.parametrize("style", ["classic", "axe-cut", "raindrop"])
def test_a_large_loop_has_no_seams_between_tiles(style, monkeypatch):
    canvas = InkCanvas(blobs(2, 768, 512), InkRequest(size=(1536, 1024), loop=True, style=style))
    tiled = pixels(canvas.paint())
    monkeypatch.setattr("brushwork.painters.ink.base_canvas.tiles", lambda whole: [whole])
    assert np.abs(tiled - pixels(canvas.paint())).max() <= 1
    steps = np.abs(tiled - np.roll(tiled, 1, 1)).mean((0, 2))
    assert steps[0] < 1.5 * steps[np.r_[-8:0, 1:9]].max()


@pytest.mark.parametrize("style", ["classic", "axe-cut", "raindrop"])
def test_a_tree_that_the_frame_cuts_is_painted(style):
    labels = np.zeros((512, 512), np.uint8)
    labels[400:], labels[150:400, -36:] = Component.GROUND, Component.CLOSE_TREE
    assert (
        pixels(brushwork.paint_ink(map_image(labels), paper="white", style=style))[150:350, -36:] < 200
    ).mean() > 0.05


@pytest.mark.parametrize("size", [(1, 1), (3, 2), (700, 1), (1, 40), (513, 511)])
def test_any_size_from_one_pixel(size):
    assert brushwork.paint_ink(np.full(size[::-1], Component.ROCK, np.uint8), detail=0.25).size == size


@pytest.mark.parametrize("component", [each for each in DRAWABLE if each not in (Component.SKY, Component.MIST)])
def test_every_component_leaves_ink(component):
    labels = np.zeros((512, 512), np.uint8)
    labels[150:400, 50:450] = component
    assert (pixels(brushwork.paint_ink(map_image(labels), paper="white", style="blue-green")) < 235).mean() > 0.002


def test_the_record_holds_numpy_settings_as_plain_numbers(sketch):
    picture = brushwork.paint_ink(sketch, seed=np.int64(7), size=64, style={"autumn": np.float32(2)})
    request = json.loads(picture.info["brushwork"])["request"]
    assert (request["seed"], request["size"], request["style"]) == (7, [64, 64], {"autumn": 1.0})


@pytest.mark.parametrize("style", ["classic", "axe-cut"])
@pytest.mark.parametrize(("height", "boats"), [(22, 1), (26, 0)])
def test_only_a_low_building_on_water_is_a_boat_at_any_scale(style, height, boats):
    labels = np.full((512, 512), Component.WATER, np.uint8)
    labels[300 - height : 300, 220:290] = Component.BUILDING
    style = InkCanvas(Scene(labels), InkRequest(style=style)).style
    plan = Scene(labels).shrunk(style.zoom)
    cast = cast_of(plan, plan.extent.bounds, Noise(0), style)
    assert [member.thing.component for member in cast].count(Component.BOAT) == boats


@pytest.mark.parametrize("style", ["classic", "axe-cut"])
def test_a_thin_guide_line_is_unbroken_at_any_scale(style):
    labels, lines = np.zeros((2, 512, 512), np.uint8)
    lines[255:258, 50:450] = 255
    grey = pixels(InkCanvas(Scene(labels, lines=lines), InkRequest(style=style, paper="white")).paint().convert("L"))
    assert grey[250:263, 55:445].min(0).max() < 200
