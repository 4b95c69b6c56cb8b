"""Which files of a folder are documents, and what they are called. `ingest` and a sync must agree."""

import os
import unicodedata
from pathlib import PurePosixPath

from becausal.schema.documents import READABLE_SUFFIXES

# Hidden files and folders, Office's lock files, and what macOS adds to archives.
_CLUTTER = (".", "~$", "__MACOSX")


def is_clutter(name: str) -> bool:
    return any(part.startswith(_CLUTTER) for part in name.split("/"))


def is_readable(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in READABLE_SUFFIXES


def portable_name(path: str) -> str:
    """One spelling of an accent on every system, and valid Unicode even if the name on disk is not."""
    raw = os.fsencode(path)
    try:
        return unicodedata.normalize("NFC", raw.decode())
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def too_large(size: int, largest_mb: int) -> str | None:
    if size > largest_mb * 2**20:
        return f"It is over the limit of {largest_mb} MB; split it, or raise BECAUSAL_MAX_FILE_MB."
    return None
