from contextlib import nullcontext

import numpy as np
import pytest
from PIL import Image, ImageSequence
from skimage import data

pytest.importorskip("av")

import brushwork
from brushwork.cli import run
from brushwork.film.strokes import stroke_frames
from brushwork.painters.marks.marks import Marks
from brushwork.painters.marks.passes import Pass

CAT = data.chelsea()


def frames_of(monkeypatch, film, *arguments, **settings):
    frames = []
    monkeypatch.setattr("brushwork.film.writer.FilmWriter.add_frame", lambda self, pixels, time: frames.append(pixels))
    monkeypatch.setattr("brushwork.film.writer.replacing", nullcontext)
    film(*arguments, seconds=2, fps=10, **settings)
    return np.array(frames, int)


@pytest.mark.parametrize(
    ("medium", "source", "settings"),
    [
        ("ink", None, {"size": (240, 160), "detail": 0.5, "style": "blue-green", "seed": 2}),
        ("ink", CAT, {"size": 200, "detail": 0.5, "style": "light-colour"}),
        ("oil", CAT, {"size": (160, 160), "artist": "monet", "stroke_size": 3}),
    ],
    ids=["composed", "photo in ink", "photo in oils"],
)
def test_a_film_starts_bare_gains_in_each_frame_and_ends_on_the_still(tmp_path, monkeypatch, medium, source, settings):
    film = getattr(brushwork.film, f"{medium}_strokes")
    frames = frames_of(monkeypatch, film, source, tmp_path / "film.mp4", **settings)
    assert len(frames) == 20 and frames[0].std((0, 1)).max() < 6
    still = np.asarray(getattr(brushwork, f"paint_{medium}")(source, **settings))
    assert np.abs(frames[-1] - still).max() <= 1  # another window rounds a few pixels the other way
    assert np.abs(np.diff(frames[:18], axis=0)).max((1, 2, 3)).min() > 6


@pytest.mark.parametrize("seed", range(4))
def test_a_stroke_grows_from_its_head_to_its_tail(seed):
    head, tail = np.random.default_rng(seed).permutation([10, 190])
    one = np.ones(1)
    marks = Marks(np.linspace(head, tail, 5)[None] + 30j, np.full((1, 5), 6.0), one, one, one, np.uint32([seed]))
    paper = Image.new("RGB", (200, 60), "white")
    inked = paper.copy()
    inked.paste("black", (10, 28, 190, 32))
    rows = np.array([frame[30, 10:190, 0] == 0 for frame in stroke_frames([Pass(paper), Pass(inked, (marks,))], 12)])
    rows = rows if head < tail else rows[:, ::-1]
    assert (np.diff(rows.astype(int), axis=1) <= 0).all() and len(set(rows.sum(1))) >= 10 and rows[-1].all()


def test_the_command_writes_a_film_and_names_what_it_cannot_do(tmp_path, capsys):
    photo, out = tmp_path / "cat.png", tmp_path / "film.gif"
    Image.fromarray(CAT).save(photo)
    common = ["animate", "strokes", str(photo), "-o", str(out)]
    for wrong, cause in ((["--oil", "--paper", "silk"], "--paper is for ink"), (["--model", "tolgan"], "no strokes")):
        assert run([*common, *wrong]) and cause in capsys.readouterr().err and not out.exists()
    assert not run([*common, "--oil", "--size", "96", "--stroke-size", "4", "--seconds", "1", "--fps", "6"])
    with Image.open(out) as film:
        assert film.size == (96, 64) and len(list(ImageSequence.Iterator(film))) == 6
