"""What the studio's browser tests share: a server, and the things that a person does on its page."""

import base64
import io
import shlex
import threading
import time
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit
from uuid import UUID

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from brushwork.cli import run
from brushwork.maps.components import PALETTE
from brushwork.maps.scene import Scene
from brushwork.painters.ink.document import read_document
from brushwork.studio.context import Studio
from brushwork.studio.server import address, create_server, listen
from brushwork.studio.workspace import Sketch, Workspace

PATIENCE_MILLISECONDS = 120_000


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


@contextmanager
def tab_of(browser):
    """A tab with storage of its own. A script error, or a request to another computer, fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=True)
    context.set_default_timeout(PATIENCE_MILLISECONDS)
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    faults, hosts = [], set()
    context.on("request", lambda request: request.url.startswith("http") and hosts.add(request.url.split("/")[2]))
    context.on("weberror", lambda fault: faults.append(fault.error))
    yield context.new_page()
    context.close()
    assert not faults
    assert {host.split(":")[0] for host in hosts} == {"127.0.0.1"}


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


def pen(page, *points):
    """A stroke through points of x, y and pressure."""
    device = page.context.new_cdp_session(page)
    kinds = ["mousePressed", *["mouseMoved"] * (len(points) - 1), "mouseReleased"]
    for kind, (*point, force) in zip(kinds, [*points, points[-1]], strict=True):
        event = {"type": kind, "button": "left", "pointerType": "pen", "force": force, "clickCount": 1}
        device.send("Input.dispatchMouseEvent", event | dict(zip("xy", on_screen(page, *point), strict=True)))


def fingers(page, *moments):
    """Each moment lists where the fingers are. After the last they lift."""
    device, down = page.context.new_cdp_session(page), 0
    for points in [[on_screen(page, *point) for point in moment] for moment in moments]:
        touches = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        kind, down = "touchStart" if len(points) > down else "touchMove", len(points)
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drop(page, name, content):
    page.evaluate(
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt())], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        [name, base64.b64encode(content).decode()],
    )


def photo_bytes(**metadata):
    down = np.linspace(0, 1, 200)[:, None, None]
    sky = Image.fromarray(np.broadcast_to([90, 140, 220] + down * [130, 90, 20], (200, 240, 3)).astype(np.uint8))
    ImageDraw.Draw(sky).polygon([0, 200, 0, 130, 80, 60, 150, 120, 240, 100, 240, 200], (70, 90, 50))
    grainy = np.asarray(sky) + np.random.default_rng(0).normal(0, 9, (200, 240, 3))
    content = io.BytesIO()
    Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(content, "JPEG", **metadata)
    return content.getvalue()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value


def export_equals_its_command(page, width):
    press(page, "Export")
    page.get_by_label("Width").fill(str(width))
    expect(page.locator("#command")).to_contain_text(f"--size {width}x")
    download = downloaded(page, "Export picture")
    assert run(shlex.split(page.locator("#command").inner_text())[1:]) == 0
    exported = Image.open(download.path())
    assert exported.width == width
    assert np.array_equal(exported, commanded := Image.open(download.suggested_filename))
    assert exported.info.get("dpi") == commanded.info.get("dpi")
    return exported


def port_of(url):
    return urlsplit(url).port


def eventually(page, condition):
    """For what happens on the disk, of which the page shows nothing."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def warns_on_closing(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")


@contextmanager
def blocked(folder):
    """Nothing can be written into the folder, even by root, since a file stands in its place."""
    aside = folder.rename(folder.with_name("aside"))
    folder.touch()
    yield
    folder.unlink()
    aside.rename(folder)


def start_blank(workspace):
    """A blank square canvas, which is the quickest to paint."""
    blank = Scene(np.zeros((512, 512), np.uint8))
    Workspace(workspace).save_sketch(Sketch(width=512, height=512, untouched=True), blank)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sketch_id(page):
    return UUID(parse_qs(urlsplit(page.url).query)["sketch"][0])


@contextmanager
def another_sketch(page):
    """Waits, after the block, until a different sketch is on the desk."""
    before = sketch_id(page)
    yield
    page.wait_for_url(lambda url: str(before) not in url)


def stored_sketch(page, workspace):
    """The scene and request in the workspace's copy of what is on the desk, once the page has nothing to save."""
    eventually(page, lambda: not warns_on_closing(page))
    return read_document(Workspace(workspace).sketch_path(sketch_id(page)))
