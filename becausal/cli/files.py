"""Finds the files that a user means, and sends the server those that it lacks."""

import base64
import hashlib
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import click

from becausal.cli.server import Server
from becausal.schema.file_names import is_clutter, is_readable, portable_name, too_large

Command = TypeVar("Command", bound=Callable[..., Any])

_BYTES_A_REQUEST = 8 * 2**20


def read_options(command: Command) -> Command:
    """The flags that settle what a file leaves open. `options_from` gathers them."""
    flags = (
        click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2026."),
        click.option("--decimal", type=click.Choice([",", "."]), help="The decimal mark in tables."),
        click.option("--encoding", help="The text's encoding, where it cannot be told."),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


def options_from(date_order: str | None, decimal: str | None, encoding: str | None) -> dict[str, str | None]:
    return {"dateOrder": date_order, "decimal": decimal, "encoding": encoding}


@dataclass
class Selection:
    """A folder or a file, as a source: its files by name, and those that cannot be sent, with why."""

    source: str
    files: dict[str, Path] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    passed_over: list[str] = field(default_factory=list)


def select(path: Path, largest_mb: int) -> Selection:
    path = path.resolve()
    selection = Selection(portable_name(str(path)))
    for file in _walk(path, selection) if path.is_dir() else [path]:
        name = portable_name(file.relative_to(path).as_posix() if file != path else file.name)
        if file != path and not is_readable(name):
            selection.passed_over.append(name)
        elif problem := _problem(file, largest_mb):
            selection.refused[name] = problem
        else:
            selection.files[name] = file
    return selection


def _walk(folder: Path, selection: Selection) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        selection.refused[portable_name(os.path.relpath(error.filename, folder))] = f"{error.strerror}."

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        yield from (Path(parent, name) for name in sorted(files) if not is_clutter(name))


def _problem(file: Path, largest_mb: int) -> str | None:
    if not file.is_file():
        return "It is not a regular file." if file.exists() else "There is no such file or folder."
    if not os.access(file, os.R_OK):
        return "You have no permission to read it."
    return too_large(file.stat().st_size, largest_mb)


def largest_file_mb(server: Server) -> int:
    return int(server.call("{ largestFileMb }"))


def encoded(file: Path) -> str:
    return base64.b64encode(file.read_bytes()).decode()


def upload(server: Server, files: dict[str, Path]) -> list[dict[str, str]]:
    """Each file's name and hash, once the server holds them all."""
    hashes = {name: _hash(file) for name, file in files.items()}
    query = "query ($hashes: [String!]!) { missingFiles(hashes: $hashes) }"
    missing = set(server.call(query, hashes=list(hashes.values())))
    for names in _requests({name: files[name] for name in files if hashes[name] in missing}):
        mutation = "mutation ($contents: [Base64!]!) { storeFiles(contents: $contents) }"
        # The server's hash is of what was really sent, should a file have changed meanwhile.
        hashes.update(
            zip(names, server.call(mutation, contents=[encoded(files[n]) for n in names]), strict=True)
        )
    return [{"name": name, "hash": file_hash} for name, file_hash in hashes.items()]


def _hash(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _requests(files: dict[str, Path]) -> Iterator[list[str]]:
    names: list[str] = []
    size = 0
    for name, file in files.items():
        names.append(name)
        size += file.stat().st_size
        if size >= _BYTES_A_REQUEST:
            yield names
            names, size = [], 0
    if names:
        yield names
