"""In Chromium: which sketches are kept or deleted, and what a document brings back."""

import zipfile
from pathlib import Path
from uuid import UUID

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from brushwork.images.read import read_picture
from brushwork.maps.scene import Scene
from brushwork.painters.ink.document import document_bytes, read_document
from brushwork.painters.ink.request import InkRequest
from brushwork.studio.workspace import Workspace

from .studio_pages import (
    another_sketch,
    choose,
    downloaded,
    drag,
    drop,
    eventually,
    press,
    serving,
    settle,
    sketch_id,
    stored_sketch,
)


def test_a_scene_that_was_styled_saved_or_exported_outlasts_new_ones(desk, tmp_path):
    def export():
        press(desk, "Export")
        desk.get_by_label("Width").fill("200")
        downloaded(desk, "Export picture")
        desk.keyboard.press("Escape")

    seen = []
    for use in [lambda: choose(desk, "Silk paper"), lambda: downloaded(desk, "Save"), export] + [None] * 10:
        with another_sketch(desk):
            press(desk, "New scene")
        seen.append(sketch_id(desk))
        eventually(desk, lambda: seen[-1] in Workspace(tmp_path).sketches())
        if use:
            use()
    press(desk, "Recent")
    expect(desk.locator("#gallery")).to_be_visible()
    assert set(Workspace(tmp_path).sketches()) == {*seen[:3], *seen[-8:]}


def test_a_sketch_deleted_for_good_returns_on_undo_in_no_tab(desk, tmp_path):
    drag(desk, (0.5, 0.5))
    doomed, other = sketch_id(desk), desk.context.new_page()
    other.goto(desk.url)
    settle(other)
    for tab in (other, desk):
        with another_sketch(tab):
            press(tab, "Blank")
        drag(tab, (0.2, 0.2))
    press(desk, "Recent")
    desk.on("dialog", lambda dialog: dialog.accept())
    tile = desk.locator(f"#gallery li:has(img[src*='{doomed}'])")
    tile.locator(".mix").click()
    expect(tile).to_have_count(0)
    desk.keyboard.press("Escape")
    for tab in (desk, other):
        press(tab, "Undo")
        expect(tab.get_by_role("button", name="Undo")).to_be_disabled()
        assert not stored_sketch(tab, tmp_path)[0].labels.any()
    assert doomed not in Workspace(tmp_path).sketches()


@pytest.mark.parametrize(("name", "medium"), [("kept.zip", "Ink"), ("KEPT.BRUSHWORK", "Oil")])
def test_a_renamed_document_keeps_its_settings(desk, tmp_path, name, medium):
    request = InkRequest(seed=9, paper="silk", enhance=0.5)
    choose(desk, medium)
    with another_sketch(desk):
        drop(desk, name, document_bytes(Scene(np.zeros((512, 512), np.uint8)), request))
    expect(desk.get_by_role("radio", name="Silk paper")).to_be_checked()
    assert read_document(downloaded(desk, "Save").path())[1] == request


def test_a_workspace_of_release_0_4_opens_whole(page, tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("stored") / "workspace-1.zip") as archive:
        archive.extractall(tmp_path)
        traced, scroll = (UUID(name) for name in archive.comment.decode().split())
    photo = Workspace(tmp_path).read_easel().photo
    original = np.asarray(read_picture(tmp_path / "photos" / photo.id))
    assert len(list((tmp_path / "photos").iterdir())) == 3
    with serving(tmp_path) as url:
        page.goto(f"{url}?sketch={traced}")
        settle(page)
        expect(page.get_by_role("radio", name="Silk paper")).to_be_checked()
        page.wait_for_function("() => document.querySelector('#tracing').naturalWidth > 0")
        choose(page, "Oil")
        expect(page.locator("#oil-status")).to_have_text("hills.jpg")
        expect(page.get_by_label("Strength")).to_have_value("0.5")
        assert [b"Secret" in path.read_bytes() for path in (tmp_path / "photos").iterdir()] == [False, False]
        assert np.array_equal(Image.open(tmp_path / "photos" / photo.id), original)
        page.goto(f"{url}?sketch={scroll}")
        expect(page.get_by_label("Canvas")).to_have_value("8192x512")
