"""`brushwork models`."""

from pathlib import Path

import click

from brushwork.cli.options import PATH
from brushwork.painters.ink.styles import ink_styles
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.runtime.model import GUIDED, Model, shipped_models


@click.command("models")
@click.argument("folders", nargs=-1, type=PATH, metavar="[DIR]...")
def command(folders: tuple[Path, ...]) -> None:
    """Describe the shipped models, or the model folders given."""
    for model in map(Model, folders) if folders else shipped_models():
        description = model.description
        title = description.kind if description.system == GUIDED else f"{description.kind} --model {description.system}"
        click.echo(f"{description.kind if folders else title} ({description.preset}, {model.hash}) in {model.folder}")
        choices = {"style": styles} if description.kind == "ink" and (styles := ink_styles(model)) else {}
        if description.kind == "oil":
            choices = {name: list(values) for name, values in oil_attributes(model).offered.items()}
        for name, value in (choices | description.provenance).items():
            shown = ", ".join(map(str, value)) if isinstance(value, list) else value
            click.echo(f"  {name.replace('_', ' ')}: {shown}")
