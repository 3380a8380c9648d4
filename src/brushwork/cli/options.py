"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path

import click

from brushwork.geometry import Extent, resolve_size
from brushwork.images.write import MAX_DPI


def _checked_size(context: click.Context, parameter: click.Parameter, size: str | None) -> str | None:
    """Refuses a malformed size once, not once for each input. The sliver lets any long side through."""
    resolve_size(size, Extent(10**12, 1))
    return size


# Text, not a Path, which would lose the trailing slash that asks for a folder.
out_option = click.option(
    "-o", "--out", "--output", required=True, metavar="OUT", help="A file for one picture, or a folder for several."
)
seed_option = click.option("--seed", type=int, default=0, show_default=True, help="Another seed gives other strokes.")
size_option = click.option(
    "--size",
    metavar="WxH",
    callback=_checked_size,
    help="WIDTHxHEIGHT (crops to fill) or one number for the long side.  [default: the input's size]",
)
dpi_option = click.option("--dpi", type=click.FloatRange(1, MAX_DPI), metavar="N", help="Print resolution to record.")
model_option = click.option(
    "--model", type=click.Path(path_type=Path), metavar="DIR", help="A model folder to use instead of the shipped one."
)


def stacked(*options: Callable) -> Callable:
    """One decorator that adds the options, in this order."""
    return lambda command: reduce(lambda wrapped, option: option(wrapped), reversed(options), command)
