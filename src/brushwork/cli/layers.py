"""`brushwork layers`"""

from pathlib import Path
from typing import Any

import click

from brushwork.cli.batch import progress_bar
from brushwork.cli.ink import request_options
from brushwork.cli.options import model_option
from brushwork.files import refuse_to_replace
from brushwork.images.write import check_writable, write_picture
from brushwork.painters.ink.layers import Layers, paint_layers

take_as_option = click.option(
    "--as", "take_as", type=click.Choice(["map", "photo"]), help="Overrule the guess about what the input is."
)


@click.command("layers")
@click.argument("source", required=False, type=click.Path(path_type=Path), metavar="[INPUT]")
@click.option("-o", "--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="A folder.")
@request_options
@take_as_option
@click.option("--psd/--no-psd", default=True, help="Also write one layered file, which needs the layers extra.")
@model_option
def command(source: Path | None, out: Path, psd: bool, **settings: Any) -> None:
    """Paint an ink landscape as paper, far, middle and near layers. With no input, compose one."""
    if psd:
        from brushwork.images.layered import layered_suffix, write_layered
    paths = {name: out / f"{name}.png" for name in (*Layers._fields, "flat")}
    for path in (*paths.values(), out / "layers.psd", out / "layers.psb"):
        refuse_to_replace(path, source, settings["reference"])
        check_writable(path)
    layers = paint_layers(source, progress=progress_bar, **settings)
    pictures = layers.pictures()
    for name, picture in pictures.items():
        write_picture(picture, paths[name])
    if psd:
        write_layered(layers._asdict(), pictures["flat"], out / f"layers{layered_suffix(layers.paper)}")
