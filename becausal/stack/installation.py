"""Neo4j, Java and Valkey in the cache that all homes share. They are fetched on first use, never shipped."""

import hashlib
import os
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from becausal.schema.errors import Unavailable
from becausal.stack import locks, pins
from becausal.stack.downloads import Download, fetch, is_intact
from becausal.stack.progress import spinner


@dataclass(frozen=True)
class Installation:
    """Its folders are named after their pins, so that several versions of Becausal can share a cache."""

    cache: Path

    @cached_property
    def neo4j(self) -> Path:
        return self.cache / f"neo4j-{pins.NEO4J}-{_digest('jars.txt')}"

    @cached_property
    def programs(self) -> Path:
        return self.cache / f"programs-{os.uname().machine}-{_digest('*.json')}"

    @property
    def java(self) -> Path:
        return self.programs / "bin" / "java"

    @property
    def valkey(self) -> Path:
        return self.programs / "bin" / "valkey-server"

    @property
    def class_archive(self) -> Path:
        """Neo4j's classes as this Java last parsed them, which it maps far faster than it reads jars."""
        return self.neo4j / f"{self.programs.name}.jsa"

    def has_programs(self) -> bool:
        return all(path.exists() for path in (self.programs / "complete", self.java, self.valkey))

    def faulty_jars(self) -> list[pins.Jar]:
        """Those that are missing, or whose checksum is not the pinned one."""
        return [jar for jar in pins.jars() if not is_intact(self.neo4j / jar.place, jar.sha256)]

    def complete(self, *, with_neo4j: bool) -> None:
        """Fetch whatever is missing or damaged."""
        if self.has_programs() and not (with_neo4j and self.faulty_jars()):
            return
        try:
            self.cache.mkdir(parents=True, exist_ok=True)
            with locks.taking_turns(self.cache / "lock", "another command's download"):
                self._install(self.faulty_jars() if with_neo4j else [])
        except OSError as error:
            raise Unavailable(
                f"Cannot write to {self.cache} ({error.strerror}). "
                "Make room there, or set BECAUSAL_CACHE to another folder."
            ) from error

    def _install(self, jars: list[pins.Jar]) -> None:
        from becausal.stack import conda

        archives = self.cache / "archives"
        packages = [] if self.has_programs() else conda.packages_for_this_machine()
        if jars or packages:
            self.class_archive.unlink(missing_ok=True)
        names = ["Neo4j"] * bool(jars) + ["Java", "Valkey"] * bool(packages)
        downloads = [*map(self._download, jars), *(conda.download(one, archives) for one in packages)]
        fetch(downloads, f"Downloading {', '.join(names)}")
        if packages:
            with spinner("Unpacking Java and Valkey…"):
                conda.unpack(packages, archives, self.programs)
            (self.programs / "complete").touch()
            shutil.rmtree(archives)

    def _download(self, jar: pins.Jar) -> Download:
        from jgo.constants import MAVEN_CENTRAL_URL

        repository = os.environ.get("BECAUSAL_MAVEN_MIRROR") or MAVEN_CENTRAL_URL
        return Download(
            f"{repository.rstrip('/')}/{jar.address}", self.neo4j / jar.place, jar.sha256, jar.size
        )


def _digest(listings: str) -> str:
    pinned = b"".join(path.read_bytes() for path in sorted(pins.FOLDER.glob(listings)))
    return hashlib.sha256(pinned).hexdigest()[:8]
