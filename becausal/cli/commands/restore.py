"""becausal restore"""

import json
from pathlib import Path

import click

from becausal.cli import transfers
from becausal.cli.output import emit, json_option, show
from becausal.schema.errors import InvalidInput

_CHUNK = 1 << 20


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Load a backup into a store that holds no data yet. Needs admin.

    A damaged backup, or a store that is in use, is refused before anything changes.
    """
    with transfers.reporting(file, "read"), file.open("rb") as backup:
        if not transfers.is_backup(file):
            raise InvalidInput(
                f"{file} is not a whole Becausal backup: it is another kind, or was cut short."
            )
        with transfers.transfer("POST", "/restore", iter(lambda: backup.read(_CHUNK), b"")) as response:
            manifest = json.loads(response.read())
    if as_json:
        emit({"file": str(file), **manifest})
    else:
        show(f"Restored {transfers.summary(manifest)}")
