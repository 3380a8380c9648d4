"""`brushwork oil`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from msgspec.structs import replace

from brushwork.cli.again import again_option, checked, model_for, record_of
from brushwork.cli.batch import paint_each
from brushwork.cli.options import PATH, dpi_option, focus_option, model_option, out_option, seed_option, size_option
from brushwork.cli.paths import Results, names_folder
from brushwork.errors import BrushworkError
from brushwork.geometry import resolve_size
from brushwork.images.clips import CLIP_SUFFIXES, is_animation, is_clip
from brushwork.images.read import PICTURE_SUFFIXES, picture_extent, read_picture
from brushwork.images.write import check_output, write_picture
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.painters.oil.grid import grid_axes, render_grid
from brushwork.painters.oil.mask import read_mask
from brushwork.painters.oil.painter import chosen, render_oil
from brushwork.painters.oil.reference import study_reference
from brushwork.painters.oil.request import OilRequest, named_attributes
from brushwork.runtime.blends import Blend
from brushwork.runtime.model import Model, load_model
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
@click.option("--reference", type=PATH, metavar="PAINTING", help="Take the palette and the hand from any painting.")
@click.option(
    "--reference-share", type=float, metavar="0..1", help="Its part in a blend.  [default: 1, or 0.5 with --artist]"
)
@click.option("--strength", type=float, default=1.0, show_default=True, help="From 0, the photo, to 1, all paint.")
@click.option("--stroke-size", type=float, default=1.0, show_default=True, help="From 0.25 to 4.")
@click.option("--keep-colours/--no-keep-colours", "--keep-colors/--no-keep-colors", help="Keep the photo's colours.")
@focus_option
@click.option("--mask", type=PATH, help="Paint only where this picture is white or opaque.")
@click.option(
    "--grid",
    is_flag=False,
    flag_value="",
    metavar="[A[,B]]",
    help="A labelled sheet that compares one attribute (artist, if none is named) or two. --size is that of a cell.",
)
@again_option
@click.option(
    "--format",
    "ending",
    type=click.Choice(["png", "jpg", "jpeg", "webp", "avif", "tif", "tiff", "bmp"], case_sensitive=False),
    help="Of the stills that are written into a folder.  [default: png]",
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
    reference: Path | None,
    mask: Path | None,
    again: Path | None,
    ending: str | None,
    grid: str | None,
    model: Path | None,
    **settings: Any,
) -> None:
    """Paint photos, folders of them, or clips in oils."""
    if not all(":" in other for other in others):
        raise click.BadParameter("write it as NAME:VALUE, such as medium:gouache", param_hint="--attribute")
    own = dict(other.split(":", 1) for other in others)
    attributes = named_attributes(artist, period, genre, {**own})
    if ending and not names_folder(out) and _spelling(Path(out).suffix[1:]) != _spelling(ending):
        raise BrushworkError(f"{out} is not a {ending} file: --format is for results that go into a folder")
    # Whatever is wrong with the settings is said once, before any photo is read.
    request = OilRequest(attributes=attributes, **settings)
    if again:
        fields = record_of(again, "oil")
        painter = model_for(fields, again, model)
        source_of = click.get_current_context().get_parameter_source
        typed = {name: getattr(request, name) for name in settings if source_of(name) != ParameterSource.DEFAULT}
        recorded = checked(fields.get("request"), OilRequest, again)
        request = replace(_with_attributes(recorded, attributes, painter, bool(reference)), **typed)
    else:
        painter = load_model("oil", model)
    vocabulary = oil_attributes(painter)
    chosen(request, painter)
    if reference:
        request = replace(request, reference=study_reference(reference, painter))
    elif settings["reference_share"] is not None and not request.reference:
        raise BrushworkError("--reference-share needs a --reference")
    axes = None if grid is None else grid_axes(grid.split(",") if grid else list(vocabulary.attributes)[:1], vocabulary)
    stencil = read_mask(mask) if mask else None

    def results_of(source: Path) -> Results:
        as_clip = is_clip(source) and not ((mask or axes) and is_animation(source))
        return {(".gif" if source.suffix.lower() == ".gif" else ".mp4") if as_clip else f".{ending or 'png'}": "oil"}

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

    also_read = [path for path in (mask, reference, again) if path]
    paint_each(photos, out, paint, also_read, results_of, other_suffixes=CLIP_SUFFIXES)


def _with_attributes(recorded: OilRequest, asked: dict[str, Blend], model: Model, new_reference: bool) -> OilRequest:
    """Another artist or reference brings its own usual period and genre, unless the record's were chosen."""
    vocabulary = oil_attributes(model)
    asked = {vocabulary.attribute_named(name): blend for name, blend in asked.items()}
    kept, share, leader = recorded.attributes, recorded.reference_share, vocabulary.leader
    if leader in asked or new_reference:
        usual = vocabulary.choose({leader: kept.get(leader)})
        kept, share = {name: blend for name, blend in kept.items() if blend != usual.get(name)}, None
    return replace(recorded, attributes=kept | asked, reference_share=share)


def _spelling(ending: str) -> str:
    return {"jpeg": "jpg", "tiff": "tif"}.get(ending.lower(), ending.lower())
