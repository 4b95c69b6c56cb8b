"""The default claim reader: a small trained tagger that needs no key and no network."""

from functools import cache

from becausal.ingest.claims.keyless.reader import KeylessReader
from becausal.schema.protocols import ClaimReader

__all__ = ["load_reader"]


@cache
def load_reader() -> ClaimReader:
    """The reader that all threads share. Its model is loaded when it first reads."""
    return KeylessReader()
