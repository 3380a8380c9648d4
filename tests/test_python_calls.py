"""The package as a program uses it."""

import io
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import brushwork
from brushwork.cli import run
from brushwork.maps.scene import Scene
from brushwork.painters.ink.document import document_bytes
from brushwork.painters.ink.request import InkRequest

CALLS = {
    "ink": lambda source: brushwork.paint_ink(source, detail=0.25),
    "layers": lambda source: brushwork.paint_layers(source, detail=0.25).flat(),
    "oil": lambda source: brushwork.paint_oil(source, mask=source, stroke_size=4),
    "segment": brushwork.segment,
}


class Pipe(io.BytesIO):
    def seekable(self):
        return False

    def seek(self, *place):
        raise io.UnsupportedOperation


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (32, 48, 3), np.uint8)).save("photo.jpg")
    (sketch := brushwork.compose(size=(48, 32), seed=2)).save("map.png")
    request = InkRequest(seed=7, paper="silk", size=(60, 40), detail=0.25)
    (tmp_path / "work.brushwork").write_bytes(document_bytes(Scene(np.asarray(sketch)), request))


@pytest.mark.parametrize(
    ("call", "name"),
    [
        *((call, "photo.jpg") for call in CALLS),
        ("ink", "map.png"),
        ("ink", "work.brushwork"),
        ("layers", "work.brushwork"),
    ],
)
def test_an_open_file_paints_as_its_path_does(call, name, tmp_path):
    expected, content = CALLS[call](name), (tmp_path / name).read_bytes()
    just_written = io.BytesIO()
    just_written.write(content)
    with (tmp_path / name).open("rb") as file:
        for source in (file, just_written, Pipe(content)):
            assert np.array_equal(CALLS[call](source), expected)
            assert not source.closed


@pytest.mark.parametrize("name", ["work.zip", "WORK2.BRUSHWORK", "work"])
def test_a_renamed_document_keeps_its_settings(name):
    shutil.copy("work.brushwork", name)
    expected = brushwork.paint_ink("map.png", seed=7, paper="silk", size=(60, 40), detail=0.25)
    assert run(["ink", name, "-o", "out.png"]) == 0
    assert np.array_equal(Image.open("out.png"), expected)
    assert np.array_equal(brushwork.paint_ink(name), expected)


def test_american_spellings():
    plain, kept, american = (
        brushwork.paint_oil("photo.jpg", stroke_size=4, **keywords)
        for keywords in ({}, {"keep_colours": True}, {"keep_colors": True})
    )
    assert np.array_equal(american, kept) and not np.array_equal(american, plain)
    assert run(["ink", "map.png", "-o", "out.png", "--style", "light-color", "--detail", "0.25"]) == 0
    assert np.array_equal(Image.open("out.png"), brushwork.paint_ink("map.png", style="light-colour", detail=0.25))


def test_films_need_no_second_import():
    pytest.importorskip("av")
    program = "import brushwork, sys; assert 'av' not in sys.modules; assert callable(brushwork.film.pan)"
    subprocess.run([sys.executable, "-c", program], check=True)


FORKS = """
import os, signal, sys
import brushwork
from brushwork.runtime import session

session.thread_count = lambda: 2  # with one core there would be no threads to lose
def paint():
    return brushwork.paint_oil("photo.jpg", stroke_size=4).tobytes() + brushwork.paint_ink("photo.jpg").tobytes()

expected = paint()
for paints in (False, True):
    if not (child := os.fork()):
        signal.alarm(100)  # ends a child that hangs
        sys.exit(paints and paint() != expected)
    assert os.waitpid(child, 0)[1] == 0
assert paint() == expected
"""


@pytest.mark.skipif(sys.platform != "linux", reason="forking a threaded program is unsafe elsewhere")
def test_a_forked_child_paints_and_exits():
    subprocess.run([sys.executable, "-c", FORKS], check=True)


def test_a_type_checker_finds_misspelt_names(tmp_path):
    pytest.importorskip("mypy")
    lines = [
        "import brushwork",
        "brushwork.paint_layers(seed=1, dpi=300)",
        "brushwork.paint_layers(sead=1)",
        "brushwork.ink",
    ]
    (tmp_path / "program.py").write_text("\n".join(lines))
    options = ["--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent", "--cache-dir", os.devnull]
    environment = os.environ | {"MYPYPATH": os.path.dirname(brushwork.__path__[0])}  # noqa: PTH120
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", *options, "program.py"], env=environment, capture_output=True, text=True
    )
    assert [line.split(":")[1] for line in checked.stdout.splitlines() if ": error:" in line] == ["3", "4"]
