"""What is shipped: the wheel alone, with no checkout, no extra and no network."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MOST_BYTES = 30_000_000

PAINTS_WITH_EVERYTHING = """
import sys

def offline(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo", "socket.sendto"), arguments

sys.addaudithook(offline)
sys.modules.update(dict.fromkeys(["torch", "onnx", "timm", "safetensors", "sklearn", "av", "psd_tools", "pillow_heif"]))

import brushwork
from brushwork.cli import run
from skimage import data
from PIL import Image

assert brushwork.__file__.startswith(sys.argv[1])
Image.fromarray(data.astronaut()).save("photo.jpg")
for number, command in enumerate(sys.argv[2:]):
    assert run([*command.split(), "--size", "96", "-o", f"{number}.png"]) == 0, command
    assert len(Image.open(f"{number}.png").getcolors(96**2)) > 1, command
"""
COMMANDS = [
    *(f"ink {source} --model {model}" for model in ("ink", "tolgan") for source in ("", "photo.jpg")),
    *(f"oil photo.jpg --model {model}" for model in ("oil", "multi-attribute")),
    "segment photo.jpg",
]


def test_the_wheel_is_small_and_whole_and_paints_with_every_model(tmp_path):
    builders = pytest.importorskip("hatchling.builders.wheel")
    (wheel,) = map(Path, builders.WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    assert wheel.stat().st_size <= MOST_BYTES
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    source = ROOT / "src"
    files = [path for path in (source / "brushwork").rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    assert [path for path in files if not (site / path.relative_to(source)).exists()] == []
    subprocess.run(
        [sys.executable, "-c", PAINTS_WITH_EVERYTHING, str(site), *COMMANDS],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        check=True,
    )
