"""What the speed benchmark times: each feature at a usual size and at ten times it, through each interface."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import brushwork

if TYPE_CHECKING:
    from studio_client import StudioClient

VARIANTS = 18
"""Warm calls cycle through this many maps, seeds and styles, because the time depends on what is painted."""

_ARTISTS = ("cezanne", "monet", "picasso", "van-gogh")


class Job(NamedTuple):
    name: str
    cli: str
    """Arguments, split at spaces, and run in the folder that `write_inputs` filled."""
    api: Callable[[int], object] | None = None
    studio: Callable[[StudioClient], object] | None = None


def jobs() -> list[Job]:
    scaled = (_stills(512), _stills(1620)), (_others(1), _others(10))
    return [job for usual, large in scaled for pair in zip(usual, large, strict=True) for job in pair] + _PRINTS


def _stills(side: int) -> Iterator[Job]:
    size, photo = f"{side}x{side}", f"photo-{side}.jpg"

    def ink(source: str, seed: int) -> object:
        styles = brushwork.ink_styles()
        return brushwork.paint_ink(source, seed=seed, size=size, style=styles[seed % len(styles)])

    yield Job(
        f"ink from a map, {size}",
        f"ink maps/0.png --size {size} -o out.png",
        lambda seed: ink(f"maps/{seed}.png", seed),
        lambda studio: studio.export_ink("maps/0.png", side),
    )
    yield Job(
        f"ink from a photo, {size}",
        f"ink {photo} -o out.png",
        lambda seed: ink(photo, seed),
        lambda studio: studio.export_ink(photo, side),
    )
    yield Job(
        f"oil, {size}",
        f"oil {photo} -o out.png",
        lambda seed: brushwork.paint_oil(photo, _ARTISTS[seed % len(_ARTISTS)], seed=seed),
        lambda studio: studio.export_oil(photo, side),
    )
    yield Job(
        f"tolgan, {size}",
        f"ink maps/0.png --model tolgan --size {size} -o out.png",
        lambda seed: brushwork.paint_ink(f"maps/{seed}.png", seed=seed, size=size, model="tolgan"),
    )
    yield Job(
        f"multi-attribute, {size}",
        f"oil {photo} --model multi-attribute -o out.png",
        lambda seed: brushwork.paint_oil(photo, _ARTISTS[seed % len(_ARTISTS)], seed=seed, model="multi-attribute"),
    )
    yield Job(
        f"segment, {size}",
        f"segment {photo} -o out.png",
        lambda seed: brushwork.segment(photo),
        lambda studio: studio.open(photo),
    )
    yield Job(
        f"compose, {size}",
        f"compose --size {size} -o out.png",
        lambda seed: brushwork.compose(size, seed),
        lambda studio: studio.post(f"sketches/composed?size={size}"),
    )


def _others(times: int) -> Iterator[Job]:
    def film(name: str, *arguments: object, **settings: object) -> object:
        from brushwork import film

        return getattr(film, name)(*arguments, **settings)

    scroll, strip, clip = f"{2048 * times}x512", f"{768 * times}x512", f"clip-{times}.mp4"
    yield Job(f"scroll, {scroll}", f"ink --size {scroll} -o out.png", lambda _: brushwork.paint_ink(size=scroll))
    yield Job(f"layers, {strip}", f"layers --size {strip} -o layers", lambda _: brushwork.paint_layers(size=strip))
    yield Job(
        f"pan, {times} s at 1280x720",
        f"animate pan --seconds {times} -o out.mp4",
        lambda _: film("pan", None, "out.mp4", seconds=times),
    )
    yield Job(
        f"morph, {times} s at 640 px",
        f"animate morph --seed 1 --seed 2 --size 640 --seconds {times} -o out.mp4",
        lambda _: film("morph_ink", None, "out.mp4", seeds=(1, 2), size=640, seconds=times),
    )
    yield Job(
        f"strokes, {times} s at 640 px",
        f"animate strokes maps/0.png --size 640 --seconds {times} -o out.mp4",
        lambda _: film("ink_strokes", "maps/0.png", "out.mp4", size=640, seconds=times),
    )
    yield Job(
        f"video in oils, {8 * times} frames of 640x360",
        f"oil {clip} -o out.mp4",
        lambda _: film("paint_oil_video", clip, "out.mp4"),
    )
    yield Job(f"batch, {3 * times} maps to ink", f"ink batch-{times}/maps -o results/")
    yield Job(f"batch, {3 * times} photos to oil", f"oil batch-{times}/photos -o results/")
    yield Job(f"prepare ink, {3 * times} scans", f"prepare ink batch-{times}/scans -o ink-set-{times}")
    oils = f"batch-{times}/artists --photos batch-{times}/photos"
    yield Job(f"prepare oil, {3 * times} paintings", f"prepare oil {oils} -o oil-set-{times}")
    for kind in ("ink", "oil"):
        arguments = f"{kind}-set-1 --from {kind} --steps {3 * times} -o {kind}-model-{times}"
        yield Job(f"train {kind}, {3 * times} steps", f"train {kind} {arguments}")
    scored = f"batch-{2 * times}/scans --real batch-{2 * times}/photos"
    yield Job(f"evaluate, {6 * times} pictures a side", f"evaluate {scored} -o report")


_PRINTS = [
    Job("print: ink from a map, 3840x2160", "ink maps/0.png --size 3840x2160 -o out.png"),
    Job("print: ink from a map, A2 (4961x7016)", "ink maps/0.png --size 4961x7016 -o out.png"),
    Job("print: 24-megapixel JPEG to ink at 2048 px", "ink large.jpg --size 2048 -o out.png"),
    Job("print: 24-megapixel JPEG to oil", "oil large.jpg --artist van-gogh -o out.jpg"),
]


def write_inputs(photo_path: Path) -> None:
    """Fills the working folder. Brushwork's own pictures stand in for scans and paintings."""
    from film import film_photo

    from brushwork.geometry import Extent
    from brushwork.images.read import fit, read_picture
    from brushwork.images.write import write_picture

    photo = read_picture(photo_path)
    for name, extent in {"photo-512": (512, 512), "photo-1620": (1620, 1620), "large": (6000, 4000)}.items():
        fit(photo, Extent(*extent)).save(f"{name}.jpg", quality=92)
    for seed in range(VARIANTS + 1):
        write_picture(brushwork.compose((512, 512), seed), f"maps/{seed}.png")
    for seed in range(6):
        write_picture(brushwork.paint_ink(f"maps/{seed}.png", seed=seed), f"scans/{seed}.png")
    for times in (1, 2, 10, 20):
        for index in range(3 * times):
            sources = dict.fromkeys(("photos", "artists/someone"), "photo-512.jpg")
            sources |= {"maps": f"maps/{index % VARIANTS}.png", "scans": f"scans/{index % 6}.png"}
            for folder, source in sources.items():
                copy = Path(f"batch-{times}/{folder}/{index}{Path(source).suffix}")
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.hardlink_to(source)
    for times in (1, 10):
        film_photo(photo_path, Path(), 8 * times, step=1.3).rename(f"clip-{times}.mp4")
