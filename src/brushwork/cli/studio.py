"""`brushwork studio`"""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from brushwork.errors import BrushworkError
from brushwork.images.write import check_writable

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("studio")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8417, show_default=True, help="If it is busy, a free one is used."
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@click.option(
    "--model",
    "models",
    type=_FOLDER,
    multiple=True,
    metavar="DIR",
    help="Your own ink or oil model. Give it twice for both.",
)
@click.option("--label", type=_FOLDER, metavar="DATASET", help="Correct the maps of an ink data set.")
@click.option(
    "--workspace",
    type=_FOLDER,
    default=click.get_app_dir("brushwork"),
    envvar="BRUSHWORK_WORKSPACE",
    show_default=True,
    metavar="DIR",
    help="Where work is kept as it is made.",
)
def command(port: int, no_browser: bool, models: tuple[Path, ...], label: Path | None, workspace: Path) -> None:
    """Draw and paint live in the browser."""
    # `brushwork --help` loads this module, and should not wait for the web libraries.
    from brushwork.maps.dataset import InkDataset
    from brushwork.studio.context import Studio
    from brushwork.studio.server import address, create_server, listen

    check_writable(workspace / "sketches" / ".probe")
    dataset = InkDataset(label) if label else None
    if dataset is not None and not dataset.names:
        raise BrushworkError(f"{label} has no paintings to label")
    server = create_server(Studio(workspace, models, dataset))
    with listen(port) as listener:
        if port not in (0, listener.getsockname()[1]):
            click.echo(f"Port {port} is busy, so the studio took another.")
        click.echo(f"The studio is at {address(listener)} (Ctrl+C stops it)")
        if not no_browser:
            # In a thread, because opening a text browser blocks until it quits.
            threading.Thread(target=webbrowser.open, args=[address(listener)], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])
