"""becausal backup"""

import os
import tempfile
from pathlib import Path

import click

from becausal.cli import transfers
from becausal.cli.output import emit, json_option, plain, show
from becausal.schema.errors import InvalidInput


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Save the whole graph and the original files to FILE. Needs admin.

    FILE holds every document's text, unencrypted. An earlier backup there is replaced at the very end.
    """
    with transfers.reporting(file, "write"):
        if file.exists() and not (file.is_file() and (not file.stat().st_size or transfers.is_backup(file))):
            raise InvalidInput(f"{file} exists and is not a backup; choose another name.")
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".becausal-") as folder:
            partial = Path(folder) / "backup"
            _download(partial)
            manifest = transfers.manifest_of(partial)
            partial.replace(file)
    if as_json:
        emit({"file": str(file), **manifest})
    else:
        show(f"Saved to {plain(file)}: {transfers.summary(manifest)}")


def _download(path: Path) -> None:
    path.touch(0o600)
    with path.open("wb") as file, transfers.transfer("GET", "/backup") as response:
        for chunk in response.iter_bytes():
            file.write(chunk)
        file.flush()
        os.fsync(file.fileno())
