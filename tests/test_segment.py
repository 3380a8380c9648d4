import cv2
import numpy as np
import pytest
from PIL import Image

from brushwork.cli import run
from brushwork.geometry import Extent
from brushwork.maps.components import Component
from brushwork.maps.read import read_map
from brushwork.painters.segment import segment, segment_scene, studied_pixels
from brushwork.painters.segment.distance import depth_of, with_distance
from brushwork.painters.segment.regions import snapped, without_specks
from brushwork.painters.segment.ridges import ridge_layers

ROWS, COLUMNS = np.mgrid[:256, :384]
SKYLINE = 70 + 22 * np.sin(COLUMNS / 40) + 7 * np.sin(COLUMNS / 11)
RIDGE = 160 + 25 * np.sin(COLUMNS / 55 + 2) + 5 * np.sin(COLUMNS / 13)
LABELS = (ROWS >= SKYLINE).astype(np.uint8)


def landscape(ridge=True):
    """A hazy range under a clear sky and, in front, a dark rough one."""
    rng = np.random.default_rng(0)
    grain = sum(cv2.resize(rng.normal(0, 4, (256 // cell, 384 // cell)), (384, 256)) for cell in (1, 2, 4, 8))
    pixels = np.array([120, 170, 235]) + ROWS[..., None] * [0.8, 0.5, 0.1]
    pixels = np.where((ROWS >= SKYLINE)[..., None], np.array([115, 135, 175]) + 0.4 * grain[..., None], pixels)
    pixels = np.where((ridge & (ROWS >= RIDGE))[..., None], np.array([70, 62, 50]) + 1.5 * grain[..., None], pixels)
    return pixels.clip(0, 255).astype(np.uint8)


def test_a_misplaced_edge_snaps_to_the_photo():
    land = cv2.blur((ROWS >= SKYLINE + 3).astype(np.float32)[2::4, 2::4], (3, 3))
    assert (snapped(np.dstack([1 - land, land]), landscape()) != LABELS).sum() < 384


def test_specks_go_and_regions_stay():
    speckled = LABELS.copy()
    speckled[5:8, 5:8], speckled[200:203, 9:12] = Component.ROCK, Component.SKY
    chances = np.eye(5, dtype=np.float32)[speckled]
    assert np.array_equal(without_specks(speckled, chances, np.arange(5) > 0, 20), LABELS)


def test_a_far_shore_of_doubtful_kind_stays_land():
    labels = np.zeros((64, 64), np.uint8)
    labels[30:34, :32], labels[30:34, 32:] = 1, 2
    chances = np.array([(1, 0, 0), (0.1, 0.5, 0.4), (0.1, 0.44, 0.46)], np.float32)[labels]
    assert np.array_equal(without_specks(labels, chances, np.arange(3) > 0, 20), labels > 0)


def test_ridges_are_found_only_where_the_photo_has_them():
    land = LABELS > 0
    assert ((ridge_layers(landscape(), LABELS, land) > 0) == (ROWS >= RIDGE))[land].mean() > 0.98
    assert not ridge_layers(landscape(ridge=False), LABELS, land).any()


def test_the_hazy_range_is_far_and_the_dark_one_close():
    layers = (ROWS >= RIDGE).astype(np.uint8)
    labels = with_distance(LABELS, layers, landscape())
    depth = depth_of(labels, layers)
    assert labels[[10, 115, 230], 100].tolist() == [Component.SKY, Component.FAR_MOUNTAIN, Component.CLOSE_MOUNTAIN]
    assert 0 == depth[10, 100] < depth[115, 100] < depth[230, 100]


def test_the_shipped_model_finds_the_skyline_at_every_size():
    photo = Image.fromarray(landscape())
    small = np.asarray(segment(photo))
    assert ((small == Component.SKY) == (ROWS < SKYLINE)).mean() > 0.98
    assert (np.asarray(segment(photo, 1152))[1::3, 1::3] == small).mean() > 0.99
    assert (segment_scene(studied_pixels(photo, Extent(384, 256)), Extent(384, 256)).labels == small).mean() > 0.99


@pytest.mark.parametrize("size", [(1, 1), (3, 2), (2000, 3), (5, 700)])
@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_any_shape_gives_a_scene(size, mode):
    scene = segment_scene(
        studied_pixels(Image.fromarray(landscape()).resize(size).convert(mode), Extent(*size)), Extent(*size)
    )
    assert scene.extent == size
    assert scene.depth.shape == scene.labels.shape


def test_the_command_writes_a_map_that_reads_back(tmp_path):
    Image.fromarray(landscape()).save(tmp_path / "photo.png")
    assert run(["segment", str(tmp_path / "photo.png"), "-o", str(tmp_path / "maps"), "--size", "200x100"]) == 0
    assert np.array_equal(read_map(tmp_path / "maps/photo.png"), segment(landscape(), (200, 100)))


def test_training_learns_and_exports_what_it_learned(tmp_path):
    timm = pytest.importorskip("timm")
    import torch

    from brushwork.runtime.model import load_model
    from brushwork.training.segment.network import TRUNK
    from brushwork.training.segment.recipe import SegmentRecipe

    Image.fromarray(landscape()).save(tmp_path / "photo.png")
    Image.fromarray(LABELS + 1).save(tmp_path / "mask.png")
    (tmp_path / "metadata.csv").write_text("file,mask,split\nphoto.png,mask.png,train\nnever-read.png,,val\n")
    torch.manual_seed(0)
    recipe = SegmentRecipe([tmp_path], timm.create_model(TRUNK)).train()
    recipe.images_per_step = 2
    optimiser, losses = recipe.optimisers()["segmenter"], []
    for step in range(12):
        batch = {key: torch.from_numpy(value) for key, value in recipe.batch(np.random.default_rng(0)).items()}
        losses.append(next(recipe.updates(batch, step))[1]["labels"])
        optimiser.zero_grad()
        losses[-1].backward()
        optimiser.step()
    assert losses[-1] < 0.7 * losses[0]

    photo = torch.rand(1, 3, 64, 160)
    expected = recipe.network.eval()(photo).detach().numpy()
    recipe.export(recipe.network, tmp_path / "model", {})
    exported = load_model("segment", tmp_path / "model").run("painter", photo=photo.numpy())[0]
    assert np.abs(exported - expected).max() < 0.02 * np.abs(expected).max()


def test_the_score_ignores_unlabelled_pixels(tmp_path):
    from brushwork.training.segment.photos import Photo, score

    Image.fromarray(np.array([[0, 1, 1, 2, 2]], np.uint8)).save(tmp_path / "mask.png")
    result = score([Photo(tmp_path, tmp_path / "mask.png")], lambda photo, extent: np.array([[3, 1, 2, 2, 2]]))
    assert result.pixel_accuracy == 0.75
    assert result.iou == {"sky": 1 / 2, "mountain": 2 / 3}
