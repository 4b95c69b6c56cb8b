from typing import Any

import click

from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.server import connect

_FIELDS = "id kind state caller attempt createdAt finishedAt step done total error"


@click.group("runs")
def command() -> None:
    """See what the server has done, step by step."""


@command.command("list")
@click.option("--kind", help="Only runs of this kind, such as ingest.")
@click.option("--limit", default=50, show_default=True, help="How many.")
@json_option
def list_runs(kind: str | None, limit: int, as_json: bool) -> None:
    """List the latest runs, newest first."""
    query = f"query ($kind: String, $limit: Int!) {{ runs(kind: $kind, limit: $limit) {{ {_FIELDS} }} }}"
    runs = connect().call(query, kind=kind, limit=limit)
    if as_json:
        for run in runs:
            emit({**run, "reward": None})
        return
    rows = ([r["id"], r["kind"], r["state"], r["created_at"][:19], r["caller"], r["error"]] for r in runs)
    show_table(["Id", "Kind", "State", "Asked (UTC)", "By", "Error"], rows, empty="No runs yet.")


@command.command("show")
@click.argument("run_id", metavar="ID")
@json_option
def show_run(run_id: str, as_json: bool) -> None:
    """Show a run and its tree of steps."""
    spans = "spans { id parentId name attempt startedAt seconds attributes error }"
    run = connect().call(f"query ($id: ID!) {{ run(id: $id) {{ {_FIELDS} result {spans} }} }}", id=run_id)
    (emit if as_json else _show_tree)(run)


def _show_tree(run: dict[str, Any]) -> None:
    from rich.text import Text
    from rich.tree import Tree

    root = Tree(Text(plain(f"{run['id']} {run['kind']}: {run['state']}. {run['error'] or ''}"), style="bold"))
    branches: dict[str, Tree] = {}
    for span in run["spans"]:
        facts = ", ".join(f"{key} {value}" for key, value in span["attributes"].items() if value is not None)
        label = Text.assemble(plain(span["name"]), (f"  {span['seconds']:.2f} s  {plain(facts)}", "dim"))
        label.append(f" {span['error'] or ''}", "red")
        branches[span["id"]] = branches.get(span["parent_id"], root).add(label)
    show(root)
