"""From a photo's regions and shade to a painter's scene."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from skimage import data

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.scene import Scene
from brushwork.painters.ink.arrangement import arranged
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.document import document_bytes
from brushwork.painters.ink.drawing import underdraw
from brushwork.painters.ink.drawing.cast import cast_of
from brushwork.painters.ink.painter import canvas_for
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.shading import shade_of
from brushwork.painters.ink.source import Opened
from brushwork.painters.ink.styles import Style
from brushwork.runtime.model import load_model
from brushwork.runtime.noise import Noise


def scene_from(source):
    return Opened(source).sized_scene(InkRequest())[0]


def lake(land=C.CLOSE_MOUNTAIN):
    """Sky, a range that is dark on the left and pale on the right, and water."""
    labels, pixels = np.zeros((512, 512), np.uint8), np.full((256, 256, 3), 220, np.uint8)
    labels[100:300], labels[300:] = land, C.WATER
    pixels[50:150, :128], pixels[150:] = 40, 120
    return Scene(labels, (labels == land) * np.uint8(100)), pixels


def test_ink_goes_where_the_photo_is_dark_and_the_sky_stays_paper():
    scene, pixels = lake()
    left_dark, right_dark = (
        np.asarray(InkCanvas(replace(scene, shade=shade), InkRequest(paper="white")).paint().convert("L"), float)
        for shade in (shade_of(view, scene.labels, scene.labels) for view in (pixels, pixels[:, ::-1]))
    )
    gained = (right_dark - left_dark)[110:260]
    assert gained[:, :230].mean() > 5 and gained[:, 280:].mean() < -5
    assert (left_dark[:60] == 255).all()


def test_shade_barely_depends_on_exposure():
    scene, pixels = lake()
    bright, dim = (shade_of(view, scene.labels, scene.labels).view(np.int8) for view in (pixels, pixels // 2))
    assert np.abs(bright.astype(int) - dim).mean() < 0.1 * np.abs(bright.astype(int)).mean()


@pytest.mark.parametrize("land", [C.CLOSE_MOUNTAIN, C.FAR_MOUNTAIN])
def test_arranging_keeps_skyline_and_shore_and_makes_a_large_range_the_subject(land):
    scene, pixels = lake(land)
    labels = arranged(scene, pixels).labels
    assert (labels[:100] == C.SKY).all() and (labels[100] == C.CLOSE_MOUNTAIN).all()
    assert (labels[305] == C.WATER).mean() > 0.6
    near = set(np.unique(labels[300:]))
    assert C.BUILDING in near and near & {C.CLOSE_TREE, C.ROCK}, "a boat, and trees or rocks in front"


def test_a_bare_plain_gets_rows_of_far_trees_below_its_horizon():
    labels = np.zeros((512, 768), np.uint8)
    labels[200:] = C.GRASS
    pixels = np.full((256, 384, 3), 150, np.uint8)
    copses = arranged(Scene(labels, np.zeros_like(labels)), pixels).labels == C.FAR_TREE
    assert not copses[:200].any() and 0.02 < copses[200:].mean() < 0.3


@pytest.mark.parametrize(("height", "moored"), [(14, True), (40, False)])
def test_a_low_building_on_water_is_a_boat_and_a_tall_one_a_house(height, moored):
    labels = np.full((512, 512), C.WATER, np.uint8)
    labels[300 - height : 300, 220:290] = C.BUILDING
    drawing = underdraw(Scene(labels), Bounds(0, 0, 512, 512), Style(ripples=0), Noise(0))
    assert drawing.line[280:300, 220:290].mean() > 8
    cast = cast_of(Scene(labels), Bounds(0, 0, 512, 512), Noise(0), Style())
    assert cast[-1].thing.component is (C.BOAT if moored else C.BUILDING)


@pytest.mark.parametrize(("focus", "rows"), [(None, (0, 20)), ("0.5,1", (300, 312)), ((0.5, 0.5), (150, 162))])
@pytest.mark.parametrize("by_document", [False, True])
def test_a_crop_keeps_the_head_or_the_focus(focus, rows, by_document):
    photo = data.astronaut()
    source = document_bytes(scene_from(photo), InkRequest()) if by_document else photo
    scene = canvas_for(Opened(source), InkRequest(size=(512, 200), focus=focus), load_model("ink")).scene
    kept = np.asarray(Image.open(io.BytesIO(scene.photo)).resize((512, 200)), int)
    top = np.argmin([np.abs(photo[top : top + 200] - kept).mean() for top in range(313)])
    assert rows[0] <= top <= rows[1]
