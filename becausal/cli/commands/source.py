from pathlib import Path
from typing import Any

import click

from becausal.cli import files
from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import Server, connect
from becausal.cli.tally import Tally
from becausal.schema.file_names import portable_name
from becausal.schema.wording import counted

_SYNC = "id state createdAt finishedAt caller result error"
_SOURCE = f"""id name documentCount nextSyncAt syncs(limit: 1) {{ {_SYNC} }}
  connection {{ kind location query endpoint secretEnv schedule claims }}"""


@click.group("source")
def command() -> None:
    """Have the server keep a folder, bucket, query or MCP server current."""


@command.command()
@click.argument("location")
@click.option("--name", help="What to call it.  [default: its location]")
@click.option("--schedule", help="When to sync it: a cron line in UTC, or @hourly, @daily and so on.")
@click.option("--query", help="For a database: one SELECT with an id column.")
@click.option("--endpoint", help="For S3: the address of a service other than Amazon's.")
@click.option("--secret-env", help="The BECAUSAL_SOURCE_… variable that holds its password or token.")
@click.option("--no-claims", is_flag=True, help="Index for search only.")
@files.read_options
@json_option
def add(location: str, no_claims: bool, as_json: bool, **given: str | None) -> None:
    """Add a folder, s3://BUCKET/PREFIX, a database's URL or an MCP server's, or change its settings."""
    kind = _kind_of(location)
    source = {
        "kind": kind,
        "location": _full_path(location) if kind == "folder" else location,
        "claims": not no_claims,
        "secretEnv": given.pop("secret_env"),
        **{key: given.pop(key) for key in ("name", "schedule", "query", "endpoint")},
        "options": files.options_from(**given),
    }
    added = connect().call(
        f"mutation ($source: NewSource!) {{ addSource(source: $source) {{ {_SOURCE} }} }}", source=source
    )
    if as_json:
        emit(added)
    else:
        when = f" It is next synced at {added['next_sync_at'][:16]} UTC." if added["next_sync_at"] else ""
        show(f"Added {plain(added['name'])}.{when} `becausal source sync` reads it now.")


@command.command("list")
@json_option
def list_sources(as_json: bool) -> None:
    """List the sources, each with its last sync."""
    sources = _every(connect())
    if as_json:
        for source in sources:
            emit(source)
        return
    columns = ["Source", "Kind", "Documents", "Schedule", "Last sync (UTC)"]
    show_table(columns, map(_row, sources), empty="No sources yet; see `becausal source add --help`.")


@command.command()
@click.argument("names", metavar="[SOURCE]...", nargs=-1)
@click.option("--prune", is_flag=True, help="Withdraw missing documents even if most or all are missing.")
@json_option
def sync(names: tuple[str, ...], prune: bool, as_json: bool) -> None:
    """Sync these sources now, or all of them."""
    server, tally = connect(), Tally(as_json)
    mutation = "mutation ($name: String!, $prune: Boolean!) { syncSource(name: $name, prune: $prune) { id } }"
    for name in [_meant(server, name) for name in names] or [
        s["name"] for s in _every(server) if s["connection"]
    ]:
        with tally.alone(name):
            result = server.wait(server.call(mutation, name=name, prune=prune)["id"], tally.add)
            tally.count_unchanged(result["unchanged"])
    tally.finish()


@command.command()
@click.argument("name", metavar="SOURCE")
@click.option("--top", type=click.IntRange(1), default=20, show_default=True, help="How many.")
@json_option
def history(name: str, top: int, as_json: bool) -> None:
    """Show a source's latest syncs."""
    server = connect()
    query = f"""query ($name: String!, $limit: Int!) {{
      source(name: $name) {{ syncs(limit: $limit) {{ {_SYNC} }} }}
    }}"""
    syncs = server.call(query, name=_meant(server, name), limit=top)["syncs"]
    if as_json:
        for run in syncs:
            emit(run)
        return
    rows = ([run["id"], run["created_at"][:16], run["caller"], _outcome(run)] for run in syncs)
    show_table(["Run", "When (UTC)", "By", "Outcome"], rows, empty="It has not been synced yet.")


@command.command()
@click.argument("name", metavar="SOURCE")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Stop reading a source. Its documents stay until you forget them."""
    server = connect()
    mutation = "mutation ($name: String!) { removeSource(name: $name) { id name documentCount } }"
    removed = server.call(mutation, name=_meant(server, name))
    kept = counted(removed["document_count"], "document")
    if as_json:
        emit(removed)
    else:
        show(f"{plain(removed['name'])} is no longer read. Kept: {kept}.")


def _kind_of(location: str) -> str:
    scheme, is_address, _ = location.partition("://")
    return {"s3": "s3", "http": "mcp", "https": "mcp"}.get(scheme, "sql") if is_address else "folder"


def _full_path(location: str) -> str:
    return portable_name(str(Path(location).resolve()))


def _every(server: Server, fields: str = _SOURCE) -> list[dict[str, Any]]:
    query = f"""query ($first: Int!, $after: String) {{
      sources(first: $first, after: $after) {{ nodes {{ {fields} }} {PAGE_INFO} }}
    }}"""
    return list(pages(server, query))


def _meant(server: Server, name: str) -> str:
    """A folder may be given as it was typed when it was added."""
    known = {source["name"] for source in _every(server, "name")}
    return _full_path(name) if name not in known and _full_path(name) in known else name


def _row(source: dict[str, Any]) -> list[object]:
    connection = source["connection"] or {"kind": "uploaded", "schedule": None}
    last = next((f"{run['created_at'][:16]} {_outcome(run)}" for run in source["syncs"]), "")
    return [source["name"], connection["kind"], source["document_count"], connection["schedule"], last]


def _outcome(run: dict[str, Any]) -> str:
    counts = ", ".join(f"{count} {status}" for status, count in (run["result"] or {}).items() if count)
    return counts or " ".join(filter(None, (run["state"] + (":" if run["error"] else ""), run["error"])))
