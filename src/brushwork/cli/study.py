"""`brushwork study`"""

from contextlib import suppress
from pathlib import Path

import click
import msgspec

from brushwork.cli.options import EXISTING_FOLDER, port_option
from brushwork.study.questionnaire import Question, Questionnaire
from brushwork.study.report import as_text, summarise
from brushwork.study.store import Store

_ANSWERS = "study.sqlite"


@click.group("study")
def command() -> None:
    """Run a blind questionnaire over folders of results."""


@command.command()
@click.argument("results", nargs=-1, required=True, type=EXISTING_FOLDER)
@click.option("--real", type=EXISTING_FOLDER, required=True, help="Real paintings, shown as examples of the style.")
@click.option("--photos", type=EXISTING_FOLDER, help="What the results were painted from. Adds the photo question.")
@click.option(
    "--ask",
    type=click.Choice([question.value for question in Question]),
    multiple=True,
    help="Ask only this question. Repeatable.",
)
@click.option("--answers", type=click.Path(dir_okay=False, path_type=Path), default=_ANSWERS, show_default=True)
@port_option(8418)
def serve(
    results: tuple[Path, ...], real: Path, photos: Path | None, ask: tuple[str, ...], answers: Path, port: int
) -> None:
    """Serve the questionnaire on this machine. RESULTS are two or more folders, one for each system."""
    # `brushwork --help` loads this module, and should not wait for the web libraries.
    import uvicorn

    from brushwork.studio.guard import Guard
    from brushwork.studio.server import address, listen
    from brushwork.study.app import create_app

    questionnaire = Questionnaire(results, real, photos, ask)
    for item, systems in questionnaire.left_out().items():
        click.echo(f"left out {item}: no such picture in {', '.join(systems)}", err=True)
    app = Guard(create_app(questionnaire, Store(answers, questionnaire.design)))
    with listen(port) as listener, suppress(KeyboardInterrupt):
        click.echo(f"The study is at {address(listener)} and its answers go to {answers} (Ctrl+C stops it)")
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


@command.command()
@click.argument("answers", type=click.Path(exists=True, dir_okay=False, path_type=Path), default=_ANSWERS)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def report(answers: Path, as_json: bool) -> None:
    """Count the answers so far, and test them."""
    summary = summarise(Store(answers))
    click.echo(msgspec.json.format(msgspec.json.encode(summary)) if as_json else as_text(summary))
