"""Rewrite becausal/stack/pins for the versions named in its __init__.py. Needs Maven on the PATH.

python tools/pin_stack.py
"""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import rattler

from becausal.stack import conda, pins

ROOTS = [
    ("org.neo4j", "neo4j", pins.NEO4J),
    *(("org.neo4j.gds", name, pins.OPEN_GDS) for name in ("proc", "proc-sysinfo", "opengds-extension")),
]

# Arrow brings in Netty 4.1's codecs, whose classes would hide those of the Netty 4.2 that Bolt runs on.
SHADOWING = {"netty-codec"}

# The oldest system that the chosen builds must run on.
LINUX = {"__unix": "0", "__linux": "4.18", "__glibc": "2.17"}
MACOS = {"__unix": "0", "__osx": "11.0"}
PLATFORMS = {"linux-64": LINUX, "linux-aarch64": LINUX, "osx-64": MACOS, "osx-arm64": MACOS}

# The rest of what Java's package asks for draws windows and plays sound, which a server never does.
NEEDED = {"openjdk", "valkey-server", "libgcc", "libstdcxx", "libcxx", "libzlib", "openssl"}


def pom() -> str:
    def named(group: str, name: str, version: str) -> str:
        return f"<groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version>"

    dependencies = "".join(f"<dependency>{named(*root)}</dependency>" for root in ROOTS)
    return (
        f"<project><modelVersion>4.0.0</modelVersion>{named('becausal', 'pins', '1')}"
        f"<dependencies>{dependencies}</dependencies></project>"
    )


def pin_jars(folder: Path) -> None:
    (folder / "pom.xml").write_text(pom())
    options = ["-DincludeScope=runtime", "-DoutputDirectory=jars", "-Dmdep.useRepositoryLayout=true"]
    subprocess.run(
        ["mvn", "-q", "-B", "-C", "dependency:copy-dependencies", *options], cwd=folder, check=True
    )
    repository = folder / "jars"
    jars = [jar for jar in sorted(repository.rglob("*.jar")) if jar.parent.parent.name not in SHADOWING]
    lines = [
        f"{hashlib.sha256(jar.read_bytes()).hexdigest()} {jar.stat().st_size} {jar.relative_to(repository)}\n"
        for jar in jars
    ]
    (pins.FOLDER / "jars.txt").write_text("".join(lines))
    print(f"{len(lines)} jars")


def pin_programs(platform: str, system: dict[str, str]) -> None:
    virtual = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in system.items()
    ]
    try:
        packages = [package for package in conda.solve(platform, virtual) if package["name"] in NEEDED]
    except Exception as error:  # rattler's errors share no base class.
        print(f"{platform} is left as it was: {' '.join(str(error).split())}", file=sys.stderr)
        return
    (pins.FOLDER / f"{platform}.json").write_text(json.dumps(packages, indent=2) + "\n")
    print(f"{platform}: {', '.join(package['fn'] for package in packages)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pin_jars(Path(scratch))
    for platform, system in PLATFORMS.items():
        pin_programs(platform, system)
