"""Java and Valkey come as conda-forge packages, which rattler unpacks with no conda on the machine."""

import asyncio
import json
import os
import shutil
from pathlib import Path

import rattler

from becausal.schema.errors import Unavailable
from becausal.stack import pins
from becausal.stack.downloads import Download


def this_platform() -> str:
    return str(rattler.Subdir.current())


def channel() -> rattler.Channel:
    return rattler.Channel(os.environ.get("BECAUSAL_CONDA_MIRROR") or pins.CHANNEL)


def solve(platform: str, system: list[rattler.GenericVirtualPackage]) -> list[pins.Package]:
    """Choose builds from the channel's index, which also gives their checksums."""
    platforms = [rattler.Subdir(platform), rattler.Subdir("noarch")]
    solving = rattler.solve([channel()], pins.PROGRAMS, platforms=platforms, virtual_packages=system)
    records = [json.loads(record.to_json()) for record in asyncio.run(solving)]
    wanted = ("name", "version", "build", "build_number", "subdir", "fn", "sha256", "size")
    return sorted(({key: record[key] for key in wanted} for record in records), key=lambda one: one["name"])


def packages_for_this_machine() -> list[pins.Package]:
    if pinned := pins.packages(this_platform()):
        return pinned
    try:
        return solve(this_platform(), [one.into_generic() for one in rattler.VirtualPackage.detect()])
    except Exception as error:  # rattler's errors share no base class.
        cause = " ".join(str(error).split())
        raise Unavailable(
            f"Could not find Java and Valkey for {this_platform()} ({cause}). "
            "Check the network, or set NEO4J_URI and REDIS_URL to servers of your own."
        ) from error


def download(package: pins.Package, folder: Path) -> Download:
    url = f"{channel().base_url}{package['subdir']}/{package['fn']}"
    return Download(url, folder / package["fn"], package["sha256"], package["size"])


def unpack(packages: list[pins.Package], folder: Path, prefix: Path) -> None:
    """Install the archives in a folder, over whatever an interrupted attempt left."""
    for leftover in (prefix, folder / "unpacked"):
        shutil.rmtree(leftover, ignore_errors=True)
    records = [_record(package, folder) for package in packages]
    installing = rattler.install(
        records, prefix, cache_dir=folder / "unpacked", execute_link_scripts=False, show_progress=False
    )
    try:
        asyncio.run(installing)
    except Exception as error:
        cause = " ".join(str(error).split())
        raise Unavailable(
            f"Could not unpack into {prefix} ({cause}). Check the disk's free space."
        ) from error


def _record(package: pins.Package, folder: Path) -> rattler.RepoDataRecord:
    build = rattler.BuildString(package["build"])
    described = rattler.PackageRecord(
        package["name"], package["version"], build, package["build_number"], package["subdir"]
    )
    return rattler.RepoDataRecord(
        described, package["fn"], (folder / package["fn"]).as_uri(), channel().base_url
    )
