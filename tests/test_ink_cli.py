import json
import os
import shutil
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

import brushwork
from brushwork.cli import run
from brushwork.images.write import write_picture
from brushwork.runtime.model import SHIPPED


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    brushwork.compose(size=(96, 64), seed=2).save("map.png")
    return tmp_path


def same(path, picture):
    return np.array_equal(np.asarray(Image.open(path)), np.asarray(picture))


def test_the_command_paints_what_the_function_does(folder, capsys):
    assert (
        run(["ink", "map.png", "-o", "out.png", "--seed", "4", "--no-enhance", "--paper", "#e0f0ff", "--dpi", "300"])
        == 0
    )
    assert "taken as a map" in capsys.readouterr().out
    assert same("out.png", brushwork.paint_ink("map.png", seed=4, enhance=0, paper="#e0f0ff"))
    written = Image.open("out.png")
    assert round(written.info["dpi"][0]) == 300 and {"icc_profile", "srgb"} & set(written.info)


def test_a_scene_that_an_earlier_composer_made_is_said_to_differ(folder, capsys):
    painting = brushwork.paint_ink(size=(48, 32), detail=0.25)
    record = json.loads(painting.info["brushwork"])
    del record["request"]["water"]
    painting.info["brushwork"] = json.dumps(record)
    write_picture(painting, "old.png")
    assert run(["ink", "--again", "old.png", "-o", "new.png"]) == 0
    assert "another landscape" in capsys.readouterr().err


def test_a_result_can_be_painted_again_at_another_size(folder, capsys):
    assert run(["ink", "-o", "first.png", "--seed", "9", "--style", "wet wash", "--size", "90x60"]) == 0
    assert run(["ink", "--again", "first.png", "--size", "300", "-o", "second.png"]) == 0
    assert same("second.png", brushwork.paint_ink(seed=9, style="wet-wash", size=(300, 200)))
    assert not capsys.readouterr().err
    description = shutil.copytree(SHIPPED / "ink", folder / "other") / "model.json"
    description.write_text(json.dumps(json.loads(description.read_text()) | {"provenance": {}}))
    assert run(["ink", "--again", "first.png", "--model", "other", "-o", "third.png"]) == 0
    assert "the strokes will differ" in capsys.readouterr().err


def test_the_map_can_be_saved_but_never_over_an_edited_one(folder, capsys):
    assert run(["ink", "map.png", "-o", "out.png", "--save-map"]) == 0
    assert Image.open("out.map.png").mode == "P"
    (folder / "out.map.png").write_bytes(b"edited")
    assert run(["ink", "map.png", "-o", "out.png", "--save-map"]) == 1
    assert (folder / "out.map.png").read_bytes() == b"edited"


def huge_header():
    header = b"IHDR" + struct.pack(">IIBBBBB", 20000, 10001, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\x09IDAT"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gone.png -o out.png", "gone.png"),
        ("empty.png -o out.png", "empty.png"),
        ("cut.png -o out.png", "cut.png"),
        ("text.png -o out.png", "text.png"),
        ("huge.png -o out.png", "200"),
        ("map.png -o out.png --style oily", "choose from classic"),
        ("map.png -o out.png --paper cardboard", "unknown paper"),
        ("map.png -o out.png --detail nan", "detail"),
        ("map.png -o out.png --size 20000x20000", "200"),
        ("map.png -o text.png/out.png", "cannot write"),
        ("map.png -o out.jpg --paper transparent", "out.jpg"),
        ("map.png -o map.png", "is an input"),
        ("-o map.png --reference map.png", "map.png"),
        ("-o out.png --again map.png", "no record"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(folder, capsys, arguments, cause):
    whole = (folder / "map.png").read_bytes()
    files = {"map": whole, "empty": b"", "cut": whole[: len(whole) // 2], "text": b"hello", "huge": huge_header()}
    for name, content in files.items():
        (folder / f"{name}.png").write_bytes(content)
    assert run(["ink", *arguments.split()]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert {path.stem: path.read_bytes() for path in folder.iterdir()} == files


def test_painting_uses_no_torch_no_socket_and_no_telemetry(folder):
    program = """
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def watch(event, arguments):
    assert not event.startswith("socket."), event
    if event == "import" and arguments[0] == "onnxruntime":
        assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
sys.addaudithook(watch)
from brushwork.cli import run
assert run(["ink", "map.png", "-o", "out.png"]) == 0
assert "onnxruntime" in sys.modules and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_models_lists_the_choices(capsys):
    assert run(["models"]) == 0
    listing = capsys.readouterr().out
    assert all(name in listing for name in [*brushwork.ink_styles(), "van-gogh", "segment"])


def test_a_saved_document_paints_the_photo_again_exactly(folder):
    grain = np.random.default_rng(0).integers(0, 70, (60, 90, 3), np.uint8)
    Image.fromarray(grain + np.uint8(170) * (np.arange(60) < 25)[:, None, None]).save("photo.jpg")
    arguments = ["ink", "photo.jpg", "-o", "out.png", "--save-document", "--seed", "2", "--detail", "0.7"]
    assert run(arguments) == 0
    assert same("out.png", brushwork.paint_ink("out.brushwork"))
    with (folder / "out.brushwork").open("ab") as document:
        document.write(b"edited")
    assert run(arguments) == 1


def test_a_name_that_the_console_cannot_spell_is_no_crash(folder):
    program = [sys.executable, "-c", "from brushwork.cli import main; main()", "ink", "map.png", "-o", "山.png"]
    subprocess.run(program, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True, capture_output=True)
    assert (folder / "山.png").exists()
