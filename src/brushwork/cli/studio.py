"""`brushwork studio`"""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from brushwork.cli.options import FOLDER, port_option
from brushwork.errors import BrushworkError
from brushwork.files import check_folder


@click.command("studio")
@port_option(8417)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@click.option(
    "--model",
    "models",
    type=FOLDER,
    multiple=True,
    metavar="MODEL",
    help="The default painter: an ink or oil model's folder, or a shipped model's name. Give it twice for both.",
)
@click.option("--label", type=FOLDER, metavar="DATASET", help="Correct the maps of an ink data set.")
@click.option(
    "--workspace",
    type=FOLDER,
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

    check_folder(workspace / "sketches")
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
