"""`brushwork prepare segment` and `brushwork train segment`."""

from pathlib import Path
from typing import Any

import click

from brushwork.cli import report
from brushwork.cli.options import EXISTING_FOLDER, FOLDER
from brushwork.cli.progress import progress_bar
from brushwork.cli.train import run_options, run_training
from brushwork.errors import BrushworkError

pyramid_preset = click.option(
    "--preset", type=click.Choice(["compact", "compact-gpu"]), default="compact", show_default=True
)


def require_empty(out: Path) -> None:
    if out.exists() and any(out.iterdir()):
        raise BrushworkError(f"{out} already holds other files: choose a new or empty folder")


@click.command("segment")
@click.argument("folder", type=EXISTING_FOLDER)
@click.option(
    "--labelled", type=EXISTING_FOLDER, required=True, help="Photos with masks, for the teacher to learn from."
)
@click.option("-o", "--out", type=FOLDER, required=True, help="The data set.")
def prepare(folder: Path, labelled: Path, out: Path) -> None:
    """Label a folder of photos with a large teacher network."""
    from brushwork.training.segment.photos import list_photos, score
    from brushwork.training.segment.teacher import Teacher, label_photos

    require_empty(out)
    photos = list_photos(folder, "train")
    if not photos:
        raise BrushworkError(f"no pictures found in {folder}")
    teacher = Teacher(list_photos(labelled, "train"), progress_bar)
    if held_out := list_photos(labelled, "val"):
        result = score(progress_bar(held_out, "measuring"), lambda photo, extent: teacher.mask(photo.pixels(), extent))
        click.echo(f"teacher on {len(held_out)} val photos: {result}")
    problems = label_photos(teacher, photos, out, progress_bar)
    for problem in problems:
        report(f"left out: {problem}")
    click.echo(f"{out}: {len(photos) - len(problems)} model-labelled photos")


@click.command("segment")
@click.argument("datasets", nargs=-1, required=True, type=EXISTING_FOLDER)
@pyramid_preset
@run_options
def train(datasets: tuple[Path, ...], preset: str, **options: Any) -> None:
    """Train the photo segmenter on one or more folders of photos with masks."""
    from brushwork.training.segment.measure import measure
    from brushwork.training.segment.photos import list_photos
    from brushwork.training.segment.recipe import SegmentRecipe

    run_training(lambda: SegmentRecipe(datasets, preset=preset), **options)
    if held_out := [photo for folder in datasets for photo in list_photos(folder, "val")]:
        click.echo(f"on {len(held_out)} val photos: {measure(held_out, options['folder'])}")
