"""The style sheets and scripts. Their address follows from their content, so a browser may keep them."""

from functools import cache
from pathlib import Path

from becausal.schema.base import content_hash

FOLDER = Path(__file__).with_name("static")


@cache
def address() -> str:
    return f"/static/{content_hash(b''.join(file.read_bytes() for file in sorted(FOLDER.iterdir())))[:10]}"
