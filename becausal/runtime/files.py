"""Original files, kept by their SHA-256 in a folder or any other fsspec file system."""

import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import ENOSPC
from typing import Any

import fsspec

from becausal.schema.base import content_hash
from becausal.schema.errors import InvalidInput, NotFound, StoreDown, Unavailable

_HASH = re.compile(r"[0-9a-f]{64}")
_LASTING = (PermissionError, NotADirectoryError, FileNotFoundError)


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # botocore comes only with the S3 extra, and its errors of connection are no OSError.
        if not (isinstance(error, OSError) or type(error).__module__.startswith("botocore")):
            raise
        cause = getattr(error, "strerror", None) or type(error).__name__
        # Waiting does not mend a refusal or a full disk, so a run should end at once, and say why.
        is_lasting = (
            isinstance(error, _LASTING) or "Credentials" in cause or getattr(error, "errno", 0) == ENOSPC
        )
        kind = Unavailable if is_lasting else StoreDown
        raise kind(f"The file store failed ({cause}); try again, or check BECAUSAL_FILES_URL.") from error


class FileStore:
    def __init__(self, url: str) -> None:
        self._system, self._root = fsspec.core.url_to_fs(url, use_listings_cache=False)

    @_reaching()
    def put(self, data: bytes) -> str:
        file_hash = content_hash(data)
        if not self.has(file_hash):
            path = self._path(file_hash)
            self._system.makedirs(path.rpartition("/")[0], exist_ok=True)
            # Written aside and moved, so that a crash never leaves a short file under a full file's hash.
            partial = f"{path}.{uuid.uuid4().hex}.partial"
            self._system.pipe_file(partial, data)
            self._system.mv(partial, path)
        return file_hash

    @_reaching()
    def get(self, file_hash: str) -> bytes:
        try:
            return bytes(self._system.cat_file(self._path(file_hash)))
        except FileNotFoundError:
            raise NotFound(f"No stored file has the hash {file_hash}; upload it first.") from None

    @_reaching()
    def has(self, file_hash: str) -> bool:
        return bool(self._system.exists(self._path(file_hash)))

    def every(self) -> Iterator[tuple[str, int]]:
        """Each file's hash and size."""
        for folder in sorted(self._listed(self._root), key=lambda entry: str(entry["name"])):
            for file in self._listed(folder["name"]) if folder["type"] == "directory" else ():
                if _HASH.fullmatch(name := file["name"].rpartition("/")[2]):
                    yield name, file["size"]

    @_reaching()
    def _listed(self, folder: str) -> list[dict[str, Any]]:
        try:
            return list(self._system.ls(folder, detail=True))
        except FileNotFoundError:
            return []

    @_reaching()
    def remove(self, file_hash: str) -> None:
        """With any copy that a killed process left half-written."""
        for file in self._listed(self._path(file_hash).rpartition("/")[0]):
            if file["name"].rpartition("/")[2].startswith(file_hash):
                with suppress(FileNotFoundError):
                    self._system.rm_file(file["name"])

    def _path(self, file_hash: str) -> str:
        if not _HASH.fullmatch(file_hash):
            raise InvalidInput(f"{file_hash[:80]!r} is not a SHA-256 in lower-case hexadecimal.")
        return f"{self._root}/{file_hash[:2]}/{file_hash}"
