"""`brushwork compose`"""

from typing import Any

import click

from brushwork.cli.options import dpi_option, out_option, sized_by
from brushwork.cli.paths import single_output
from brushwork.cli.signature import signing
from brushwork.images.write import check_output, write_picture
from brushwork.painters.compose.composer import compose_map
from brushwork.painters.compose.request import DEFAULT_EXTENT, DISTANCES, ComposeRequest


def _amount_option(name: str, meaning: str) -> Any:
    return click.option(name, type=click.FloatRange(0, 1), default=0.5, show_default=True, metavar="0..1", help=meaning)


@click.command("compose")
@out_option
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed gives another layout.")
@sized_by(f"Any shape: 512x1536 is a hanging scroll, 8192x512 a handscroll.  [default: {DEFAULT_EXTENT}]")
@dpi_option
@click.option(
    "--distance",
    type=click.Choice(DISTANCES, case_sensitive=False),
    help="Look up at a peak, deep into ranges, or level across water.  [default: by seed]",
)
@_amount_option("--water", "From a dry valley to open water.")
@_amount_option("--woodland", "From bare to thickly wooded.")
@_amount_option("--emptiness", "How much paper is left blank.")
@click.option("--loop", is_flag=True, help="Make the right edge run on into the left.")
def command(out: str, **settings: Any) -> None:
    """Make a new map from nothing."""
    request = ComposeRequest(**settings)
    path = single_output(out, f"map-{request.seed}", {".png": "compose"})
    check_output(path, request.output)
    with signing("compose"):
        write_picture(compose_map(request), path)
