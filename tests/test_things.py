import numpy as np
import pytest

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component as C
from brushwork.maps.find_things import find_things
from brushwork.maps.scene import Scene
from brushwork.maps.things import Thing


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
