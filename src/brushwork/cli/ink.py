"""`brushwork ink`."""

from pathlib import Path
from typing import Any

import click
import msgspec

from brushwork.cli import report
from brushwork.cli.batch import paint_each, progress_bar, single_output
from brushwork.cli.options import dpi_option, model_option, out_option, size_option, stacked
from brushwork.errors import BrushworkError
from brushwork.files import refuse_to_replace, write_bytes
from brushwork.images.write import check_output, read_record, write_picture
from brushwork.maps.components import map_image
from brushwork.painters.ink.document import SUFFIX, document_bytes
from brushwork.painters.ink.painter import amended, canvas_for, given
from brushwork.painters.ink.paper import paper_named
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.source import kind_of, request_in
from brushwork.painters.ink.styles import InkVocabulary, resolve_style
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.record import FORMAT_VERSION

_FILE = click.Path(path_type=Path)
# None stands for "not given", so that a document's or a record's own setting shows through.
request_options = stacked(
    click.option("--seed", type=int, help="Another seed gives other strokes.  [default: 0]"),
    size_option,
    click.option(
        "--style", metavar="NAME", help="A name, or a blend: wet-wash=0.7,autumn=0.3. See `brushwork models`."
    ),
    click.option("--reference", type=_FILE, metavar="PAINTING", help="Take the style from a painting."),
    click.option("--paper", metavar="NAME", help="aged, white, silk, transparent, or a colour.  [default: aged]"),
    click.option("--enhance", type=float, metavar="0..2", help="Strength of the stroke enhancer.  [default: 1]"),
    click.option("--no-enhance", "enhance", flag_value=0.0, type=float, help="The same as --enhance 0."),
    click.option("--detail", type=float, metavar="0.25..4", help="More gives smaller strokes and trees.  [default: 1]"),
    click.option("--loop/--no-loop", default=None, help="Make the right edge run on into the left."),
)
"""The options that `painters.ink.painter.given` takes."""


@click.command("ink")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@out_option
@request_options
@click.option("--as", "told", type=click.Choice(["map", "photo"]), help="Overrule the guess about what the input is.")
@click.option(
    "--save-map", is_flag=True, help="Also write the map that was painted, as NAME.map.png beside the result."
)
@click.option("--save-document", is_flag=True, help="Also write NAME.brushwork, for the studio or to paint again.")
@click.option("--again", type=_FILE, metavar="PAINTING", help="Start from the settings recorded in an earlier result.")
@dpi_option
@model_option
def command(
    inputs: tuple[str, ...],
    out: str,
    told: str | None,
    save_map: bool,
    save_document: bool,
    again: Path | None,
    dpi: float | None,
    model: Path | None,
    **options: Any,
) -> None:
    """Paint ink landscapes from maps, photos or studio documents. With no input, compose one."""
    painter, settings = load_model("ink", model), given(**options)
    recorded, origin = _recorded(again, painter) if again else (None, None)
    if again and not inputs and origin != "composed":
        raise BrushworkError(f"{again} records its settings but not its source: give the map or photo as INPUT")
    # Whatever is wrong with the settings is said once, before any input is read.
    trial = amended(recorded or InkRequest(), settings)
    resolve_style(trial, painter.vocabulary(InkVocabulary).styles), paper_named(trial.paper)
    also_read = [path for path in (options["reference"], again) if path]

    def paint(source: Path | None, output: Path) -> str:
        kind = kind_of(source, told or (origin if origin in ("map", "photo") else None))
        canvas = canvas_for(source, kind, amended(recorded or request_in(source, kind), settings), painter)
        check_output(output, canvas.output, alpha=canvas.paper.colour is None)
        map_path, document_path = output.with_suffix(".map.png"), output.with_suffix(SUFFIX)
        for wanted, path in ((save_map, map_path), (save_document, document_path)):
            if wanted and path.exists():  # it may be an input, or have been edited since
                raise BrushworkError(f"{path} already exists: move it away, or choose another output")
        write_picture(canvas.paint(progress_bar), output, dpi=dpi)
        if save_map:
            write_picture(map_image(canvas.scene.labels), map_path)
        if save_document:
            write_bytes(document_path, document_bytes(canvas.scene, canvas.request))
        return f"{source}: taken as a {kind}, painted to {output}" if source else f"composed and painted {output}"

    if inputs:
        paint_each(inputs, out, paint, also_read)
    else:
        output = single_output(out, f"ink-{trial.seed}.png")
        refuse_to_replace(output, *also_read)
        click.echo(paint(None, output))


class _Record(msgspec.Struct):
    model: str
    request: InkRequest
    source: str | None = None


def _recorded(path: Path, model: Model) -> tuple[InkRequest, str | None]:
    """The request in an earlier result, and the kind of source that it was painted from."""
    fields = read_record(path)
    if fields.get("kind") != "ink" or fields.get("format") != FORMAT_VERSION:
        raise BrushworkError(f"{path} is not an ink painting that this version of Brushwork can paint again")
    try:
        record = msgspec.convert(fields, _Record)
    except msgspec.ValidationError as error:
        raise BrushworkError(f"the record in {path} is damaged: {error}") from error
    if record.model != model.hash:
        report(f"{path} was painted by model {record.model} and this is {model.hash}, so the strokes will differ")
    return record.request, record.source
