"""Each module here lists its subcommands in `COMMANDS`."""

import importlib
import pkgutil

import click


@click.group("model")
def command() -> None:
    """Build, review and inspect world models.

    MODEL is a version, such as pricing-v3, or a domain, which means its active version. Commands that
    review take a domain to mean its newest draft.
    """


for found in pkgutil.iter_modules(__path__):
    for subcommand in getattr(importlib.import_module(f"{__name__}.{found.name}"), "COMMANDS", ()):
        command.add_command(subcommand)
