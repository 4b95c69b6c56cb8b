"""Writes the files that a command was asked for, each whole or not at all."""

import os
from pathlib import Path

from becausal.cli.output import emit, plain, show
from becausal.schema.errors import InvalidInput


def save(contents: dict[Path, bytes], as_json: bool) -> None:
    for file, content in contents.items():
        write(file, content)
        if as_json:
            emit({"file": str(file)})
        else:
            show(plain(f"Wrote {file}"))


def write(file: Path, content: bytes) -> None:
    try:
        if file.exists() and not file.is_file():
            file.write_bytes(content)  # A pipe or a device must not be replaced.
        else:
            _replace(Path(os.path.realpath(file)), content)
    except OSError as error:
        raise InvalidInput(f"{file} cannot be written ({error.strerror}); choose another place.") from None


def _replace(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".becausal-{os.getpid()}.partial")
    try:
        partial.touch(file.stat().st_mode & 0o777 | 0o200 if file.exists() else 0o666)
        partial.write_bytes(content)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
