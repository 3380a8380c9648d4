"""In Chromium: the inscription, the page on a tablet and in the dark, and what it says of bad files."""

import io
import shlex
import zipfile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from brushwork.maps.components import Component

from .made_font import font_bytes
from .studio_pages import (
    another_sketch,
    choose,
    drag,
    drop,
    eventually,
    export_equals_its_command,
    labels,
    press,
    settle,
    stored_sketch,
)


def middle_of(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_an_inscription_is_text_can_be_dragged_and_is_exported(only_font, desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, writing, seal = "-<b>'$(x)\n&山", desk.locator("[data-piece=inscription]"), desk.locator("[data-piece=seal]")
    press(desk, "Inscribe")
    desk.get_by_label("Title or poem").fill("龍")
    expect(desk.locator("#inscription-problem")).to_contain_text("lacks 龍")
    assert stored_sketch(desk, tmp_path)[1].inscription == ""
    font = {"name": "own.ttf", "mimeType": "font/ttf", "buffer": font_bytes("<i>Own", text + "龍.png")}
    desk.get_by_label("Font file").set_input_files(font)
    expect(writing).to_be_visible()
    desk.get_by_label("Title or poem").fill(text)
    desk.locator("#seal-text").press_sequentially("x.png")
    expect(seal).to_be_visible()
    desk.keyboard.press("Escape")

    sheet = desk.locator("#painting").bounding_box()
    target = np.array([sheet["x"] + 0.3 * sheet["width"], sheet["y"] + 0.6 * sheet["height"]])
    apart = middle_of(seal) - middle_of(writing)
    desk.mouse.move(*middle_of(writing))
    desk.mouse.down()
    desk.mouse.move(*target, steps=3)
    desk.mouse.up()
    scene, request = stored_sketch(desk, tmp_path)
    assert (request.inscription, request.seal, request.font) == (text, "x.png", "<i>Own") and not scene.labels.any()
    assert request.inscription_at == pytest.approx((0.3, 0.6), abs=0.01)
    desk.reload()
    assert middle_of(writing) == pytest.approx(target, abs=2)
    assert middle_of(seal) == pytest.approx(target + apart, abs=2)

    exported = np.asarray(export_equals_its_command(desk, 512), int)
    assert f"--inscription={text}" in shlex.split(desk.locator("#command").inner_text())
    assert np.argwhere(exported[..., 0] < 90).mean(0)[::-1] / 512 == pytest.approx((0.3, 0.6), abs=0.04)
    desk.keyboard.press("Escape")
    press(desk, "Undo")
    eventually(desk, lambda: stored_sketch(desk, tmp_path)[1].inscription_at is None)


def test_a_hanging_scroll_is_large_on_a_tablet_with_labels_and_an_uncovered_map(desk):
    with another_sketch(desk):
        desk.get_by_label("Canvas").select_option("512x1024")
    choose(desk, "Close tree")
    drag(desk, (0.45, 0.1), (0.55, 0.15))
    expect(desk.locator("#hint")).to_be_visible()
    for width, height in ((768, 1024), (1024, 768)):
        desk.set_viewport_size({"width": width, "height": height})
        eventually(desk, lambda: 250 < desk.locator("#map").bounding_box()["width"] < 300)
        hint, pane = (desk.locator(part).bounding_box() for part in ("#hint", "#sketch-pane"))
        assert hint["x"] >= pane["x"] + pane["width"]
        for label in desk.locator(".actions button span:visible").all():
            assert label.evaluate("label => getComputedStyle(label).clipPath") == "none"
        assert desk.evaluate("document.querySelector('main').scrollWidth") <= width


def test_transparent_paper_shows_in_the_dark_and_bad_files_are_explained(desk):
    desk.emulate_media(color_scheme="dark")
    choose(desk, "Transparent paper")
    variation = desk.locator("#variations img[src^='blob:']").first
    assert np.asarray(Image.open(io.BytesIO(variation.screenshot())).convert("L")).mean() > 200
    with zipfile.ZipFile(letter := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "")
    for name, content, said in (
        ("notes.txt", b"only some words", "“notes.txt”: this file is not a picture"),
        ("letter.docx", letter.getvalue(), "an archive of another kind"),
    ):
        drop(desk, name, content)
        expect(desk.get_by_role("alert")).to_contain_text(said)


def test_new_scenes_follow_their_options(desk):
    press(desk, "Options")
    with another_sketch(desk):
        desk.get_by_role("slider", name="Water").fill("0")
    settle(desk)
    assert Component.GROUND in labels(desk) and Component.WATER not in labels(desk)
