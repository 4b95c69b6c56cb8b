"""The commands' way to the server."""

import os
import re
import time
from collections.abc import Callable
from typing import Any

from becausal.cli.output import console, note, plain
from becausal.client._graphql import Connection
from becausal.schema.errors import InvalidInput, Unavailable, error_from

Json = dict[str, Any]

_RUN = """query ($id: ID!, $skip: Int!) {
  run(id: $id) { id state step done total itemCount result error errorCode items(skip: $skip) }
}"""
_UNTOUCHED = {"arguments", "case", "result", "items", "failures", "attributes", "prov"}
"""Fields of free-form JSON, whose keys are not GraphQL's."""
_AS_IS = "_as_is"
"""An alias with this ending marks free-form JSON under a name that elsewhere is an object's."""
_LONGEST_PAUSE = 0.5
_SECONDS_TO_RIDE_OUT = 60
_SECONDS_BEFORE_HINT = 30


class Server:
    """Replies have snake_case keys, as `--json` prints them."""

    def __init__(self, client: Connection) -> None:
        self._client = client

    def call(self, operation: str, /, **variables: Any) -> Any:
        """The value of the operation's one top-level field."""
        [value] = self._client.graphql(operation, **variables).values()
        return _snake_keys(value)

    def wait(self, run_id: str, on_item: Callable[[Json], None] = lambda _: None) -> Json:
        """Show a run's progress and return its result, or raise its error."""
        from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        screen = console(stderr=True)
        columns = (
            SpinnerColumn(),
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TimeElapsedColumn(),
        )
        # Standard output is routed above the bar only when both are on the terminal.
        shared = console().is_terminal
        with Progress(
            *columns, console=screen, transient=True, redirect_stdout=shared, disable=not screen.is_terminal
        ) as bar:
            task = bar.add_task("waiting for a worker", total=None)

            def on_step(run: Json) -> None:
                bar.update(task, description=plain(run["step"]), completed=run["done"], total=run["total"])

            try:
                run = self._follow(run_id, on_item, on_step)
            except KeyboardInterrupt:
                note(f"The run goes on; `becausal jobs cancel {run_id}` stops it.")
                raise
        if run["state"] != "succeeded":
            raise error_from(run["error_code"], run["error"])
        return dict(run["result"] or {})

    def _follow(self, run_id: str, on_item: Callable[[Json], None], on_step: Callable[[Json], None]) -> Json:
        seen, pause, hint_at = 0, 0.02, time.monotonic() + _SECONDS_BEFORE_HINT
        while True:
            run = self._look(run_id, seen)
            for item in run["items"]:
                on_item(item)
            seen += len(run["items"])
            if run["step"]:
                on_step(run)
            if run["state"] not in ("queued", "running") and seen >= run["item_count"]:
                return run
            if run["state"] == "queued" and time.monotonic() > hint_at:
                note("Still waiting for a worker; `becausal status` shows whether one is running.")
                hint_at = float("inf")
            if seen >= run["item_count"]:
                time.sleep(pause := min(pause * 1.3, _LONGEST_PAUSE))

    def _look(self, run_id: str, skip: int) -> Json:
        """The run outlives a restart of the server, so the wait does too."""
        give_up = time.monotonic() + _SECONDS_TO_RIDE_OUT
        while True:
            try:
                return dict(self.call(_RUN, id=run_id, skip=skip))
            except Unavailable:
                if time.monotonic() > give_up:
                    raise
                time.sleep(1)


def connect() -> Server:
    return Server(Connection(*address()))


def address() -> tuple[str, str]:
    """The URL and token: BECAUSAL_URL's if it is set, else this home's, whose stack is started if need be."""
    url, token = os.environ.get("BECAUSAL_URL"), os.environ.get("BECAUSAL_TOKEN")
    if url:
        if not token:
            raise InvalidInput(
                "BECAUSAL_URL is set but BECAUSAL_TOKEN is not; ask that server's admin for one."
            )
        return url, token
    from becausal import stack
    from becausal.stack.home import Home

    local = stack.start(Home.from_environment())
    return local.url, token or local.token


def _snake_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_snake_keys(item) for item in value]
    if isinstance(value, dict):
        return {
            _snake(key).removesuffix(_AS_IS): item
            if key in _UNTOUCHED or key.endswith(_AS_IS)
            else _snake_keys(item)
            for key, item in value.items()
        }
    return value


def _snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])([A-Z])", r"_\1", name).lower()
