"""What the commands write, and what they leave alone."""

import io
import os
import shutil
import signal
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import brushwork
from brushwork.cli import run
from brushwork.cli.signature import is_result_of, signing
from brushwork.files import replacing, write_bytes
from brushwork.images.read import read_picture
from brushwork.images.write import read_record

QUICK = {"oil": "--stroke-size 4", "ink": "--detail 0.25", "layers": "--detail 0.25"}
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and signals")


@pytest.fixture(autouse=True)
def photo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = Image.fromarray(np.random.default_rng(0).integers(0, 256, (32, 48, 3), np.uint8))
    picture.save("two.jpg", dpi=(240, 240))
    brushwork.compose(size=(48, 32), seed=2).save("sketch.png", dpi=(240, 240))
    Path("out").mkdir()
    return picture


def command(line):
    return run([*line.split(), *QUICK.get(line.split()[0], "").split()])


def files(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("line", "name", "instead"),
    [
        ("oil two.jpg", "two.png", "two-2.png"),
        ("ink sketch.png", "sketch.png", "sketch-2.png"),
        ("ink sketch.png --save-map", "sketch.map.png", "sketch-2.map.png"),
        ("ink sketch.png --save-document", "sketch.brushwork", "sketch-2.brushwork"),
        ("ink --size 48x32", "ink-0.png", "ink-0-2.png"),
        ("segment two.jpg", "two.png", "two-2.png"),
        ("compose --size 48x32", "map-0.png", "map-0-2.png"),
        ("swatches", "brushwork.gpl", "brushwork-2.gpl"),
    ],
)
def test_a_name_that_was_not_typed_replaces_only_the_commands_own_result(line, name, instead):
    shutil.copy("sketch.png", f"out/{name}")
    assert command(f"{line} -o out") == 0
    first, inode = files(), Path("out", instead).stat().st_ino
    assert first[name] == Path("sketch.png").read_bytes()
    assert command(f"{line} -o out") == 0
    assert files() == first
    assert Path("out", instead).stat().st_ino != inode


def test_one_command_leaves_anothers_result():
    assert command("segment two.jpg -o out") == 0
    segmented = files()
    assert command("ink two.jpg -o out") == command("oil two.jpg -o out") == 0
    assert files()["two.png"] == segmented["two.png"]
    assert [read_record(f"out/two-{number}.png")["kind"] for number in (2, 3)] == ["ink", "oil"]


@pytest.mark.parametrize("suffix", [".png", ".mp4", ".gif", ".brushwork", ".psd"])
def test_any_change_to_a_result_makes_it_the_users(suffix):
    path, rng = Path(f"result{suffix}"), np.random.default_rng(0)
    with signing("oil"):
        write_bytes(path, rng.bytes(3000))
    assert is_result_of("oil", path) and not is_result_of("ink", path)
    signed = path.read_bytes()
    for place in rng.integers(0, len(signed), 30):
        flipped = signed[:place] + bytes([signed[place] ^ 1]) + signed[place + 1 :]
        for changed in (flipped, signed[:place], signed + signed[place:]):
            path.write_bytes(changed)
            assert not is_result_of("oil", path)


def test_signed_files_are_sound():
    assert command("ink sketch.png -o out --save-document") == 0
    with Image.open("out/sketch.png") as picture, zipfile.ZipFile("out/sketch.brushwork") as archive:
        picture.verify()
        assert archive.testzip() is None


def test_a_folder_painted_into_itself_does_not_fill_up():
    for name in ("two.jpg", "sketch.png"):
        shutil.copy(name, "out")
    for _ in range(2):
        assert command("ink out -o out --save-map") == 0
        assert set(files()) == {"two.jpg", "two.png", "two.map.png", "sketch.png", "sketch-2.png", "sketch-2.map.png"}


@pytest.mark.parametrize("lines", [["a.png a.map.png"], ["a.map.png a.png"], ["a.map.png", "a.png"]])
def test_a_saved_map_and_a_painting_never_share_a_name(lines):
    for name in ("a.png", "a.map.png"):
        shutil.copy("sketch.png", name)
    for inputs in lines:
        assert command(f"ink {inputs} -o out --save-map") == 0
    assert sorted(Image.open(io.BytesIO(content)).mode for content in files().values()) == ["P", "P", "RGB", "RGB"]


def test_layers_replace_only_layers(capsys):
    pytest.importorskip("psd_tools")
    assert command("layers sketch.png -o out") == command("layers sketch.png -o out --seed 1") == 0
    for name in ("layers.psd", "far.png"):
        Path("out", name).write_bytes(b"retouched")
        before = files()
        assert command("layers sketch.png -o out") == 1
        assert name in capsys.readouterr().err and files() == before


@on_posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o200])
def test_a_replaced_file_keeps_its_permissions_and_is_private_meanwhile(mode):
    path = Path("old.png")
    path.touch()
    path.chmod(mode)
    os.utime(path, (0, 0))
    with replacing(path) as scratch:
        scratch.write_bytes(b"new")
        assert not scratch.stat().st_mode & 0o077
    assert stat.S_IMODE(path.stat().st_mode) == mode and path.stat().st_mtime > 0


@on_posix
def test_a_new_file_gets_the_usual_permissions():
    write_bytes(Path("new.png"), b"new")
    assert Path("new.png").stat().st_mode == Path("two.jpg").stat().st_mode


WRITES_UNTIL_STOPPED = """
import time
from brushwork.cli import main, segment
from brushwork.files import replacing

def paint_each(photos, out, job, each=segment.paint_each, **options):
    def slow(photo, output, progress):
        with replacing(output) as scratch:
            scratch.write_bytes(b"half")
            print(flush=True)
            for _ in progress(range(2000), "frames"):
                time.sleep(0.01)
    each(photos, out, slow, **options)

segment.paint_each = paint_each
main()
"""


@on_posix
@pytest.mark.parametrize(("name", "inputs"), [("SIGTERM", "two.jpg sketch.png"), ("SIGHUP", "two.jpg")])
def test_a_signal_leaves_no_part_of_a_file(name, inputs):
    number, program = getattr(signal, name), [sys.executable, "-c", WRITES_UNTIL_STOPPED]
    with subprocess.Popen(
        [*program, "segment", *inputs.split(), "-o", "out"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # the tests may be running under nohup
    ) as process:
        process.stdout.readline()
        assert files()
        process.send_signal(number)
        assert process.wait() == 128 + number
    assert not files()


@pytest.mark.parametrize("line", ["oil two.jpg", "ink sketch.png", "ink two.jpg", "segment two.jpg"])
@pytest.mark.parametrize(
    ("options", "size", "dpi"),
    [
        ("", (48, 32), 240),
        ("--size 24x24", (24, 24), 180),
        ("--dpi 96", (48, 32), 96),
        ("--size 5x4mm", (59, 47), 300),
        ("--dpi 10 --size A5", (83, 58), 10),
    ],
)
def test_size_and_dpi(line, options, size, dpi):
    assert command(f"{line} -o print.tif {options}") == 0
    with Image.open("print.tif") as written:
        assert (written.size, written.info["dpi"]) == (size, (dpi, dpi))


def test_the_functions_take_print_sizes():
    asked = {"size": "2x1in", "dpi": 40}
    for picture in (
        brushwork.paint_oil("two.jpg", stroke_size=4, **asked),
        brushwork.paint_ink(detail=0.25, **asked),
        brushwork.paint_layers("sketch.png", detail=0.25, **asked).flat(),
        brushwork.segment("two.jpg", **asked),
        brushwork.compose(**asked),
    ):
        assert (picture.size, picture.info["dpi"]) == ((80, 40), (40, 40))


def test_a_print_is_painted_again_at_its_resolution():
    assert (
        command("ink -o first.png --size 2x1in --dpi 40") == command("ink --again first.png -o x.png --size 3in") == 0
    )
    again = read_picture("x.png")
    assert (again.size, again.info["dpi"]) == ((120, 60), (40, 40))


def test_layers_keep_the_resolution():
    psd_tools = pytest.importorskip("psd_tools")
    assert command("layers sketch.png -o out") == 0
    assert {read_picture(path).info["dpi"] for path in Path("out").glob("*.png")} == {(240, 240)}
    assert psd_tools.PSDImage.open("out/layers.psd").image_resources.get_data(1005).vertical == 240 << 16


@pytest.mark.parametrize("line", ["oil two.jpg sketch.png", "ink", "compose", "layers", "segment two.jpg"])
@pytest.mark.parametrize("options", ["--size 40x50 --dpi 300", "--dpi 300 --size 40x50"])
def test_a_print_size_without_its_unit_is_refused_once(line, options, capsys):
    assert command(f"{line} -o out {options}") == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert "40x50cm" in message and not files()


def test_clips_go_into_a_folder_beside_pictures(photo):
    av = pytest.importorskip("av")
    for name in ("moving.gif", "loop.webp"):
        photo.save(name, save_all=True, append_images=[photo.rotate(180)], duration=200)
    photo.save("still.gif")
    assert command("oil loop.webp -o clip.mp4") == 0
    shutil.copy("clip.mp4", "camera.M2TS")
    Path("out/clip.mp4").write_bytes(b"another film")
    for _ in range(2):
        assert command("oil *.mp4 camera.M2TS moving.gif loop.webp still.gif -o out/") == 0
        assert set(files()) == {"clip.mp4", "clip-2.mp4", "camera.mp4", "moving.gif", "loop.mp4", "still.png"}
    assert files()["clip.mp4"] == b"another film"
    for name in ("clip-2.mp4", "camera.mp4", "moving.gif", "loop.mp4"):
        with av.open(f"out/{name}") as film:
            assert len(list(film.decode(video=0))) == 2
    assert Image.open("out/moving.gif").n_frames == 2


def test_an_animation_painted_to_a_still_gives_its_first_frame(photo, capsys):
    photo.save("moving.gif", save_all=True, append_images=[photo.rotate(180)])
    assert command("oil moving.gif -o first.png --strength 0") == 0
    assert np.array_equal(read_picture("first.png"), read_picture("moving.gif"))
    assert "first frame" in capsys.readouterr().out
