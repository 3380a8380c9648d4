"""Kernels: their cache, and that those of the renderer stay inside their arrays."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from brushwork.geometry import Bounds
from brushwork.maps.components import Component
from brushwork.maps.scene import Scene
from brushwork.painters.ink.drawing import fills, underdraw
from brushwork.painters.ink.drawing import strokes as drawn_strokes
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks import cloth, ink, ink_marks, oil, oil_light, oil_marks
from brushwork.painters.oil import grading, mixing, paths, sites
from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.plan import plan_painting
from brushwork.painters.oil.sight import Sight, Zones
from brushwork.painters.oil.sketch import Sketch
from brushwork.runtime.compiled import Floats, kernel
from brushwork.runtime.noise import Noise

from .test_marks import bar, laid, scribbles

PROGRAM = """
import sys
import numpy as np
from brushwork.runtime.compiled import Floats, kernel

STEP = int(sys.argv[1])

def added(value):
    return value + STEP

@kernel
def fill(plane: Floats, span: tuple[int, int], value: float) -> None:
    for at in range(span[0], span[1]):
        plane[at] = added(value)

plane = np.zeros(3, np.float32)
fill(plane, (1, 3), 2)
print(int(plane.sum()), "numba" in sys.modules)
"""


def test_a_kernel_is_compiled_once_and_again_if_it_changes_or_the_cache_fails(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)

    def run(step, cache="cache"):
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / cache)}
        return subprocess.check_output(
            [sys.executable, tmp_path / "program.py", step], env=environment, text=True
        ).split()

    assert run("1") == ["6", "True"] and run("1") == ["6", "False"]
    (stored,) = (tmp_path / "cache" / "brushwork").iterdir()
    assert run("2") == ["8", "True"]
    stored.write_bytes(stored.read_bytes()[:-9])
    assert run("1") == run("1", cache="program.py") == ["6", "True"]


FORKING = """
import os, threading
import numpy as np
from brushwork.runtime import compiled

@compiled.kernel
def fill(plane: compiled.Floats) -> None:
    plane[0] = 1

plane = np.zeros(1, np.float32)
compiling = threading.Thread(target=fill, args=[plane.copy()])
compiling.start()
while compiling.is_alive() and not compiled._LOCK.locked():
    pass
child = os.fork()
fill(plane)
os.write(1, b"%d" % plane[0])
os.wait() if child else os._exit(0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_while_a_kernel_compiles_runs_it_even_with_numba_switched_off(tmp_path):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "NUMBA_DISABLE_JIT": "1"}
    assert subprocess.check_output([sys.executable, "-c", FORKING], env=environment, timeout=300) == b"11"


def test_a_kernel_that_could_raise_is_refused():
    @kernel
    def stride(plane: Floats, step: int) -> None:
        for at in range(0, 1, step):
            plane[at] = 1

    with pytest.raises(TypeError, match="stride may raise"):
        stride(np.zeros(1, np.float32), 1)


class Checked:
    """A flat array that refuses any index outside it."""

    def __init__(self, array):
        self.flat = np.ascontiguousarray(array).reshape(-1)

    def __getitem__(self, at):
        assert at >= 0
        return self.flat[at].item()

    def __setitem__(self, at, value):
        assert at >= 0
        self.flat[at] = value


def checked(value):
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(checked, value))
    return Checked(value) if isinstance(value, np.ndarray) else value


def run_checked(monkeypatch, *modules):
    for module in modules:
        for name, each in vars(module).items():
            if hasattr(each, "__wrapped__") and not hasattr(each, "cache_info"):
                monkeypatch.setattr(module, name, lambda *values, plain=each.__wrapped__: plain(*checked(values)))


@pytest.mark.parametrize("scale", [1, 3])
def test_the_renderer_paints_the_same_as_plain_python_with_every_index_checked(scale, monkeypatch):
    marks, window, rng = scribbles(scale), Bounds(31, 40, 76, 77), np.random.default_rng(0)
    pigments, (bodies, looseness) = rng.uniform(-20, 280, (40, 3, 3)), rng.random((2, 40))
    strokes = oil_marks.Strokes(**marks.rows(), pigments=pigments, bodies=bodies, looseness=looseness)
    plane = rng.integers(0, 256, (5, 7, 3), np.uint8)

    def painted():
        canvas = oil.Surface(window, scale, -900.5 + 7j)
        canvas.stain(plane, 4, (200, 190, 170), 0.3)
        canvas.lay(strokes)
        inked = ink.Surface(window, scale, Noise(0)).marks([marks])
        return np.dstack([canvas.lit, canvas.glaze(plane, 9), 100 * inked])

    compiled = painted()
    run_checked(monkeypatch, cloth, ink_marks, oil, oil_light, oil_marks)
    assert compiled.std((0, 1)).min() > 5 and np.abs(compiled - painted()).mean() < 0.05


def test_a_drawing_is_the_same_as_plain_python_with_every_index_checked(monkeypatch):
    labels = np.full((96, 96), Component.CLOSE_MOUNTAIN, np.uint8)
    labels[:20], labels[40:90, 30:70] = Component.SKY, Component.CLOSE_TREE

    def drawn():
        return underdraw(Scene(labels), Bounds(24, 16, 64, 64), Style(), Noise(0)).flat().astype(int)

    compiled = drawn()
    run_checked(monkeypatch, fills, drawn_strokes)
    assert compiled.std() > 5 and np.abs(compiled - drawn()).mean() < 0.05


def test_an_oil_plan_is_the_same_as_plain_python_with_every_index_checked(monkeypatch):
    photo, brush = np.zeros((40, 56, 3), np.uint8), Brush(width=7, hatch=0.4, accents=0.4, gloom=0.5)
    photo[:, 30:], photo[10:14] = 255, (250, 30, 90)  # black and white are the two ends of the colour table
    window, zones = Bounds(-8, 16, 48, 56), Zones(*np.random.default_rng(0).random((8, 10, 14), np.float32))

    def painted():
        sketch = Sketch(photo, window, Sight(zones), brush, grading.Grading(brush, None), Noise(0))
        return plan_painting(sketch).lay(window.extent.bounds).astype(int)

    compiled = painted()
    run_checked(monkeypatch, grading, mixing, paths, sites)
    assert compiled.std() > 5 and np.abs(compiled - painted()).mean() < 0.5


def test_marks_that_are_nowhere_or_lack_rows_are_refused_and_far_ones_leave_nothing():
    assert not laid(replace(bar(), spines=bar().spines * 1e12)).any()
    for broken in (bar(spines=bar().spines * np.nan), bar(dryness=np.zeros(0))):
        with pytest.raises(ValueError, match="mark"):
            laid(broken)
