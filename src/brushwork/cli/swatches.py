"""`brushwork swatches`"""

from pathlib import Path

import click

from brushwork.cli.paths import names_folder, single_output
from brushwork.errors import BrushworkError
from brushwork.files import write_bytes
from brushwork.maps.components import DRAWABLE
from brushwork.maps.swatches import SWATCHES_BY_SUFFIX


@click.command("swatches")
@click.option("-o", "--out", metavar="OUT", help="A .gpl (GIMP, Krita), .aco or .ase (Photoshop), or a folder for all.")
def command(out: str | None) -> None:
    """List the colours of a map, or save them for an image editor."""
    if out is None:
        for component in DRAWABLE:
            click.echo(f"{component.value:2}  {component.colour}  {component.title}")
        return
    if names_folder(out):
        files = [single_output(out, "brushwork", {suffix: "swatches"}) for suffix in SWATCHES_BY_SUFFIX]
    else:
        files = [Path(out)]
    for file in files:
        if file.suffix.lower() not in SWATCHES_BY_SUFFIX:
            raise BrushworkError(f"cannot write {file}: its name must end in one of {', '.join(SWATCHES_BY_SUFFIX)}")
        write_bytes(file, SWATCHES_BY_SUFFIX[file.suffix.lower()]())
