from fractions import Fraction

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

av = pytest.importorskip("av")

from brushwork.cli import run  # noqa: E402
from brushwork.errors import BrushworkError  # noqa: E402
from brushwork.film import morph_ink, morph_oil, paint_oil_video, pan  # noqa: E402
from brushwork.film.parallax import pan_frames  # noqa: E402
from brushwork.film.steady import SteadyCanvas  # noqa: E402
from brushwork.film.writer import writing_film  # noqa: E402
from brushwork.geometry import Extent  # noqa: E402
from brushwork.painters.compose.composer import compose  # noqa: E402
from brushwork.painters.ink.layers import Layers  # noqa: E402
from brushwork.painters.ink.styles import ink_styles  # noqa: E402
from brushwork.painters.oil.painter import paint_oil  # noqa: E402

QUICK = {"stroke_size": 4}


def scenery(width=96, height=64, seed=0):
    coarse = np.random.default_rng(seed).integers(0, 256, (height // 8, width // 8, 3), np.uint8)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def write_clip(path, frames, times=None, rotation=0, sound=None, options=None):
    """Times are in milliseconds."""
    times = times or range(0, 100 * len(frames), 100)
    with av.open(str(path), "w", container_options=options or {}) as container:
        video = container.add_stream("libx264", 10, {"qp": "0"})
        video.cctx.height, video.cctx.width = frames[0].shape[:2]
        video.time_base = video.cctx.time_base = Fraction(1, 1000)
        if rotation:
            video.set_display_rotation(rotation)
        if sound:
            audio = container.add_stream(sound, 44100, layout="mono")
            tone = np.sin(np.arange(22050, dtype=np.float32) * 2 * np.pi * 440 / 44100)[None] / 2
            samples = av.AudioFrame.from_ndarray(tone, "fltp", "mono")
            samples.sample_rate, samples.pts = 44100, 0
            container.mux(audio.encode(samples) + audio.encode(None))
        for pixels, time in zip(frames, times, strict=True):
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
            frame.pts, frame.time_base = time, Fraction(1, 1000)
            container.mux(video.encode(frame))
        container.mux(video.encode(None))
    return path


def read_film(path):
    with av.open(str(path)) as container:
        frames = list(container.decode(video=0))
    return np.array([frame.to_ndarray(format="rgb24") for frame in frames], int), [frame.time for frame in frames]


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".gif"])
def test_each_format_keeps_colours_count_and_length_at_an_odd_size(tmp_path, suffix):
    colours = [(200, 30, 30), (30, 160, 60), (240, 232, 214), (10, 10, 10)]
    path = tmp_path / f"film{suffix}"
    with writing_film(path, Extent(33, 21), Fraction(10)) as film:
        for index, colour in enumerate(colours):
            film.add_frame(np.full((21, 33, 3), colour, np.uint8), index)
    frames, times = read_film(path)
    assert np.abs(frames[:, 10, 16] - colours).max() <= 4
    assert times == pytest.approx([0, 0.1, 0.2, 0.3])
    with av.open(str(path)) as container:
        assert container.duration == 400_000


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".gif"])
def test_a_still_clip_gives_identical_frames(tmp_path, suffix):
    paint_oil_video(write_clip(tmp_path / "in.mp4", [scenery()] * 12), tmp_path / f"out{suffix}", "monet", **QUICK)
    frames, _ = read_film(tmp_path / f"out{suffix}")
    assert len(frames) == 12 and np.abs(frames[0] - scenery()).mean() > 3
    assert np.abs(frames - frames[0]).max() == 0


def test_a_clip_whose_tags_are_not_utf8_is_painted(tmp_path):
    clip = write_clip(tmp_path / "in.mp4", [scenery()] * 2)
    assert b"VideoHandler" in clip.read_bytes()
    clip.write_bytes(clip.read_bytes().replace(b"VideoHandler", "Vidéo d'été!".encode("latin-1")))
    paint_oil_video(clip, tmp_path / "out.mp4", "monet", **QUICK)
    assert len(read_film(tmp_path / "out.mp4")[0]) == 2


@pytest.mark.parametrize(
    ("source", "sound", "out"), [("a.mp4", "aac", "b.mp4"), ("a.mp4", "aac", "b.webm"), ("a.mov", "pcm_s16le", "b.mp4")]
)
def test_oil_keeps_sound_uneven_timing_and_rotation(tmp_path, source, sound, out):
    frame = np.zeros((64, 96, 3), np.uint8)
    frame[:, 48:] = 255
    clip = write_clip(tmp_path / source, [frame] * 4, [0, 40, 250, 400], rotation=90, sound=sound)
    assert run(["oil", str(clip), "-o", str(tmp_path / out), "--artist", "monet", "--stroke-size", "4"]) == 0
    frames, times = read_film(tmp_path / out)
    assert np.diff(times) == pytest.approx([0.04, 0.21, 0.15], abs=0.002)
    assert frames.shape[1:3] == (96, 64) and frames[0, :40].mean() > frames[0, 56:].mean() + 80
    with av.open(str(tmp_path / out)) as container:
        rate = container.streams.audio[0].cctx.rate
        samples = np.concatenate([part.to_ndarray()[0] for part in container.decode(audio=0)])
    assert len(samples) / rate == pytest.approx(0.5, abs=0.05)
    assert np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples) == pytest.approx(440, abs=4)


def boiling_painter():
    """Strokes that are new each time: whatever steadiness comes out is the canvas's own."""
    rng = np.random.default_rng(0)
    return lambda frame, corner: cv2.add(frame // 2, scenery(*frame.shape[1::-1], seed=rng.integers(2**30)) // 2)


def moved(picture, x, y):
    return cv2.warpAffine(picture, np.array([[1.0, 0, x], [0, 1, y]]), picture.shape[1::-1], flags=cv2.INTER_CUBIC)


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.floats(-3, 3), st.floats(-2, 2))
def test_paint_moves_with_a_panning_scene(dx, dy):
    world, canvas = scenery(256, 192), SteadyCanvas(boiling_painter(), stroke=4)
    shown = [canvas.next_frame(moved(world, dx * step, dy * step)[32:-32, 32:-32]) for step in range(7)]
    error = cv2.absdiff(moved(shown[0], dx * 6, dy * 6), shown[-1])[32:-32, 32:-32]
    assert error.mean() < 1.5


def test_only_what_changes_is_painted_again():
    canvas, before = SteadyCanvas(boiling_painter(), stroke=4), scenery(192, 128)
    after = before.copy()
    after[20:44, 20:44] = 255 - after[20:44, 20:44]
    first, second = canvas.next_frame(before), canvas.next_frame(after)
    change = cv2.absdiff(first, second)
    assert change[20:44, 20:44].mean() > 20 and not change[:, 64:].any()


@pytest.mark.parametrize("damage", ["text.mp4", "no index.mp4", "cut.mp4", "cut.mkv", "missing.mp4"])
def test_a_damaged_clip_costs_one_line_and_leaves_the_old_output(tmp_path, capfd, damage):
    noise = np.random.default_rng(0).integers(0, 3, (30, 64, 96, 3), np.uint8)
    options = {"movflags": "+faststart"} if damage == "cut.mp4" else {}
    clip, out = write_clip(tmp_path / damage, list(scenery() // 2 + noise), options=options), tmp_path / "out" / "b.mp4"
    clip.write_bytes(b"words" if damage == "text.mp4" else clip.read_bytes()[: clip.stat().st_size // 2])
    if damage == "missing.mp4":
        clip.unlink()
    out.parent.mkdir()
    out.write_bytes(b"old")
    assert run(["oil", str(clip), "-o", str(out), "--stroke-size", "4"]) == 1
    complaint = capfd.readouterr().err
    assert complaint.count("\n") == 1 and f"cannot read {clip}" in complaint
    assert list(out.parent.iterdir()) == [out] and out.read_bytes() == b"old"


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".gif"])
def test_running_out_of_room_leaves_nothing(tmp_path, suffix):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        with (
            pytest.raises(BrushworkError, match=r"cannot write .*File too large"),
            writing_film(tmp_path / f"film{suffix}", Extent(96, 64), Fraction(10)) as film,
        ):
            for index in range(20):
                film.add_frame(scenery(seed=index), index)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())


def test_a_clip_is_never_painted_over_itself(tmp_path):
    clip = write_clip(tmp_path / "a.mp4", [scenery()])
    with pytest.raises(BrushworkError, match="is an input"):
        paint_oil_video(clip, tmp_path / "new" / ".." / "a.mp4")


def posts():
    """On black paper, one post in each layer, in a row and a primary colour of its own."""
    layers = np.zeros((4, 3, 400, 4), np.uint8)
    layers[0, ..., 3] = 255
    for index in range(3):
        layers[index + 1, index, 196:204, [index, 3]] = 255
    return Layers(*map(Image.fromarray, layers))


@pytest.mark.parametrize("reverse", [False, True])
def test_near_layers_pass_faster_and_between_whole_pixels(reverse):
    frames = np.array(list(pan_frames(posts(), 300, 41, loop=False, reverse=reverse)), float)
    rows = np.diagonal(frames, axis1=1, axis2=3)
    places = (rows * np.arange(300)[:, None]).sum(1) / rows.sum(1)
    assert np.abs(np.diff(places, axis=0) - np.array([1, 2, 3]) * 2.5 / (3 if reverse else -3)).max() < 0.02
    assert np.array_equal(frames[20], np.asarray(posts().flat())[:, 50:350])


def test_a_looped_pan_comes_round():
    frames = list(pan_frames(posts(), 400, 8, loop=True))
    for row in range(3):
        assert frames[0][row].any()
        assert np.array_equal(np.roll(frames[-1][row], -50 * (row + 1), 0), frames[0][row])


def test_the_pan_command_composes_and_films_a_scroll(tmp_path):
    out = tmp_path / "pan.mp4"
    options = ["--size", "128x72", "--seconds", "2", "--fps", "5", "--detail", "0.25"]
    assert run(["animate", "pan", "-o", str(out), *options]) == 0
    frames, _ = read_film(out)
    assert frames.shape == (10, 72, 128, 3) and np.abs(frames[0] - frames[-1]).mean() > 3


def test_a_square_map_gets_a_frame_that_does_not_crop_it(tmp_path):
    pan(compose((64, 64)), tmp_path / "pan.gif", size=130, fps=1, detail=0.25)
    assert read_film(tmp_path / "pan.gif")[0].shape == (3, 130, 100, 3)


def test_an_oil_morph_runs_from_one_painting_to_the_other(tmp_path):
    artists = ["monet", "picasso"]
    morph_oil(scenery(), tmp_path / "a.gif", {"artist": artists}, size=96, seconds=0.7, fps=10, **QUICK)
    frames, _ = read_film(tmp_path / "a.gif")
    first, last = (np.abs(frames - np.asarray(paint_oil(scenery(), one, **QUICK))).mean((1, 2, 3)) for one in artists)
    assert first[0] < first[3] < first[-1] and last[0] > last[3] > last[-1]
    assert max(first[0], last[-1]) < first[-1] / 2


@pytest.mark.parametrize("varied", ["styles", "seeds"])
def test_a_looped_ink_morph_goes_there_and_back(tmp_path, varied):
    stops = {"styles": ink_styles()[:2], "seeds": [1, 2]}[varied]
    morph_ink(None, tmp_path / "a.mp4", size=(128, 128), seconds=0.8, fps=10, loop=True, detail=0.25, **{varied: stops})
    frames, _ = read_film(tmp_path / "a.mp4")
    away = np.abs(frames - frames[0]).mean((1, 2, 3))
    assert away[4] > 1.5 * max(away[1], away[7])


@pytest.mark.parametrize(
    ("film", "name", "options", "complaint"),
    [
        (pan, "a.png", {}, "must end in"),
        (pan, "a.mp4", {"seconds": float("nan")}, "seconds must be"),
        (pan, "a.mp4", {"fps": 0}, "fps must be"),
        (pan, "a.mp4", {"size": (9000, 100)}, "over the limit"),
        (morph_ink, "a.mp4", {"seeds": [1]}, "two or more"),
        (morph_ink, "a.mp4", {"seeds": [1, 2, 3], "styles": ["a", "b"]}, "as many"),
        (morph_ink, "a.mp4", {"styles": ["no such", "style"]}, "unknown style"),
    ],
)
def test_bad_settings_are_named(tmp_path, film, name, options, complaint):
    with pytest.raises(BrushworkError, match=complaint):
        film(None, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
