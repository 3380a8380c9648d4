"""`brushwork animate`. Its subcommands import PyAV only when they run."""

from pathlib import Path
from typing import Any

import click

from brushwork.cli.options import PATH, ink_options, inscription_options, model_option, source_argument, take_as_option
from brushwork.cli.progress import progress_bar

_out_option = click.option("-o", "--out", type=PATH, required=True, help="An .mp4, .mov, .webm, .gif or .webp file.")
_fps_option = click.option("--fps", type=float, default=30, show_default=True, help="Frames a second.")


@click.group("animate")
def command() -> None:
    """Make a film: a pan along a scroll, a morph, or a picture being painted."""


@command.command()
@source_argument
@_out_option
@click.option("--seconds", type=float, help="The film's length.  [default: 10 for each frame's width of travel]")
@_fps_option
@click.option("--reverse", is_flag=True, help="Travel from right to left, as a handscroll is read.")
@ink_options
@take_as_option
@model_option
def pan(**settings: Any) -> None:
    """Pan along an ink landscape, with parallax. With no input, compose a scroll."""
    from brushwork import film

    film.pan(progress=progress_bar, **settings)


# These two of ink's options apply to the film here.
_PAN_HELP = {
    "size": "The frame.  [default: 1280x720, or narrower]",
    "loop": "Make the film's end run on into its start.",
}
for _option in pan.params:
    if isinstance(_option, click.Option):
        _option.help = _PAN_HELP.get(str(_option.name), _option.help)


@command.command()
@source_argument
@_out_option
@click.option("--style", "styles", multiple=True, metavar="NAME", help="An ink style to pass through.")
@click.option("--seed", "seeds", multiple=True, type=int, help="A seed to pass through.")
@click.option("--artist", multiple=True, metavar="A", help="An artist to pass through, in oils.")
@click.option("--period", multiple=True, metavar="P", help="A period to pass through, in oils.")
@click.option("--genre", multiple=True, metavar="G", help="A genre to pass through, in oils.")
@click.option("--paper", metavar="NAME", help="The paper, for ink.")
@click.option("--size", metavar="WxH", help="The frame, or its long side.  [default: 1280]")
@click.option("--seconds", type=float, help="The film's length.  [default: 3 for each change]")
@_fps_option
@click.option("--loop", is_flag=True, help="Return to the first at the end.")
@inscription_options
@take_as_option
@model_option
def morph(source: Path | None, out: Path, **settings: Any) -> None:
    """Pass through styles, seeds or oil attributes. Repeat an option for each stop: --artist monet --artist picasso"""
    from brushwork import film

    attributes = {name: values for name in ("artist", "period", "genre") if (values := settings.pop(name))}
    written = ("inscription", "seal", "font", "inscription_at", "seal_at", "inscription_size")
    for_ink = {name: settings.pop(name) for name in ("styles", "paper", "take_as", *written)}
    if not attributes:
        film.morph_ink(source, out, progress=progress_bar, **settings, **for_ink)
    elif source is None or any(for_ink.values()):
        raise click.UsageError(
            "a morph in oils needs a photo, and takes no --style, --paper, --as, --inscription or --seal"
        )
    else:
        film.morph_oil(source, out, attributes, progress=progress_bar, **settings)


@command.command()
@source_argument
@_out_option
@click.option("--seconds", type=float, default=10, show_default=True, help="The film's length.")
@_fps_option
@click.option("--oil", is_flag=True, help="Paint in oils, as any of the next five options also asks.")
@click.option("--artist", metavar="A", help="A name or a blend.")
@click.option("--period", metavar="P", help="A name or a blend.")
@click.option("--genre", metavar="G", help="A name or a blend.")
@click.option("--stroke-size", type=float, help="From 0.25 to 4.  [default: 1]")
@click.option("--keep-colours", "--keep-colors", is_flag=True, default=None, help="Keep the photo's colours.")
@ink_options
@take_as_option
@model_option
def strokes(source: Path | None, out: Path, oil: bool, **options: Any) -> None:
    """Film a picture being painted, mark by mark, in ink or oils. The frame's long side is 1280 unless --size says."""
    from brushwork import film

    settings = {name: value for name, value in options.items() if value is not None}
    for_oil = {"artist", "period", "genre", "stroke_size", "keep_colours"}
    if not (oil or settings.keys() & for_oil):
        film.ink_strokes(source, out, progress=progress_bar, **settings)
    elif source is None:
        raise click.UsageError("a film in oils needs a photo")
    elif for_ink := sorted(
        settings.keys() - for_oil - {"seconds", "fps", "seed", "size", "focus", "reference", "model"}
    ):
        flag = next(each.opts[0] for each in strokes.params if each.name == for_ink[0])
        raise click.UsageError(f"{flag} is for ink, and this film is in oils")
    else:
        film.oil_strokes(source, out, progress=progress_bar, **settings)
