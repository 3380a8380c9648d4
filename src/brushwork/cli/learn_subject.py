"""`brushwork prepare subject` and `brushwork train subject`."""

from pathlib import Path
from typing import Any

import click
import numpy as np

from brushwork.cli.learn_segment import pyramid_preset, require_empty
from brushwork.cli.options import EXISTING_FOLDER, FOLDER
from brushwork.cli.progress import progress_bar
from brushwork.cli.train import run_options, run_training

_SUBJECTS_PER_VIEW = 6


@click.command("subject")
@click.argument("folder", type=EXISTING_FOLDER)
@click.option("--scenery", type=EXISTING_FOLDER, required=True, help="Photos of landscapes, which have no subject.")
@click.option("-o", "--out", type=FOLDER, required=True, help="The data set.")
def prepare(folder: Path, scenery: Path, out: Path) -> None:
    """Label the faces, eyes and skin in photos with masks, with a large teacher network."""
    from brushwork.training.segment.photos import Photo, list_photos
    from brushwork.training.subject.photos import Subject, list_subjects
    from brushwork.training.subject.teacher import label_parts

    require_empty(out)
    subjects, views = list_subjects(folder, "train"), list_photos(scenery, "train")
    step = 1 + len(views) * _SUBJECTS_PER_VIEW // (len(subjects) + 1)
    subjects += [Subject(Photo(view.path, None), np.empty((0, 4)), np.empty((0, 4))) for view in views[::step]]
    label_parts(subjects, out, progress_bar)
    click.echo(f"{out}: {len(subjects)} photos with model-labelled parts")


@click.command("subject")
@click.argument("datasets", nargs=-1, required=True, type=EXISTING_FOLDER)
@click.option("--measure-on", type=EXISTING_FOLDER, help="Photos with masks, whose val rows the model is scored on.")
@pyramid_preset
@run_options
def train(datasets: tuple[Path, ...], measure_on: Path | None, preset: str, **options: Any) -> None:
    """Train the subject model on one or more folders from `prepare subject`."""
    from brushwork.training.subject.recipe import SubjectRecipe

    run_training(lambda: SubjectRecipe(datasets, preset=preset), **options)
    if measure_on:
        from brushwork.training.subject.measure import measure

        click.echo(measure(measure_on, options["folder"]))
