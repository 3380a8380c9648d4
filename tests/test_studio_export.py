"""In Chromium: what Export writes, and the command beside it."""

import io
import json
import shlex
import zipfile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from brushwork.cli import run
from brushwork.images.read import read_picture
from brushwork.painters.ink.document import document_bytes, read_document
from brushwork.painters.ink.request import InkRequest

from .studio_pages import (
    another_sketch,
    blocked,
    choose,
    downloaded,
    drag,
    drop,
    export_equals_its_command,
    photo_bytes,
    press,
    serving,
)


def test_ink_export_equals_its_command_and_can_be_cancelled(desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    choose(desk, "Close mountain")
    drag(desk, (0.2, 0.9), (0.5, 0.3), (0.8, 0.9))
    desk.locator("#styles .pick").nth(1).click(modifiers=["Shift"])
    desk.locator("#variations input").nth(2).check()
    export_equals_its_command(desk, 700)
    desk.get_by_label("Format").select_option("layers")
    expect(desk.locator("#command")).to_contain_text("brushwork layers")
    with zipfile.ZipFile(downloaded(desk, "Export picture").path()) as archive:
        assert run(shlex.split(desk.locator("#command").inner_text())[1:]) == 0
        assert len(archive.namelist()) == 5
        for name in archive.namelist():  # the command also signs its files, so the bytes differ
            exported, commanded = Image.open(archive.open(name)), Image.open(tmp_path / "layers" / name)
            assert exported.info == commanded.info
            assert np.array_equal(exported, commanded)
    desk.get_by_label("Width").fill("9000")
    desk.get_by_role("button", name="Export picture").dblclick()
    desk.keyboard.press("Enter")
    expect(desk.locator("#export-progress")).to_be_visible()
    drop(desk, "late.jpg", photo_bytes())
    expect(desk.get_by_role("alert")).to_contain_text("an export is running")
    desk.get_by_role("button", name="Cancel").click()
    expect(desk.locator("#export-message")).to_have_text("Cancelled.")


def test_a_refused_export_leaves_a_document_that_opens(desk, tmp_path):
    with another_sketch(desk):
        desk.get_by_label("Canvas").select_option("8192x512")
    press(desk, "Export")
    expect(desk.locator("#export-presets label")).to_have_text(["1×", "2×", "4×"])
    expect(desk.locator("#export-format [value=webp]")).to_be_disabled()
    desk.get_by_label("Width").fill("65536")
    expect(desk.locator("#export-message")).to_contain_text("over the limit")
    for button in ("Export picture", "Copy command"):
        expect(desk.get_by_role("button", name=button)).to_be_disabled()
    expect(desk.locator("#command")).to_be_empty()
    desk.keyboard.press("Escape")
    document = downloaded(desk, "Save").path()
    assert json.loads(zipfile.ZipFile(document).read("document.json"))["request"]["size"] is None
    refused = document_bytes(read_document(document)[0], InkRequest(size=65536, paper="silk"))
    with another_sketch(desk):
        drop(desk, "refused.brushwork", refused)
    expect(desk.get_by_role("radio", name="Silk paper")).to_be_checked()
    expect(desk.get_by_label("Canvas")).to_have_value("8192x512")


def test_every_format_records_the_dpi_that_the_dialog_names(desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert export_equals_its_command(desk, 120).info.get("dpi") == pytest.approx((300, 300), abs=0.1)
    expect(desk.locator("#print-size")).to_have_text("Prints at 1.0 × 1.0 cm at 300 dpi.")
    desk.get_by_label("Dots per inch").fill("60")
    expect(desk.locator("#print-size")).to_have_text("Prints at 5.1 × 5.1 cm at 60 dpi.")
    for form in ("jpg", "webp", "tif", "layers"):
        desk.get_by_label("Format").select_option(form)
        file = downloaded(desk, "Export picture").path()
        picture = zipfile.ZipFile(file).read("near.png") if form == "layers" else file
        assert read_picture(picture).info["dpi"] == pytest.approx((60, 60), abs=0.1)


def test_print_sizes_fit_or_fill_and_an_error_is_never_the_command(desk, tmp_path):
    choose(desk, "Transparent paper")
    press(desk, "Export")
    expect(desk.locator("#export-format [value=jpg]")).to_be_disabled()
    desk.locator("#export-sheet").select_option("A4")
    expect(desk.locator("#command")).to_contain_text("--size 2480x2480px")
    desk.get_by_label("Crop to fill").check()
    desk.get_by_label("Dots per inch").fill("20")
    expect(desk.locator("#print-size")).to_have_text("Prints at 21.0 × 29.7 cm at 20 dpi.")
    assert Image.open(downloaded(desk, "Export picture").path()).size == (165, 234)
    desk.keyboard.press("Escape")
    with blocked(tmp_path / "sketches"):
        choose(desk, "White paper")
        press(desk, "Export")
        expect(desk.locator("#no-command")).to_contain_text("not saved")
        expect(desk.locator("#command")).to_be_empty()
        expect(desk.get_by_role("button", name="Copy command")).to_be_disabled()


def test_a_cropped_print_keeps_the_chosen_side(desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    choose(desk, "Close tree")
    drag(desk, (0.06, 0.8), (0.06, 0.5))
    press(desk, "Export")
    desk.get_by_label("Dots per inch").fill("20")
    desk.locator("#export-sheet").select_option("A4")
    expect(desk.locator("#export-focus")).to_be_disabled()
    desk.get_by_label("Crop to fill").check()
    darkest = {}
    for side, focus in (("The right", "1,0.5"), ("The left", "0,0.5")):
        desk.locator("#export-focus").select_option(label=side)
        expect(desk.locator("#command")).to_contain_text(f"--focus {focus}")
        download = downloaded(desk, "Export picture")
        darkest[side] = Image.open(download.path()).convert("L").getextrema()[0]
    assert darkest["The left"] < 150 < darkest["The right"]
    assert run(shlex.split(desk.locator("#command").inner_text())[1:]) == 0
    assert np.array_equal(Image.open(download.path()), Image.open(download.suggested_filename))


def test_export_follows_a_dropped_photo_and_forgets_the_last_size(page, tmp_path):
    Image.new("RGBA", (90, 60), (200, 90, 40, 128)).save(second := io.BytesIO(), "PNG")
    with serving(tmp_path) as url:
        page.goto(f"{url}?mode=oil")
        expect(page.locator("#oil-controls")).not_to_have_attribute("inert", "")
        drop(page, "first.jpg", photo_bytes())
        press(page, "Export")
        page.get_by_label("Width").fill("120")
        page.get_by_label("Format").select_option("jpg")
        assert downloaded(page, "Export picture").suggested_filename == "first-oil.jpg"
        drop(page, "second.png", second.getvalue())
        expect(page.get_by_label("Width")).to_have_value("90")
        download = downloaded(page, "Export picture")
        assert (download.suggested_filename, Image.open(download.path()).size) == ("second-oil.png", (90, 60))
