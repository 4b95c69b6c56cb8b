"""Each service writes one log, begun afresh when it starts. A few earlier ones are kept beside it."""

import os
import shutil
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from becausal.stack.home import Home

MAX_BYTES = 10_000_000
KEPT = 3


def log_file(home: Home, service: str) -> Path:
    return home.logs / f"{service}.log"


def rotate(log: Path) -> None:
    """Copy, then empty: a running service keeps its file open, and would follow a renamed one."""
    if not _size(log):
        return
    earlier = [log.with_name(f"{log.name}.{age}") for age in range(1, KEPT + 1)]
    for newer, older in reversed(list(pairwise(earlier))):
        if newer.exists():
            newer.replace(older)
    shutil.copyfile(log, earlier[0])
    os.truncate(log, 0)


def is_oversized(log: Path) -> bool:
    return _size(log) > MAX_BYTES


def tail(home: Home, services: Sequence[str], count: int, *, follow: bool) -> Iterator[tuple[str, str]]:
    """Each service's last lines, then, if following, every new line, as (service, line)."""
    offsets = {}
    for service in services:
        lines, offsets[service] = _read_from(log_file(home, service), 0)
        yield from ((service, line) for line in lines[max(0, len(lines) - count) :])
    while follow:
        time.sleep(0.2)
        for service in services:
            lines, offsets[service] = _read_from(log_file(home, service), offsets[service])
            yield from ((service, line) for line in lines)


def _read_from(log: Path, offset: int) -> tuple[list[str], int]:
    """The whole lines after an offset, and the offset to go on from. A rotated log is read from its top."""
    if (size := _size(log)) < offset:
        offset = 0
    if size == offset:
        return [], offset
    with log.open("rb") as file:
        file.seek(offset)
        whole, newline, _ = file.read().rpartition(b"\n")
    lines = whole.decode(errors="replace").split("\n") if newline else []
    return lines, offset + len(whole) + len(newline)


def last_words(log: Path, size: int = 64_000) -> list[str]:
    """The latest lines that hold any text, with each redrawing of a progress bar as a line of its own."""
    if not _size(log):
        return []
    with log.open("rb") as file:
        file.seek(max(0, _size(log) - size))
        return [line.strip() for line in file.read().decode(errors="replace").splitlines() if line.strip()]


def printable(line: str) -> str:
    """A log may quote a document, whose control characters must not drive the terminal."""
    return "".join(letter if letter.isprintable() or letter == "\t" else " " for letter in line)


def _size(log: Path) -> int:
    try:
        return log.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0
