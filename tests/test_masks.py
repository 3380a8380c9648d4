"""Label masks from other tools, as maps and as oil's mask."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image, ImageFilter

import brushwork
from brushwork.errors import BrushworkError
from brushwork.maps.components import PALETTE, for_networks
from brushwork.maps.read import read_map
from brushwork.painters.ink.source import kind_of
from brushwork.painters.oil.mask import read_mask

VOC = [0, 0, 0, 128, 0, 0, 0, 128, 0, 128, 128, 0, 0, 0, 128, 128, 0, 128, 0, 128, 128, 128, 128, 128,
       64, 0, 0, 192, 0, 0, 64, 128, 0, 192, 128, 0]  # fmt: skip
GARISH = [channel for n in range(12) for channel in (255 - 9 * n, 255 * (n % 2), 255 * (1 - n % 2))]


def ids(seed=3):
    return for_networks(np.asarray(brushwork.compose(size=(256, 128), seed=seed)))  # the palettes here have 12 colours


def under(palette, labels):
    image = Image.fromarray(labels)
    image.putpalette(palette)
    return image


def jpeg(image):
    image.save(file := io.BytesIO(), "JPEG", quality=85)
    return file.getvalue()


def binary(labels):
    return Image.fromarray((labels > 0) * np.uint8(255))


@pytest.mark.parametrize("seed", range(5))
def test_ids_under_a_labelling_palette_are_read(seed):
    assert kind_of(under(VOC, ids(seed))) == "map"
    assert np.array_equal(read_map(under(VOC, ids(seed))), ids(seed))


def test_ids_under_an_unknown_palette_are_read_when_told():
    assert np.array_equal(read_map(under(GARISH, ids())), ids())


def test_a_palette_map_with_a_wrong_colour_is_not_read_by_its_numbers():
    with pytest.raises(BrushworkError, match="#ffff00"):
        read_map(under([255, 255, 0, *PALETTE[6]], (ids() > 0).astype(np.uint8)))


UNREADABLE = {
    "shifted": (lambda labels: labels + 20, "values are 2"),
    "spread": (lambda labels: labels * 25 + 12, "a map's ids are 0 to"),
    "16-bit": (lambda labels: labels.astype("u2") + 1000, "values are 100"),
    "0 and 255": (binary, "values are 0 and 255"),
    "1-bit": (lambda labels: binary(labels).convert("1"), "values are 0 and 255"),
    "as RGB": (lambda labels: binary(labels).convert("RGB"), "values are 0 and 255"),
    "as JPEG": (lambda labels: jpeg(binary(labels)), "values are 0 and 255"),
    "soft": (lambda labels: binary(labels).filter(ImageFilter.GaussianBlur(0.5)), "values are 0 and 255"),
    "unknown palette": (lambda labels: under(GARISH, labels), "--as map"),
    "coloured": (lambda labels: under(GARISH, labels).convert("RGB"), "colours are not a map's"),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("way", UNREADABLE)
def test_any_other_mask_is_refused_with_the_reason(way, seed):
    make, reason = UNREADABLE[way]
    with pytest.raises(BrushworkError, match=f"label mask.*{reason}.*--as photo"):
        kind_of(make(ids(seed)))
    assert kind_of(make(ids(seed)), "photo") == "photo"


@pytest.mark.parametrize("seed", range(4))
def test_photos_and_line_art_are_no_masks(seed):
    rng = np.random.default_rng(seed)
    pixels = cv2.resize(rng.uniform(30, 220, (9, 9, 3)), (256, 256)) + rng.normal(0, 6, (256, 256, 1))
    photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    drawing = cv2.polylines(np.full((256, 256), 255, np.uint8), [rng.integers(0, 256, (12, 2))], False, 0, 2)
    for picture in (
        photo.convert("L"),
        photo.convert("1"),
        photo.convert("P"),
        photo.convert("L").quantize(16),
        drawing,
    ):
        assert kind_of(picture) == "photo"


@pytest.mark.parametrize(
    "make",
    [
        lambda ones: ones,
        lambda ones: ones.astype(bool),
        lambda ones: ones.astype("u2"),
        lambda ones: ones.astype("i8"),
        lambda ones: ones.astype("f4"),
        lambda ones: np.dstack([ones] * 3),
        lambda ones: under(VOC, ones),
        lambda ones: under([0, 0, 0, 1, 1, 1], ones),
        lambda ones: under([255, 255, 255, 0, 0, 0], 1 - ones),
        lambda ones: ones * ids(),
    ],
)
def test_a_mask_of_labels_is_all_or_nothing(make):
    ones = (ids() > 0).astype(np.uint8)
    assert np.array_equal(read_mask(make(ones)), ones * 255)


def test_a_grey_mask_stays_grey():
    ramp = Image.linear_gradient("L")
    for mask in (ramp, ramp.convert("P"), np.asarray(ramp).astype("u2") * 257):
        assert np.array_equal(read_mask(mask), ramp)


def test_a_mask_of_zeros_and_ones_paints():
    photo, ones = np.random.default_rng(0).integers(0, 256, (32, 32, 3), np.uint8), np.zeros((32, 32), np.uint8)
    ones[:16] = 1
    masked, whole = (np.asarray(brushwork.paint_oil(photo, mask=mask, stroke_size=4)) for mask in (ones, None))
    assert np.array_equal(masked, np.vstack([whole[:16], photo[16:]]))


@pytest.mark.parametrize("seed", range(20))
def test_ids_under_a_random_palette_are_not_read_as_colours(seed):
    mask = under(np.random.default_rng(seed).integers(0, 256, 768).tolist(), ids())
    assert np.array_equal(read_map(mask), ids())
    with pytest.raises(BrushworkError, match="--as map"):
        kind_of(mask)


def test_ids_as_a_reordered_grey_palette_are_read_by_their_greys():
    assert np.array_equal(read_map(under([grey for grey in range(11, -1, -1) for _ in "rgb"], 11 - ids())), ids())


@pytest.mark.parametrize("seed", range(3))
def test_a_photo_in_a_few_colours_near_the_components_is_no_map(seed):
    rng = np.random.default_rng(seed)
    down = np.linspace(0, 3, 256)[:, None] + cv2.resize(rng.normal(0, 0.3, (128, 128)), (256, 256))
    colours = np.array([(170, 205, 235), (170, 150, 180), (120, 85, 45), (30, 85, 50)], np.uint8)
    assert kind_of(colours[down.round().clip(0, 3).astype(int)]) == "photo"
    assert kind_of(colours[np.arange(256).repeat(256).reshape(256, 256) // 64]) == "map"
