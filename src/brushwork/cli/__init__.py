"""The `brushwork` command. Each subcommand lives in the module of its name and loads only when used."""

import gc
import io
import signal
import sys
from importlib import import_module

import click

from brushwork.errors import FAILURES, needs_extra, one_line

COMMANDS = (
    "studio", "ink", "oil", "segment", "compose", "layers", "animate", "swatches",
    "prepare", "train", "evaluate", "study", "models",
)  # fmt: skip

_TRAIN_MODULES = (
    "accelerate", "onnx", "onnxscript", "safetensors", "sklearn", "tensorboard", "timm", "torch", "torchmetrics",
    "torchvision",
)  # fmt: skip
_EXTRA_BY_MODULE = {"av": "video", "psd_tools": "layers"} | dict.fromkeys(_TRAIN_MODULES, "train")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return import_module(f"brushwork.cli.{name}").command if name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="brushwork")
def brushwork() -> None:
    """Paint ink landscapes and oil paintings. Try: brushwork ink -o first.png"""


def report(problem: object) -> None:
    """Says what went wrong, on one line."""
    click.echo(f"brushwork: {' '.join(str(problem).splitlines())}", err=True)


def run(arguments: list[str] | None = None) -> int:
    """Runs a command line and returns its exit status."""
    try:
        return brushwork.main(arguments, prog_name="brushwork", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        report(error.format_message())
        return error.exit_code
    except click.Abort:
        return 130
    except FAILURES as error:
        report(one_line(error))
    except ModuleNotFoundError as error:
        extra = _EXTRA_BY_MODULE.get((error.name or "").partition(".")[0])
        if extra is None:
            raise
        report(f"this {needs_extra(extra)}")
    return 1


def _leave(number: int, frame: object) -> None:
    """Unwinds as Ctrl-C does, so that every thread stops and takes its scratch file away."""
    signal.signal(number, signal.SIG_IGN)  # a closing terminal sends its signal twice
    raise SystemExit(128 + number)


def main() -> None:
    for number in (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)):
        if signal.getsignal(number) == signal.SIG_DFL:  # under nohup, a hang-up stays ignored
            signal.signal(number, _leave)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows cannot spell every file name
    status = run()
    gc.freeze()  # or Python searches all its objects for cycles as it leaves, a tenth of a small painting's time
    sys.exit(status)
