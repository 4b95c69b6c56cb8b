"""A folder on the server's machine."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NoReturn

from becausal.ingest.sources.listing import FetchFailed, Listed
from becausal.schema.errors import InvalidInput, Unavailable
from becausal.schema.file_names import is_clutter, is_readable, portable_name
from becausal.schema.sources import Connection


def check(connection: Connection) -> None:
    if not Path(connection.location).is_absolute() or not Path(connection.location).is_dir():
        raise InvalidInput(f"The server sees no folder at {connection.location}; give a folder's full path.")


def list_files(connection: Connection) -> Iterator[Listed]:
    root = Path(connection.location).resolve()
    for parent, folders, files in os.walk(root, onerror=_unreachable):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for file in (
            Path(parent, name) for name in sorted(files) if is_readable(name) and not is_clutter(name)
        ):
            # Whoever can write to the folder must not be able to have the server read a file outside it.
            if file.resolve().is_relative_to(root) and file.is_file():
                yield _listed(root, file)


def _listed(root: Path, file: Path) -> Listed:
    status = file.stat()
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return Listed(
        portable_name(file.relative_to(root).as_posix()), partial(_read, file), stamp, status.st_size
    )


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise FetchFailed(f"{error.strerror}.") from error


def _unreachable(error: OSError) -> NoReturn:
    """Half a listing would withdraw the documents in the other half."""
    raise Unavailable(f"The folder {error.filename} cannot be read ({error.strerror})") from error
