from typing import Any

import click

from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.server import connect

_FIELDS = "id kind state caller attempt createdAt step done total error failureCount failures"


@click.group("jobs")
def command() -> None:
    """See what is under way and what has failed, and steer it."""


@command.command("list")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many.")
@json_option
def list_jobs(top: int, as_json: bool) -> None:
    """List runs that are waiting, running, cancelled or failed, even in one document."""
    query = (
        f"query ($limit: Int!) {{ runs(needsAttention: true, first: $limit) {{ nodes {{ {_FIELDS} }} }} }}"
    )
    runs = connect().call(query, limit=top)["nodes"]
    if as_json:
        for run in runs:
            emit(run)
        return
    rows = (row for run in runs for row in _rows(run))
    show_table(
        ["Id", "Kind", "State", "Asked (UTC)", "Detail"], rows, empty="Nothing is under way or has failed."
    )


@command.command()
@click.argument("run_id", metavar="ID")
@json_option
def retry(run_id: str, as_json: bool) -> None:
    """Resume a failed or cancelled run, and wait for it."""
    server = connect()
    server.call("mutation ($id: ID!) { retryRun(id: $id) { id } }", id=run_id)
    server.wait(run_id)
    _report(server.call(f"query ($id: ID!) {{ run(id: $id) {{ {_FIELDS} result }} }}", id=run_id), as_json)


@command.command()
@click.argument("run_id", metavar="ID")
@json_option
def cancel(run_id: str, as_json: bool) -> None:
    """Stop a run. What it has finished stays."""
    _report(
        connect().call(f"mutation ($id: ID!) {{ cancelRun(id: $id) {{ {_FIELDS} }} }}", id=run_id), as_json
    )


def _report(run: dict[str, Any], as_json: bool) -> None:
    if as_json:
        emit(run)
    else:
        show("\n".join(map(plain, [f"{run['id']} ({run['kind']}): {run['state']}.", *_failures(run)])))


def _rows(run: dict[str, Any]) -> list[list[object]]:
    progress = f"{run['step']}: {run['done']} of {run['total']}" if run["total"] else run["step"]
    first, *rest = [*filter(None, [run["error"]]), *_failures(run)] or [progress]
    state = "partly failed" if run["state"] == "succeeded" else run["state"]
    return [
        [run["id"], run["kind"], state, run["created_at"][:16], first],
        *(["", "", "", "", line] for line in rest),
    ]


def _failures(run: dict[str, Any]) -> list[str]:
    lines = [f"{failure.get('document', '')}: {failure['error']}" for failure in run["failures"]]
    more = run["failure_count"] - len(lines)
    return [*lines, *([f"… and {more} more"] if more else [])]
