"""Carries a backup between a file here and the server."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import httpx

from becausal.cli.server import address
from becausal.client._graphql import Endpoint
from becausal.schema.backups import HASH_LENGTH, SIGNATURE
from becausal.schema.errors import BecausalError, InvalidInput, error_from
from becausal.schema.wording import counted


@contextmanager
def transfer(method: str, route: str, content: Any = None) -> Iterator[httpx.Response]:
    endpoint = Endpoint(*address(), timeout=None)
    with (
        endpoint.reaching(route) as url,
        httpx.stream(method, url, content=content, **endpoint.options) as response,
    ):
        if not response.is_success:
            raise _refusal(response)
        yield response


def _refusal(response: httpx.Response) -> BecausalError:
    try:
        [error] = json.loads(response.read())["errors"]
        return error_from(error["extensions"]["code"], error["message"])
    except (ValueError, KeyError):
        return BecausalError(f"The server answered {response.status_code}; see `becausal logs api`.")


@contextmanager
def reporting(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidInput(f"Could not {verb} {path}: {error.strerror}.") from None


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - HASH_LENGTH - len(SIGNATURE)))
        return file.read().startswith(SIGNATURE)


def manifest_of(path: Path) -> dict[str, Any]:
    with ZipFile(path) as archive:
        return dict(json.loads(archive.read("manifest.json")))


def summary(manifest: dict[str, Any]) -> str:
    counts = [counted(manifest[f"{noun}s"], noun) for noun in ("node", "relationship", "file")]
    return f"{counts[0]}, {counts[1]} and {counts[2]}. Audit head: {manifest['head']}"
