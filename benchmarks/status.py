"""How long `becausal status` takes beside a Python that only imports httpx, pydantic and rich.

It starts the home that BECAUSAL_HOME names if that is not running, and also prints its idle memory.

python benchmarks/status.py
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from becausal import stack
from becausal.stack.home import Home
from becausal.stack.status import status

ROUNDS = 15
BECAUSAL = str(Path(sys.executable).with_name("becausal"))
BASELINE = "import httpx, pydantic, rich"
COMMANDS = {
    BASELINE: [sys.executable, "-c", BASELINE],
    "becausal status": [BECAUSAL, "status"],
    "becausal status --json": [BECAUSAL, "status", "--json"],
}


def seconds(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def resident_megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def main() -> None:
    home = Home.from_environment()
    stack.start(home)
    # The commands take turns, so that a busy spell on the machine slows them alike.
    rounds = [{name: seconds(command) for name, command in COMMANDS.items()} for _ in range(ROUNDS)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in COMMANDS}
    for name, median in medians.items():
        print(f"{name:<30}{median * 1000:>6.0f} ms{median / medians[BASELINE]:>7.2f} × the baseline")
    memory = {one.name: resident_megabytes(one.pid) for one in status(home).services if one.pid}
    for name, megabytes in {**memory, "all": sum(memory.values())}.items():
        print(f"{name:<30}{megabytes:>6.0f} MB")


if __name__ == "__main__":
    main()
