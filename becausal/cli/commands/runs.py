import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.rewards import REWARD_FIELDS, figure, with_reward
from becausal.cli.saving import write
from becausal.cli.server import connect
from becausal.schema.rewards import PART_WEIGHTS
from becausal.schema.wording import counted

_FIELDS = f"id kind state caller attempt createdAt finishedAt step done total error {REWARD_FIELDS}"
_ROLLOUTS = f"""query ($kind: String, $since: DateTime, $first: Int!, $after: String) {{
  rollouts(kind: $kind, since: $since, first: $first, after: $after) {{
    nodes {{ rollout_as_is: rollout spans_as_is: spans }} {PAGE_INFO}
  }}
}}"""


@click.group("runs")
def command() -> None:
    """See what the server has done, step by step, and how well."""


@command.command("list")
@click.option("--kind", help="Only runs of this kind, such as ask.")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many.")
@json_option
def list_runs(kind: str | None, top: int, as_json: bool) -> None:
    """List the latest runs, newest first. Builds, answers and dossiers have a reward."""
    query = f"""query ($kind: String, $first: Int!, $after: String) {{
      runs(kind: $kind, first: $first, after: $after) {{ nodes {{ {_FIELDS} }} {PAGE_INFO} }}
    }}"""
    runs = map(with_reward, pages(connect(), query, top, kind=kind))
    if as_json:
        for run in runs:
            emit(run)
        return
    rows = (
        [r["id"], r["kind"], r["state"], figure(r["reward"]), r["created_at"][:19], r["caller"], r["error"]]
        for r in runs
    )
    show_table(["Id", "Kind", "State", "Reward", "Asked (UTC)", "By", "Error"], rows, empty="No runs yet.")


@command.command("show")
@click.argument("run_id", metavar="ID")
@json_option
def show_run(run_id: str, as_json: bool) -> None:
    """Show a run's tree of steps, and its reward with where marks were lost."""
    spans = "spans { id parentId name attempt startedAt seconds attributes error }"
    query = f"query ($id: ID!) {{ run(id: $id) {{ {_FIELDS} result {spans} }} }}"
    run = with_reward(connect().call(query, id=run_id))
    if as_json:
        emit(run)
        return
    _show_tree(run)
    if run["breakdown"]:
        _show_reward(run["reward"], run["breakdown"])


@command.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--kind", help="Only runs of this kind: ask, model.build or research.")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), help="Only runs from this day on.")
@click.option(
    "--least-reward", type=float, help="Only runs that scored this or more, as for supervised training."
)
@json_option
def export(
    file: Path, kind: str | None, since: datetime | None, least_reward: float | None, as_json: bool
) -> None:
    """Write scored runs to FILE as Agent Lightning's rollouts, one a line. They may hold quotes."""
    found = pages(connect(), _ROLLOUTS, kind=kind, since=since and since.replace(tzinfo=UTC).isoformat())
    # A run that ends meanwhile moves the others down a place, so one may come twice.
    lines = {
        each["rollout"]["rollout_id"]: json.dumps(each) + "\n"
        for each in found
        if least_reward is None or each["rollout"]["metadata"]["reward"] >= least_reward
    }
    write(file, "".join(lines.values()).encode())
    if as_json:
        emit({"file": str(file), "rollouts": len(lines)})
    else:
        show(f"Wrote {counted(len(lines), 'rollout')} to {plain(file)}.")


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


def _show_reward(total: float, breakdown: dict[str, Any]) -> None:
    def lost(part: str) -> str:
        notes = (each.partition(": ") for each in breakdown["notes"])
        unknown = "not known yet: it comes from ratings, rulings and results" * (breakdown[part] is None)
        return "; ".join(text for of, _, text in notes if of == part) or unknown

    show(f"\nReward {total:.2f}", style="bold")
    rows = (
        [part, figure(weight), figure(breakdown[part]), lost(part)] for part, weight in PART_WEIGHTS.items()
    )
    show_table(["Part", "Weight", "Score", "Where marks were lost"], rows)
