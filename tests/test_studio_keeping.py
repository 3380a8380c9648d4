"""In Chromium: work outlasts reloads, outages, other tabs and an unwritable workspace."""

import numpy as np
import pytest
from playwright.sync_api import expect

from brushwork.maps.components import Component
from brushwork.painters.ink.document import read_document
from brushwork.studio.workspace import Workspace

from .studio_pages import (
    another_sketch,
    blocked,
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
    start_blank,
    stored_sketch,
    warns_on_closing,
)


def test_a_reload_a_restart_and_a_closed_tab_lose_nothing(page, tmp_path):
    with serving(tmp_path) as url:
        page.goto(url)
        settle(page)
        assert len(np.unique(labels(page))) > 3, "it opens on a composed scene"
        page.get_by_role("button", name="Blank").click()
        settle(page)
        choose(page, "Silk paper")
        drag(page, (0.3, 0.5), (0.4, 0.9))
        drawn = labels(page)
        page.reload()
        settle(page)
        assert np.array_equal(labels(page), drawn)
        expect(page.get_by_role("radio", name="Silk paper")).to_be_checked()
    expect(page.locator("#status")).to_contain_text("not running")
    drag(page, (0.7, 0.5), (0.7, 0.9))
    drawn = labels(page)
    with serving(tmp_path, port=port_of(url)):
        settle(page)
        page.close()
    with serving(tmp_path) as elsewhere:
        later = page.context.new_page()
        later.goto(elsewhere)
        settle(later)
        assert np.array_equal(labels(later), drawn)


def test_two_tabs_on_one_sketch_each_keep_their_own_strokes(desk):
    other = desk.context.new_page()
    other.goto(desk.url)
    settle(other)
    for tab, x in ((desk, 0.2), (other, 0.8)):
        drag(tab, (x, 0.5))
        tab.get_by_role("button", name="Recent").click()  # which saves
        expect(tab.locator("#gallery")).to_be_visible()
    expect(other.get_by_role("alert")).to_contain_text("Both versions")
    for tab, marks in ((desk, [True, False]), (other, [False, True])):
        tab.reload()
        settle(tab)
        assert (labels(tab)[256, [102, 410]] > 0).tolist() == marks


def test_an_unwritable_workspace_is_reported_and_gets_every_sketch_once_it_is_mended(desk, tmp_path):
    first = sketch_id(desk)
    with blocked(tmp_path / "sketches"):
        drag(desk, (0.2, 0.5))
        expect(desk.locator("#status")).to_have_text("Not saved")
        expect(desk.locator("#notices")).to_contain_text("Your drawing is not saved")
        assert warns_on_closing(desk)
        assert read_document(downloaded(desk, "Download a copy").path())[0].labels[256, 102]
        with another_sketch(desk):
            press(desk, "Blank")
        drag(desk, (0.8, 0.5))
        press(desk, "Undo")
        with another_sketch(desk):
            press(desk, "Undo")
        eventually(desk, lambda: pixels(desk, "painting")[230:280, 80:130].min() < 128)
        expect(desk.locator("#status")).to_have_text("Not saved")
        with another_sketch(desk):
            press(desk, "Redo")
        press(desk, "Redo")
    settle(desk)
    assert stored_sketch(desk, tmp_path)[0].labels[256, [102, 410]].tolist() == [0, Component.CLOSE_TREE]
    assert Workspace(tmp_path).read_sketch(first)[1].labels[256, 102] == Component.CLOSE_TREE
    expect(desk.locator("#notices")).to_be_empty()


def test_a_stop_in_mid_stroke_makes_no_second_sketch(page, tmp_path):
    start_blank(tmp_path)
    with serving(tmp_path) as url:
        page.clock.install()
        page.goto(url)
        settle(page)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # so the page never asks for a save
        drag(page, (0.2, 0.5), lift=False)
        settle(page)
    expect(page.locator("#status")).to_contain_text("not running")
    page.clock.resume()
    page.mouse.up()
    drag(page, (0.8, 0.5))
    with serving(tmp_path, port_of(url)):
        settle(page)
        page.reload()
        settle(page)
    assert labels(page)[256, [102, 410]].all()
    assert len(Workspace(tmp_path).sketches()) == 1


def test_the_easel_is_sent_and_painted_when_the_studio_is_back(page, tmp_path):
    status = page.locator("#oil-status")
    with serving(tmp_path) as url:
        page.goto(f"{url}?mode=oil")
        expect(page.get_by_role("button", name="Monet", exact=True)).to_be_visible()
        drop(page, "hills.jpg", photo_bytes())
        expect(status).to_have_text("hills.jpg")
    before = page.locator("#after").get_attribute("src")
    page.get_by_label("Strength").fill("0.5")
    expect(status).to_contain_text("not running")
    assert warns_on_closing(page)
    with serving(tmp_path, port_of(url)):
        expect(status).to_have_text("hills.jpg")
        expect(page.locator("#after")).not_to_have_attribute("src", before)
        assert Workspace(tmp_path).read_easel().request.strength == 0.5
        assert not warns_on_closing(page)


def test_the_easel_keeps_a_change_made_just_before_its_tab_closes(page, tmp_path):
    with serving(tmp_path) as url:
        page.goto(f"{url}?mode=oil")
        expect(page.locator("#oil-status")).to_have_attribute("data-state", "ready")
        later = page.context.new_page()
        page.get_by_label("Strength").fill("0.5")
        page.close()
        eventually(later, lambda: Workspace(tmp_path).read_easel().request.strength == 0.5)


def test_an_easel_that_cannot_be_written_says_so_through_a_reload(page, tmp_path):
    with serving(tmp_path) as url:
        page.goto(f"{url}?mode=oil")
        expect(page.get_by_label("Strength")).to_have_value("1")
        (tmp_path / "easel.json").mkdir()
        page.get_by_label("Strength").fill("0.5")
        expect(page.locator("#oil-status")).to_have_text("Not saved")
        page.reload()
        choose(page, "Ink")
        expect(page.locator("#notices")).to_contain_text("Your oil painting is not saved")
        assert warns_on_closing(page)
        (tmp_path / "easel.json").rmdir()
        expect(page.locator("#notices")).to_be_empty()
        assert Workspace(tmp_path).read_easel().request.strength == 0.5


@pytest.mark.parametrize(("first", "second"), [("Ink", "Oil"), ("Oil", "Ink")])
def test_a_medium_first_opened_during_an_outage_works_afterwards(page, tmp_path, first, second):
    start_blank(tmp_path)
    status = {"Ink": page.locator("#status"), "Oil": page.locator("#oil-status")}
    with serving(tmp_path) as url:
        page.goto(f"{url}?mode={first.lower()}")
        expect(status[first]).to_have_attribute("data-state", "ready")
    choose(page, second)
    expect(status[second]).to_contain_text("not running")
    with serving(tmp_path, port_of(url)):
        choose(page, "Oil")
        drop(page, "hills.jpg", photo_bytes())
        expect(status["Oil"]).to_have_text("hills.jpg")
        choose(page, "Ink")
        settle(page)
