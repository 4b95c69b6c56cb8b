"""What the stack says while it works. All of it goes to standard error, which leaves --json clean."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 15


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _now_and_then() -> Callable[[str], None]:
    """Without a terminal, an occasional line shows that work goes on and floods no log."""
    last = time.monotonic()

    def show(message: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(message)

    return show


@contextmanager
def spinner(title: str) -> Iterator[Callable[[str], None]]:
    """Yields a function that shows what is being waited for."""
    if not sys.stderr.isatty():
        say(title)
        yield _now_and_then()
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    with console.status(Text(title)) as status:
        yield lambda message: status.update(Text(message[: console.width - 3]))


@contextmanager
def download_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the number of bytes that have arrived so far."""
    if not sys.stderr.isatty():
        say(f"{title} ({total / 1e6:.0f} MB)…")
        show = _now_and_then()
        yield lambda done: show(f"{title}: {done / total:.0%}")
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn())
    with progress.Progress(title, *columns, console=Console(stderr=True)) as bar:
        task = bar.add_task(title, total=total)
        yield lambda done: bar.update(task, completed=done)
