"""In Chromium: what Export writes, and the command beside it."""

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
    choose,
    downloaded,
    drag,
    drop,
    export_equals_its_command,
    press,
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
    desk.get_by_role("button", name="Export picture").click()
    desk.get_by_role("button", name="Cancel").click()
    expect(desk.locator("#export-message")).to_have_text("Cancelled.")


def test_a_refused_export_leaves_a_document_that_opens(desk, tmp_path):
    with another_sketch(desk):
        desk.get_by_label("Canvas").select_option("8192x512")
    press(desk, "Export")
    choose(desk, "8×")
    press(desk, "Export picture")
    expect(desk.locator("#export-message")).to_contain_text("over the limit")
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
