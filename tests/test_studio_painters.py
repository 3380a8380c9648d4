"""In Chromium: the choice of painter reaches the live painting, the controls, the export and its command."""

import shlex
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from brushwork.images.write import read_record
from brushwork.painters.ink.styles import ink_styles
from brushwork.painters.ink.systems import ink_canvas
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.runtime.model import load_model, shipped_models

from .studio_pages import (
    choose,
    drag,
    drop,
    export_equals_its_command,
    photo_bytes,
    pixels,
    press,
    serving,
    settle,
    start_blank,
    stored_sketch,
)

STORED = Path(__file__).with_name("stored").absolute()


def painters(kind):
    """By the name in the list: a small model of the paper's as the user's own, then all that are shipped."""
    shipped = {model.folder.name: model for model in shipped_models() if model.description.kind == kind}
    return {"own": load_model(kind, STORED / f"{kind}-published")} | shipped


def exports_with(page, model):
    export_equals_its_command(page, 200)
    assert read_record(shlex.split(page.locator("#command").inner_text())[-1])["model"] == model.hash


def test_every_ink_painter_paints_and_exports_and_the_choice_is_kept(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    models, choice = painters("ink"), page.locator("#ink-painter")
    start_blank(tmp_path)
    with serving(tmp_path, models=[models["own"].folder]) as url:
        page.goto(url)
        settle(page)
        expect(choice).to_have_value("own")
        choice.select_option("ink")
        choose(page, "Close mountain")
        drag(page, (0.2, 0.9), (0.5, 0.4))
        press(page, "Autumn")
        for name, model in models.items():
            choice.select_option(name)
            settle(page)
            canvas = ink_canvas(*stored_sketch(page, tmp_path), model)
            assert np.abs(pixels(page, "painting") - np.asarray(canvas.paint_window(canvas.extent.bounds))).max() <= 1
            guided = bool(ink_styles(model))
            assert canvas.request.style == ({"autumn": 1} if guided else None)
            expect(page.locator("#styles")).to_be_visible(visible=guided)
            expect(page.get_by_role("radio", name="Line brush")).to_have_count(int(guided))
            exports_with(page, model)
            expect(page.locator("#export-format option[value=layers]")).to_have_js_property("hidden", not guided)
            page.keyboard.press("Escape")
    with serving(tmp_path, models=[models["own"].folder]) as url:
        page.goto(url)
        settle(page)
        expect(choice).to_have_value(name)


def test_every_oil_painter_shows_its_attributes_and_exports_and_the_choice_is_kept(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    models, choice = painters("oil"), page.locator("#oil-painter")
    with serving(tmp_path, models=[models["own"].folder]) as url:
        page.goto(f"{url}?mode=oil")
        press(page, "Ada Lune")
        drop(page, "hills.jpg", photo_bytes())
        expect(page.locator("#oil-status")).to_have_text("hills.jpg")
        seen = set()
        for name, model in models.items():
            choice.select_option(name)
            expect(page.locator("#oil-status")).to_have_text("hills.jpg")
            first, *rest = oil_attributes(model).attributes
            headings = [first, *["Any painting"] * (name == "oil"), *rest]
            expect(page.locator("#attributes h2")).to_have_text(headings, ignore_case=True)
            seen.add(page.locator("#after").screenshot())
            exports_with(page, model)
            page.keyboard.press("Escape")
        assert len(seen) == len(models)
    with serving(tmp_path, models=[models["own"].folder]) as url:
        page.goto(f"{url}?mode=oil")
        expect(choice).to_have_value(name)
