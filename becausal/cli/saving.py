"""Writes the files that a command was asked for, each whole or not at all."""

from pathlib import Path

import click

from becausal.cli.output import emit, plain, show
from becausal.schema.errors import InvalidInput


def save(contents: dict[Path, bytes], as_json: bool) -> None:
    for file, content in contents.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with click.open_file(file, "wb", atomic=True) as stream:
                stream.write(content)
        except OSError as error:
            raise InvalidInput(
                f"{file} cannot be written ({error.strerror}); choose another place."
            ) from None
        if as_json:
            emit({"file": str(file)})
        else:
            show(plain(f"Wrote {file}"))
