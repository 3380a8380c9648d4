"""In Chromium: drawing on the ink desk."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from brushwork.cli import run
from brushwork.geometry import Bounds
from brushwork.maps.components import Component
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.document import read_document

from .studio_pages import (
    another_sketch,
    choose,
    downloaded,
    drag,
    drop,
    fingers,
    labels,
    on_screen,
    pen,
    pixels,
    settle,
)


def test_drawing_repaints_under_the_pen_and_settles_to_what_the_cli_paints(desk, tmp_path):
    desk.get_by_label("Canvas").select_option("1024x512")
    settle(desk)
    blank = pixels(desk, "painting")
    choose(desk, "Close mountain")
    drag(desk, (0.4, 0.8), (0.45, 0.3), (0.5, 0.8), lift=False)
    settle(desk)
    assert (pixels(desk, "painting") != blank).any()
    desk.mouse.up()
    choose(desk, "Close tree")
    drag(desk, (0.52, 0.8), (0.52, 0.5))
    choose(desk, "Line brush")
    drag(desk, (0.1, 0.5), (0.15, 0.3))
    settle(desk)

    downloaded(desk, "Save").save_as(document := tmp_path / "kept.brushwork")
    assert read_document(document)[0].lines.any()
    assert run(["ink", str(document), "-o", str(tmp_path / "cli.png")]) == 0
    assert np.abs(pixels(desk, "painting") - np.asarray(Image.open(tmp_path / "cli.png"))).max() <= 1

    drawn = labels(desk)
    desk.get_by_role("button", name="Blank").click()
    settle(desk)
    with another_sketch(desk):
        drop(desk, document.name, document.read_bytes())
    settle(desk)
    assert np.array_equal(labels(desk), drawn)


def test_every_style_is_in_sight_and_a_new_sketch_shows_no_old_variations(desk):
    for width in (1024, 1250, 1440):
        desk.set_viewport_size({"width": width, "height": 768})
        expect(desk.locator("#styles .tile").last).to_be_in_viewport(ratio=1)
    painted = desk.locator("#variations img[src^=blob]")
    expect(painted).to_have_count(4)
    old, before = painted.last.get_attribute("src"), desk.url
    desk.get_by_role("button", name="Blank").click()
    desk.wait_for_url(lambda url: url != before)
    assert desk.locator("#variations img").last.get_attribute("src") != old


def test_a_scroll_is_drawn_on_and_shown_where_it_is_scrolled_to(desk, tmp_path):
    desk.get_by_label("Canvas").select_option("4096x512")
    desk.get_by_label("Scroll", exact=True).fill("1")
    drag(desk, (0.8, 0.4), (0.8, 0.8))
    settle(desk)
    downloaded(desk, "Save").save_as(document := tmp_path / "scroll.brushwork")
    scene, request = read_document(document)
    shown = pixels(desk, "painting")
    window = Bounds(4096 - shown.shape[1], 0, 4096, 512)
    assert window.left > 2048
    assert scene.labels.any()
    assert np.array_equal(labels(desk), scene.labels[window.slices])
    assert np.abs(shown - np.asarray(InkCanvas(scene, request).paint_window(window))).max() <= 1


def test_tools_undo_and_redo(desk):
    states = [labels(desk)]

    def at(x, y):
        return states[-1][int(512 * y), int(512 * x)]

    def use(*points):
        drag(desk, *points)
        states.append(labels(desk))

    choose(desk, "Ground", "Lasso fill")
    use((0.02, 0.7), (0.98, 0.7), (0.98, 0.98), (0.02, 0.98))
    assert (at(0.5, 0.85), at(0.5, 0.6)) == (Component.GROUND, Component.SKY)
    choose(desk, "Water", "Bucket")
    use((0.5, 0.85))
    assert (at(0.1, 0.75), at(0.5, 0.6)) == (Component.WATER, Component.SKY)
    desk.keyboard.press("b")
    desk.keyboard.press("7")
    use((0.2, 0.6), (0.2, 0.8))
    choose(desk, "Select and move")
    use((0.2, 0.7), (0.7, 0.7))
    assert (at(0.7, 0.6), at(0.2, 0.6), at(0.2, 0.8)) == (Component.CLOSE_TREE, Component.SKY, Component.WATER)
    choose(desk, "Eraser")
    use((0.7, 0.6))
    assert at(0.7, 0.6) == Component.SKY
    choose(desk, "Picker")
    drag(desk, (0.4, 0.9))
    expect(desk.get_by_role("radio", name="Water", exact=True)).to_be_checked()

    for state in states[-2::-1]:
        desk.keyboard.press("Control+z")
        assert np.array_equal(labels(desk), state)
    for _ in states[1:]:
        desk.keyboard.press("Control+Shift+z")
    desk.get_by_role("button", name="New scene").click()
    settle(desk)
    desk.get_by_role("button", name="Undo").click()
    assert np.array_equal(labels(desk), states[-1])


def test_pens_fingers_and_keys_draw_too(desk):
    pen(desk, (0.7, 0.2, 0.2))
    pen(desk, (0.9, 0.2, 1))
    desk.touchscreen.tap(*on_screen(desk, 0.2, 0.2))
    desk.locator("#sketch-pane").focus()
    for key in ("Enter", "ArrowDown", "Enter"):
        desk.keyboard.press(key)
    drawn, zoom = labels(desk), desk.locator("#zoom-fit").inner_text()
    assert drawn[102, 102] == drawn[256, 256] == Component.CLOSE_TREE
    assert 0 < 2 * np.count_nonzero(drawn[102, 320:400]) < np.count_nonzero(drawn[102, 420:]), "pressure sets the width"

    fingers(desk, [(0.4, 0.8)], [(0.4, 0.8), (0.6, 0.8)], [(0.2, 0.8), (0.8, 0.8)])
    expect(desk.locator("#zoom-fit")).not_to_have_text(zoom)
    assert np.array_equal(labels(desk), drawn), "a pinch leaves no mark"


def test_a_floating_tree_gets_a_hint_and_can_be_painted_again_alone(desk):
    desk.get_by_label("Canvas").select_option("1024x512")
    settle(desk)
    for x in (0.1, 0.9):
        drag(desk, (x, 0.3), (x, 0.1))
    settle(desk)
    expect(desk.locator("#hint")).to_contain_text("This tree floats")
    before = pixels(desk, "painting")
    choose(desk, "Paint this thing again")
    drag(desk, (0.1, 0.2))
    settle(desk)
    changed = (np.abs(pixels(desk, "painting") - before) > 1).any(axis=(0, 2))
    assert changed[:256].any()
    assert not changed[512:].any()


def test_enhancer_detail_and_loop_reach_the_painting(desk, tmp_path):
    choose(desk, "Close mountain")
    drag(desk, (0.02, 0.9), (0.3, 0.4), (0.6, 0.9))
    settle(desk)
    for change in (
        lambda: desk.get_by_label("Enhancer").fill("0"),
        lambda: desk.get_by_label("Loop").check(),
        lambda: desk.get_by_label("Detail").fill("0.5"),
    ):
        before = pixels(desk, "painting")
        change()
        settle(desk)
        assert not np.array_equal(pixels(desk, "painting"), before)
    downloaded(desk, "Save").save_as(document := tmp_path / "kept.brushwork")
    scene, request = read_document(document)
    assert (request.enhance, request.loop, request.detail) == (0, True, 0.5)
    canvas = InkCanvas(scene, request)
    assert np.abs(pixels(desk, "painting") - np.asarray(canvas.paint_window(canvas.extent.bounds))).max() <= 1
