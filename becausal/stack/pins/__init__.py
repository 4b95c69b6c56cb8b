"""The exact files that the stack is made of. tools/pin_stack.py writes the lists in this folder."""

import json
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

NEO4J = "2026.01.4"
OPEN_GDS = "2.26.0"
PROGRAMS = ("openjdk 25.*", "valkey-server >=8,<10")
CHANNEL = "conda-forge"

FOLDER = Path(__file__).parent

Package = dict[str, Any]
"""A conda package, as its channel's index describes it."""


@dataclass(frozen=True)
class Jar:
    sha256: str
    size: int
    address: str
    """Its path in a Maven repository."""

    @property
    def place(self) -> str:
        """Neo4j scans every class in `plugins` for procedures, so only the jars that have some go there."""
        name = PurePosixPath(self.address).name
        if self.address.startswith("org/neo4j/gds/"):
            return f"plugins/gds-{name}" if name.startswith("proc-") else f"lib/gds-{name}"
        return f"lib/{name}"


def jars() -> list[Jar]:
    rows = (line.split() for line in (FOLDER / "jars.txt").read_text(encoding="utf-8").splitlines())
    return [Jar(sha256, int(size), address) for sha256, size, address in rows]


def packages(platform: str) -> list[Package] | None:
    """Java, Valkey and their libraries, or None where no builds are pinned."""
    listing = FOLDER / f"{platform}.json"
    return json.loads(listing.read_bytes()) if listing.exists() else None
