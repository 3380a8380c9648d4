"""Measures scrolls, loops and painted clips. Times mean something only on an idle machine.

    python benchmarks/film.py PHOTO [scroll] [loop] [still] [warp] [memory]

PHOTO is any landscape photo. With no names, everything runs. Peak memory is read as Linux reports it.
"""

import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
from processes import command, cost

from brushwork.film import paint_oil_video
from brushwork.film.writer import writing_film
from brushwork.geometry import Extent
from brushwork.images.read import fit, read_picture
from brushwork.painters.ink.layers import paint_layers
from brushwork.painters.ink.painter import paint_ink
from brushwork.painters.oil.painter import paint_oil

CLIP = Extent(640, 360)
PAN_STEP = 1.3


def scroll(photo: Path, folder: Path) -> None:
    costs, painting = {}, {}
    paint_ink(size=(64, 64))
    for width in (2048, 32768):
        costs[width] = command("ink", "-o", folder / "scroll.png", "--size", f"{width}x512")
        print(f"{width}x512 scroll: {cost(costs[width])}")
        started = time.process_time()
        paint_ink(size=(width, 512))
        painting[width] = (time.process_time() - started) / width
    print(f"CPU time per pixel, long over short, without start-up: {painting[32768] / painting[2048]:.2f}")


def loop(photo: Path, folder: Path) -> None:
    """The mean step from column to column, in levels of 255: at the join, and at the sixteen columns around it."""
    steps: dict[str, list[np.ndarray]] = {}
    for seed in range(6):
        layers = paint_layers(size=(1400, 600), seed=seed, loop=True)
        pictures = layers._asdict() | {"ink --loop": paint_ink(size=(1400, 600), seed=seed, loop=True)}
        for name, picture in pictures.items():
            pixels = np.roll(np.asarray(picture.convert("RGBA").convert("RGBa"), np.float32), 9, 1)[:, :18]
            steps.setdefault(name, []).append(np.abs(np.diff(pixels, axis=1)).mean((0, 2)))
    for name, rows in steps.items():
        mean = np.mean(rows, 0)
        around = np.delete(mean, 8)
        print(f"{name}: step {mean[8]:.2f} at the join, {around.min():.2f} to {around.max():.2f} around it")


def still(photo: Path, folder: Path) -> None:
    paint_oil_video(film_photo(photo, folder, 60, step=0), folder / "out.mp4", "van-gogh")
    frames = decoded(folder / "out.mp4")
    print(f"still clip: frames differ by at most {max(cv2.absdiff(frames[0], frame).max() for frame in frames)} levels")


def warp(photo: Path, folder: Path) -> None:
    """Mean difference, in levels of 255, between each frame and the one before it moved by the true motion."""
    clip = film_photo(photo, folder, 40, PAN_STEP)
    paint_oil_video(clip, folder / "out.mp4", "van-gogh")
    separately = [np.asarray(paint_oil(frame, "van-gogh")) for frame in decoded(clip)[:8]]
    films = {"source": decoded(clip), "painted": decoded(folder / "out.mp4"), "each frame alone": separately}
    for name, frames in films.items():
        for gap in (gap for gap in (1, 30) if gap < len(frames)):
            pairs = zip(frames, frames[gap:], strict=False)
            errors = [cv2.absdiff(moved(one, gap * PAN_STEP), later)[:, 8:-64].mean() for one, later in pairs]
            print(f"warp error over {gap} frames, {name}: {np.mean(errors):.2f}")


def memory(photo: Path, folder: Path) -> None:
    for count in (30, 240):
        clip = film_photo(photo, folder, count, PAN_STEP)
        print(f"{count} frames of {CLIP} in oils: {cost(command('oil', clip, '-o', folder / 'out.mp4'))}")


def film_photo(photo: Path, folder: Path, count: int, step: float) -> Path:
    wide = np.asarray(fit(read_picture(photo).convert("RGB"), Extent(CLIP.width * 2, CLIP.height)))
    with writing_film(folder / "clip.mp4", CLIP, Fraction(30)) as film:
        for index in range(count):
            film.add_frame(np.ascontiguousarray(moved(wide, index * step)[:, : CLIP.width]), index)
    return folder / "clip.mp4"


def moved(pixels: np.ndarray, left: float) -> np.ndarray:
    matrix = np.array([[1.0, 0, -left], [0, 1, 0]])
    return cv2.warpAffine(pixels, matrix, pixels.shape[1::-1], flags=cv2.INTER_LANCZOS4)


def decoded(path: Path) -> list[np.ndarray]:
    with av.open(str(path)) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (scroll, loop, still, warp, memory)}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(measures):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for chosen in sys.argv[2:] or measures:
            measures[chosen](Path(sys.argv[1]), Path(scratch))
