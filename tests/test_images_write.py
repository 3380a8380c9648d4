import json

import numpy as np
import pytest
from PIL import Image

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import read_picture
from brushwork.images.write import check_output, read_record, write_picture
from brushwork.maps.components import PALETTE, map_image

TAGGED = [".png", ".jpg", ".webp", ".tif", ".avif"]


@pytest.mark.parametrize("suffix", TAGGED)
def test_record_profile_and_dpi_are_stored(suffix, tmp_path):
    record = {"style": "<青绿> & é", "seed": 3}
    image, path = Image.new("RGB", (33, 17), (40, 90, 160)), tmp_path / "new" / f"out{suffix.upper()}"
    image.info["brushwork"] = json.dumps(record, ensure_ascii=False)
    write_picture(image, path, dpi=300)
    assert read_record(path) == record
    assert np.abs(np.asarray(read_picture(path), int) - (40, 90, 160)).max() <= 3
    with Image.open(path) as saved:
        assert saved.info["icc_profile"][16:20] == b"RGB "
        assert round(saved.info["dpi"][0] if "dpi" in saved.info else saved.getexif()[282]) == 300


@pytest.mark.parametrize("source_suffix", [".jpg", ".tif"])
@pytest.mark.parametrize("suffix", TAGGED)
def test_nothing_of_the_input_is_carried_over(source_suffix, suffix, tmp_path):
    exif, source = Image.Exif(), tmp_path / f"in{source_suffix}"
    exif[315] = "private"
    Image.new("RGB", (16, 16)).save(source, exif=exif, comment="private", xmp=b"<x>private</x>")
    assert b"private" in source.read_bytes()
    with Image.open(source) as image:
        write_picture(image, tmp_path / f"out{suffix}")
    assert b"private" not in (tmp_path / f"out{suffix}").read_bytes()


def test_a_map_stays_exact(tmp_path):
    labels = np.random.default_rng(0).integers(0, 10, (20, 30))
    write_picture(map_image(labels), tmp_path / "map.png")
    write_picture(map_image(labels), tmp_path / "map.webp")
    assert (np.asarray(Image.open(tmp_path / "map.png")) == labels).all()
    assert (np.asarray(read_picture(tmp_path / "map.webp")) == PALETTE[labels]).all()


@pytest.mark.parametrize("suffix", [".png", ".webp", ".tif", ".avif"])
def test_alpha_survives(suffix, tmp_path):
    write_picture(Image.new("RGBA", (16, 16), (0, 0, 0, 100)), tmp_path / f"out{suffix}")
    assert abs(read_picture(tmp_path / f"out{suffix}").getpixel((8, 8))[3] - 100) <= 1


@pytest.mark.parametrize(
    ("name", "width", "alpha", "message"),
    [
        ("out.xyz", 9, False, "must end in"),
        ("out.webp", 16384, False, "16383"),
        ("out.jpg", 9, True, "transparency"),
        ("folder.png", 9, False, "is a folder"),
        ("file/out.png", 9, False, "not a folder"),
        ("long" * 99 + ".png", 9, False, "cannot write"),
    ],
    ids=range(6),
)
def test_an_impossible_output_is_refused_before_painting(name, width, alpha, message, tmp_path):
    (tmp_path / "folder.png").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(BrushworkError, match=message):
        check_output(tmp_path / name, Extent(width, 9), alpha)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path, image = tmp_path / "out.jpg", Image.new("RGB", (8, 8))
    path.write_bytes(b"old")
    image.info["brushwork"] = json.dumps({"too long for a JPEG": "x" * 70000})
    with pytest.raises(BrushworkError, match="cannot write"):
        write_picture(image, path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(("info", "message"), [({}, "no record"), ({"brushwork": "[1"}, "damaged")])
def test_a_missing_or_damaged_record(info, message, tmp_path):
    image = Image.new("RGB", (8, 8))
    image.info = info
    write_picture(image, tmp_path / "out.png")
    with pytest.raises(BrushworkError, match=message):
        read_record(tmp_path / "out.png")
