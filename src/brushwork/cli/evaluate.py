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
@click.option("--photos", type=EXISTING_FOLDER, help="What the results were painted from. Adds ArtFID.")
@click.option(
    "--artists", type=EXISTING_FOLDER, help="Real paintings by artist. Adds artist accuracy and Inception Score."
)
@click.option("-o", "--out", type=FOLDER, required=True, help="A folder for report.json and report.html.")
@click.option("--classifiers", type=FOLDER, help="Where fine-tuned weights are kept.  [default: OUT/classifiers]")
@click.option(
    "--model", "models", type=EXISTING_FOLDER, multiple=True, help="A model that painted results, to check for bias."
)
@click.option("--split", metavar="NAME", help="Use only this split of the metadata.csv in --real and --photos.")
@click.option("--limit", type=click.IntRange(4), help="Use at most this many pictures of each folder.")
@click.option("--per-artist", type=click.IntRange(1), default=400, show_default=True, help="Paintings to fine-tune on.")
@click.option("--cpu", is_flag=True, help="Leave the GPU alone, if there is one.")
def command(out: Path, classifiers: Path | None, **settings: Any) -> None:
    """Score results with the papers' metrics. Give one folder for each system."""
    from brushwork.evaluation.report import HTML_FILE, as_text, write_report
    from brushwork.evaluation.scores import EvaluationRequest, evaluate

    check_writable(out / HTML_FILE)
    request = EvaluationRequest(classifiers=classifiers or out / "classifiers", **settings)
    evaluation = evaluate(request, progress_bar)
    click.echo(as_text(evaluation))
    write_report(evaluation, out)
