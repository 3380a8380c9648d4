"""What is drawn is painted: each thing in its own place, as itself, wherever it stands."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import brushwork
from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import DRAWABLE, map_image
from brushwork.maps.components import Component as C
from brushwork.maps.outlines import filled_outlines
from brushwork.maps.peaks import implied_depth
from brushwork.maps.scene import Scene
from brushwork.maps.things import Thing
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.cast import cast_of
from brushwork.painters.ink.drawing.plan import plan_window
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.styles import Style
from brushwork.runtime.noise import Noise

EXTENT = Extent(512, 512)
STYLES = brushwork.ink_styles()
INKED = [each for each in DRAWABLE if each not in (C.SKY, C.MIST)]
KINDS = [(component, kind) for component in C for kind in component.kinds]


def oval(component, left, top, width, height, **fields):
    y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    return Thing.cut_from(component, x**2 + y**2 <= 1.05, left, top, **fields)


def box(component, left, top, width, height, **fields):
    return Thing.cut_from(component, np.ones((height, width), bool), left, top, **fields)


def random_sketch(rng):
    """Nine things, each in a cell of its own."""
    things = []
    for cell, component in enumerate(rng.choice(INKED, 9, replace=False)):
        component, (width, height) = C(component), rng.integers(40, 130, 2).tolist()
        kind = rng.choice([None, *component.kinds])
        left, top = 170 * (cell % 3) + 85 - width // 2, 170 * (cell // 3) + 85 - height // 2
        fields = {"seed": int(rng.integers(2**32)), "kind": kind, "flipped": bool(rng.integers(2))}
        things.append((oval, box)[rng.integers(2)](component, left, top, width, height, **fields))
    return things


def ink(scene, window=None, **settings):
    scene = scene if isinstance(scene, Scene) else Scene.of(scene, EXTENT)
    canvas = InkCanvas(scene, InkRequest(paper="white", **settings))
    return 255 - np.asarray(canvas.paint_window(window or canvas.extent.bounds)).min(2).astype(int)


def cast(labels):
    return cast_of(Scene(labels), Extent(*labels.shape[::-1]).bounds, Noise(0), Style())


def likeness(one, other):
    return np.corrcoef([cv2.blur(each.astype(np.float32), (5, 5)).ravel() for each in (one, other)])[0, 1]


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES)))
def test_every_thing_leaves_ink_in_its_own_place(seed, style):
    things = random_sketch(np.random.default_rng(seed))
    scene = Scene.of(things, EXTENT)
    blank = ink([], style=style, seed=seed)
    changed = np.abs(ink(Scene(scene.labels) if seed % 2 else scene, style=style, seed=seed) - blank) > 10
    for thing in things:
        assert changed[thing.bounds.grown(2).slices].sum() > 60, (thing.component, thing.kind)


@pytest.mark.parametrize("seed", range(3))
def test_moving_a_thing_away_and_back_restores_the_picture(seed):
    rng = np.random.default_rng(seed)
    things = [box(C.GROUND, 0, 300, 512, 212), *random_sketch(rng)]
    at, (dx, dy) = int(rng.integers(1, 10)), rng.integers(30, 90, 2).tolist()
    away = [*things[:at], things[at].shifted(dx, dy), *things[at + 1 :]]
    back = [*away[:at], away[at].shifted(-dx, -dy), *away[at + 1 :]]
    first, second, third = (ink(each, style=STYLES[seed]) for each in (things, away, back))
    assert np.abs(first - second).max() > 20 and np.array_equal(first, third)


@pytest.mark.parametrize("component", [C.CLOSE_MOUNTAIN, C.ROCK, C.CLOSE_TREE, C.BUILDING, C.WATERFALL, C.BIRDS])
def test_a_moved_thing_keeps_its_look_and_another_seed_does_not(component):
    thing, window = oval(component, 30, 30, 150, 160, seed=5), Bounds(20, 20, 190, 160)
    here, again = (ink([replace(thing, seed=seed)], window) for seed in (5, 6))
    there = ink([thing.shifted(264, 210)], window.shifted(264, 210))
    # Drifts of mist stay where they are, and cross a moved mountain elsewhere.
    assert likeness(here, there) > max(0.75 if component is C.CLOSE_MOUNTAIN else 0.85, likeness(here, again))


def test_a_flipped_thing_is_its_mirror_image():
    thing = box(C.BOAT, 156, 200, 200, 60, kind="sampan")
    plain, flipped = (ink([replace(thing, flipped=each)], Bounds(106, 150, 406, 300)) for each in (False, True))
    assert likeness(plain[:, ::-1], flipped) > 0.95 > likeness(plain, flipped) + 0.1


@pytest.mark.parametrize("component", [each for each in C if each.kinds])
def test_kinds_differ(component):
    window = Bounds(0, 0, 160, 160)
    drawn = [ink([oval(component, 30, 30, 100, 90, kind=kind)], window, enhance=0) for kind in component.kinds]
    assert all(np.count_nonzero(np.abs(one - other) > 25) > 100 for at, one in enumerate(drawn) for other in drawn[:at])


@pytest.mark.parametrize(("component", "kind"), [*KINDS, (C.WATER, None), (C.FAR_TREE, None)])
def test_any_shape_can_be_drawn_at_any_fineness(component, kind):
    rng = np.random.default_rng(len(kind or ""))
    sizes = [(1, 1), (2, 90), (240, 1), (5, 4), (250, 250)]
    things = [box(component, 4, 4, *size, kind=kind, seed=at) for at, size in enumerate(sizes)]
    things.append(Thing.cut_from(component, rng.random((4, 5)).repeat(20, 0).repeat(20, 1) > 0.6, kind=kind))
    for at, thing in enumerate(things):
        scene, hand = Scene.of([thing], Extent(256, 256)), Hand(Style(scale=2), (1, 0.3)[at % 2])
        parts = plan_window(scene, scene.extent.bounds, hand, Noise(0), False).parts
        assert all(np.isfinite(part[0]).all() for part in parts)
        assert at < 4 or sum(part[0].size for part in parts)


def test_nearer_land_hides_what_stands_behind_it():
    house, hill = box(C.BUILDING, 200, 260, 90, 70), oval(C.CLOSE_MOUNTAIN, 90, 150, 330, 330)
    window = Bounds(200, 260, 290, 330)
    alone, behind, before = (ink(each, window) for each in ([house], [house, hill], [hill, house]))
    assert likeness(alone, before) > 0.7 > likeness(alone, behind) + 0.3


@pytest.mark.parametrize("seed", range(3))
def test_a_pixel_of_outline_redraws_nothing(seed):
    things = [oval(C.CLOSE_MOUNTAIN, 150, 40, 300, 300), oval(C.CLOSE_TREE, 30, 250, 110, 200)]
    labels = Scene.of([*things, box(C.BUILDING, 270, 390, 110, 80)], EXTENT).labels
    rng = np.random.default_rng(seed)
    rows, columns = np.indices(labels.shape) + rng.integers(-1, 2, (2, *labels.shape)) * (
        rng.random(labels.shape) < 0.3
    )
    frayed = cv2.medianBlur(labels[rows.clip(0, 511), columns.clip(0, 511)], 3)
    assert (frayed != labels).sum() > 100
    one, other = (ink(Scene(each), seed=seed) for each in (labels, frayed))
    for part in np.s_[60:300, 170:430], np.s_[250:450, 30:140], np.s_[390:470, 270:380]:
        assert likeness(one[part], other[part]) > 0.85


@pytest.mark.parametrize("component", [C.CLOSE_TREE, C.FAR_TREE, C.BUILDING, C.PAVILION, C.FIGURE])
@pytest.mark.parametrize("under", [C.SKY, C.WATER])
def test_a_thing_in_the_air_or_the_water_gets_ground(component, under):
    labels, style = np.full((256, 256), under, np.uint8), Style()
    labels[100:150, 110:150] = component
    area = Bounds(0, 0, 256, 256)
    terrain = Terrain(Scene(labels), area, Noise(0), style, cast(labels))
    assert (component_of(terrain.bodies[148:152, 126:134]) == C.GROUND).all()


def test_the_shape_of_a_tree_is_one_tree_and_a_wide_mass_a_grove():
    labels = Scene.of([oval(C.CLOSE_TREE, 20, 20, 140, 120), box(C.CLOSE_TREE, 84, 130, 12, 70)], EXTENT).labels
    labels[300:380, 100:400] = C.CLOSE_TREE
    tree, grove = (member.plots for member in cast(labels))
    assert len(tree) == 1 and abs(tree[0].foot - (70 + 180j)) < 2 and len(grove) > 3


def test_crowns_that_touch_are_a_tree_to_each_trunk():
    crowns = [oval(C.CLOSE_TREE, left, 20, 70, 100) for left in (20, 70)]
    (clump,) = cast(Scene.of([*crowns, *(box(C.CLOSE_TREE, x, 110, 10, 60) for x in (50, 100))], EXTENT).labels)
    assert [round(plot.foot.real) + 20 for plot in clump.plots] == [55, 105]


def test_a_shape_in_another_colour_is_taken_for_what_it_is():
    labels = np.zeros((512, 512), np.uint8)
    labels[100:300], labels[400:] = C.CLOSE_MOUNTAIN, C.GROUND
    labels[300:400] = labels[100:300, 240:270] = labels[400:, 200:320] = C.WATER
    cv2.ellipse(labels, (260, 450), (66, 26), 0, 180, 360, int(C.BUILDING), 8)
    labels[430:460, 100:109] = labels[420:480, 380:460] = labels[340:354, 60:120] = C.BUILDING
    found = sorted(member.thing.component for member in cast(labels) if member.thing.component is not C.WATER)
    assert found == sorted([C.WATERFALL, C.BRIDGE, C.FIGURE, C.BUILDING, C.BOAT])


@pytest.mark.parametrize(("behind", "taken_for"), [(C.CLOSE_MOUNTAIN, C.BUILDING), (C.WATER, C.BRIDGE)])
def test_a_level_span_is_a_bridge_only_if_water_passes_under_it(behind, taken_for):
    labels = np.full((512, 512), C.GROUND, np.uint8)
    labels[100:300, 150:350], labels[300:, 150:350], labels[288:300, 140:360] = behind, C.WATER, C.BUILDING
    assert {member.thing.component for member in cast(labels)} - {C.WATER} == {taken_for}


@pytest.mark.parametrize("style", ["dry-line", "morning-mist"])
def test_a_sea_with_no_land_has_marks(style):
    assert (ink([box(C.WATER, 0, 300, 512, 212)], style=style)[290:] > 25).sum() > 500


@pytest.mark.parametrize(
    "settings", [{"style": "snow"}, {"style": "moonlight", "size": 1024}, {"style": "splashed-ink"}]
)
def test_excluded_is_blank_paper(settings):
    things = [box(C.CLOSE_MOUNTAIN, 0, 250, 512, 262), box(C.EXCLUDED, 200, 150, 100, 200)]
    picture = brushwork.paint_ink(map_image(Scene.of(things, EXTENT).labels), paper="white", **settings)
    scale = picture.width // 512
    assert np.asarray(picture.crop(Bounds(200, 150, 300, 350).finer(scale))).min() == 255


@pytest.mark.parametrize("component", [C.CLOSE_MOUNTAIN, C.WATER, C.CLOSE_TREE, C.BUILDING, C.MOON])
@pytest.mark.parametrize("thickness", [1, 14])
def test_a_closed_outline_counts_as_filled(component, thickness):
    ground = np.zeros((512, 512), np.uint8)
    ground[260:], ground[250:270, 250:262] = C.GROUND, C.FIGURE
    ring = cv2.ellipse(ground.copy(), (256, 256), (120, 90), 0, 0, 360, int(component), thickness)
    outside = cv2.floodFill((ring == component) * np.uint8(1), None, (0, 0), 2)[1] == 2
    whole = np.where(outside, ground, np.uint8(component))
    whole[ground == C.FIGURE] = C.FIGURE
    assert np.array_equal(filled_outlines(ring), whole)


def test_what_only_surrounds_something_is_not_filled():
    labels = np.zeros((512, 512), np.uint8)
    cv2.circle(labels, (130, 130), 100, int(C.GROUND), -1)
    cv2.circle(labels, (130, 130), 92, int(C.WATER), -1)  # a lake with a thin shore
    cv2.circle(labels, (370, 370), 120, int(C.CLOSE_MOUNTAIN), -1)
    cv2.circle(labels, (370, 370), 30, int(C.SKY), -1)  # an arch
    cv2.circle(labels, (400, 100), 60, int(C.PATH), 6)
    assert np.array_equal(filled_outlines(labels), labels)


@pytest.mark.parametrize("mirrored", [False, True])
def test_two_overlapping_mountains_stay_two(mirrored):
    shapes = [[(100, 310), (330, 40), (560, 310)], [(400, 335), (590, 100), (800, 335)]]
    back, front = (cv2.fillPoly(np.zeros((512, 1024), np.uint8), [np.array(each)], 1) for each in shapes)
    back, front = (np.ascontiguousarray(each[:, ::-1] if mirrored else each) for each in (back, front))
    depth = implied_depth(back | front)
    assert ((depth == depth.max()) != front).mean() < 0.002
    assert implied_depth(back) is None
