"""A study as its participants meet it: one browser, shared in turns, and a server that may be restarted."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from brushwork.cli import run
from brushwork.study.store import Store

GREYS = {"dark": 40, "middle": 120, "light": 200}
ITEMS = ("bay", "hill", "lake", "pine", "wood")
LIGHTEST = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const greys = [...document.querySelectorAll("label img")].map((image) => {
    pen.drawImage(image, 0, 0);
    return pen.getImageData(0, 0, 1, 1).data[0];
  });
  return greys.indexOf(Math.max(...greys));
}"""


class Study:
    """Participants choose the lightest picture. An item's number is in the width of its pictures."""

    def __init__(self, folder, page):
        self.folder, self.page, self.server, self.port = folder, page, None, "0"
        for system, grey in GREYS.items():
            for index, item in enumerate(ITEMS):
                self.put(f"{system}/{item}.png", Image.new("L", (8 + index, 16), grey))
        self.put("real/0.png", Image.new("L", (8, 8)))

    def put(self, name, picture):
        (self.folder / name).parent.mkdir(exist_ok=True)
        picture.save(self.folder / name)
        return self.folder / name

    def serve(self):
        """Returns what it printed before its address, or before it gave up."""
        self.stop()
        program = [sys.executable, "-c", "from brushwork.cli import main; main()", "study", "serve", *GREYS]
        self.server = subprocess.Popen(
            [*program, "--real", "real", "--ask", "style", "--port", self.port],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        said, self.address = "", None
        for line in self.server.stdout:
            if found := re.search(r"http://127\.0\.0\.1:(\d+)/", line):
                self.address, self.port = found[0], found[1]
                break
            said += line
        return said

    def stop(self):
        if self.server:
            self.server.kill()
            self.server.communicate()
            self.server = None

    def press(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).click()

    def begin(self, button="Begin"):
        self.page.goto(self.address)
        self.press(button)

    def vote(self, pages=1):
        for _ in range(pages):
            self.page.get_by_role("radio").nth(self.page.evaluate(LIGHTEST)).check()
            self.press("Next")

    def back(self, pages):
        for _ in range(pages):
            self.page.go_back()

    def text(self):
        return self.page.locator("main").inner_text()

    def votes(self):
        """Each participant's chosen systems, by item."""
        votes = {}
        for answer in Store(self.folder / "study.sqlite").answers():
            if answer.value:
                votes.setdefault(answer.participant, {})[answer.item] = answer.system
        return sorted(votes.values(), key=len)


@pytest.fixture
def study(tmp_path, page):
    study = Study(tmp_path, page)
    yield study
    study.stop()


def test_back_to_the_start_page_and_begin_is_the_same_person(study):
    study.serve()
    study.begin()
    study.vote()
    study.back(2)
    study.press("Begin")
    study.vote()
    assert list(map(len, study.votes())) == [2]


def test_a_sitting_goes_on_from_the_printed_address_after_a_restart(study):
    study.serve()
    study.begin()
    study.vote(2)
    study.serve()
    study.begin()
    assert "3 of 5" in study.text()
    study.vote(3)
    assert study.votes() == [dict.fromkeys(ITEMS, "light")]


def test_the_next_person_cannot_go_back_into_a_finished_sitting(study):
    study.serve()
    study.begin()
    study.vote(4)
    last, other = study.page.url, (study.page.evaluate(LIGHTEST) + 1) % 3
    study.vote()
    study.press("Next participant")
    study.press("Begin")
    study.back(3)
    study.page.request.post(last, form={"answer": other})
    assert study.votes() == [dict.fromkeys(ITEMS, "light")]
    assert "This sitting is finished" in study.text() and not study.page.get_by_role("radio").count()


def test_an_abandoned_sitting_is_safe_from_the_next_person_and_can_be_claimed(study):
    study.serve()
    study.begin()
    study.vote(2)
    study.page.goto(study.address)
    assert "I am someone else" in study.text()
    study.press("I am someone else")
    study.vote()
    study.back(3)
    assert "earlier participant" in study.text()
    assert study.page.request.post(study.page.url, form={"answer": 0}).status == 409
    study.press("It is mine")
    study.vote()
    assert list(map(len, study.votes())) == [1, 3]


def test_an_open_page_means_the_same_after_a_restart_with_more_real_paintings(study):
    study.serve()
    study.begin()
    shown = []
    for count in range(1, len(ITEMS) + 1):
        shown.append(ITEMS[study.page.locator("label img").first.evaluate("image => image.naturalWidth") // 48 - 8])
        study.put(f"real/{count}.png", Image.new("L", (8, 8)))
        study.serve()
        study.vote()
        assert study.votes() == [dict.fromkeys(shown, "light")]


def test_a_truncated_picture_is_never_voted_on(study):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64), np.uint8))
    file = study.put("real/1.jpg", noise)
    study.serve()
    file.write_bytes(file.read_bytes()[:-900])
    study.begin()
    assert study.page.get_by_role("button", name="Next").is_disabled() and "did not load" in study.text()
    assert "1.jpg" in study.serve() and study.address is None and study.server.wait() == 1


def test_results_that_some_systems_lack_are_announced(study):
    (study.folder / "dark/lake.png").rename(study.folder / "dark/lake-2.png")
    said = study.serve()
    study.page.goto(study.address)
    assert "4 pages" in study.text()
    assert said.splitlines() == [
        "left out lake: no such picture in dark",
        "left out lake-2: no such picture in middle, light",
    ]


def test_the_report_counts_each_participant_and_marks_the_unfinished(study, capsys):
    study.serve()
    for pages in (5, 2):
        study.begin()
        study.vote(pages)
    assert run(["study", "report", str(study.folder / "study.sqlite")]) == 0
    assert re.search(r"\n\w{8} +5 of 5\n\w{8} +2 of 5 +unfinished\n", capsys.readouterr().out)
    assert run(["study", "report", str(study.folder / "study.sqlite"), "--json"]) == 0
    sittings = json.loads(capsys.readouterr().out)["sittings"]
    assert [(each["finished"], each["overall"]["style"]["light"]) for each in sittings] == [(True, 5), (False, 2)]
