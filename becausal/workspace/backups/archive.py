"""The backup's file: a zip of JSON Lines and original files, which ends with its own SHA-256."""

import hashlib
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from becausal.schema.backups import FORMAT, HASH_LENGTH, SIGNATURE, Manifest
from becausal.schema.errors import InvalidInput

NODES, RELATIONSHIPS = "nodes.jsonl", "relationships.jsonl"

_MANIFEST, _FILES = "manifest.json", "files/"
_CHUNK = 1 << 20
_MALFORMED = (BadZipFile, KeyError, ValueError, TypeError, EOFError, zlib.error)


def writing(path: Path, mode: Literal["w", "a"]) -> ZipFile:
    return ZipFile(path, mode, ZIP_DEFLATED, compresslevel=1)


def write_lines(archive: ZipFile, name: str, lines: Iterable[list[Any]]) -> int:
    count = 0
    with archive.open(name, "w", force_zip64=True) as member:
        for line in lines:
            member.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")
            count += 1
    return count


def add_file(archive: ZipFile, file_hash: str, data: bytes) -> None:
    is_packed = data.startswith((b"%PDF", b"PK"))
    archive.writestr(_FILES + file_hash, data, ZIP_STORED if is_packed else None)


def seal(path: Path, manifest: Manifest) -> None:
    with ZipFile(path, "a") as archive:
        archive.writestr(_MANIFEST, manifest.model_dump_json(indent=2))
        archive.comment = SIGNATURE + b"0" * HASH_LENGTH
    with path.open("r+b") as file:
        file.write(_hash_of_body(file))


@contextmanager
def opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """A zip's own checksums miss damage to its headers, so the whole file is hashed first."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - HASH_LENGTH - len(SIGNATURE)))
        if not file.read().startswith(SIGNATURE):
            raise InvalidInput(
                "This file is not a whole Becausal backup: it is another kind, or was cut short."
            )
        if _hash_of_body(file) != file.read():
            raise InvalidInput("This backup is damaged: it does not match its checksum. Use another copy.")
    with well_formed():
        archive = ZipFile(path)
    with archive:
        yield archive, _manifest(archive)


def _manifest(archive: ZipFile) -> Manifest:
    with well_formed():
        fields = json.loads(archive.read(_MANIFEST))
        if fields["format"] > FORMAT:
            raise InvalidInput("This backup was made by a newer Becausal; upgrade Becausal.")
        return Manifest(**fields)


@contextmanager
def well_formed() -> Iterator[None]:
    try:
        yield
    except _MALFORMED as error:
        raise InvalidInput(f"This backup is malformed ({type(error).__name__}). Use another copy.") from None


def read_lines(archive: ZipFile, name: str) -> Iterator[tuple[list[Any], int]]:
    """Each with its size in bytes."""
    with archive.open(name) as member:
        for line in member:
            yield json.loads(line), len(line)


def read_files(archive: ZipFile) -> Iterator[tuple[str, bytes]]:
    for member in archive.infolist():
        if member.filename.startswith(_FILES):
            yield member.filename.removeprefix(_FILES), archive.read(member)


def _hash_of_body(file: BinaryIO) -> bytes:
    """Leaves the file at the place where the hash belongs."""
    left, digest = file.seek(0, os.SEEK_END) - HASH_LENGTH, hashlib.sha256()
    file.seek(0)
    while chunk := file.read(min(left, _CHUNK)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()
