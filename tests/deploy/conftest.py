import asyncio
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def from_conda(name, folder):
    import rattler

    from becausal.stack import conda

    solving = rattler.solve([conda.channel()], [name], virtual_packages=rattler.VirtualPackage.detect())
    asyncio.run(rattler.install(asyncio.run(solving), folder, show_progress=False))


def from_debian(name, older_package, folder):
    """Unpacked and not installed, which needs no root."""
    if not shutil.which("apt-get"):
        pytest.skip(f"Install {name}, and put it on the PATH.")
    (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
    apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={folder}/lists", "-o", f"Dir::Cache={folder}"]
    subprocess.run([*apt, "update"], check=True)
    if subprocess.run([*apt, "download", name], cwd=folder).returncode:
        subprocess.run([*apt, "download", older_package], cwd=folder, check=True)
    subprocess.run(["dpkg-deb", "--extract", next(folder.glob("*.deb")), folder], check=True)
    shutil.rmtree(folder / "lists")


@cache
def program(name):
    from becausal.stack.home import cache_folder

    folder = cache_folder() / "test-tools" / name
    places = os.pathsep.join(str(folder / place) for place in ("bin", "usr/bin"))
    if name == "promtool" and shutil.which(name):
        return shutil.which(name)
    if not shutil.which(name, path=places):
        # conda-forge's Prometheus comes without promtool.
        from_debian(name, "prometheus", folder) if name == "promtool" else from_conda(name, folder)
    return shutil.which(name, path=places)


@pytest.fixture(scope="session")
def tool(tmp_path_factory):
    """Runs promtool, docker-compose or caddy in the repository, in a bare environment."""
    home = tmp_path_factory.mktemp("tools")

    def run(name, *arguments, **environment):
        environment |= {"PATH": os.defpath, "HOME": str(home)}
        return subprocess.run(
            [program(name), *arguments], cwd=ROOT, env=environment, capture_output=True, text=True
        )

    return run
