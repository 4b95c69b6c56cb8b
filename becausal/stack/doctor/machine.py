"""Checks of the machine, the home's folders and the downloads."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from becausal.stack import environment, pins
from becausal.stack.doctor.finding import Finding
from becausal.stack.home import Home
from becausal.stack.installation import Installation

_GB = 1e9
_LEAST_MEMORY = 6 * _GB
_LEAST_DISK = 2 * _GB


def examine(home: Home, installation: Installation) -> Iterator[Finding]:
    yield _memory()
    yield _folder("home", home.path, "BECAUSAL_HOME")
    yield _secrets(home)
    if stores := environment.local_stores():
        yield _folder("cache", installation.cache, "BECAUSAL_CACHE")
        yield _programs(installation)
    if "neo4j" in stores:
        yield _jars(installation)


def _memory() -> Finding:
    size = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    if size < _LEAST_MEMORY:
        remedy = "Close other programs, or set NEO4J_URI to a server on another machine."
        return Finding("memory", "warning", f"{size / _GB:.1f} GB; the stack may use 4", remedy)
    return Finding("memory", "ok", f"{size / _GB:.0f} GB")


def _folder(check: str, path: Path, setting: str) -> Finding:
    nearest = next(place for place in (path, *path.parents) if os.access(place, os.F_OK))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        return Finding(check, "failed", f"cannot write to {path}", f"Set {setting} to another folder.")
    free = shutil.disk_usage(nearest).free
    detail = f"{path} ({free / _GB:.1f} GB free)"
    if free < _LEAST_DISK:
        return Finding(check, "warning", detail, f"Make room on that disk, or set {setting} to another.")
    return Finding(check, "ok", detail)


def _secrets(home: Home) -> Finding:
    if not home.secrets.is_dir():
        return Finding("secrets", "ok", "none yet; they are generated at the first start")
    if exposed := [path for path in (home.secrets, *home.secrets.iterdir()) if path.stat().st_mode & 0o077]:
        remedy = f"Run `chmod -R go-rwx` on {home.secrets}."
        return Finding("secrets", "failed", f"other users may read {exposed[0]}", remedy)
    return Finding("secrets", "ok", "only you can read them")


def _programs(installation: Installation) -> Finding:
    if not installation.has_programs():
        return Finding("programs", "warning", "Java and Valkey are not downloaded", "Run `becausal up`.")
    versions = []
    for program in (installation.java, installation.valkey):
        try:
            said = subprocess.run([program, "--version"], env={}, capture_output=True, check=True, timeout=60)
        except (OSError, subprocess.SubprocessError):
            remedy = (
                f"Delete {installation.programs} and run `becausal up`; its disk must allow programs to run."
            )
            return Finding("programs", "failed", f"{program.name} does not run", remedy)
        versions.append(" ".join(said.stdout.decode(errors="replace").split()[:3]))
    return Finding("programs", "ok", "; ".join(versions))


def _jars(installation: Installation) -> Finding:
    faulty, total = installation.faulty_jars(), len(pins.jars())
    if any((installation.neo4j / jar.place).exists() for jar in faulty):
        remedy = "Run `becausal down`, then `becausal up`, which fetches them again."
        return Finding("jars", "failed", f"{len(faulty)} of Neo4j's {total} are damaged or missing", remedy)
    if faulty:
        return Finding(
            "jars", "warning", f"{len(faulty)} of Neo4j's {total} are not downloaded", "Run `becausal up`."
        )
    return Finding(
        "jars", "ok", f"Neo4j {pins.NEO4J} and OpenGDS {pins.OPEN_GDS}: all {total} checksums match"
    )
