"""The filters that `search` and `verify` share, and their way through a batch."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import click

from becausal.cli import batch
from becausal.cli.output import emit, plain, show
from becausal.schema.errors import CallerError, InvalidInput

F = TypeVar("F", bound=Callable[..., Any])
Json = dict[str, Any]

_HELP = {
    "document": ("NAME", "Only this document."),
    "source": ("NAME", "Only documents of this source."),
    "since": ("YYYY-MM-DD", "Only documents dated on or after this day."),
    "until": ("YYYY-MM-DD", "Only documents dated on or before this day."),
}


def filter_options(command: F) -> F:
    for name, (metavar, text) in reversed(_HELP.items()):
        command = click.option(f"--{name}", metavar=metavar, help=text)(command)
    return command


def filtered_requests(text: str | None, file: Path | None, flags: Mapping[str, str | None]) -> list[Json]:
    """Each has `text` and `filters`. A line of a batch may set any filter, over the flag."""
    return [
        {
            "text": line["text"],
            "filters": {name: _checked(name, line.get(name, flags[name])) for name in _HELP},
        }
        for line in batch.requests(text, file, optional=_HELP)
    ]


def _checked(name: str, value: str | None) -> str | None:
    if value is None or name not in ("since", "until"):
        return value
    try:
        return date.fromisoformat(value).isoformat()
    except ValueError:
        raise InvalidInput(
            f"`{name}` is {value[:40]!r}, which is not a date; write it as 2026-03-31."
        ) from None


def answer_each(
    requests: list[Json],
    ask: Callable[[Json], Json],
    print_reply: Callable[[Json], None],
    *,
    is_batch: bool,
    echo: bool = True,
) -> None:
    """In a batch, a refused request is answered with its `error`, and fails the command once all are done.

    `echo` gives each reply its request's text.
    """
    refusals = []
    for request in requests:
        if is_batch and echo and print_reply is not emit:
            show(plain(request["text"]), style="bold")
        try:
            print_reply({"text": request["text"], **ask(request)} if echo else ask(request))
        except CallerError as error:
            refusals.append(error)
            if is_batch and print_reply is emit:
                emit({"text": request["text"], "error": str(error)})
            elif is_batch:
                show(plain(error if echo else f"{request['text']}: {error}"), style="red")
    if refusals:
        raise refusals[0]
