from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import astuple

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component as C
from brushwork.maps.find_things import find_things
from brushwork.maps.planes import Plane
from brushwork.maps.scene import Scene
from brushwork.maps.thing_records import ThingRecord
from brushwork.maps.things import LAND, Thing
from brushwork.painters.ink.document import document_bytes, open_document, read_document
from brushwork.painters.ink.request import InkRequest
from brushwork.studio.live_scene import Entry, LiveScene, Splice

STORED = Path(__file__).with_name("stored")


def block(component, *bounds, **fields):
    return Thing(component, np.full(Bounds(*bounds).extent[::-1], 255, np.uint8), Bounds(*bounds), **fields)


@pytest.mark.parametrize("seed", range(24))
def test_the_things_found_in_any_planes_flatten_to_them(seed):
    random = np.random.default_rng(seed)
    cells, grain = random.integers(1, 60 if seed % 2 else 9, 2), random.integers(1, 9)
    highest = (len(C), 3, 256, 2, 256, 2)
    planes = [random.integers(0, high, cells, np.uint8).repeat(grain, 0).repeat(grain, 1) for high in highest]
    flat = Scene(*planes)
    stacked = Scene.of(flat.as_things(), flat.extent)
    for name in ("labels", "lines", "shade", "photo_mask"):
        assert np.array_equal(stacked.planes.get(name, 0 * flat.labels), flat.planes[name]), name


def test_land_and_water_go_on_behind_what_stands_before_them():
    drawn = [block(C.WATER, 0, 50, 200, 100), block(C.GROUND, 20, 60, 60, 80), block(C.CLOSE_TREE, 90, 10, 120, 100)]
    water, ground, tree = find_things(Scene.of(drawn, Extent(200, 100)).labels)
    assert [thing.bounds for thing in (water, ground, tree)] == [thing.bounds for thing in drawn]
    assert water.mask.all()


def test_land_in_front_is_nearer_and_hides_the_lines_behind_it():
    line = block(C.SKY, 0, 5, 40, 6, overlay="lines")
    scene = Scene.of([block(C.ROCK, -9, 0, 20, 10), line, block(C.ROCK, 10, 0, 30, 99)], Extent(40, 10))
    assert scene.depth[0, 5] < scene.depth[0, 15]
    assert scene.lines[5, [5, 15, 35]].tolist() == [255, 0, 255]
    assert len(scene.stack) == 2


def test_a_fitted_thing_has_one_size_wherever_it_stands():
    scene = Scene.of([block(C.CLOSE_TREE, x, x, x + 11, x + 23) for x in range(30)], Extent(100, 100))
    assert {thing.mask.shape for thing in scene.shrunk(1.5).stack} == {(15, 7)}


def random_thing(random, shape=None):
    left, top, width, height = random.integers((-20, -20, 1, 1), (60, 40, 50, 40)).tolist()
    shape = random.integers(0, 2, random.integers(1, 30, 2), np.uint8) * 255 if shape is None else shape
    component, flipped = C(random.choice([1, 1, 2, 3, 6, 7])), bool(random.integers(2))
    return Thing(
        component, shape, Bounds(left, top, left + width, top + height), int(random.integers(2**32)), None, flipped
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_live_scene_is_after_any_edits_what_its_things_flatten_to(seed):
    random, extent = np.random.default_rng(seed), Extent(60, 40)
    things = [random_thing(random) for _ in range(6)]
    live = LiveScene(things, extent)
    for _ in range(40):
        start, before = int(random.integers(len(things))), live.scene().depth.copy()
        old, action = things[start], random.choice(["add", "replace", "move", "patch"])
        new = random_thing(random, old.shape if action == "move" else None)
        entry, payload = Entry(*astuple(ThingRecord.of(new))), new.shape.tobytes()
        if action == "move":
            entry.base, payload = start, b""
        if action == "patch":
            new = replace(old, shape=np.pad(old.shape, ((0, 0), (2, 0)), constant_values=255))
            patch = Bounds(0, 0, 2, len(old.shape))
            entry, payload = Entry(*astuple(ThingRecord.of(new)), start, patch, (2, 0)), b"\xff" * patch.extent.pixels
        end = start + (action != "add")
        corners = np.array([thing.bounds for thing in (new, *things[start:end])])
        box = Bounds(*corners[:, :2].min(0).tolist(), *corners[:, 2:].max(0).tolist()).clipped(extent.bounds)
        stale = live.edit(Splice(start, end, [entry], None if box.empty else box), payload)
        things[start:end] = [new]
        expected = Scene.of(things, extent)
        assert all(np.array_equal(plane, expected.planes[name]) for name, plane in live.scene().planes.items())
        for part in stale:
            before[part.slices] = expected.depth[part.slices]
        assert np.array_equal(before, expected.depth), "whatever changed is painted again"


def test_a_document_keeps_its_things_whole_with_its_name_and_painter():
    random = np.random.default_rng(0)
    things = [*(random_thing(random) for _ in range(9)), block(C.BOAT, 90, 90, 99, 99, kind="sail", plane=Plane.NEAR)]
    scene, *rest = open_document(document_bytes(Scene.of(things, Extent(60, 40)), InkRequest(seed=2), "月", "tolgan"))
    assert rest == [InkRequest(seed=2), "月", "tolgan"]
    for read, written in zip(scene.things, things, strict=True):
        assert ThingRecord.of(read) == ThingRecord.of(written) and np.array_equal(read.shape, written.shape)


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_an_older_document_becomes_things_and_loses_nothing(name):
    old, request = read_document(STORED / f"{name}.brushwork")
    new = read_document(document_bytes(Scene.of(old.as_things(), old.extent), request))[0]
    for plane, values in old.planes.items():
        shown = old.labels > 0 if plane == "seeds" else ...  # the sky is no thing, and has no strokes to vary
        assert plane == "depth" or np.array_equal(new.planes.get(plane, 0 * values)[shown], values[shown]), plane
    for these, those in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        land = np.isin(old.labels, list(LAND))
        ridge = land[these] & land[those] & (old.depth[these] != old.depth[those])
        nearer = [(scene.depth[these] > scene.depth[those])[ridge] for scene in (old, new)]
        assert np.array_equal(*nearer)
