"""`brushwork layers`"""

from pathlib import Path
from typing import Any

import click

from brushwork.cli.options import FOLDER, dpi_option, ink_options, model_option, source_argument, take_as_option
from brushwork.cli.paths import check_free
from brushwork.cli.progress import progress_bar
from brushwork.cli.signature import signing
from brushwork.errors import BrushworkError, needs_extra
from brushwork.images.write import write_picture
from brushwork.painters.ink.inscription.given import seal_file
from brushwork.painters.ink.layers import Layers, paint_layers


@click.command("layers")
@source_argument
@click.option("-o", "--out", type=FOLDER, required=True, help="A folder.")
@ink_options
@dpi_option
@take_as_option
@click.option("--psd/--no-psd", default=True, help="Also write one layered file, which needs the layers extra.")
@model_option
def command(source: Path | None, out: Path, psd: bool, **settings: Any) -> None:
    """Paint an ink landscape as paper, far, middle and near layers. With no input, compose one."""
    if psd:
        try:
            from brushwork.images.layered import layered_suffix, write_layered
        except ModuleNotFoundError:
            raise BrushworkError(f"pass --no-psd for the PNGs alone; a PSD file {needs_extra('layers')}") from None
    paths = {name: out / f"{name}.png" for name in (*Layers._fields, "flat")}
    files = [*paths.values(), *([out / "layers.psd", out / "layers.psb"] if psd else [])]
    # Games load these files by name, so they are not numbered as other results are.
    for path in files:
        check_free(path, "layers", [source, settings["reference"], seal_file(settings["seal"])])
    layers = paint_layers(source, progress=progress_bar, **settings)
    pictures = layers.pictures()
    with signing("layers"):
        for name, picture in pictures.items():
            write_picture(picture, paths[name])
        if psd:
            write_layered(layers._asdict(), pictures["flat"], out / f"layers{layered_suffix(layers.paper)}")
