"""In Chromium: the Oil tab."""

import io
import shutil

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from brushwork.runtime.model import SHIPPED

from .studio_pages import choose, drop, export_equals_its_command, photo_bytes, serving


def test_an_own_oil_model_with_strength_stroke_size_and_the_divider(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    description = shutil.copytree(SHIPPED / "oil", tmp_path / "mine") / "model.json"
    description.write_text(description.read_text().replace("monet", "<i>Ada</i>").replace('"period"', '"medium"'))

    def shown():
        expect(page.locator("#oil-status")).to_have_text("hills.jpg")
        return np.asarray(Image.open(io.BytesIO(page.locator("#comparison").screenshot())).convert("L"), int)

    with serving(tmp_path / "workspace", models=[description.parent]) as url:
        page.goto(f"{url}?mode=oil")
        expect(page.get_by_role("group", name="Medium")).to_be_visible()
        drop(page, "hills.jpg", photo_bytes())
        page.get_by_role("button", name="<i>Ada</i>", exact=True).click()
        views = []
        for control, value in (("Before and after", 100), ("Before and after", 0), ("Stroke size", 3), ("Strength", 0)):
            page.get_by_label(control).fill(str(value))
            views.append(shown())
        photo, painted, broad, thin = views
        assert min(np.abs(painted - photo).mean(), np.abs(painted - broad).mean()) > 3 > np.abs(thin - photo).mean()
        page.get_by_label("Strength").fill("0.5")
        export_equals_its_command(page, 200)


def test_oil_blends_survive_a_reload_and_export_equals_its_command(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serving(tmp_path) as url:
        page.goto(f"{url}?mode=oil")
        expect(page.get_by_role("button", name="Monet", exact=True)).to_be_visible()
        drop(page, "$(it's) hills.jpg", photo_bytes())
        page.get_by_role("button", name="Monet", exact=True).click()
        expect(page.locator("#oil-status")).to_have_text("$(it's) hills.jpg")
        monet = page.locator("#after").screenshot()
        page.get_by_role("button", name="Mix in Van Gogh").click()
        page.get_by_label("Weight of Monet").fill("0.25")
        page.reload()
        expect(page.locator("#oil-status")).to_have_text("$(it's) hills.jpg")
        expect(page.get_by_role("group", name="Artist")).to_contain_text("33% Monet")
        assert page.locator("#after").screenshot() != monet
        export_equals_its_command(page, 300)


def test_leaving_the_easel_and_coming_back_amid_its_thumbnails_ends_ready(page, tmp_path):
    held = []
    with serving(tmp_path) as url:
        page.route("**/oil/thumbnail", lambda route: held.append(route))
        with page.expect_request("**/oil/thumbnail"):
            page.goto(f"{url}?mode=oil")
        drop(page, "hills.jpg", photo_bytes())
        expect(page.locator("#comparison")).to_be_visible()
        with page.expect_request("**/oil/thumbnail"):
            held.pop().continue_()
        expect(page.locator("#oil-status")).to_have_text("hills.jpg")
        choose(page, "Ink", "Oil")
        held.pop().continue_()
        expect(page.locator("#oil-status")).to_have_text("hills.jpg")


def test_a_painting_dropped_on_its_well_gives_the_manner_and_not_the_photo(page, tmp_path):
    red = io.BytesIO()
    Image.new("RGB", (300, 300), (170, 50, 30)).save(red, "PNG")

    def redness():
        expect(page.locator("#oil-status")).to_have_text("hills.jpg")
        return np.asarray(Image.open(io.BytesIO(page.locator("#comparison").screenshot())))[..., :3].mean((0, 1)) @ (
            1,
            0,
            -1,
        )

    with serving(tmp_path) as url:
        page.goto(f"{url}?mode=oil")
        expect(page.get_by_role("button", name="Monet", exact=True)).to_be_visible()
        drop(page, "hills.jpg", photo_bytes())
        before = redness()
        files = page.evaluate_handle(
            """(bytes) => {
              const files = new DataTransfer();
              files.items.add(new File([Uint8Array.from(bytes)], "red.png"));
              return files;
            }""",
            list(red.getvalue()),
        )
        page.locator("#reference-well").dispatch_event("drop", {"dataTransfer": files})
        expect(page.get_by_label("Its share")).to_be_visible()
        page.reload()
        assert redness() > before + 20
        page.get_by_role("button", name="Put the painting away").click()
        expect(page.get_by_label("Its share")).to_be_hidden()
        assert abs(redness() - before) < 1
