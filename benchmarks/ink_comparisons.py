"""TOLGAN's own comparisons: the enhancer, diversity over seeds, and maps that fail.

    python benchmarks/ink_comparisons.py MAPS OUT [MODEL]

Writes OUT/enhanced and OUT/plain for `brushwork evaluate`, and three sheets.
"""

import sys
from itertools import combinations
from pathlib import Path

import numpy as np

import brushwork
from brushwork.images.read import picture_files
from brushwork.images.write import write_picture
from brushwork.maps.components import Component as C
from brushwork.maps.components import map_image
from brushwork.maps.read import read_map
from brushwork.training.sheets import sheet_of

SEEDS = 5


def enhancer(maps: list[Path], out: Path, model: str | None) -> None:
    styles, shown = brushwork.ink_styles(model) or [None], []
    for name, strength in (("plain", 0), ("enhanced", 1)):
        for seed, path in enumerate(maps):
            painting = brushwork.paint_ink(
                path, seed=seed, style=styles[seed % len(styles)], enhance=strength, model=model
            )
            write_picture(painting, out / name / f"{path.stem}.png")
            shown += [painting] * (seed < 4)
    write_picture(sheet_of(shown, columns=4, side=400), out / "ink-enhancer.jpg")


def diversity(maps: list[Path], out: Path, model: str | None) -> None:
    """Mean difference of grey between two seeds of one map, in levels of 255: stroke by stroke, and overall."""
    strokes, tones, shown = [], [], []
    for path in maps[:8]:
        paintings = [brushwork.paint_ink(path, seed=seed, model=model) for seed in range(SEEDS)]
        shown += paintings
        greys = [np.asarray(painting.convert("L"), float) for painting in paintings]
        land = ~np.isin(read_map(path), (C.SKY, C.WATER))
        strokes += [np.abs(one - other)[land].mean() for one, other in combinations(greys, 2)]
        tones += [abs((one - other)[land].mean()) for one, other in combinations(greys, 2)]
    print(f"between seeds, on land: {np.mean(strokes):.1f} a pixel, {np.mean(tones):.1f} in mean tone")
    write_picture(sheet_of(shown[: 2 * SEEDS], columns=SEEDS, side=320), out / "ink-diversity.jpg")


def failures(out: Path, model: str | None) -> None:
    y, x = np.ogrid[:512, :512]
    maps = [
        np.where(y < 200, C.WATER, np.where(y < 330 + np.abs(x - 256) // -2, C.CLOSE_MOUNTAIN, C.SKY)),
        np.where((x - 256) ** 2 + (y - 200) ** 2 < 90**2, C.CLOSE_TREE, C.SKY),
        np.full((512, 512), C.BUILDING),
        np.random.default_rng(0).integers(0, 10, (16, 16)).repeat(32, 0).repeat(32, 1),
    ]
    pictures = [map_image(labels.astype(np.uint8)) for labels in maps]
    sheet = sheet_of(
        [*pictures, *(brushwork.paint_ink(each, model=model) for each in pictures)], columns=len(maps), side=400
    )
    write_picture(sheet, out / "ink-failures.jpg")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    files, folder, painter = picture_files(sys.argv[1]), Path(sys.argv[2]), next(iter(sys.argv[3:]), None)
    enhancer(files, folder, painter)
    diversity(files, folder, painter)
    failures(folder, painter)
