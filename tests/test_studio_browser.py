"""The studio as a user meets it, in Chromium."""

import base64
import io
import shlex
import shutil
import threading
import zipfile
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from brushwork.cli import run
from brushwork.geometry import Bounds
from brushwork.maps.components import PALETTE, Component, map_image
from brushwork.maps.dataset import InkDataset
from brushwork.maps.scene import Scene
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.document import read_document
from brushwork.runtime.model import SHIPPED
from brushwork.studio.context import Studio
from brushwork.studio.server import address, create_server, listen
from brushwork.studio.workspace import Sketch, Workspace


@contextmanager
def serving(workspace, port=0, dataset=None, models=()):
    server = create_server(Studio(workspace, models, dataset))
    with listen(port) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        url = address(listener)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def desk(page, tmp_path):
    """A blank square canvas, which is the quickest to paint."""
    blank = Scene(np.zeros((512, 512), np.uint8))
    Workspace(tmp_path).save_sketch(Sketch(width=512, height=512, untouched=True), blank)
    with serving(tmp_path) as url:
        page.goto(url)
        settle(page)
        yield page


def settle(page):
    expect(page.locator("#status")).to_have_text("Painted")


def pixels(page, canvas):
    url = page.evaluate("id => document.getElementById(id).toDataURL()", canvas)
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB")).astype(int)


def labels(page):
    """The map as it is shown; 255 on ridges and guide lines."""
    shown, known = (colours @ np.array([65536, 256, 1]) for colours in (pixels(page, "map"), PALETTE))
    return np.select([shown == code for code in known], range(len(PALETTE)), 255)


def choose(page, *names):
    for name in names:
        page.get_by_role("radio", name=name, exact=True).click()


def on_screen(page, x, y):
    """A point given in fractions of the canvas."""
    box = page.locator("#map").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def drag(page, first, *rest, lift=True):
    page.mouse.move(*on_screen(page, *first))
    page.mouse.down()
    for point in rest:
        page.mouse.move(*on_screen(page, *point), steps=3)
    if lift:
        page.mouse.up()


def drop(page, name, content):
    page.evaluate(
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt())], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        [name, base64.b64encode(content).decode()],
    )


def photo_bytes():
    down = np.linspace(0, 1, 200)[:, None, None]
    sky = Image.fromarray(np.broadcast_to([90, 140, 220] + down * [130, 90, 20], (200, 240, 3)).astype(np.uint8))
    ImageDraw.Draw(sky).polygon([0, 200, 0, 130, 80, 60, 150, 120, 240, 100, 240, 200], (70, 90, 50))
    grainy = np.asarray(sky) + np.random.default_rng(0).normal(0, 9, (200, 240, 3))
    content = io.BytesIO()
    Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(content, "JPEG")
    return content.getvalue()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value


def export_equals_its_command(page, width):
    page.get_by_role("button", name="Export", exact=True).click()
    page.get_by_label("Width").fill(str(width))
    expect(page.locator("#command")).to_contain_text(f"--size {width}x")
    download = downloaded(page, "Export picture")
    assert run(shlex.split(page.locator("#command").inner_text())[1:]) == 0
    exported = Image.open(download.path())
    assert exported.width == width
    assert np.array_equal(exported, Image.open(download.suggested_filename))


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
    choose(desk, "Move a region")
    use((0.2, 0.7), (0.7, 0.7))
    assert (at(0.7, 0.6), at(0.2, 0.6), at(0.2, 0.8)) == (Component.CLOSE_TREE, Component.SKY, Component.WATER)
    choose(desk, "Eraser")
    use((0.7, 0.6))
    assert at(0.7, 0.6) == Component.SKY
    choose(desk, "Picker")
    drag(desk, (0.4, 0.9))
    expect(desk.get_by_role("radio", name="Water")).to_be_checked()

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
    touch = desk.context.new_cdp_session(desk)

    def fingers(kind, *points):
        touches = [dict(zip("xy", on_screen(desk, *point), strict=True), id=at) for at, point in enumerate(points)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    for across, force in ((0.7, 0.2), (0.9, 1)):
        x, y = on_screen(desk, across, 0.2)
        for kind in ("mousePressed", "mouseReleased"):
            pen = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen", "force": force}
            touch.send("Input.dispatchMouseEvent", pen | {"clickCount": 1})
    desk.touchscreen.tap(*on_screen(desk, 0.2, 0.2))
    desk.locator("#sketch-pane").focus()
    for key in ("Enter", "ArrowDown", "Enter"):
        desk.keyboard.press(key)
    drawn, zoom = labels(desk), desk.locator("#zoom-fit").inner_text()
    assert drawn[102, 102] == drawn[256, 256] == Component.CLOSE_TREE
    assert 0 < 2 * np.count_nonzero(drawn[102, 320:400]) < np.count_nonzero(drawn[102, 420:]), "pressure sets the width"

    fingers("touchStart", (0.4, 0.8))
    fingers("touchStart", (0.4, 0.8), (0.6, 0.8))
    fingers("touchMove", (0.2, 0.8), (0.8, 0.8))
    fingers("touchEnd")
    expect(desk.locator("#zoom-fit")).not_to_have_text(zoom)
    assert np.array_equal(labels(desk), drawn), "a pinch leaves no mark"


def test_a_floating_tree_gets_a_hint_and_can_be_painted_again_alone(desk):
    desk.get_by_label("Canvas").select_option("1024x512")
    settle(desk)
    for x in (0.1, 0.9):
        drag(desk, (x, 0.7), (x, 0.4))
    settle(desk)
    expect(desk.locator("#hint")).to_contain_text("This tree floats")
    before = pixels(desk, "painting")
    choose(desk, "Paint this region again")
    drag(desk, (0.1, 0.5))
    settle(desk)
    changed = (np.abs(pixels(desk, "painting") - before) > 1).any(axis=(0, 2))
    assert changed[:256].any()
    assert not changed[512:].any()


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
    with serving(tmp_path, port=int(url.rstrip("/").rpartition(":")[2])):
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
    shade = read_document(document)[0].shade
    assert shade.any() and not shade[400:420, 200:400].any(), "the photo's shade stays, but not under a new stroke"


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
        assert all(archive.read(name) == (tmp_path / "layers" / name).read_bytes() for name in archive.namelist())
    desk.get_by_label("Width").fill("9000")
    desk.get_by_role("button", name="Export picture").click()
    desk.get_by_role("button", name="Cancel").click()
    expect(desk.locator("#export-message")).to_have_text("Cancelled.")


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


def test_labelling_saves_corrections_into_the_data_set(page, tmp_path):
    dataset = InkDataset.create(tmp_path / "set")
    for name in ("<b>a & b", "second"):
        for path, image in [
            (dataset.painting_path(name), Image.new("RGB", (300, 200), "grey")),
            (dataset.map_path(name), map_image(np.zeros((200, 300)))),
        ]:
            path.parent.mkdir(exist_ok=True)
            image.save(path)
    with serving(tmp_path, dataset=dataset) as url:
        page.goto(url)
        expect(page.locator("#status")).to_have_text("No changes")
        expect(page.locator("#painting-name")).to_contain_text("<b>a & b")
        choose(page, "Excluded")
        drag(page, (0.5, 0.5))
        page.get_by_role("button", name="Next").click()
        expect(page.locator("#status")).to_have_text("No changes")
        assert not labels(page).any()
    first, second = (np.asarray(Image.open(dataset.map_path(name))) for name in dataset.names)
    assert (first[100, 150], first[0, 0]) == (Component.EXCLUDED, Component.SKY)
    assert not second.any()
