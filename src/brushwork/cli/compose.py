"""`brushwork compose`"""

from typing import Any

import click

from brushwork.cli.options import amount_option, composer_options, dpi_option, out_option, sized_by
from brushwork.cli.paths import single_output
from brushwork.cli.signature import signing
from brushwork.images.write import check_output, write_picture
from brushwork.painters.compose.composer import compose_map
from brushwork.painters.compose.request import DEFAULT_EXTENT, ComposeRequest


@click.command("compose")
@out_option
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed gives another layout.")
@sized_by(f"Any shape: 512x1536 is a hanging scroll, 8192x512 a handscroll.  [default: {DEFAULT_EXTENT}]")
@dpi_option
@composer_options
@amount_option("--emptiness", "How much paper is left blank.")
@click.option("--loop", is_flag=True, help="Make the right edge run on into the left.")
def command(out: str, **settings: Any) -> None:
    """Make a new map from nothing."""
    request = ComposeRequest(**{name: value for name, value in settings.items() if value is not None})
    path = single_output(out, f"map-{request.seed}", {".png": "compose"})
    check_output(path, request.output)
    with signing("compose"):
        write_picture(compose_map(request), path)
