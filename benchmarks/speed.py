"""Times the painters through the API and the command line, as shares of a yardstick timed in the same run.

    python benchmarks/speed.py YARDSTICK PHOTO

YARDSTICK is a script that prints the baseline's milliseconds (see docs/speed.md). PHOTO is any landscape photo.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from processes import command

import brushwork
from brushwork.geometry import Extent
from brushwork.images.read import fit, read_picture

RUNS = 18


def warm(call: Callable[[int], object]) -> float:
    """The median over seeds, after a first call that loads the model."""
    call(RUNS)
    times = []
    for seed in range(RUNS):
        started = time.perf_counter()
        call(seed)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main(yardstick: str, photo_path: str, folder: Path) -> None:
    unit = float(subprocess.check_output([sys.executable, yardstick])) / 1000
    print(f"Y = {unit:.2f} s\n\n| Job | Time | Share of Y | Peak memory |\n|---|---|---|---|")

    def row(job: str, seconds: float, megabytes: float | None = None) -> None:
        share = f"Y/{unit / seconds:.1f}" if seconds < unit / 2 else f"{seconds / unit:.2f} Y"
        memory = f"{megabytes:.0f} MB" if megabytes else ""
        print(f"| {job} | {1000 * seconds:.0f} ms | {share} | {memory} |", flush=True)

    styles, artists = brushwork.ink_styles(), ("cezanne", "monet", "picasso", "van-gogh")
    maps = [brushwork.compose(size=(512, 512), seed=seed) for seed in range(RUNS + 1)]
    photo = fit(read_picture(photo_path), Extent(512, 512))
    for job, call in {
        "`paint_ink`, composed map": lambda seed: brushwork.paint_ink(
            maps[seed], seed=seed, style=styles[seed % len(styles)]
        ),
        "`paint_ink`, photo": lambda seed: brushwork.paint_ink(photo, seed=seed),
        "`paint_oil`": lambda seed: brushwork.paint_oil(photo, artist=artists[seed % 4], seed=seed),
        "`segment`": lambda seed: brushwork.segment(photo),
        "`compose`": lambda seed: brushwork.compose(size=(512, 512), seed=seed),
    }.items():
        row(f"{job}, 512x512, warm", warm(call))

    sketch, large = folder / "map.png", folder / "large.jpg"
    maps[0].save(sketch)
    fit(read_picture(photo_path), Extent(6000, 4000)).save(large, quality=92)
    png, jpeg = ("-o", folder / "out.png"), ("-o", folder / "out.jpg")
    for job, arguments in {
        "`ink`, map to 512x512": ("ink", sketch, *png),
        "`ink`, map to 3840x2160": ("ink", sketch, "--size", "3840x2160", *png),
        "`ink`, map to A2 (4961x7016)": ("ink", sketch, "--size", "4961x7016", *png),
        "`ink`, 24-megapixel JPEG to 2048 px": ("ink", large, "--size", "2048", *png),
        "`oil`, 24-megapixel JPEG to JPEG": ("oil", large, "--artist", "van-gogh", *jpeg),
    }.items():
        seconds, _, megabytes = sorted(command(*arguments) for _ in range(3))[1]
        row(f"{job}, whole process", seconds, megabytes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(*sys.argv[1:], Path(scratch))
