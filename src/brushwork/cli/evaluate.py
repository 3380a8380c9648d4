"""`brushwork evaluate`"""

from pathlib import Path
from typing import Any

import click

from brushwork.cli.options import EXISTING_FOLDER, FOLDER
from brushwork.cli.progress import progress_bar
from brushwork.files import check_writable


@click.command("evaluate")
@click.argument("results", nargs=-1, required=True, type=EXISTING_FOLDER)
@click.option("--real", type=EXISTING_FOLDER, required=True, help="Real paintings to compare with.")
@click.option(
    "--photos", type=EXISTING_FOLDER, help="What the results were painted from. Adds ArtFID and Photo recognised."
)
@click.option(
    "--artists", type=EXISTING_FOLDER, help="Real paintings by artist. Adds the figures that tell artists apart."
)
@click.option(
    "--metrics",
    type=click.Choice(["all", "papers", "cards"]),
    default="all",
    show_default=True,
    help="Only the papers' metrics, or only the model cards'.",
)
@click.option("--grey", "--gray", "grey", is_flag=True, help="Compare in grey, from black ink to white paper.")
@click.option(
    "--subject",
    "subjects",
    metavar="NAME",
    multiple=True,
    help="For the MMDs by artist, use only paintings with this subject in the metadata.csv. Repeatable.",
)
@click.option("-o", "--out", type=FOLDER, required=True, help="A folder for report.json and report.html.")
@click.option("--classifiers", type=FOLDER, help="Where fine-tuned weights are kept.  [default: OUT/classifiers]")
@click.option("--features", type=FOLDER, help="Where real pictures' features are kept.  [default: OUT/features]")
@click.option(
    "--model", "models", type=EXISTING_FOLDER, multiple=True, help="A model that painted results, to check for bias."
)
@click.option("--split", metavar="NAME", help="Use only this split of --real and --photos.")
@click.option("--limit", type=click.IntRange(4), help="Use at most this many pictures of each folder.")
@click.option("--per-artist", type=click.IntRange(1), default=400, show_default=True, help="Paintings to fine-tune on.")
@click.option("--cpu", is_flag=True, help="Leave the GPU alone, if there is one.")
def command(out: Path, classifiers: Path | None, features: Path | None, **settings: Any) -> None:
    """Score results with the papers' and the model cards' metrics. Give one folder for each system."""
    from brushwork.evaluation.bench import EvaluationRequest
    from brushwork.evaluation.report import HTML_FILE, as_text, write_report
    from brushwork.evaluation.scores import evaluate

    check_writable(out / HTML_FILE)
    request = EvaluationRequest(
        classifiers=classifiers or out / "classifiers", features=features or out / "features", **settings
    )
    evaluation = evaluate(request, progress_bar)
    click.echo(as_text(evaluation))
    write_report(evaluation, out)
