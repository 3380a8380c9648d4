from fractions import Fraction
from typing import Unpack, get_args, get_origin, get_type_hints, is_typeddict

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

av = pytest.importorskip("av")

from brushwork.cli import run  # noqa: E402
from brushwork.errors import BrushworkError  # noqa: E402
from brushwork.film import ink_strokes, morph_ink, morph_oil, paint_oil_video, pan  # noqa: E402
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


def write_clip(path, frames, times=None, matrix=None, sound=None, options=None, rate=44100, **tags):
    """Frames are RGB arrays or PyAV's, and times are in milliseconds. The sound starts with the first frame."""
    frames = [av.VideoFrame.from_ndarray(one, "rgb24") if isinstance(one, np.ndarray) else one for one in frames]
    times = times or range(0, 100 * len(frames), 100)
    with av.open(str(path), "w", container_options=options or {}) as container:
        video = container.add_stream("libx264", 10, {"qp": "0"})
        video.cctx.height, video.cctx.width = frames[0].height, frames[0].width
        for name, value in tags.items():
            setattr(video.cctx, name, value)
        video.time_base = video.cctx.time_base = Fraction(1, 1000)
        if matrix:
            a, b, c, d = (65536 * entry for entry in matrix)
            video.set_display_matrix([a, b, 0, c, d, 0, 0, 0, 2**30])
        if sound:
            audio = container.add_stream(sound, rate, layout="mono")
            tone = np.sin(np.arange(rate // 2, dtype=np.float32) * 2 * np.pi * 440 / rate)[None] / 2
            samples = av.AudioFrame.from_ndarray(tone, "fltp", "mono")
            samples.sample_rate, samples.pts = rate, times[0] * rate // 1000
            container.mux(audio.encode(samples) + audio.encode(None))
        for frame, time in zip(frames, times, strict=True):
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
    ("source", "sound", "rate", "out"),
    [
        ("a.mp4", "aac", 44100, "b.mp4"),
        ("a.mp4", "aac", 44100, "b.webm"),
        ("a.mov", "pcm_s16le", 44100, "b.mp4"),
        ("a.mov", "mp3", 11025, "b.mp4"),
    ],
)
def test_oil_keeps_sound_uneven_timing_and_rotation(tmp_path, source, sound, rate, out):
    frame = np.zeros((64, 96, 3), np.uint8)
    frame[:, 48:] = 255
    clip = write_clip(tmp_path / source, [frame] * 4, [0, 40, 250, 400], matrix=(0, -1, 1, 0), sound=sound, rate=rate)
    assert run(["oil", str(clip), "-o", str(tmp_path / out), "--artist", "monet", "--stroke-size", "4"]) == 0
    frames, times = read_film(tmp_path / out)
    assert np.diff(times) == pytest.approx([0.04, 0.21, 0.15], abs=0.002)
    assert frames.shape[1:3] == (96, 64) and frames[0, :40].mean() > frames[0, 56:].mean() + 80
    with av.open(str(tmp_path / out)) as container:
        rate = container.streams.audio[0].cctx.rate
        samples = np.concatenate([part.to_ndarray()[0] for part in container.decode(audio=0)])
    assert len(samples) / rate == pytest.approx(0.5, abs=0.05)
    assert np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples) == pytest.approx(440, abs=4)


def unpainted(clip, name):
    """Through the whole of the painter, with no paint laid on."""
    paint_oil_video(clip, clip.with_name(name), strength=0, **QUICK)
    return clip.with_name(name)


def flat(colour, width=32, height=32):
    return np.full((height, width, len(colour)), colour, np.uint8)


@pytest.mark.parametrize(("across", "down"), [(1, 1), (-1, 1), (1, -1), (-1, -1)])
@pytest.mark.parametrize("transposed", [False, True])
def test_every_display_matrix(tmp_path, across, down, transposed):
    a, b, c, d = matrix = (0, down, across, 0) if transposed else (across, 0, 0, down)
    stored = cv2.cvtColor(scenery(48, 32)[..., 0], cv2.COLOR_GRAY2RGB)
    y, x = np.indices((32, 48))
    left, top = a * x + c * y, b * x + d * y
    shown = np.zeros((np.ptp(top) + 1, np.ptp(left) + 1, 3), int)
    shown[top - top.min(), left - left.min()] = stored
    frames, _ = read_film(unpainted(write_clip(tmp_path / "a.mp4", [stored], matrix=matrix), "b.mp4"))
    assert np.abs(frames[0] - shown).mean() < 3


@pytest.mark.parametrize(
    ("size", "codes", "tags"),
    [
        ((32, 32), (410, 411, 761), {}),
        ((1280, 32), (370, 438, 760), {}),
        ((1280, 32), (410, 411, 761), {"colorspace": 6}),
        ((32, 32), (357, 428, 795), {"colorspace": 1, "color_range": 2}),
        ((32, 32), (387, 443, 714), {"colorspace": 1, "color_primaries": 12, "color_trc": 13}),
        ((32, 32), (392, 470, 577), {"colorspace": 9, "color_primaries": 9, "color_trc": 16}),
        ((32, 32), (393, 435, 657), {"colorspace": 9, "color_primaries": 9, "color_trc": 18}),
    ],
    ids=["SD", "HD", "601 in HD", "full range", "P3", "PQ", "HLG"],
)
def test_one_red_in_every_kind_of_video_comes_out_as_tagged_bt709(tmp_path, size, codes, tags):
    frame = av.VideoFrame(*size, "yuv444p10le")
    for plane, code in zip(frame.planes, codes, strict=True):
        plane.update(np.full(plane.buffer_size // 2, code, "<u2"))
    out = unpainted(write_clip(tmp_path / "a.mp4", [frame], pix_fmt="yuv444p10le", **tags), "b.mp4")
    assert np.abs(read_film(out)[0][0, 16, 16] - (200, 60, 50)).max() <= 3
    with av.open(str(out)) as container:
        shown = next(container.decode(video=0))
    assert (shown.colorspace, shown.color_primaries, shown.color_trc, shown.color_range) == (1, 1, 1, 1)


@pytest.mark.parametrize("name", ["a.mts", "a.m2ts", "a.mkv", "a.mp4"])
def test_a_clip_that_starts_late_gains_no_lead_in(tmp_path, name):
    clip = write_clip(tmp_path / name, [scenery(32, 32)] * 5, range(3_600_000, 3_600_500, 100), sound="ac3")
    with av.open(str(unpainted(clip, "b.mp4"))) as container:
        assert container.duration / av.time_base == pytest.approx(0.5, abs=0.05)
        assert all(abs(stream.start_time * stream.time_base) < 0.01 for stream in container.streams)


def test_recordings_joined_end_to_end_play_on(tmp_path):
    clip = write_clip(tmp_path / "a.ts", [scenery(32, 32)] * 5, sound="aac")
    clip.write_bytes(clip.read_bytes() * 2)
    out = unpainted(clip, "b.mp4")
    assert np.diff(read_film(out)[1]) == pytest.approx([0.1] * 9, abs=0.04)
    with av.open(str(out)) as container:
        assert container.streams.audio[0].duration / 44100 == pytest.approx(1, abs=0.1)


def write_coded(path, frames, codec, layout, **options):
    with av.open(str(path), "w") as container:
        video = container.add_stream(codec, 10, options, width=32, height=32, pix_fmt=layout)
        for pixels in frames:
            container.mux(video.encode(av.VideoFrame.from_ndarray(pixels, "rgba")))
        container.mux(video.encode(None))
    return path


@pytest.mark.parametrize("codec", ["mpeg4", "libx264"])
def test_an_avi_with_b_frames_keeps_its_times(tmp_path, codec):
    greys = np.arange(100, 140, 4)
    clip = write_coded(tmp_path / "a.avi", [flat((grey,) * 3 + (255,)) for grey in greys], codec, "yuv420p", bf="2")
    assert read_film(unpainted(clip, "b.mp4"))[1] == pytest.approx(np.arange(10) / 10)


def read_animation(path):
    with Image.open(path) as image:
        frames = [(np.array(one.convert("RGBA"), int), one.info["duration"]) for one in ImageSequence.Iterator(image)]
        return *zip(*frames, strict=True), image.info.get("loop")


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".gif", ".webp"])
@pytest.mark.parametrize(
    ("name", "codec", "layout"),
    [("a.mov", "qtrle", "argb"), ("a.webm", "libvpx-vp9", "yuva420p"), ("a.apng", "apng", "rgba")],
)
def test_what_transparency_hides_stays_hidden(tmp_path, name, codec, layout, suffix):
    first = flat((200, 0, 0, 0))
    first[:16] = (40, 40, 40, 255)
    out = unpainted(write_coded(tmp_path / name, [first, first[::-1].copy()], codec, layout), f"b{suffix}")
    frames = np.array(read_animation(out)[0]) if suffix in (".gif", ".webp") else read_film(out)[0]
    assert np.abs(frames[[0, 1], [4, 28], 16, :3] - 40).max() <= 4
    hidden = frames[[0, 1], [28, 4], 16]
    assert not hidden[:, 3].any() if suffix in (".gif", ".webp") else hidden.min() >= 250


def test_an_opaque_frame_of_a_gif_does_not_show_through_the_next(tmp_path):
    holed = flat((40, 40, 40, 255))
    holed[16:] = 0
    with writing_film(tmp_path / "a.gif", Extent(32, 32), Fraction(10)) as film:
        for index, pixels in enumerate((holed, flat((200, 0, 0)), holed)):
            film.add_frame(pixels, index)
    assert [frame[28, 16, 3] for frame in read_animation(tmp_path / "a.gif")[0]] == [0, 255, 0]


def test_a_hidden_colour_reaches_no_stroke_and_soft_edges_keep_theirs(tmp_path):
    films = []
    for hidden in (0, 255):
        frame = np.dstack((scenery(32, 32), np.full((32, 32), 255, np.uint8)))
        frame[16:] = (hidden, 0, 0, 0)
        paint_oil_video(write_coded(tmp_path / "a.mov", [frame], "qtrle", "argb"), tmp_path / "b.webp", **QUICK)
        films.append((tmp_path / "b.webp").read_bytes())
    assert films[0] == films[1]
    half = write_coded(tmp_path / "a.mov", [flat((0, 0, 0, 128))], "qtrle", "argb")
    assert np.abs(read_film(unpainted(half, "b.mp4"))[0] - 127).max() <= 2


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.png"])
def test_an_animation_keeps_its_frames_and_their_durations(tmp_path, name):
    colours = [(200, 30, 30), (30, 160, 60), (30, 30, 200), (90, 90, 90)]
    first, *rest = (Image.fromarray(flat(colour)) for colour in colours)
    first.save(tmp_path / name, save_all=True, append_images=rest, duration=[40, 10, 250, 700], loop=0, lossless=True)
    for out in ("b.gif", "b.webp"):
        frames, durations, loop = read_animation(unpainted(tmp_path / name, out))
        assert np.abs(np.array(frames)[:, 16, 16, :3] - colours).max() <= 4
        assert (durations, loop) == ((40, 100, 250, 700), 0)
    assert read_film(unpainted(tmp_path / name, "b.mp4"))[1] == pytest.approx([0, 0.04, 0.14, 0.39])
    with av.open(str(tmp_path / "b.mp4")) as container:
        assert container.duration == 1_090_000


@pytest.mark.parametrize(("options", "in_gif", "in_webp"), [({}, None, 1), ({"loop": 2}, 2, 3)])
def test_an_animation_plays_as_often_as_it_did(tmp_path, options, in_gif, in_webp):
    first, second = (Image.fromarray(scenery(32, 32, seed)) for seed in (0, 1))
    first.save(tmp_path / "a.gif", save_all=True, append_images=[second], **options)
    assert [read_animation(unpainted(tmp_path / "a.gif", out))[2] for out in ("b.gif", "b.webp")] == [in_gif, in_webp]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.sampled_from([24, 30, 50, 60, 90, 100, 120, 240]), st.integers(12, 40))
def test_a_gif_at_any_rate_keeps_its_length_and_no_frame_is_too_short(tmp_path_factory, rate, count):
    path = tmp_path_factory.mktemp("gif") / "a.gif"
    with writing_film(path, Extent(32, 32), Fraction(rate)) as film:
        for index in range(count):
            film.add_frame(flat((index * 6,) * 3), index)
    _, durations, _ = read_animation(path)
    assert min(durations) >= 20 and np.ptp(durations[:-1]) <= 10
    assert sum(durations) == pytest.approx(1000 * count / rate, abs=25)


@pytest.mark.parametrize("fps", [60, 120])
def test_a_morph_too_fast_for_a_gif_runs_evenly(tmp_path, fps):
    morph_oil(scenery(), tmp_path / "a.gif", {}, seeds=[1, 2], size=48, seconds=0.2, fps=fps, **QUICK)
    assert read_animation(tmp_path / "a.gif")[1] == (20,) * 10


def test_both_spellings_keep_the_colours(tmp_path):
    clip, films = write_clip(tmp_path / "a.mp4", [scenery(32, 32)]), []
    for spelling in ({}, {"keep_colours": True}, {"keep_colors": True}):
        paint_oil_video(clip, tmp_path / "b.gif", **spelling, **QUICK)
        films.append((tmp_path / "b.gif").read_bytes())
    assert films[0] != films[1] == films[2]


@pytest.mark.parametrize("call", [pan, morph_ink, morph_oil, paint_oil_video])
def test_a_type_checker_knows_every_keyword(call):
    rest = get_type_hints(call)["settings"]
    assert get_origin(rest) is Unpack and is_typeddict(get_args(rest)[0])


def boiling_painter():
    """Strokes that are new each time: whatever steadiness comes out is the canvas's own."""
    rng = np.random.default_rng(0)
    return lambda frame, *_: cv2.add(frame // 2, scenery(*frame.shape[1::-1], seed=rng.integers(2**30)) // 2)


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


@pytest.mark.parametrize(
    "make",
    [
        lambda path: pan(None, path, seal=path),
        lambda path: morph_ink(None, path, seeds=[1, 2], seal=str(path)),
        lambda path: ink_strokes(None, path, seal=path),
        lambda path: morph_oil(scenery(), path, {}, seeds=[1, 2], reference=path),
        lambda path: paint_oil_video("clip.mp4", path, reference=path),
    ],
)
def test_a_film_never_replaces_its_seal_or_reference(make, tmp_path):
    Image.fromarray(scenery()).save(path := tmp_path / "mine.webp")
    with pytest.raises(BrushworkError, match="is an input"):
        make(path)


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
