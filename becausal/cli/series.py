"""What the commands that read values over time share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from becausal.cli.files import encoded, largest_file_mb, options_from, select
from becausal.cli.output import plain, show
from becausal.cli.server import Json, Server
from becausal.schema.errors import InvalidInput
from becausal.schema.file_names import portable_name

Command = TypeVar("Command", bound=Callable[..., Any])

ALERT_FIELDS = "id summary state metric beganAt firedAt endedAt value limit worst breaches"
DAY = click.DateTime(["%Y-%m-%d"])
time_option = click.option("--time", metavar="COLUMN", help="The column of dates, where it cannot be told.")


def estimate_options(command: Command) -> Command:
    flags = (
        click.option(
            "--since", required=True, metavar="DATE", help="The first day on which the change applied."
        ),
        click.option(
            "--settled", metavar="DATE", help="Leave out the transition, from --since up to this day."
        ),
        click.option(
            "--control",
            "controls",
            multiple=True,
            metavar="METRIC",
            help="A metric that shares the ups and downs, and that the change cannot reach. Repeatable.",
        ),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


def table_from(server: Server, file: Path, time: str | None, flags: dict[str, str | None]) -> Json:
    for name, problem in select(file, largest_file_mb(server)).refused.items():
        raise InvalidInput(f"{name}: {problem}")
    return {
        "name": portable_name(file.name),
        "content": encoded(file),
        "time": time,
        "options": options_from(**flags),
    }


def show_notes(notes: list[str]) -> None:
    for remark in notes:
        show(f"  • {plain(remark)}")


def day(moment: str | None) -> str:
    return (moment or "")[:10]


def words(name: str) -> str:
    return name.replace("_", " ")
