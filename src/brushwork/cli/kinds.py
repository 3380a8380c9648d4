"""Commands such as `train`, which have one subcommand for each kind of model."""

from importlib import import_module

import click

KINDS = ("ink", "oil", "segment", "subject")


class PerKind(click.Group):
    """Finds `brushwork VERB KIND` as the click command named VERB in the module `brushwork.cli.learn_KIND`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [kind for kind in KINDS if self.get_command(ctx, kind)]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"brushwork.cli.learn_{name}"), str(self.name), None) if name in KINDS else None
