"""In Chromium: a photo is kept without its metadata, and only while something uses it."""

import io

import numpy as np
from PIL import ExifTags, Image
from playwright.sync_api import expect

from brushwork import paint_ink
from brushwork.images.colour import srgb_profile
from brushwork.painters.ink.document import read_document
from brushwork.studio.workspace import Workspace

from .studio_pages import (
    another_sketch,
    choose,
    downloaded,
    drag,
    drop,
    eventually,
    labels,
    photo_bytes,
    pixels,
    port_of,
    press,
    serving,
    settle,
    sketch_id,
    stored_sketch,
)


def test_a_dropped_photo_becomes_a_map_and_a_bad_file_a_message(desk, tmp_path):
    drop(desk, "<img src=x>.jpg", b"not a picture")
    expect(desk.get_by_role("alert")).to_contain_text("Could not open “<img src=x>.jpg”")
    drop(desk, "hills.jpg", photo_bytes())
    expect(desk.locator("#tracing")).to_be_visible()
    settle(desk)
    assert labels(desk).shape == (512, 614)
    assert len(np.unique(labels(desk))) > 1
    drag(desk, (0.3, 0.8), (0.7, 0.8))
    downloaded(desk, "Save").save_as(document := tmp_path / "photo.brushwork")
    scene = read_document(document)[0]
    assert scene.photo and scene.photo_mask[:300].all(), "the photo stays"
    assert not scene.photo_mask[400:420, 200:400].any(), "but not under a new stroke"


def test_a_photo_is_painted_as_itself_until_fidelity_is_lowered_or_it_is_removed(desk, tmp_path):
    expect(desk.get_by_label("Fidelity")).to_be_hidden()
    drop(desk, "hills.jpg", photo_bytes(comment="Secret"))
    expect(desk.get_by_label("Fidelity")).to_have_value("1")
    expect(desk.get_by_label("Fidelity")).to_be_visible()
    settle(desk)
    faithful = pixels(desk, "painting").astype(int)
    assert np.abs(faithful - np.asarray(paint_ink(photo_bytes(), size=(614, 512)))).mean() < 1
    desk.get_by_label("Fidelity").fill("0")
    eventually(desk, lambda: np.abs(pixels(desk, "painting") - faithful).mean() > 3)
    scene, request = stored_sketch(desk, tmp_path)
    assert request.fidelity == 0 and b"Secret" not in scene.photo
    press(desk, "Remove photo")
    expect(desk.get_by_label("Fidelity")).to_be_hidden()
    eventually(desk, lambda: stored_sketch(desk, tmp_path)[0].photo is None)


def stored_photos(workspace):
    return sorted((workspace / "photos").glob("[!.]*"))


def plain(colour):
    Image.new("RGB", (60, 40), colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def paint_in_oil(page, name, content):
    choose(page, "Oil")
    drop(page, name, content)
    expect(page.locator("#oil-status")).to_have_text(name)


def test_an_oil_photo_is_kept_upright_in_its_colours_and_bare_until_replaced_or_removed(page, tmp_path):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Secret"})
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Secret"
    swapped = srgb_profile().replace(b"rXYZ", b"_XYZ").replace(b"bXYZ", b"rXYZ").replace(b"_XYZ", b"bXYZ")
    photo = photo_bytes(exif=exif, icc_profile=swapped, comment="Secret", xmp=b"Secret") + b"Secret"
    with serving(tmp_path) as url:
        page.goto(f"{url}?mode=oil")
        paint_in_oil(page, "hills.jpg", photo)
        (first,) = stored_photos(tmp_path)
        assert b"Secret" not in first.read_bytes()
        upright = np.rot90(Image.open(io.BytesIO(photo)), -1)[..., ::-1]
        assert np.abs(np.asarray(Image.open(first), int) - upright).max() <= 1
        paint_in_oil(page, "red.png", plain("red"))
        eventually(page, lambda: not first.exists())
        assert len(stored_photos(tmp_path)) == 1
        press(page, "Remove photo")
        expect(page.locator("#no-photo")).to_be_visible()
        eventually(page, lambda: not stored_photos(tmp_path))
        assert "red.png" not in (tmp_path / "easel.json").read_text()


def test_a_tracing_photo_goes_with_the_last_sketch_that_uses_it(desk, tmp_path):
    with another_sketch(desk):
        drop(desk, "hills.jpg", photo_bytes())
    original = sketch_id(desk)
    with another_sketch(desk):
        drop(desk, "again.jpg", photo_bytes())
    press(desk, "Recent")
    desk.on("dialog", lambda dialog: dialog.accept())
    tile = desk.locator(f"#gallery li:has(img[src*='{original}'])")
    tile.locator(".mix").click()
    expect(tile).to_have_count(0)
    desk.keyboard.press("Escape")
    assert len(stored_photos(tmp_path)) == 1, "the second sketch still traces it"
    press(desk, "Remove photo")
    expect(desk.locator("#tracing")).to_be_hidden()
    eventually(desk, lambda: not stored_photos(tmp_path))
    desk.reload()
    settle(desk)
    expect(desk.locator("#tracing")).to_be_hidden()


def test_deleting_a_sketch_deletes_its_photo(desk, tmp_path):
    with another_sketch(desk):
        drop(desk, "hills.jpg", photo_bytes())
    tile = desk.locator(f"#gallery li:has(img[src*='{sketch_id(desk)}'])")
    with another_sketch(desk):
        press(desk, "Blank")
    press(desk, "Recent")
    assert len(stored_photos(tmp_path)) == 1
    desk.on("dialog", lambda dialog: dialog.accept())
    tile.locator(".mix").click()
    eventually(desk, lambda: not stored_photos(tmp_path))


def test_two_easels_keep_their_own_photos_through_a_restart_and_a_reload(page, tmp_path):
    with serving(tmp_path) as url:
        other = page.context.new_page()
        for tab, colour in ((page, "red"), (other, "blue")):
            tab.goto(f"{url}?mode=oil")
            paint_in_oil(tab, f"{colour}.png", plain(colour))
        eventually(other, lambda: Workspace(tmp_path).read_easel().photo.name == "blue.png")
    with serving(tmp_path, port_of(url)):
        page.reload()
        expect(page.locator("#oil-status")).to_have_text("red.png")
        assert len(stored_photos(tmp_path)) == 2
