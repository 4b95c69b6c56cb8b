"""File locks. The system frees them when their holder ends, however it ends, so none is ever stale."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from becausal.stack.progress import say


def try_lock(file: IO[bytes], mode: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(file, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def is_held(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not try_lock(file, fcntl.LOCK_SH)
    except (FileNotFoundError, NotADirectoryError):
        return False


@contextmanager
def taking_turns(path: Path, waiting_for: str) -> Iterator[None]:
    """Run the block in one process at a time, and tell the others why they wait."""
    with path.open("ab") as file:
        if not try_lock(file):
            say(f"Waiting for {waiting_for}…")
            fcntl.flock(file, fcntl.LOCK_EX)
        yield
