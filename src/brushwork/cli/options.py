"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import click

from brushwork.geometry import MAX_DPI, check_size
from brushwork.painters.compose.request import DISTANCES

PATH = click.Path(path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _checked_with_its_partner(context: click.Context, parameter: click.Parameter, value: object) -> object:
    """Refuses a bad size once, not once for each input. Whichever of --size and --dpi is read last sees both."""
    known: dict[str, Any] = context.meta.setdefault("size and dpi", {})
    known[str(parameter.name)] = value
    if len(known) == sum(other.name in ("size", "dpi") for other in context.command.params):
        check_size(known.get("size"), known.get("dpi"))
    return value


def sized_by(description: str) -> Callable:
    return click.option("--size", metavar="WxH", callback=_checked_with_its_partner, help=description)


# Text, not a Path, which would lose the trailing slash that asks for a folder.
out_option = click.option(
    "-o", "--out", "--output", required=True, metavar="OUT", help="A file for one picture, or a folder for several."
)
seed_option = click.option("--seed", type=int, default=0, show_default=True, help="Another seed gives other strokes.")
size_option = sized_by(
    "WIDTHxHEIGHT (crops to fill), one number for the long side, or a print size: 40x50cm, 8x10in, A3.  "
    "[default: the input's size]"
)
dpi_option = click.option(
    "--dpi",
    type=click.FloatRange(1, MAX_DPI),
    metavar="N",
    callback=_checked_with_its_partner,
    help="Print resolution.  [default: 300 for a print size, or else the input's]",
)
focus_option = click.option(
    "--focus",
    metavar="X,Y",
    help="What a crop keeps, in shares of width and height.  [default: a photo's subject, or else the middle]",
)
model_option = click.option(
    "--model", type=PATH, metavar="MODEL", help="A model folder, or a shipped model's name. See `brushwork models`."
)


def port_option(default: int) -> Callable:
    description = "If it is busy, a free one is used."
    return click.option("--port", type=click.IntRange(0, 65535), default=default, show_default=True, help=description)


def stacked(*options: Callable) -> Callable:
    """One decorator that adds the options, in this order."""
    return lambda command: reduce(lambda wrapped, option: option(wrapped), reversed(options), command)


def amount_option(name: str, meaning: str) -> Callable:
    return click.option(name, type=click.FloatRange(0, 1), metavar="0..1", help=f"{meaning}  [default: 0.5]")


composer_options = stacked(
    click.option(
        "--distance",
        type=click.Choice(DISTANCES, case_sensitive=False),
        help="A composed scene looks up at a peak, deep into ranges, or level across water.  [default: by seed]",
    ),
    amount_option("--water", "A composed scene, from a dry valley to open water."),
    amount_option("--woodland", "A composed scene, from bare to thickly wooded."),
)
inscription_options = stacked(
    click.option("--inscription", metavar="TEXT", help="A title or poem, brushed in empty paper."),
    click.option("--seal", metavar="TEXT_OR_PICTURE", help="A red seal, cut from a few characters or a picture file."),
    click.option("--font", metavar="FILE", help="For both; or an installed font's name.  [default: the most suitable]"),
    click.option("--inscription-at", metavar="X,Y", help="Its middle, in shares of width and height.  [default: auto]"),
    click.option("--seal-at", metavar="X,Y", help="The same for the seal.  [default: auto, after the inscription]"),
    click.option("--inscription-size", type=float, metavar="0.25..4", help="Scales both.  [default: 1]"),
)
# None stands for "not given", so that a document's or a record's own setting shows through.
ink_options = stacked(
    click.option("--seed", type=int, help="Another seed gives other strokes.  [default: 0]"),
    size_option,
    focus_option,
    click.option(
        "--style", metavar="NAME", help="A name, or a blend: wet-wash=0.7,autumn=0.3. See `brushwork models`."
    ),
    click.option("--reference", type=PATH, metavar="PAINTING", help="Take the style from a painting."),
    click.option("--paper", metavar="NAME", help="aged, white, silk, transparent, or a colour.  [default: aged]"),
    click.option("--enhance", type=float, metavar="0..2", help="Strength of the stroke enhancer.  [default: 1]"),
    click.option("--no-enhance", "enhance", flag_value=0.0, type=float, help="The same as --enhance 0."),
    click.option("--detail", type=float, metavar="0.25..4", help="More gives smaller strokes and trees.  [default: 1]"),
    click.option(
        "--fidelity",
        type=float,
        metavar="0..1",
        help="For a photo: 1 keeps its subject and forms, 0 reimagines it as a classical landscape.  [default: 1]",
    ),
    click.option("--loop/--no-loop", default=None, help="Make the right edge run on into the left."),
    composer_options,
    inscription_options,
)
"""The options that `painters.ink.painter.given` takes."""
take_as_option = click.option(
    "--as", "take_as", type=click.Choice(["map", "photo"]), help="Overrule the guess about what the input is."
)
source_argument = click.argument("source", required=False, type=PATH, metavar="[INPUT]")
