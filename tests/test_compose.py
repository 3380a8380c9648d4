from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from brushwork.cli import run
from brushwork.errors import BrushworkError
from brushwork.maps.components import DRAWABLE, Component
from brushwork.painters.compose.composer import compose, compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.runtime.tiles import working_extent

amounts = st.floats(0, 1)
BLANK = (Component.SKY, Component.WATER, Component.MIST)


def labels(**settings):
    return compose_scene(ComposeRequest(**{"size": (512, 512)} | settings)).labels


def share(components, **settings):
    return np.mean([np.isin(labels(seed=seed, **settings), components).mean() for seed in range(12)])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.builds(
        ComposeRequest,
        seed=st.integers(-(2**70), 2**70),
        size=st.tuples(st.integers(100, 600), st.integers(100, 600)),
        distance=st.sampled_from([None, "high", "deep", "level"]),
        water=amounts,
        woodland=amounts,
        emptiness=amounts,
        loop=st.booleans(),
    )
)
def test_any_request_gives_a_repeatable_landscape_on_the_working_grid(request):
    scene = compose_scene(request)
    assert scene.extent == working_extent(request.output)
    present = set(np.flatnonzero(np.bincount(scene.labels.ravel())))
    assert present & {Component.CLOSE_MOUNTAIN, Component.ROCK} and present <= set(DRAWABLE)
    assert np.array_equal(scene.labels, compose_scene(request).labels)


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (1, 3000), (333, 777)])
def test_the_map_has_the_size_asked(size):
    picture = compose(size)
    assert (picture.mode, picture.size) == ("P", size)


def test_size_does_not_change_the_layout():
    large = np.asarray(compose((2048, 1024), seed=4))
    assert (large[::4, ::4] == np.asarray(compose((512, 256), seed=4))).mean() > 0.97


def test_seeds_differ_in_layout_and_all_leave_blank_paper():
    maps = [labels(seed=seed) for seed in range(16)]
    assert min((one != other).mean() for one, other in combinations(maps, 2)) > 0.15
    blank = [np.isin(one, BLANK).mean() for one in maps]
    assert min(blank) > 0.08 and 0.35 < np.median(blank) < 0.7 and max(blank) < 0.85


@pytest.mark.parametrize(
    ("control", "components"),
    [("water", [Component.WATER]), ("woodland", [Component.CLOSE_TREE, Component.FAR_TREE]), ("emptiness", BLANK)],
)
def test_controls_do_what_they_say(control, components):
    none, some, much = (share(components, **{control: amount}) for amount in (0, 0.5, 1))
    assert none + 0.01 < some < much - 0.01
    assert none == 0 or control == "emptiness"


def test_a_control_keeps_the_layout():
    bare, wooded = (np.array([labels(seed=seed, woodland=amount) for seed in range(8)]) for amount in (0, 1))
    assert set(wooded[bare != wooded]) == {Component.CLOSE_TREE, Component.FAR_TREE}


def test_high_distance_has_more_mountain_than_level():
    high, level = (share([Component.CLOSE_MOUNTAIN], distance=distance) for distance in ("high", "level"))
    assert high > 2 * level


def test_touching_mountains_differ_in_depth():
    scene = compose_scene(ComposeRequest(seed=1, distance="deep"))
    mountain = scene.labels == Component.CLOSE_MOUNTAIN
    assert (mountain[1:] & mountain[:-1] & (scene.depth[1:] > scene.depth[:-1])).sum() > 200


def test_scenes_are_often_inland_and_use_the_small_things_sparingly():
    scenes = [compose_scene(ComposeRequest(seed=seed)) for seed in range(60)]
    inland = np.mean([(scene.labels[-100:] == Component.WATER).mean() < 0.25 for scene in scenes])
    assert 0.3 < inland < 0.7
    small = [component for component in Component if component > Component.EXCLUDED]
    counts = np.array([[sum(thing.component is one for thing in s.things) for one in small] for s in scenes])
    assert (counts > 0).mean(0).min() > 0.03 and (counts > 0).mean(0).max() < 0.55
    assert (counts > 0).sum(1).max() <= 6


@pytest.mark.parametrize("size", [(1024, 512), (512, 512), (512, 1280), (2560, 512)])
def test_boats_float_and_people_have_ground_under_their_feet(size):
    found = set()
    for seed in range(12):
        scene = compose_scene(ComposeRequest(seed=seed, size=size, woodland=0))
        for thing in scene.things:
            left, _, right, bottom = thing.bounds
            if thing.component in (Component.BOAT, Component.FIGURE):
                found.add(thing.component)
                under = scene.labels[bottom : bottom + 4, left:right] == Component.WATER
                assert under.all() if thing.component is Component.BOAT else not under.all()
    assert len(found) == 2


def test_ink_paints_what_the_composer_is_asked_for(tmp_path):
    asked = ["--seed", "5", "--size", "512x512", "--water", "0", "--woodland", "1", "--distance", "deep"]
    assert run(["ink", "-o", str(tmp_path / "a.png"), "--save-map", *asked]) == 0
    expected = compose((512, 512), seed=5, water=0, woodland=1, distance="deep")
    assert np.array_equal(Image.open(tmp_path / "a.map.png"), expected)


@pytest.mark.parametrize("water", [0.2, 0.5])
def test_a_loop_joins(water):
    def join(loop):
        maps = [labels(seed=seed, size=(1536, 512), water=water, loop=loop) for seed in range(8)]
        return np.mean([(one[:, 0] != one[:, -1]).mean() for one in maps])

    assert join(loop=True) < 0.03 < 0.15 < join(loop=False)


@pytest.mark.parametrize(
    "bad", [{"water": 2}, {"woodland": float("nan")}, {"distance": "wide"}, {"seed": 0.5}, {"size": 0}]
)
def test_bad_settings_are_named(bad):
    with pytest.raises(BrushworkError, match=next(iter(bad))):
        compose(**bad)


def test_the_command_writes_the_same_map(tmp_path):
    assert run(["compose", "-o", str(tmp_path / "map.png"), "--seed", "5", "--size", "300x200", "--water", "0.1"]) == 0
    assert np.array_equal(Image.open(tmp_path / "map.png"), compose((300, 200), seed=5, water=0.1))
