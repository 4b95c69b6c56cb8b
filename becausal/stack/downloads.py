"""Fetches pinned files. A file takes its final name only once its checksum is right."""

import hashlib
import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx

from becausal.schema.errors import Unavailable
from becausal.stack.progress import download_bar

_PARALLEL = 8
_PAUSES = (0, 0.5, 2, 6)


@dataclass(frozen=True)
class Download:
    url: str
    path: Path
    sha256: str
    size: int

    @property
    def partial(self) -> Path:
        return self.path.with_name(self.path.name + ".part")

    def bytes_here(self) -> int:
        for path in (self.partial, self.path):
            with suppress(FileNotFoundError):
                return path.stat().st_size
        return 0


class _Failed(Exception):
    """One attempt failed; the text says why."""


def is_intact(path: Path, sha256: str) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == sha256
    except FileNotFoundError:
        return False


def fetch(downloads: Sequence[Download], title: str) -> None:
    """Fetch what is missing or damaged, resuming what was interrupted. The caller holds the cache's lock."""
    wanted = sorted((one for one in downloads if not is_intact(one.path, one.sha256)), key=lambda d: -d.size)
    if not wanted:
        return
    giving_up = threading.Event()
    with (
        httpx.Client(follow_redirects=True, timeout=30, headers={"Accept-Encoding": "identity"}) as client,
        download_bar(title, sum(one.size for one in wanted)) as show,
        ThreadPoolExecutor(_PARALLEL) as pool,
    ):
        try:
            pending = {pool.submit(_fetch_one, client, one, giving_up) for one in wanted}
            while pending:
                done, pending = wait(pending, timeout=0.25, return_when=FIRST_EXCEPTION)
                for future in done:
                    future.result()
                show(sum(one.bytes_here() for one in wanted))
        finally:
            giving_up.set()


def _fetch_one(client: httpx.Client, download: Download, giving_up: threading.Event) -> None:
    download.path.parent.mkdir(parents=True, exist_ok=True)
    download.path.unlink(missing_ok=True)
    for pause in _PAUSES:
        if giving_up.wait(pause):
            return
        try:
            _receive(client, download, giving_up)
            _accept(download)
            return
        except (httpx.HTTPError, _Failed) as error:
            cause = str(error) or type(error).__name__
    raise Unavailable(
        f"Could not download {download.path.name} from {httpx.URL(download.url).host} ({cause}). "
        "Check the network, proxy or mirror, then try again: what has arrived is kept."
    )


def _receive(client: httpx.Client, download: Download, giving_up: threading.Event) -> None:
    have = download.bytes_here()
    if have >= download.size:
        return
    with client.stream("GET", download.url, headers={"Range": f"bytes={have}-"} if have else {}) as reply:
        if not reply.is_success:
            raise _Failed(f"HTTP {reply.status_code}")
        with download.partial.open(
            "ab" if reply.status_code == httpx.codes.PARTIAL_CONTENT else "wb"
        ) as file:
            for chunk in reply.iter_bytes():
                file.write(chunk)
                if giving_up.is_set():
                    raise _Failed("interrupted")
                if file.tell() > download.size:
                    return


def _accept(download: Download) -> None:
    if not is_intact(download.partial, download.sha256):
        download.partial.unlink(missing_ok=True)
        raise _Failed("its checksum is not the pinned one")
    download.partial.replace(download.path)
