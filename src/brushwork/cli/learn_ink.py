"""`brushwork prepare ink` and `brushwork train ink`."""

from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from brushwork.cli.options import PATH
from brushwork.cli.progress import progress_bar
from brushwork.cli.train import from_option, preset_option, run_options, run_training
from brushwork.maps.dataset import InkDataset
from brushwork.runtime.model import Model


@click.command("ink")
@click.argument("folder", type=PATH)
@click.option("-o", "--out", type=PATH, required=True, help="The data set's folder.")
def prepare(folder: Path, out: Path) -> None:
    """Make painting and map pairs from a FOLDER of scans. Maps of your own go in FOLDER/maps.

    Scans that a metadata.csv marks val or test are left out.
    """
    from brushwork.training.ink.prepare import prepare_ink

    dataset = prepare_ink(folder, out, tqdm.write, progress_bar)
    click.echo(f"{out}: {len(dataset.names)} paintings; see {out / 'contact-sheet.jpg'}")


@click.command("ink")
@click.argument("dataset", type=PATH)
@preset_option("tolgan")
@from_option("ink")
@click.option("--backbone", metavar="NAME", help="The timm network of TOLGAN's feature matching loss.")
@run_options
def train(dataset: Path, preset: str | None, start: Model | None, backbone: str | None, **options: Any) -> None:
    """Train an ink painter on a DATASET from `brushwork prepare ink`."""
    paintings = InkDataset(dataset)
    from brushwork.training.presets import ink_recipe

    run_training(lambda: ink_recipe(paintings, options["folder"], preset, start, backbone), **options)
