"""`brushwork segment`"""

from pathlib import Path

import click

from brushwork.cli.batch import paint_each
from brushwork.cli.options import dpi_option, model_option, out_option, size_option
from brushwork.geometry import resolve_size
from brushwork.images.read import picture_extent
from brushwork.images.write import check_output, write_picture
from brushwork.painters.segment import segment
from brushwork.runtime.model import load_model
from brushwork.runtime.tiles import Progress


@click.command("segment")
@click.argument("photos", nargs=-1, required=True)
@out_option
@size_option
@dpi_option
@model_option
def command(photos: tuple[str, ...], out: str, size: str | None, dpi: float | None, model: Path | None) -> None:
    """Turn photos into maps that you can edit and paint."""
    segmenter = load_model("segment", model)

    def job(photo: Path, output: Path, progress: Progress) -> None:
        check_output(output, resolve_size(size, picture_extent(photo), dpi))
        write_picture(segment(photo, size, segmenter, dpi=dpi), output)

    paint_each(photos, out, job, results_of=lambda photo: {".png": "segment"})
