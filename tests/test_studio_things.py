"""In Chromium: a sketch is a stack of things. The tests share one page, and each starts on a blank square."""

import io
import math

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from brushwork.maps.components import Component as C
from brushwork.maps.scene import Scene
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.document import document_bytes, open_document
from brushwork.painters.ink.request import InkRequest
from brushwork.studio import live

from .studio_pages import (
    another_sketch,
    choose,
    downloaded,
    drag,
    drop,
    eventually,
    fingers,
    labels,
    pen,
    photo_bytes,
    pixels,
    press,
    serving,
    settle,
    start_blank,
    stored_sketch,
    tab_of,
)

COARSE = InkRequest(detail=0.25)
PEAK = (0.1, 0.8), (0.35, 0.2), (0.6, 0.8)
TRUNK = (0.35, 0.7), (0.35, 0.5)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return tmp_path_factory.mktemp("things")


@pytest.fixture(scope="module")
def shared(browser, workspace):
    start_blank(workspace)
    with serving(workspace) as url, tab_of(browser) as page:
        page.route("**/api/samples/**", lambda route: route.fulfill(body=""))  # they cost more than all these tests
        page.goto(url)
        settle(page)
        yield page


@pytest.fixture
def desk(shared, monkeypatch):
    monkeypatch.setattr(live, "VARIATIONS_AFTER_SECONDS", 600)
    shared.keyboard.press("Escape")
    load(shared, np.zeros((512, 512), np.uint8))
    choose(shared, "Brush")
    shared.locator("#size").fill("24")
    return shared


@pytest.fixture
def stored(desk, workspace):
    return lambda: stored_sketch(desk, workspace)[0]


def load(page, ids, request=COARSE):
    with another_sketch(page):
        drop(page, "test.brushwork", document_bytes(Scene(ids), request))
    press(page, "Fit to window")


def draw(page, component, *strokes):
    choose(page, component)
    for stroke in strokes:
        drag(page, *stroke)


def at(page, *points):
    shown = labels(page)
    return [shown[int(y * shown.shape[0]), int(x * shown.shape[1])] for x, y in points]


def ring(x, y, radius, turn=0.95):
    return [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in np.linspace(0, 2 * math.pi * turn, 9)]


def components(scene):
    return [thing.component for thing in scene.stack]


def test_strokes_make_the_things_that_a_beginner_means(desk, stored):
    draw(desk, "Close mountain", [(0.05, 0.4), (0.2, 0.1)], [(0.2, 0.1), (0.4, 0.4)])
    pen(desk, (0.3, 0.38, 0.9), (0.5, 0.15, 0.3), (0.7, 0.38, 0.9))  # begun inside the first
    draw(desk, "Close tree", [(0.1, 0.9), (0.1, 0.7)], ring(0.1, 0.65, 0.06), [(0.22, 0.9), (0.22, 0.65)])
    walls = [(0.35, 0.75), (0.35, 0.9)], [(0.5, 0.75), (0.5, 0.9)], [(0.35, 0.9), (0.5, 0.9)]
    draw(desk, "Building", *walls, [(0.32, 0.75), (0.42, 0.62), (0.53, 0.75)])
    draw(desk, "Water", ring(0.8, 0.75, 0.15))
    assert at(desk, (0.2, 0.3), (0.52, 0.3), (0.1, 0.65), (0.42, 0.8), (0.8, 0.75)) == [1, 1, 7, 9, 6], "all are filled"
    assert components(stored()) == [C.CLOSE_MOUNTAIN] * 2 + [C.WATER] + [C.CLOSE_TREE] * 2 + [C.BUILDING]


def test_new_things_go_where_they_belong_in_depth(desk):
    draw(desk, "Close mountain", PEAK)
    draw(desk, "Close tree", TRUNK)
    draw(desk, "Far mountain", [(0.02, 0.4), (0.9, 0.4)], [(0.2, 0.75)])
    draw(desk, "Ground", [(0.1, 0.65), (0.9, 0.65)])
    assert at(desk, (0.35, 0.4), (0.8, 0.4), (0.35, 0.65)) == [C.CLOSE_MOUNTAIN, C.FAR_MOUNTAIN, C.CLOSE_TREE]
    assert at(desk, (0.2, 0.75)) == [C.FAR_MOUNTAIN], "but what would be wholly hidden comes out"


def test_a_skyline_filled_with_the_bucket_is_one_mountain_behind_the_tree(desk, stored):
    draw(desk, "Close tree", TRUNK)
    draw(desk, "Close mountain", [(0, 0.4), (1, 0.2)])
    choose(desk, "Bucket")
    drag(desk, (0.8, 0.8))
    mountain, tree = stored().stack
    assert tree.component == C.CLOSE_TREE and mountain.mask[-250:, 20:-20].all()


def test_the_eraser_cuts_no_sky_holes_in_land(desk, stored):
    draw(desk, "Close mountain", PEAK)
    bare = labels(desk)
    draw(desk, "Close tree", TRUNK)
    choose(desk, "Eraser")
    drag(desk, (0.25, 0.7), *TRUNK)
    assert np.array_equal(labels(desk), bare)
    drag(desk, *TRUNK)
    expect(desk.locator("#toast")).to_contain_text("draw with Sky")
    assert np.array_equal(labels(desk), bare)
    drag(desk, (0.35, 0.05), (0.35, 0.3))
    draw(desk, "Sky", [(0.35, 0.6)])
    assert at(desk, (0.35, 0.25), (0.35, 0.6), (0.35, 0.7)) == [C.SKY, C.SKY, C.CLOSE_MOUNTAIN]
    assert np.array_equal(stored().labels, labels(desk))


def test_a_thing_is_moved_scaled_flipped_reordered_copied_and_deleted_whole(desk, stored):
    draw(desk, "Close mountain", PEAK)
    bare = labels(desk)
    draw(desk, "Close tree", [(0.35, 0.7), (0.45, 0.5)])
    desk.get_by_label("Kind").select_option("willow")
    settle(desk)
    picture, tree = pixels(desk, "painting"), stored().stack[1]
    choose(desk, "Select and move")
    drag(desk, (0.4, 0.6), (0.8, 0.3))
    moved = stored().stack[1]
    assert (moved.seed, moved.kind) == (tree.seed, "willow") and np.array_equal(moved.mask, tree.mask)
    assert np.array_equal(labels(desk)[:, :320], bare[:, :320])
    drag(desk, (0.8, 0.3), (0.4, 0.6))
    settle(desk)
    assert np.abs(pixels(desk, "painting") - picture).max() <= 1

    left, top, right, bottom = np.divide(tree.bounds, 512)
    drag(desk, (right, top), (2 * right - left, 2 * top - bottom))
    press(desk, "Flip")
    press(desk, "Send backward")
    grown = stored().stack[0]
    assert grown.flipped and np.array_equal(grown.shape, tree.shape)
    assert np.allclose(grown.bounds.extent, np.multiply(tree.bounds.extent, 2), atol=2)
    assert (grown.bounds.left, grown.bounds.bottom) == (tree.bounds.left, tree.bounds.bottom)
    press(desk, "Bring forward")
    press(desk, "Duplicate")
    assert components(stored()) == [C.CLOSE_MOUNTAIN, C.CLOSE_TREE, C.CLOSE_TREE]
    desk.keyboard.press("Delete")
    drag(desk, (2 * right - left - 0.06, bottom - 0.06))
    press(desk, "Delete")
    assert np.array_equal(labels(desk), bare)


def test_guide_lines_move_with_their_thing(desk, stored):
    draw(desk, "Close mountain", PEAK)
    draw(desk, "Line brush", TRUNK, [(0.8, 0.1), (0.8, 0.2)])
    choose(desk, "Select and move")
    drag(desk, (0.25, 0.7), (0.5, 0.7))
    lines = stored().lines
    assert [lines[307, 170:190].any(), lines[307, 297:317].any(), lines[75, 400:420].any()] == [False, True, True]


def test_a_photo_returns_from_under_a_thing_and_gives_up_its_own_regions(desk, stored):
    with another_sketch(desk):
        drop(desk, "hills.jpg", photo_bytes())
    draw(desk, "Close tree", [(0.2, 0.9)])
    choose(desk, "Select and move")
    drag(desk, (0.2, 0.9), (0.8, 0.1))
    assert stored().photo_mask[[460, 51], [123, 491]].tolist() == [255, 0]
    drag(desk, (0.4, 0.8))
    press(desk, "Delete")
    assert stored().photo_mask[[410, 20], [245, 20]].tolist() == [0, 255]


def test_changing_canvas_keeps_what_falls_outside_and_frees_the_keys(desk, stored):
    draw(desk, "Close tree", [(0.05, 0.5)])
    draw(desk, "Line brush", [(0.9, 0.1), (0.95, 0.3)])
    before, canvas = pixels(desk, "map"), desk.get_by_label("Canvas")
    canvas.focus()
    canvas.select_option("512x1024")
    expect(canvas).not_to_be_focused()
    assert labels(desk).shape == (1024, 512) and not stored().labels.any()
    desk.reload()
    expect(canvas).to_have_value("512x1024")
    canvas.focus()
    desk.keyboard.press("h")
    expect(desk.get_by_role("radio", name="Pan")).to_be_checked()
    expect(canvas).to_have_value("512x1024")
    canvas.select_option("512x512")
    assert np.array_equal(pixels(desk, "map"), before)


def test_a_drawing_stays_in_sight_on_a_long_scroll(desk, stored):
    def painted_in_sight():
        settle(desk)
        shown = Image.open(io.BytesIO(desk.locator("#painting-pane").screenshot())).convert("L")
        return shown.getextrema()[0] < 100

    draw(desk, "Close tree", TRUNK)
    desk.get_by_label("Canvas").select_option("4096x512")
    assert stored().extent == (4096, 512) and painted_in_sight()
    desk.reload()
    assert painted_in_sight()


def test_undo_covers_the_look_and_the_canvas_and_outlasts_a_reload(desk, workspace):
    draw(desk, "Rock", [(0.2, 0.5)])
    first = labels(desk)
    with another_sketch(desk):
        press(desk, "Blank")
    draw(desk, "Close tree", TRUNK)
    press(desk, "Autumn")
    box = desk.get_by_label("Enhancer").bounding_box()
    desk.mouse.move(box["x"] + box["width"] / 2, middle := box["y"] + box["height"] / 2)
    desk.mouse.down()
    desk.mouse.move(box["x"], middle, steps=4)
    desk.mouse.up()
    desk.get_by_label("Canvas").select_option("768x512")
    desk.reload()

    def step(button):
        press(desk, button)
        scene, request = stored_sketch(desk, workspace)
        return scene.extent.width, request.enhance, request.style, len(scene.stack)

    states = [(512, 0, {"autumn": 1}, 1), (512, 1, {"autumn": 1}, 1), (512, 1, None, 1), (512, 1, None, 0)]
    assert [step("Undo") for _ in states] == states
    expect(desk.get_by_role("button", name="Autumn", exact=True)).to_have_attribute("aria-pressed", "false")
    for button, shown in (("Undo", first), ("Redo", 0 * first)):
        with another_sketch(desk):
            press(desk, button)
        assert np.array_equal(labels(desk), shown)
    assert [step("Redo") for _ in states][-1] == (768, 0, {"autumn": 1}, 1)


def test_a_pinch_with_the_bucket_leaves_no_mark_and_a_tap_pours(desk):
    choose(desk, "Water", "Bucket")
    zoom = desk.locator("#zoom-fit").inner_text()
    fingers(desk, [(0.4, 0.5)], [(0.4, 0.5), (0.6, 0.5)], [(0.2, 0.5), (0.8, 0.5)])
    expect(desk.locator("#zoom-fit")).not_to_have_text(zoom)
    assert not labels(desk).any()
    fingers(desk, [(0.5, 0.5)])
    assert (labels(desk) == C.WATER).all()


def test_the_view_follows_the_keyboard_pen(desk):
    for _ in range(4):
        press(desk, "Zoom in")
    desk.locator("#sketch-pane").focus()
    for _ in range(40):
        desk.keyboard.press("ArrowRight")
    expect(desk.locator("#sketch-pane .nib")).to_be_in_viewport(ratio=0.5)


def test_a_name_is_text_which_save_and_recent_use(desk):
    name = "<b>Pines & 月"
    desk.get_by_label("Name of the sketch").fill("")
    desk.get_by_label("Name of the sketch").press_sequentially(name)
    expect(desk.get_by_role("radio", name="Brush", exact=True)).to_be_checked()
    download = downloaded(desk, "Save")
    assert download.suggested_filename == "_b_Pines & 月.brushwork"
    assert open_document(download.path()).name == name
    desk.route("**/thumbnail*", lambda route: route.fulfill(body=""))
    press(desk, "Recent")
    expect(desk.locator("#gallery .chosen .caption").first).to_have_text(name)


def test_on_a_scroll_hints_and_variations_follow_the_view(desk, monkeypatch):
    monkeypatch.setattr(live, "VARIATIONS_AFTER_SECONDS", 0)
    ids = np.zeros((512, 4096), np.uint8)
    ids[50:150, 3500:3900] = C.WATER
    load(desk, ids)
    desk.get_by_label("Scroll", exact=True).fill("0")
    settle(desk)
    expect(desk.locator("#hint")).to_be_hidden()
    variation = desk.locator("#variations img").first
    expect(desk.locator("#variations img[src^=blob]")).to_have_count(4)
    empty = variation.get_attribute("src")
    desk.get_by_label("Scroll", exact=True).fill("1")
    expect(desk.locator("#hint")).to_contain_text("water lies above sky")
    eventually(desk, lambda: variation.get_attribute("src") != empty)


def test_after_random_edits_the_page_and_the_studio_agree_and_undo_leads_back(desk, stored):
    random = np.random.default_rng(0)
    tools = ["Brush"] * 4 + ["Lasso fill", "Bucket", "Line brush"] + ["Eraser", "Select and move"] * 2
    for _ in range(16):
        desk.keyboard.press(random.choice(list("1234679ws")))
        choose(desk, random.choice(tools))
        drag(desk, *random.uniform(-0.02, 1.02, (3, 2)))
        desk.keyboard.press(random.choice(["x", "PageUp", "PageDown", "Control+d", "Shift"]))
    shown, scene = labels(desk), stored()
    # A stretched shape's edge is smoothed by the studio and not by the page.
    assert ((shown != scene.labels) & (shown != 255)).mean() < 0.001 and len(scene.things) > 3
    settle(desk)
    canvas = InkCanvas(scene, COARSE)
    assert np.abs(pixels(desk, "painting") - np.asarray(canvas.paint_window(canvas.extent.bounds))).max() <= 1
    while labels(desk).any():
        press(desk, "Undo")
    assert not stored().stack


def test_slender_things_keep_brush_sizes_of_their_own(desk):
    for component, size in (("Figure", "16"), ("Rock", "24")):
        choose(desk, component)
        expect(desk.locator("#size")).to_have_value(size)
