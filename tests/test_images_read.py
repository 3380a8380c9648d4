import io
import os
import shutil
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms, ImageOps, TiffImagePlugin

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.clips import is_clip
from brushwork.images.code_points import CodePoints
from brushwork.images.light import tagged_to_srgb
from brushwork.images.read import fit, on_white, picture_extent, picture_files, read_picture

QUADRANTS = np.array([[(200, 30, 30), (30, 200, 30)], [(30, 30, 200), (220, 220, 40)]], np.uint8)
PICTURE = QUADRANTS.repeat(32, 0).repeat(48, 1)


def encoded(image, format, **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def png(width, height, depth, colour_type, rows=b"", **chunks):
    header = struct.pack(">2I5B", width, height, depth, colour_type, 0, 0, 0)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(rows), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind.encode() + data + struct.pack(">I", zlib.crc32(kind.encode() + data))
        for kind, data in parts.items()
    )


def error_from(picture, expected=PICTURE):
    return np.abs(np.asarray(picture, int) - expected).mean()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "TIFF", "AVIF", "BMP", "GIF"])
def test_every_format_reads_by_content(format, tmp_path):
    path = tmp_path / "misnamed.png"
    path.write_bytes(encoded(Image.fromarray(PICTURE), format))
    assert error_from(read_picture(path)) < 4


def test_heic_reads_or_says_what_to_install(monkeypatch):
    pillow_heif = pytest.importorskip("pillow_heif")
    buffer = io.BytesIO()
    pillow_heif.from_pillow(Image.fromarray(PICTURE)).save(buffer, quality=90)
    assert error_from(read_picture(buffer.getvalue())) < 4
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(BrushworkError, match="pip install"):
        read_picture(buffer.getvalue())


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_upright(format, orientation, tmp_path):
    stored = Image.fromarray(PICTURE)
    stored.getexif()[274] = {6: 8, 8: 6}.get(orientation, orientation)
    stored = Image.fromarray(np.asarray(ImageOps.exif_transpose(stored)))
    exif = Image.Exif()
    exif[274] = orientation
    path = tmp_path / "turned"
    stored.save(path, format, exif=exif)
    assert picture_extent(path) == (96, 64)
    assert error_from(read_picture(path)) < 4


def test_a_jpeg_decodes_smaller_but_never_too_small():
    exif = Image.Exif()
    exif[274] = 6
    content = encoded(Image.new("RGB", (1600, 400)), "JPEG", exif=exif)
    assert read_picture(content, at_least=Extent(90, 390)).size == (100, 400)


def test_a_profile_is_applied():
    swapped = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = swapped.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    picture = read_picture(encoded(Image.fromarray(PICTURE), "PNG", icc_profile=swapped))
    assert error_from(picture, PICTURE[..., ::-1]) < 1
    assert picture.info == {}


@pytest.mark.parametrize("damage", [{"icc_profile": b"nonsense"}, {"exif": b"Exif\0\0II*\0\xff\xff\xff\x7f"}])
def test_damaged_metadata_does_not_cost_the_picture(damage):
    assert error_from(read_picture(encoded(Image.fromarray(PICTURE), "JPEG", **damage))) < 4


@pytest.mark.parametrize(("mode", "format"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("LAB", "TIFF"), ("P", "PNG")])
def test_colour_modes(mode, format):
    image = Image.fromarray(PICTURE)
    assert error_from(read_picture(encoded(image.quantize() if mode == "P" else image.convert(mode), format))) < 4


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
def test_sixteen_bit_grey_keeps_its_tones(format):
    ramp = np.arange(256, dtype=np.uint16)[None]
    assert (np.asarray(read_picture(encoded(Image.fromarray(ramp * 257), format)))[..., 0] == ramp).all()


@pytest.mark.parametrize(
    ("depth", "colour_type", "row", "key"),
    [(4, 0, "f3", "000f"), (16, 0, "1234 1235", "1234"), (16, 2, "ffff 8080 0000 0000 0000 0000", "ffff 8080 0000")],
)
def test_a_transparent_colour_at_any_depth(depth, colour_type, row, key):
    content = png(2, 1, depth, colour_type, b"\0" + bytes.fromhex(row), tRNS=bytes.fromhex(key))
    assert np.asarray(read_picture(content))[0, :, 3].tolist() == [0, 255]


def test_alpha_is_kept_only_if_it_is_used():
    image = Image.new("RGBA", (2, 1), (10, 20, 30, 255))
    assert read_picture(image).mode == "RGB"
    image.putpixel((0, 0), (0, 0, 0, 0))
    assert np.asarray(on_white(read_picture(image))).tolist() == [[[255, 255, 255], [10, 20, 30]]]


@pytest.mark.parametrize(
    "array", [PICTURE, PICTURE / 255, PICTURE.astype(np.float32), PICTURE.astype(int), PICTURE.astype("u2") * 257]
)
def test_arrays_of_any_type(array):
    assert error_from(read_picture(array)) == 0
    assert error_from(read_picture(array[..., 0]), PICTURE[..., :1]) == 0


def test_the_callers_image_is_left_alone():
    image = Image.open(io.BytesIO(encoded(Image.new("RGB", (800, 800)), "JPEG", comment="mine")))
    read_picture(image, at_least=Extent(10, 10)).paste("red", (0, 0, 9, 9))
    assert (image.size, image.info["comment"], image.getpixel((0, 0))) == ((800, 800), b"mine", (0, 0, 0))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing.png", "cannot read missing.png"),
        (".", "cannot read"),
        (b"", "empty"),
        (b"plain text, long enough", "not a picture"),
        (encoded(Image.effect_noise((64, 64), 50), "JPEG")[:900], "cut short"),
        (png(15000, 15000, 8, 2), "200 megapixels"),
        (png(90000, 90000, 8, 2), "200 megapixels"),
        (np.zeros((3, 32, 32)), "height, width"),
        (np.zeros((0, 4)), "no pixels"),
        (np.full((4, 4, 3), np.nan), "values run"),
        (np.full((4, 4, 3), -1.0), "values run"),
        (None, "not NoneType"),
    ],
    ids=range(12),
)
def test_bad_input_gets_one_line(source, message):
    with pytest.raises(BrushworkError, match=message) as caught:
        read_picture(source)
    assert "\n" not in str(caught.value)


def test_the_limit_is_ours_not_pillows():
    assert picture_extent(png(14000, 14000, 8, 2)) == (14000, 14000)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_a_damaged_file_reads_or_raises_our_error(format):
    content, rng = encoded(Image.fromarray(PICTURE), format), np.random.default_rng(0)
    refused = 0
    for _ in range(30):
        damaged = bytearray(content[: rng.integers(40, 2 * len(content))])
        damaged[rng.integers(30, len(damaged))] ^= 0xFF
        try:
            assert read_picture(bytes(damaged)).mode in ("RGB", "RGBA")
        except BrushworkError:
            refused += 1
    assert refused


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_fit_crops_and_never_stretches(mode):
    image = Image.new(mode, (900, 300), "red")
    image.paste("blue", (280, 0, 620, 300))
    assert fit(image, Extent(50, 50)).convert("RGB").getcolors() == [(2500, (0, 0, 255))]
    assert fit(image, Extent(50, 50), Extent(3, 1)).getpixel((0, 0))[:3] == (255, 0, 0)


def test_picture_files_in_natural_order(tmp_path):
    for name in ("a10.JPG", "a2.png", "._a2.png", "notes.txt", "sub/b.heic"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [path.name for path in picture_files(tmp_path)] == ["a2.png", "a10.JPG"]
    assert picture_files(tmp_path, recursive=True)[-1].name == "b.heic"


def exif_with(**tags):
    exif = Image.Exif()
    exif.update({ExifTags.Base[name]: value for name, value in tags.items()})
    return exif


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF"])
@pytest.mark.parametrize(("orientation", "dpi"), [(1, (300, 150)), (3, (300, 150)), (6, (150, 300))])
def test_a_stated_dpi_is_kept_and_turns_with_the_picture(format, orientation, dpi):
    content = encoded(Image.fromarray(PICTURE), format, dpi=(300, 150), exif=exif_with(Orientation=orientation))
    assert read_picture(content).info == {"dpi": dpi}


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF"])
@pytest.mark.parametrize(("unit", "info"), [(1, {}), (2, {"dpi": (100, 200)}), (3, {"dpi": (254, 508)})])
def test_dpi_from_exif(format, unit, info):
    exif = exif_with(XResolution=100, YResolution=200, ResolutionUnit=unit)
    assert read_picture(encoded(Image.fromarray(PICTURE), format, exif=exif)).info == info


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF"])
@pytest.mark.parametrize("options", [{}, {"exif": exif_with(Make="camera")}, {"dpi": (1, 1)}])
def test_no_dpi_is_made_up(format, options):
    assert read_picture(encoded(Image.fromarray(PICTURE), format, **options)).info == {}


def test_a_jpeg_decoded_smaller_prints_at_the_same_size():
    picture = read_picture(encoded(Image.new("RGB", (1600, 400)), "JPEG", dpi=(400, 400)), at_least=Extent(400, 100))
    assert (picture.size, picture.info["dpi"]) == ((400, 100), (100, 100))


def piped(content):
    outlet, inlet = os.pipe()
    os.write(inlet, content)
    os.close(inlet)
    return os.fdopen(outlet, "rb")


@pytest.mark.parametrize("kind", ["file", "memory", "pipe"])
def test_an_open_file_answers_several_questions_and_stays_open(kind, tmp_path):
    content = encoded(Image.fromarray(PICTURE), "PNG")
    (tmp_path / "a").write_bytes(content)
    opener = {"file": (tmp_path / "a").open, "memory": lambda _: io.BytesIO(content), "pipe": lambda _: piped(content)}
    with opener[kind]("rb") as file:
        assert not is_clip(file) and picture_extent(file) == (96, 64)
        assert error_from(read_picture(file)) == error_from(read_picture(file)) == 0
        assert not file.closed
    with pytest.raises(BrushworkError, match="is closed"):
        read_picture(file)
    with (tmp_path / "a").open() as file, pytest.raises(BrushworkError, match="open as text"):
        read_picture(file)


@pytest.mark.parametrize("format", ["GIF", "WEBP", "PNG", "AVIF", "MPO", "TIFF"])
def test_animations_are_clips_and_pages_are_not(format):
    image = Image.fromarray(PICTURE)
    several = encoded(image, format, save_all=True, append_images=[image.rotate(180)], duration=100)
    assert is_clip(several) == (format not in ("MPO", "TIFF"))
    assert not is_clip(encoded(image, format))


def test_a_video_is_known_by_its_suffix():
    assert is_clip("00001.M2TS") and is_clip("a.ts") and not is_clip("missing.gif") and not is_clip(PICTURE)


LZW_TIFF = encoded(Image.fromarray(PICTURE), "TIFF", compression="tiff_lzw")
RED = (200, 60, 50)
RED_BY_TAGS = {
    (1, 13): (0.7843, 0.2353, 0.1961),
    (1, 8): (0.5776, 0.0452, 0.0319),
    (12, 13): (0.7241, 0.2781, 0.2271),
    (9, 16): (0.4819, 0.3411, 0.2873),
    (9, 18): (0.6139, 0.2974, 0.2131),
}
"""The same colour, by primaries and transfer: sRGB, linear, Display P3, PQ and HLG."""


def tagged(format, signal, primaries, transfer):
    samples = np.full((16, 16, 3), np.multiply(signal, 65535).round(), np.uint16)
    if format == "PNG":
        rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples)
        return png(16, 16, 16, 2, rows, cICP=bytes([primaries, transfer, 0, 1]))
    if format == "AVIF":
        options = [cv2.IMWRITE_AVIF_DEPTH, 10, cv2.IMWRITE_AVIF_QUALITY, 100]
        before, _, after = cv2.imencode(".avif", samples[..., ::-1] >> 6, options)[1].tobytes().partition(b"nclx")
        return before + b"nclx" + struct.pack(">HH", primaries, transfer) + after[4:]
    buffer, tags = io.BytesIO(), {"color_primaries": primaries, "transfer_characteristics": transfer}
    heif = pytest.importorskip("pillow_heif").from_bytes("RGB;16", (16, 16), samples.tobytes())
    heif.save(buffer, quality=-1, chroma=444, matrix_coefficients=6, full_range_flag=1, **tags)
    return buffer.getvalue()


@pytest.mark.parametrize("format", ["PNG", "AVIF", "HEIC"])
@pytest.mark.parametrize("tags", RED_BY_TAGS, ids=str)
def test_colour_tags_are_applied(format, tags):
    assert np.abs(np.asarray(read_picture(tagged(format, RED_BY_TAGS[tags], *tags)), int) - RED).max() <= 2


def test_a_pillow_image_keeps_its_tags_once_it_is_decoded():
    image = Image.open(io.BytesIO(tagged("AVIF", RED_BY_TAGS[12, 13], 12, 13)))
    assert error_from(read_picture(image), RED) < 2 and error_from(read_picture(image), RED) < 2


def test_a_png_of_narrow_range():
    content = png(2, 1, 8, 0, bytes([0, 16, 235]), cICP=bytes([1, 13, 0, 0]))
    assert np.asarray(read_picture(content))[0, :, 0].tolist() == [0, 255]


@pytest.mark.parametrize(("transfer", "white"), [(16, 0.5807), (18, 0.75)])
def test_reference_white_is_white_until_highlights_need_the_room(transfer, white):
    def shown(*signals):
        samples = (np.array([[(signal,) * 3 for signal in signals]]) * 65535).astype(np.uint16)
        return tagged_to_srgb(samples, CodePoints(9, transfer))[0, :, 1]

    assert shown(white) == 255
    paper, cloud, sun = shown(white, white + 0.08, 1)
    assert 235 <= paper < cloud < sun == 255


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from([1, 2, 4, 5, 6, 9, 11, 12]), st.sampled_from([1, 4, 8, 13, 16, 18]), st.floats(1, 50))
def test_greys_stay_grey_and_in_order(primaries, transfer, peak):
    ramp = np.arange(256, dtype=np.uint8).repeat(3).reshape(1, 256, 3)
    shown = tagged_to_srgb(ramp, CodePoints(primaries, transfer), peak)[0].astype(int)
    assert np.ptp(shown, axis=1).max() <= 1 and np.diff(shown, axis=0).min() >= 0
    assert shown[0].max() == 0 and shown[-1].min() >= 235


def tiff(samples, photometric, order="<", **more):
    """Uncompressed, in any layout: Pillow writes only those that it reads."""
    height, width, channels = np.atleast_3d(samples).shape
    head = b"II*\0\x08\0\0\0" if order == "<" else b"MM\0*\0\0\0\x08"
    tags = TiffImagePlugin.ImageFileDirectory_v2(head)
    number = {"u": 1, "f": 3}[samples.dtype.kind]
    tags.update({256: width, 257: height, 258: (8 * samples.itemsize,) * channels, 259: 1, 262: photometric, 273: 0})
    tags.update({277: channels, 278: height, 279: samples.nbytes, 339: (number,) * channels})
    tags.update({ExifTags.Base[name]: value for name, value in more.items()})
    return head + tags.tobytes(8) + samples.astype(samples.dtype.newbyteorder(order)).tobytes()


def deep(samples, kind):
    return (samples / 255 * (np.iinfo(kind).max if kind[0] == "u" else 1)).astype(kind)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("kind", "photometric"),
    [("u2", 0), ("f4", 0), ("u4", 1), ("f4", 1), ("f8", 1), ("u4", 2), ("f4", 2), ("f8", 2)],
)
def test_deep_tiffs(order, kind, photometric):
    shown = PICTURE if photometric == 2 else PICTURE[..., :1]
    content = tiff(deep(shown if photometric else 255 - shown, kind), photometric, order, XResolution=300)
    assert error_from(read_picture(content), shown) == 0
    assert picture_extent(content) == (96, 64) and read_picture(content).info == {"dpi": (300, 300)}


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(("kind", "colours"), [("u2", 1), ("f4", 3)])
@pytest.mark.parametrize("premultiplied", [False, True])
def test_deep_tiffs_with_alpha_come_upright(order, kind, colours, premultiplied):
    colour, alpha = PICTURE[..., :colours], PICTURE[..., 2:]
    stored = np.rot90(deep(np.dstack((colour * (alpha / 255) if premultiplied else colour, alpha)), kind))
    content = tiff(stored, min(colours, 2), order, ExtraSamples=2 - premultiplied, Orientation=6)
    pixels = np.asarray(read_picture(content))
    assert error_from(pixels[..., :3], colour) == error_from(pixels[..., 3:], alpha) == 0


def test_a_float_tiff_of_linear_light_keeps_its_shadows_and_clips_its_highlights():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    curve = profile.index(b"para") + 8
    profile = profile[:curve] + struct.pack(">II", 0, 65536) + profile[curve + 8 :]  # a gamma of 1
    light = np.array([[(0.0015,) * 3, RED_BY_TAGS[1, 8], (6, 6, 6)]], np.float32)
    assert error_from(read_picture(tiff(light, 2, InterColorProfile=profile)), [(5, 5, 5), RED, (255,) * 3]) == 0
    assert read_picture(tiff(light, 2)).getpixel((1, 0)) == (147, 12, 8)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tiff(deep(PICTURE, "f2"), 2), "16-bit floating-point RGB, which"),
        (tiff(deep(PICTURE, "f4"), 2, PlanarConfiguration=2), "separately stored"),
        (tiff(deep(PICTURE, "f4"), 2)[:-999], "damaged or cut short$"),
        (tiff(deep(PICTURE[..., :2], "u2"), 1, ExtraSamples=2)[:-999], "damaged or cut short$"),
        (tiff(deep(PICTURE, "f4"), 2, ImageWidth=20000, ImageLength=20000), "200 megapixels"),
        (LZW_TIFF[:8] + b"\xff" * 40 + LZW_TIFF[48:], "damaged or cut short$"),
        (b"8BPS" + struct.pack(">H6xHIIHH", 1, 3, 8, 8, 32, 3), "32-bit PSD, which"),
    ],
    ids=range(7),
)
def test_a_deep_file_that_is_not_read_gets_the_real_cause(content, message, capfd):
    with pytest.raises(BrushworkError, match=message):
        read_picture(content)
    assert not capfd.readouterr().err


@pytest.mark.skipif(not shutil.which("convert"), reason="needs ImageMagick")
@pytest.mark.parametrize("name", ["a.psd", "a.psb"])
def test_a_sixteen_bit_photoshop_file(name, tmp_path, monkeypatch):
    pytest.importorskip("psd_tools")
    Image.fromarray(PICTURE).save(tmp_path / "a.png")
    subprocess.run(["convert", "a.png", "-type", "TrueColor", "-depth", "16", name], cwd=tmp_path, check=True)
    assert error_from(read_picture(tmp_path / name)) == 0
    with pytest.raises(BrushworkError, match="cut short"):
        read_picture((tmp_path / name).read_bytes()[:-200])
    monkeypatch.setitem(sys.modules, "psd_tools", None)
    with pytest.raises(BrushworkError, match=r"16-bit PS., which needs the layers extra"):
        read_picture(tmp_path / name)
