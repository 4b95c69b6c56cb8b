from pathlib import Path

import click

from becausal.cli.output import json_option, note
from becausal.cli.saving import save
from becausal.cli.server import connect


@click.command("bloom")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="becausal-perspective.json")
@json_option
def command(file: Path, as_json: bool) -> None:
    """Write a perspective for Neo4j Bloom, by default to becausal-perspective.json.

    Bloom works with Neo4j Enterprise, Aura and Desktop, and not with the Community server of the local stack.
    """
    save({file: connect().call("{ bloomPerspective }").encode()}, as_json)
    if not as_json:
        note("Import it in Bloom's gallery of perspectives. Bloom needs Neo4j Enterprise, Aura or Desktop.")
