import json
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brushwork import BrushworkError
from brushwork.files import replacing
from brushwork.geometry import MAX_PIXELS, Bounds, Extent, check_size, resolve_size
from brushwork.runtime.blends import resolve_blend
from brushwork.runtime.model import SHIPPED, Model, load_model
from brushwork.runtime.noise import Noise
from brushwork.runtime.refiner import refine
from brushwork.runtime.tiles import tiles, window_of, working_extent

quick = settings(max_examples=60, derandomize=True, deadline=None)
windows = st.builds(
    lambda x, y, width, height: Bounds(x, y, x + width, y + height),
    *[st.integers(-500, 500)] * 2,
    *[st.integers(1, 90)] * 2,
)


@pytest.mark.parametrize(
    ("size", "expected"),
    [(None, (400, 200)), (100, (100, 50)), ("100", (100, 50)), (" 30 X 70", (30, 70)), ((np.int64(5), 6), (5, 6))],
)
def test_sizes(size, expected):
    assert resolve_size(size, Extent(400, 200)) == expected


@quick
@given(
    st.text("0123456789xX -.e", max_size=14)
    | st.from_regex(r"(?i)(\d{0,14}(\.\d+)? ?(cm|in)?[x×])?\d{1,14}(\.\d*)? ?(px|mm|cm|in|\")?", fullmatch=True)
    | st.from_regex(r"(?i)(a\d|letter)([ -](portrait|landscape)?)?", fullmatch=True)
    | st.integers()
    | st.floats()
    | st.tuples(st.integers(), st.integers()),
    st.none() | st.floats(1, 70_000) | st.floats(),
)
def test_any_size_is_usable_or_refused(size, dpi):
    try:
        check_size(size, dpi)
        extent = resolve_size(size, Extent(3, 2), dpi)
    except BrushworkError:
        return
    assert min(extent) >= 1 and extent.pixels <= MAX_PIXELS


def test_the_working_grid_depends_on_shape_and_not_size():
    assert working_extent(Extent(960, 540)) == working_extent(Extent(3840, 2160)) == (910, 512)
    assert working_extent(Extent(32768, 512)) == (32768, 512)


@quick
@given(windows, st.integers(1, 50))
def test_tiles_cover_a_window_once(window, side):
    covered = np.zeros(window.extent[::-1], int)
    for tile in tiles(window, side):
        assert max(tile.extent) <= side
        covered[tile.within(window)] += 1
    assert (covered == 1).all()


def test_a_window_past_the_edge_repeats_or_wraps():
    plane = np.array([[1, 2, 3]])
    assert window_of(plane, Bounds(-1, -1, 4, 1)).tolist() == [[1, 1, 2, 3, 3]] * 2
    assert window_of(plane, Bounds(-1, 0, 4, 1), wrap=True).tolist() == [[3, 1, 2, 3, 1]]


@quick
@given(windows, st.integers())
def test_noise_in_a_window_is_the_noise_of_the_whole(window, seed):
    noise, whole = Noise(seed), window.grown(37)
    assert np.array_equal(noise.white(window), noise.white(whole)[window.within(whole)])
    assert np.array_equal(noise.smooth(window, 11, 5), noise.smooth(whole, 11, 5)[window.within(whole)])
    corner = noise.smooth_at(np.array([window.left]), np.array([window.top]), 11, 5)
    assert corner[0] == pytest.approx(noise.smooth(window, 11, 5)[0, 0], abs=1e-6)


def test_periodic_noise_repeats():
    noise, window = Noise(4, period=96), Bounds(-5, 0, 40, 30)
    assert np.allclose(noise.smooth(window, 17), noise.smooth(window.shifted(96, 0), 17), atol=1e-5)
    assert not np.allclose(noise.smooth(window, 17), noise.smooth(window.shifted(48, 0), 17), atol=0.1)


@pytest.mark.parametrize(
    "blend",
    ["Cézanne=0.75,Van Gogh=0.25", "cezanne=3; vangogh=1", "CEZANNE=75%, van_gogh=25%", "cezanne=0,75,van-gogh=0,25"],
)
def test_blends_as_people_type_them(blend):
    assert resolve_blend(blend, ["cezanne", "van-gogh"], "artist") == {"cezanne": 0.75, "van-gogh": 0.25}


@quick
@given(st.text("ab=,;0159.%-e ", max_size=12))
def test_any_blend_adds_up_to_one_or_is_refused(text):
    try:
        weights = resolve_blend(text, ["a", "b"], "style")
    except BrushworkError:
        return
    assert sum(weights.values()) == pytest.approx(1) and min(weights.values()) > 0


def test_the_refiner_keeps_edges_sharp_and_flat_areas_flat():
    picture = np.full((64, 128, 3), 240, np.uint8)
    picture[:, 64:] = 30
    large = np.asarray(refine(picture, Extent(1024, 512), Noise(0)))[..., 0]
    assert ((large > 60) & (large < 210)).sum(1).mean() < 3.5  # a plain enlargement smears over six pixels
    assert (large[:, :470] == 240).all() and (large[:, 560:] == 30).all()


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "kept.txt").write_text("old")
    with pytest.raises(BrushworkError, match="No space"), replacing(path) as scratch:
        scratch.write_text("half")
        raise OSError(28, "No space left on device")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "newer Brushwork"),
        ({"multiple": 0}, "damaged"),
        ({"halo": "wide"}, "damaged"),
        ({"graphs": {"painter": "gone.onnx"}}, "not a whole model folder"),
        ({"kind": "oil"}, "is for oil, not ink"),
    ],
)
def test_a_bad_model_description_is_refused(tmp_path, change, message):
    description = shutil.copytree(SHIPPED / "ink", tmp_path / "model") / "model.json"
    description.write_text(json.dumps(json.loads(description.read_text()) | change))
    with pytest.raises(BrushworkError, match=message):
        load_model("ink", description.parent)


def test_a_truncated_graph_is_refused(tmp_path):
    (graph,) = shutil.copytree(SHIPPED / "ink", tmp_path / "model").glob("*.onnx")
    graph.write_bytes(graph.read_bytes()[:5000])
    with pytest.raises(BrushworkError, match="damaged"):
        Model(graph.parent).run("painter")
