import io
from itertools import combinations

import cv2
import numpy as np
import pytest
from PIL import Image, ImageColor, ImageFilter

from brushwork.errors import BrushworkError
from brushwork.maps import deblur, paints
from brushwork.maps.components import PALETTE, Component, map_image
from brushwork.maps.paints import component_of
from brushwork.maps.read import looks_like_map, read_map


def blobs(seed):
    rng, labels = np.random.default_rng(seed), np.zeros((320, 384), np.uint8)
    for component in rng.permutation(9)[:6] + 1:
        centre, axes = rng.integers(40, 300, 2).tolist(), rng.integers(30, 110, 2).tolist()
        cv2.ellipse(labels, centre, axes, int(rng.integers(180)), 0, 360, int(component), -1)
    return labels


def coloured(labels, palette=PALETTE):
    return Image.fromarray(palette[labels])


def saved(image, format, **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def resampled(image):
    return image.resize((500, 450), Image.Resampling.LANCZOS).resize(image.size, Image.Resampling.LANCZOS)


def transparent_sky(labels):
    return Image.fromarray(np.dstack([PALETTE[labels], np.full_like(labels, 255)]) * (labels > 0)[..., None])


def by_eye(labels):
    jitter = np.random.default_rng(labels.sum()).integers(-18, 19, PALETTE.shape)
    return coloured(labels, (PALETTE + jitter).clip(0, 255).astype(np.uint8))


WHITE_SKY = np.vstack([(255, 255, 255), PALETTE[1:]]).astype(np.uint8)
EXACT = {
    "palette": lambda labels: saved(map_image(labels), "PNG"),
    "reordered palette": lambda labels: saved(map_image(labels).remap_palette(list(range(11, -1, -1))), "GIF"),
    "colours": lambda labels: PALETTE[labels],
    "white sky": lambda labels: coloured(labels, WHITE_SKY),
    "transparent sky": transparent_sky,
    "transparent palette entry": lambda labels: saved(transparent_sky(labels).quantize(), "PNG"),
    "8-bit ids": lambda labels: saved(Image.fromarray(labels), "PNG"),
    "16-bit ids": lambda labels: saved(Image.fromarray(labels.astype("u2")), "PNG"),
    "widened ids": lambda labels: saved(Image.fromarray(labels.astype("u2") * 257), "TIFF"),
    "ids as RGB": lambda labels: Image.fromarray(labels).convert("RGB"),
    "ids as integers": lambda labels: labels.astype(np.int64),
    "ids as floats": lambda labels: labels.astype(float),
}
LOSSY = {
    "soft": lambda labels: coloured(labels).filter(ImageFilter.GaussianBlur(1)),
    "JPEG": lambda labels: saved(coloured(labels), "JPEG", quality=75),
    "WebP": lambda labels: saved(coloured(labels), "WEBP", quality=80),
    "resampled": lambda labels: resampled(coloured(labels)),
    "by eye": by_eye,
    "by eye, JPEG": lambda labels: saved(by_eye(labels), "JPEG", quality=85),
    "white sky, JPEG": lambda labels: saved(coloured(labels, WHITE_SKY), "JPEG", quality=85),
    "transparent sky, resampled": lambda labels: resampled(transparent_sky(labels)),
}


@pytest.mark.parametrize("way", EXACT)
def test_lossless_maps_read_exactly(way):
    labels = blobs(0)
    labels[::7, ::5] = Component.MIST
    assert np.array_equal(read_map(EXACT[way](labels)), labels)
    assert looks_like_map(EXACT[way](labels))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("way", LOSSY)
def test_lossy_maps_read_almost_exactly(way, seed):
    labels = blobs(seed)
    assert (read_map(LOSSY[way](labels)) == labels).mean() >= 0.995
    assert looks_like_map(LOSSY[way](labels))


@pytest.mark.parametrize("way", ["soft", "JPEG", "WebP", "resampled", "very soft"])
def test_no_pair_of_components_gets_a_fringe(way):
    disc = cv2.circle(np.zeros((96, 96), np.uint8), (47, 45), 30, 1, -1)
    spoil = LOSSY.get(way, lambda labels: coloured(labels).filter(ImageFilter.GaussianBlur(5)))
    for pair in combinations(range(10), 2):
        assert tuple(np.unique(read_map(spoil(np.array(pair, np.uint8)[disc])))) == pair


@pytest.mark.parametrize(("way", "width"), [("resampled", 1), ("soft", 2), ("JPEG", 2), ("WebP", 2), ("by eye", 1)])
def test_thin_strokes_survive(way, width):
    labels = np.zeros((200, 200), np.uint8)
    labels[120:] = Component.GROUND
    for x, component in ((31, Component.CLOSE_TREE), (90, Component.BUILDING), (153, Component.WATER)):
        labels[20:180, x : x + width] = component
    strokes = labels > Component.GROUND
    assert (read_map(LOSSY[way](labels)) == labels)[strokes].mean() > 0.85


def test_dithered_and_grainy_maps():
    labels = blobs(0)
    grainy = (PALETTE[labels] + np.random.default_rng(0).normal(0, 8, (*labels.shape, 3))).clip(0, 255)
    assert (read_map(grainy) == labels).mean() > 0.99
    assert (read_map(coloured(labels).convert("P")) == labels).mean() > 0.99


def test_a_large_map_has_no_seams():
    labels = np.tile(blobs(1), (1, 3))
    assert (read_map(LOSSY["soft"](labels)) == labels)[:, 1000:1050].mean() >= 0.99


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (2, 3), (40, 1)])
def test_tiny_maps(shape):
    assert (read_map(np.full((*shape, 3), (65, 125, 215), np.uint8)) == Component.WATER).all()


@pytest.mark.parametrize(
    ("name", "component"),
    {
        "skyblue": 0, "saddlebrown": 1, "thistle": 2, "plum": 2, "tan": 3, "gray": 4, "lightgreen": 5,
        "dodgerblue": 6, "darkgreen": 7, "mediumseagreen": 8, "red": 9, "white": 0,
    }.items(),
)  # fmt: skip
def test_colours_picked_by_name(name, component):
    assert component_of(np.array([ImageColor.getrgb(name)])) == component


def test_a_rough_try_is_never_a_later_component():
    tries = (PALETTE[:10, None] + np.random.default_rng(0).integers(-35, 36, (10, 2000, 3))).clip(0, 255)
    assert not np.isin(component_of(tries.reshape(-1, 3)), range(Component.MIST, len(Component))).any()


def test_the_last_eight_colours_take_nothing_from_the_first_twelve(monkeypatch):
    colours = (PALETTE[12:, None] + np.random.default_rng(0).integers(-20, 21, (8, 4000, 3))).clip(0, 255)
    now = component_of(colours := colours.reshape(-1, 3))
    monkeypatch.setattr(paints, "PALETTE", PALETTE[:12])
    before = component_of(colours)
    assert set(now[now != before]) == set(range(12, 20))
    assert (before[now != before] == paints.FOREIGN).all()


@pytest.mark.parametrize("component", range(12, 20))
def test_a_thin_stroke_of_a_later_component_survives_soft_edges(component):
    labels = np.full((128, 128), Component.GROUND, np.uint8)
    labels[60:64, 20:100] = component
    assert np.array_equal(read_map(cv2.GaussianBlur(PALETTE[labels], (0, 0), 0.7))[:, 24:96], labels[:, 24:96])


@pytest.mark.parametrize("colour", ["#ffff00", "#000000", "#00ffff", "#800080"])
def test_a_large_foreign_area_is_named_and_placed(colour):
    image = coloured(blobs(0))
    image.paste(colour, (100, 50, 141, 91))
    with pytest.raises(BrushworkError, match=f"{colour} around x=120, y=70"):
        read_map(image)
    assert looks_like_map(image)


def test_stray_marks_are_painted_over():
    labels = np.full((300, 300), Component.GRASS, np.uint8)
    image = coloured(labels)
    image.paste("purple", (10, 10, 16, 16))
    image.paste("black", (0, 200, 300, 202))
    assert np.array_equal(read_map(image), labels)


@pytest.mark.parametrize(("dtype", "value"), [("u1", 20), ("u1", 255), ("u2", 300), ("i8", -1), ("f4", 1.5)])
def test_an_id_out_of_range_is_named_and_placed(dtype, value):
    ids = blobs(0).astype(dtype)
    ids[7, 31] = value
    with pytest.raises(BrushworkError, match=f"value {value} at x=31, y=7"):
        read_map(ids)
    assert looks_like_map(ids)


@pytest.mark.parametrize("picture", [map_image, Image.fromarray, by_eye])
def test_maps_come_upright(picture):
    labels, exif = blobs(0), Image.Exif()
    exif[274] = 6
    assert (read_map(saved(picture(np.rot90(labels)), "PNG", exif=exif)) == labels).mean() > 0.999


@pytest.mark.parametrize("mode", ["RGB", "L", "P"])
@pytest.mark.parametrize("blank_sky", [0, 150])
def test_a_photo_is_not_a_map(mode, blank_sky):
    rng = np.random.default_rng(0)
    photo = cv2.resize(rng.uniform(30, 200, (9, 9, 3)), (256, 256)) + rng.normal(0, 6, (256, 256, 1))
    photo[:blank_sky] = 255
    assert not looks_like_map(Image.fromarray(photo.astype(np.uint8)).convert(mode))


def test_a_black_and_white_drawing_is_not_a_map():
    assert not looks_like_map(np.dstack([(blobs(0) == 0) * np.uint8(255)] * 3))


@pytest.mark.parametrize("seed", range(40))
def test_any_picture_gives_ids_or_our_error(seed):
    rng = np.random.default_rng(seed)
    patches = rng.integers(0, 256, (*rng.integers(1, 12, 2), rng.integers(3, 5)), np.uint8)
    picture = cv2.resize(patches, rng.integers(1, 160, 2).tolist(), interpolation=seed % 2)
    looks_like_map(picture)
    try:
        labels = read_map(picture)
    except BrushworkError as error:
        assert "no component's colour" in str(error)
    else:
        assert (labels.shape, labels.dtype) == (picture.shape[:2], np.uint8)
        assert labels.max() < len(Component)


def test_a_sliver_comes_back_from_a_heavy_blur():
    labels = np.zeros((96, 96), np.uint8)
    labels[48:] = Component.WATER
    labels[44:48] = Component.CLOSE_TREE
    rough = labels.copy()
    rough[44, ::4] = Component.SKY
    pixels = cv2.GaussianBlur(PALETTE[labels], (0, 0), 3)
    assert np.array_equal(deblur.deblurred(pixels, rough, PALETTE.astype(np.float32)), labels)


def test_a_lossy_map_with_sharp_edges_costs_no_trial_blur(monkeypatch):
    monkeypatch.setattr(deblur, "_blurred", lambda plane, sigma: pytest.fail("tried a blur"))
    assert (read_map(LOSSY["JPEG"](blobs(0))) == blobs(0)).mean() > 0.99
