"""`--again`: the request in an earlier result, and the model that painted it."""

from pathlib import Path
from typing import Any

import click
import msgspec

from brushwork.cli import report
from brushwork.cli.options import PATH
from brushwork.errors import BrushworkError
from brushwork.images.write import read_record
from brushwork.runtime.model import Model, load_model, shipped_models
from brushwork.runtime.record import FORMAT_VERSION

again_option = click.option(
    "--again", type=PATH, metavar="PAINTING", help="Start from the settings recorded in an earlier result."
)


def record_of(path: Path, kind: str) -> dict[str, Any]:
    fields = read_record(path)
    if (fields.get("kind"), fields.get("format")) != (kind, FORMAT_VERSION):
        raise BrushworkError(f"{path} is not an {kind} painting that this version of Brushwork can paint again")
    return fields


def checked[Layout](recorded: object, layout: type[Layout], path: Path) -> Layout:
    try:
        return msgspec.convert(recorded, layout)
    except (msgspec.ValidationError, BrushworkError) as error:
        raise BrushworkError(f"the record in {path} is damaged: {error}") from error


def model_for(fields: dict[str, Any], path: Path, folder: Path | None) -> Model:
    """That in `folder`, or else the record's own if it is shipped, or else the default."""
    kind, painted_by = fields["kind"], checked(fields.get("model"), str, path)
    model = load_model(kind, folder or next((each for each in shipped_models(kind) if each.hash == painted_by), None))
    if painted_by != model.hash:
        report(f"{path} was painted by model {painted_by} and this is {model.hash}, so the strokes will differ")
    return model
