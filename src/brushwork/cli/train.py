"""`brushwork train`, and what its subcommands share. They import PyTorch only when they run."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from brushwork.cli.kinds import PerKind
from brushwork.cli.options import PATH, stacked
from brushwork.runtime.model import Model, load_model

if TYPE_CHECKING:
    from brushwork.training.recipe import Recipe

command = PerKind("train", help="Train a model on a data set. Run it again to resume.")

_POSITIVE = click.FloatRange(0, min_open=True)
run_options = stacked(
    click.option("-o", "--out", "folder", type=PATH, required=True, help="The model folder."),
    click.option("--minutes", type=_POSITIVE, help="Length of the whole run, earlier sittings included."),
    click.option("--steps", type=click.IntRange(1), help="Length of the whole run in steps."),
    click.option(
        "--seed", type=click.IntRange(0, 2**32), default=0, help="Fixes the first weights and the order of data."
    ),
    click.option("--device", type=click.Choice(["auto", "cpu", "cuda", "mps"]), default="auto", show_default=True),
    click.option("--checkpoint-seconds", type=_POSITIVE, default=120, show_default=True, help="Time between saves."),
    click.option("--sitting-minutes", type=_POSITIVE, help="Save and stop after this long; run again to go on."),
)


def preset_option(paper: str) -> Callable:
    description = (
        f"compact is the default painter, {paper} the paper's system as shipped, and published the same at the"
        " paper's sizes. docs/training.md lists the others.  [default: that of the run, or of --from, or compact]"
    )
    return click.option("--preset", metavar="NAME", help=description)


def from_option(kind: str) -> Callable:
    """`--from`, which arrives as an opened model named `start`, or None."""

    def opened(context: click.Context, option: click.Parameter, folder: str | None) -> Model | None:
        return load_model(kind, None if folder == kind else folder) if folder else None

    description = f"Fine-tune this model folder, or a shipped model by name: `{kind}` is the default one."
    return click.option("--from", "start", metavar="MODEL", callback=opened, help=description)


def run_training(make_recipe: Callable[[], Recipe], **options: Any) -> None:
    from brushwork.training.loop import Run, train

    position = train(make_recipe, Run(**options))
    took = f"{position.seconds / 60:.1f} minutes ({position.processor_seconds / 60:.1f} of processor time)"
    click.echo(f"{options['folder']}: {position.steps} steps, {took}")
