"""`brushwork prepare oil` and `brushwork train oil`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from brushwork.cli import report
from brushwork.cli.options import PATH
from brushwork.cli.progress import progress_bar
from brushwork.cli.train import from_option, preset_option, run_options, run_training
from brushwork.runtime.model import Model
from brushwork.training.oil.catalogue import list_paintings, list_photos
from brushwork.training.oil.dataset import prepare_dataset


def _names(text: str) -> list[str]:
    return list(dict.fromkeys(name.strip() for name in text.split(",") if name.strip()))


@click.command("oil")
@click.argument("paintings", type=PATH)
@click.option("--photos", type=PATH, required=True, metavar="DIR", help="Photos like those that you will paint.")
@click.option("-o", "--out", type=PATH, required=True, metavar="DIR", help="The data set folder.")
@click.option(
    "--attributes",
    default="",
    metavar="A,B",
    help="Columns of the table, or names for the levels of folders.  [default: artist, and period and genre if listed]",
)
@click.option("--file-column", default="file", show_default=True, help="The column that names each picture.")
@click.option("--favour", multiple=True, metavar="COLUMN=A,B", help="Draw paintings with these values more often.")
def prepare(
    paintings: Path, photos: Path, out: Path, attributes: str, file_column: str, favour: tuple[str, ...]
) -> None:
    """Make a data set from PAINTINGS: a CSV table, a folder with a metadata.csv, or folders named by artist.

    Rows whose `split` column says val or test are left out.
    """
    favoured = {column: _names(values) for column, _, values in (term.partition("=") for term in favour)}
    if not all(favoured.values()):
        raise click.BadParameter("write it as COLUMN=VALUE, such as subject=landscape", param_hint="--favour")
    listed = list_paintings(paintings, _names(attributes), file_column, favoured)
    index = prepare_dataset(listed, list_photos(photos), out, lambda error: report(f"skipped: {error}"), progress_bar)
    for values, count in sorted(Counter(tuple(each.values.values()) for each in index.paintings).items()):
        click.echo(f"{count:6}  {', '.join(values)}")
    click.echo(f"{out}: {len(index.paintings)} paintings, {len(index.photos)} photos")


@click.command("oil")
@click.argument("dataset", type=PATH)
@preset_option("multi-attribute")
@from_option("oil")
@click.option("--brushes", type=PATH, metavar="FILE", help="A TOML file of brush settings, by name.")
@run_options
def train(dataset: Path, preset: str | None, start: Model | None, brushes: Path | None, **options: Any) -> None:
    """Train an oil painter on a DATASET made by `brushwork prepare oil`."""
    from brushwork.training.presets import oil_recipe

    run_training(lambda: oil_recipe(dataset, options["folder"], preset, start, brushes), **options)
