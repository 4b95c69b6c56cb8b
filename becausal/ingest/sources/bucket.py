"""An S3 bucket, or a prefix in one. Credentials are the worker's usual AWS settings."""

from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import fsspec

from becausal.ingest.sources.listing import FetchFailed, Listed
from becausal.schema.errors import InvalidInput, Unavailable
from becausal.schema.file_names import is_clutter, is_readable, portable_name
from becausal.schema.sources import Connection

_PATIENCE = {"connect_timeout": 10, "read_timeout": 60, "retries": {"max_attempts": 2}}


def check(connection: Connection) -> None:
    if find_spec("s3fs") is None:
        raise InvalidInput(
            "Reading S3 needs the `s3` extra; install Becausal with it, and run `becausal up`."
        )
    if not connection.location.removeprefix("s3://").strip("/") or not connection.location.startswith(
        "s3://"
    ):
        raise InvalidInput("Give a bucket as s3://BUCKET or s3://BUCKET/PREFIX.")


def list_files(connection: Connection) -> Iterator[Listed]:
    root = connection.location.removeprefix("s3://").strip("/")
    system = fsspec.filesystem(
        "s3",
        endpoint_url=connection.endpoint,
        config_kwargs=_PATIENCE,
        skip_instance_cache=True,
        use_listings_cache=False,
    )
    try:
        system.ls(root.partition("/")[0])  # `find` takes a missing bucket for an empty one.
        objects = system.find(root, detail=True)
    except Exception as error:  # botocore's errors share no base with s3fs's.
        raise Unavailable(f"The bucket cannot be listed ({type(error).__name__}: {error})") from error
    for key, facts in sorted(objects.items()):
        name = key.removeprefix(f"{root}/") if key != root else key.rpartition("/")[2]
        if is_readable(name) and not is_clutter(name):
            yield Listed(portable_name(name), partial(_read, system, key), facts.get("ETag"), facts["size"])


def _read(system: Any, key: str) -> bytes:
    try:
        return bytes(system.cat_file(key))
    except Exception as error:
        raise FetchFailed(f"It could not be downloaded ({type(error).__name__}).") from error
