"""`brushwork oil`."""

from pathlib import Path
from typing import Any

import click

from brushwork.cli.batch import paint_each
from brushwork.cli.options import PATH, dpi_option, model_option, out_option, seed_option, size_option
from brushwork.cli.paths import Results
from brushwork.errors import BrushworkError
from brushwork.geometry import resolve_size
from brushwork.images.clips import CLIP_SUFFIXES, is_animation, is_clip
from brushwork.images.read import PICTURE_SUFFIXES, picture_extent, read_picture
from brushwork.images.write import check_output, write_picture
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.painters.oil.grid import grid_axes, render_grid
from brushwork.painters.oil.mask import read_mask
from brushwork.painters.oil.painter import render_oil
from brushwork.painters.oil.request import OilRequest, named_attributes
from brushwork.runtime.model import load_model
from brushwork.runtime.tiles import Progress

_STILL_SUFFIXES = PICTURE_SUFFIXES - {".gif", ".webp"}


@click.command("oil")
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
@out_option
@click.option(
    "--artist", metavar="A", help="A name, or a blend such as monet=0.7,van-gogh=0.3. See `brushwork models`."
)
@click.option("--period", metavar="P", help="A name or a blend.  [default: typical of the artist]")
@click.option("--genre", metavar="G", help="A name or a blend.  [default: typical of the artist]")
@click.option("--attribute", "others", multiple=True, metavar="NAME:VALUE", help="Any attribute of your own model.")
@click.option("--strength", type=float, default=1.0, show_default=True, help="From 0, the photo, to 1, all paint.")
@click.option("--stroke-size", type=float, default=1.0, show_default=True, help="From 0.25 to 4.")
@click.option("--keep-colours", "--keep-colors", is_flag=True, help="Keep the photo's colours.")
@click.option("--mask", type=PATH, help="Paint only where this picture is white or opaque.")
@click.option(
    "--grid",
    is_flag=False,
    flag_value="",
    metavar="[A[,B]]",
    help="A labelled sheet that compares one attribute (artist, if none is named) or two. --size is that of a cell.",
)
@seed_option
@size_option
@dpi_option
@model_option
def command(
    photos: tuple[str, ...],
    out: str,
    artist: str | None,
    period: str | None,
    genre: str | None,
    others: tuple[str, ...],
    mask: Path | None,
    grid: str | None,
    model: Path | None,
    **settings: Any,
) -> None:
    """Paint photos, folders of them, or clips in oils."""
    if not all(":" in other for other in others):
        raise click.BadParameter("write it as NAME:VALUE, such as medium:gouache", param_hint="--attribute")
    own = dict(other.split(":", 1) for other in others)
    request = OilRequest(attributes=named_attributes(artist, period, genre, {**own}), **settings)
    # Whatever is wrong with the settings is said once, before any photo is read.
    painter = load_model("oil", model)
    vocabulary = oil_attributes(painter)
    vocabulary.choose(request.attributes)
    axes = None if grid is None else grid_axes(grid.split(",") if grid else list(vocabulary.attributes)[:1], vocabulary)
    stencil = read_mask(mask) if mask else None

    def results_of(source: Path) -> Results:
        as_clip = is_clip(source) and not ((mask or axes) and is_animation(source))
        return {(".gif" if source.suffix.lower() == ".gif" else ".mp4") if as_clip else ".png": "oil"}

    def paint(source: Path, output: Path, progress: Progress) -> str | None:
        first_frame = output.suffix.lower() in _STILL_SUFFIXES and is_animation(source)
        if is_clip(source) and not first_frame:
            from brushwork.film.oil_video import render_oil_video  # needs the video extra

            if mask or axes:
                raise BrushworkError(f"--mask and --grid are for photos, and {source} is a clip")
            render_oil_video(source, output, request, painter, progress)
            return None
        extent = resolve_size(request.size, picture_extent(source), request.dpi)
        photo = read_picture(source)
        check_output(output, extent, alpha=photo.mode == "RGBA" and not axes)
        if axes:
            picture = render_grid(photo, request, painter, axes, mask=stencil, progress=progress)
        else:
            picture = render_oil(photo, request, painter, mask=stencil, progress=progress)
        write_picture(picture, output)
        return f"{source} is an animation, and {output} holds its first frame" if first_frame else None

    paint_each(photos, out, paint, [mask] if mask else [], results_of, other_suffixes=CLIP_SUFFIXES)
