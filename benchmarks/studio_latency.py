"""Times the studio in Chromium: from a pen move to its pixels on screen, and from lifting the pen to the painting."""

import math
import shutil
import time
from itertools import cycle, islice

import numpy as np
from playwright.sync_api import Page, sync_playwright
from studio_client import running_studio

from brushwork.maps.scene import Scene
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.document import SUFFIX, document_bytes
from brushwork.painters.ink.request import InkRequest

SHAPES = ("1024x512", "8192x512")
COMPONENTS = ("Close tree", "Close mountain", "Rock", "Water", "Far mountain", "Building")
THINGS = 200
MOVES_PER_STROKE = 40
PEN_HERTZ = 60

# Each pen move is matched, by the number of the edit that it sent, with the first pixels that include that edit.
PROBE = """() => {
  window.probe = { moves: [], settles: [], frames: [] };
  let movedAt, liftedAt, paintedAt, waiting = [];
  const afterFrame = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
  addEventListener("pointermove", ({ buttons, timeStamp }) => (movedAt = buttons ? timeStamp : null), true);
  addEventListener("pointerup", ({ timeStamp }) => (liftedAt = timeStamp), true);
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (packet) {
    const length = new DataView(packet.buffer).getUint32(0, true);
    const { number, drawing } = JSON.parse(new TextDecoder().decode(packet.subarray(4, 4 + length)));
    if (drawing && movedAt) {
      const at = movedAt;
      waiting.push({ number, at });
      afterFrame((now) => probe.frames.push(now - at));
    }
    send.call(this, packet);
  };
  document.querySelector("#painting").addEventListener("painted", ({ detail }) => {
    const shown = waiting.filter(({ number }) => number <= detail.number);
    waiting = waiting.slice(shown.length);
    afterFrame((now) => {
      paintedAt = now;
      probe.moves.push(...shown.map(({ at }) => now - at));
    });
  });
  window.noteSettled = async () => {
    await new Promise(afterFrame);
    probe.settles.push(Math.max(0, paintedAt - liftedAt));
  };
}"""


def crowded_scene(shape: str) -> Scene:
    """A composed scene, with copies of its small things until it holds THINGS or more."""
    scene, dice = compose_scene(ComposeRequest(seed=0, size=shape)), np.random.default_rng(0)
    things = list(scene.as_things())
    small = sorted(things, key=lambda thing: thing.shape.size)[: len(things) // 2]
    for thing in islice(cycle(small), max(0, THINGS - len(things))):
        things.append(thing.shifted(int(dice.integers(scene.extent.width)) - thing.bounds.left, 0))
    return Scene.of(things, scene.extent)


def wait_until_painted(page: Page) -> None:
    page.wait_for_selector("#status[data-state=ready]", timeout=300_000)


def draw(page: Page, stroke: int) -> None:
    """An arch, a quarter of the pane wide, with the default brush."""
    page.get_by_role("radio", name=COMPONENTS[stroke % len(COMPONENTS)], exact=True).check()
    pane = page.locator("#sketch-pane").bounding_box()
    assert pane
    for step in range(MOVES_PER_STROKE + 1):
        start, along = time.perf_counter(), step / MOVES_PER_STROKE
        x = pane["x"] + pane["width"] * (0.1 + 0.11 * (stroke % 6) + 0.25 * along)
        page.mouse.move(x, pane["y"] + pane["height"] * (0.7 - 0.25 * math.sin(math.pi * along)))
        if step == 0:
            page.mouse.down()
        time.sleep(max(0, start + 1 / PEN_HERTZ - time.perf_counter()))
    page.mouse.up()
    wait_until_painted(page)
    page.evaluate("noteSettled()")


def measure(page: Page, address: str, shape: str, unit: float) -> str:
    page.goto(address)
    wait_until_painted(page)
    # A fixed scene, because the time depends on what lies under the pen.
    document = document_bytes(crowded_scene(shape), InkRequest())
    before = page.url
    page.set_input_files("#file", {"name": f"scene{SUFFIX}", "mimeType": "application/zip", "buffer": document})
    page.wait_for_url(lambda url: url != before)
    wait_until_painted(page)
    page.wait_for_selector("#variations .choice:last-child img[src^=blob]", timeout=300_000)
    page.evaluate(PROBE)
    for stroke in range(len(COMPONENTS)):
        draw(page, stroke)
        time.sleep(0.3)
    moves, settles, frames = (page.evaluate("probe")[name] for name in ("moves", "settles", "frames"))
    figures = np.percentile(moves, 95), np.median(moves), np.median(settles), max(settles), np.percentile(frames, 95)
    return f"| {shape} | {' | '.join(f'Y/{1000 * unit / figure:.3g}' for figure in figures)} |"


def latency_table(unit: float) -> str:
    """`unit` is the yardstick's seconds."""
    with running_studio() as studio, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"), args=["--disable-gpu"]
        )
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        rows = [measure(page, studio.address, shape, unit) for shape in SHAPES]
    heading = "| Canvas | Pen to pixels, p95 | Median | Settled, median | Slowest | Pen to map, p95 |"
    return "\n".join([heading, "|---" * 6 + "|", *rows])
