import signal
import threading
import time
from pathlib import Path

import click
import numpy as np
import pytest

from brushwork.cli import ink, run
from brushwork.cli.batch import paint_each
from brushwork.errors import BrushworkError


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(name)
    return list(names)


def job(source, output, progress):
    if "bad" in source.name:
        raise BrushworkError("not a picture")
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(f"from {source.read_text()}")


def results(folder):
    return {path.name: path.read_text() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(("out", "file"), [("b.jpg", "b.jpg"), ("out", "out/a.png"), ("v1.0/", "v1.0/a.png")])
def test_one_input_goes_to_a_file_or_a_folder(out, file):
    paint_each(make("a.jpg"), out, job)
    assert Path(file).read_text() == "from a.jpg"


def test_folders_wildcards_and_odd_names_expand_once():
    make("in/a.jpg", "in/notes.txt", "b1.jpg", "b2.jpg", "c[1].jpg")
    paint_each(["in", "b?.jpg", "b1.jpg", "c[1].jpg"], "out.v2", job)
    assert sorted(results("out.v2")) == ["a.png", "b1.png", "b2.png", "c[1].png"]


def test_several_inputs_do_not_go_to_one_file():
    with pytest.raises(BrushworkError, match="need a folder"):
        paint_each(make("a.jpg", "b.jpg"), "out.png", job)


def test_a_bad_input_costs_one_line_and_the_rest_go_on(capsys):
    with pytest.raises(click.exceptions.Exit) as caught:
        paint_each([*make("bad.jpg", "good.jpg"), "none*.jpg"], "out", job)
    assert caught.value.exit_code == 1
    assert list(results("out")) == ["good.png"]
    assert capsys.readouterr().err.splitlines() == [
        "brushwork: no pictures found in none*.jpg",
        "brushwork: bad.jpg: not a picture",
    ]


@pytest.mark.parametrize("out", ["a.png", "new/../a.png", "soft.png", "hard.png", "style.png"])
def test_an_input_is_never_the_output(out):
    make("a.png", "style.png")
    Path("soft.png").symlink_to("a.png")
    Path("hard.png").hardlink_to("a.png")
    with pytest.raises(BrushworkError, match="is an input"):
        paint_each(["a.png"], out, job, also_read=[Path("style.png")])


@pytest.mark.parametrize("seed", range(10))
def test_every_input_survives_and_gets_its_own_result(seed):
    names = [f"{folder}/{stem}.{kind}" for folder in "xy" for stem in ("a", "A", "a-2") for kind in ("png", "jpg")]
    inputs = make(*np.random.default_rng(seed).choice(names, 7, replace=False).tolist())
    before = [Path(name).read_text() for name in inputs]
    outputs = []
    paint_each(inputs, "x", lambda *paths: (job(*paths), outputs.append(paths[1].name.lower())))
    assert [Path(name).read_text() for name in inputs] == before
    assert len(set(outputs)) == len(inputs)


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs a signal for one thread")
def test_ctrl_c_stops_the_running_jobs_and_starts_no_more(ctrl_c):
    begun, finished = [], []

    def slow(source, output, progress):
        begun.append(source.name)
        for step in progress(range(200), "painting"):
            time.sleep(0.05)
            if (source.name, step) == ("a.jpg", 3):
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        finished.append(source.name)

    with pytest.raises(KeyboardInterrupt):
        paint_each(make("a.jpg", "b.jpg", "c.jpg", "d.jpg"), "out", slow)
    assert not finished
    assert "d.jpg" not in begun


def test_a_folder_that_cannot_be_made_is_named():
    with pytest.raises(BrushworkError, match=r"cannot write into a.jpg.out: .*a.jpg is not a folder"):
        paint_each(make("a.jpg", "b.jpg"), "a.jpg/out", job)


def test_running_out_of_memory_costs_one_line(monkeypatch, capsys):
    monkeypatch.setattr(ink, "canvas_for", lambda *arguments: np.empty(2**60, np.uint8))
    assert run(["ink", "-o", "out.png"]) == 1
    assert capsys.readouterr().err == "brushwork: not enough memory for this size\n"
