import click

from becausal.cli.output import json_option
from becausal.cli.server import connect
from becausal.cli.tally import Tally


@click.command("reread")
@click.argument("documents", nargs=-1)
@json_option
def command(documents: tuple[str, ...], as_json: bool) -> None:
    """Read again the claims that another reader made.

    Approved models and past answers keep their quotes. Name a document to read it though it was
    taken in with --no-claims.
    """
    server, tally = connect(), Tally(as_json)
    run = server.call("mutation ($names: [String!]) { reread(documents: $names) { id } }", names=documents)
    server.wait(run["id"], tally.add)
    tally.finish()
