"""How well maps read after an editor has saved them: python benchmarks/measure_maps.py FOLDER_OF_CLEAN_MAPS"""

import io
import sys
from collections.abc import Callable

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from brushwork.images.read import Source, picture_files
from brushwork.maps.components import PALETTE
from brushwork.maps.read import looks_like_map, read_map

RNG = np.random.default_rng(0)


def coloured(labels: np.ndarray, palette: np.ndarray = PALETTE) -> Image.Image:
    return Image.fromarray(palette.clip(0, 255).astype(np.uint8)[labels])


def saved(image: Image.Image, form: str, quality: int) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, form, quality=quality)
    return buffer.getvalue()


def resampled(image: Image.Image, factor: float) -> Image.Image:
    between = image.resize((round(image.width * factor), round(image.height * factor)), Image.Resampling.LANCZOS)
    return between.resize(image.size, Image.Resampling.LANCZOS)


def transparent_sky(labels: np.ndarray) -> Image.Image:
    return Image.fromarray(np.dstack([PALETTE[labels], np.full_like(labels, 255)]) * (labels > 0)[..., None])


def with_strokes(labels: np.ndarray, width: int) -> np.ndarray:
    image = Image.fromarray(labels)
    for _ in range(4):
        ImageDraw.Draw(image).line(RNG.integers(0, min(labels.shape), 4).tolist(), int(RNG.integers(1, 10)), width)
    return np.asarray(image)


WAYS: dict[str, Callable[[np.ndarray], Source]] = {
    "Blur, 0.7 px": lambda ids: coloured(ids).filter(ImageFilter.GaussianBlur(0.7)),
    "Blur, 1.5 px": lambda ids: coloured(ids).filter(ImageFilter.GaussianBlur(1.5)),
    "Blur, 3 px": lambda ids: coloured(ids).filter(ImageFilter.GaussianBlur(3)),
    "JPEG 75": lambda ids: saved(coloured(ids), "JPEG", 75),
    "JPEG 50": lambda ids: saved(coloured(ids), "JPEG", 50),
    "WebP 80": lambda ids: saved(coloured(ids), "WEBP", 80),
    "Enlarged and back": lambda ids: resampled(coloured(ids), 1.37),
    "Halved and back": lambda ids: resampled(coloured(ids), 0.5),
    "By eye (each channel off by up to 18)": lambda ids: coloured(ids, PALETTE + RNG.integers(-18, 19, PALETTE.shape)),
    "White sky, JPEG 85": lambda ids: saved(coloured(ids, np.vstack([(255, 255, 255), PALETTE[1:]])), "JPEG", 85),
    "Transparent sky, resampled": lambda ids: resampled(transparent_sky(ids), 1.37),
}


def strays(read: np.ndarray, clean: np.ndarray) -> int:
    """Pixels given a component that the clean map has nowhere within 4 px."""
    reach = np.ones((9, 9), np.uint8)
    return sum(((read == each) > cv2.dilate((clean == each).view(np.uint8), reach)).sum() for each in np.unique(read))


def main(folder: str) -> None:
    maps = [read_map(path) for path in picture_files(folder)]
    print("| Saved as | Mean | Worst map | Stray pixels a map | Taken for a map | 1 px strokes | 2 px | 3 px |")
    print("|---" * 8 + "|")
    for name, spoil in WAYS.items():
        sources = [spoil(clean) for clean in maps]
        pairs = [(read_map(source), clean) for source, clean in zip(sources, maps, strict=True)]
        right = [(read == clean).mean() for read, clean in pairs]
        row = [name, f"{np.mean(right):.2%}", f"{min(right):.2%}", f"{np.mean([strays(*p) for p in pairs]):.0f}"]
        row.append(f"{sum(map(looks_like_map, sources))} of {len(maps)}")
        for width in (1, 2, 3):
            drawn = [(with_strokes(clean, width), clean) for clean in maps[::8]]
            kept = np.concatenate([(read_map(spoil(ids)) == ids)[ids != clean] for ids, clean in drawn])
            row.append(f"{kept.mean():.0%}")
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
