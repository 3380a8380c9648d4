"""`brushwork ink`."""

from pathlib import Path
from typing import Any

import click
import msgspec

from brushwork.cli import report
from brushwork.cli.again import again_option, checked, model_for, record_of
from brushwork.cli.batch import paint_each
from brushwork.cli.options import dpi_option, ink_options, model_option, out_option, take_as_option
from brushwork.cli.paths import single_output
from brushwork.cli.progress import progress_bar
from brushwork.cli.signature import signing
from brushwork.errors import BrushworkError
from brushwork.files import write_bytes
from brushwork.images.write import check_output, write_picture
from brushwork.maps.components import map_image
from brushwork.painters.ink.document import SUFFIX, document_bytes
from brushwork.painters.ink.inscription.given import seal_file
from brushwork.painters.ink.inscription.placing import check_inscription
from brushwork.painters.ink.painter import amended, canvas_for, given, named_model, painted
from brushwork.painters.ink.paper import paper_named
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.source import Opened
from brushwork.painters.ink.systems import check_style
from brushwork.runtime.model import SHIPPED, Model, load_model
from brushwork.runtime.tiles import Progress

_MAP_ENDING, _MAP_MAKER = ".map.png", "ink map"


@click.command("ink")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@out_option
@ink_options
@take_as_option
@click.option(
    "--save-map", is_flag=True, help="Also write the map that was painted, as NAME.map.png beside the result."
)
@click.option("--save-document", is_flag=True, help="Also write NAME.brushwork, for the studio or to paint again.")
@again_option
@dpi_option
@model_option
def command(
    inputs: tuple[str, ...],
    out: str,
    take_as: str | None,
    save_map: bool,
    save_document: bool,
    again: Path | None,
    model: Path | None,
    **options: Any,
) -> None:
    """Paint maps, photos or studio documents in ink. With no input, compose a landscape."""
    settings = given(**options)
    recorded, origin, painter = _recorded(again, model) if again else (None, None, load_model("ink", model))
    if again and not inputs and origin != "composed":
        raise BrushworkError(f"{again} records its settings but not its source: give the map or photo as INPUT")
    # Whatever is wrong with the settings is said once, before any input is read.
    trial = amended(recorded or InkRequest(), settings)
    check_style(InkRequest(**settings), painter)
    paper_named(trial.paper)
    check_inscription(trial)
    also_read = [path for path in (options["reference"], seal_file(options["seal"]), again) if path]
    results = {".png": "ink"} | ({_MAP_ENDING: _MAP_MAKER} if save_map else {})
    results |= {SUFFIX: "ink"} if save_document else {}

    def paint(source: Path | None, output: Path, progress: Progress) -> str:
        opened = Opened(source, take_as or (origin if origin in ("map", "photo") else None))
        kind = opened.kind
        chosen = painter if model or again else load_model("ink", named_model(opened))
        check_style(InkRequest(**settings), chosen)
        canvas = canvas_for(opened, amended(recorded or opened.request, settings), chosen)
        check_output(output, canvas.output, alpha=canvas.paper.colour is None)
        write_picture(painted(canvas, source, progress), output)
        if save_map:
            with signing(_MAP_MAKER):
                write_picture(map_image(canvas.scene.labels), output.with_suffix(_MAP_ENDING))
        if save_document:
            name = chosen.folder.name if chosen.folder.parent == SHIPPED else None
            write_bytes(output.with_suffix(SUFFIX), document_bytes(canvas.scene, canvas.request, painter=name))
        return f"{source}: taken as a {kind}, painted to {output}" if source else f"composed and painted {output}"

    if inputs:
        paint_each(inputs, out, paint, also_read, lambda source: results, other_suffixes=[SUFFIX])
    else:
        output = single_output(out, f"ink-{trial.seed}", results, also_read)
        with signing("ink"):
            click.echo(paint(None, output, progress_bar))


class _Record(msgspec.Struct):
    request: InkRequest
    source: str | None = None


def _recorded(path: Path, folder: Path | None) -> tuple[InkRequest, str | None, Model]:
    """The request in an earlier result, its kind of source, and the model: that in `folder`, or else its own."""
    fields = record_of(path, "ink")
    if isinstance(fields.get("request"), dict):  # a record that does not say was painted by way of the map alone
        fields["request"].setdefault("fidelity", 0)
    record = checked(fields, _Record, path)
    if record.source == "composed" and "water" not in fields["request"]:
        report(f"{path} was composed by an earlier Brushwork, so its seed now gives another landscape")
    return record.request, record.source, model_for(fields, path, folder)
