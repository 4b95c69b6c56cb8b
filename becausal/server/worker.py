"""The worker: `python -m becausal.server.worker`. It may be killed at any moment; its runs are resumed."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from becausal.graph import backups
from becausal.runtime import tracing
from becausal.runtime.queue import Tasks
from becausal.server.wiring import duties, job_kinds, serve
from becausal.workspace import Workspace, execution

_log = logging.getLogger("becausal.worker")
_RUNS_AT_ONCE = 4
_NICENESS = 10


async def work(ws: Workspace, each_minute: Callable[[Workspace], None]) -> None:
    # The sweeper and the duties need threads of their own, however few cores there are.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * _RUNS_AT_ONCE + 4))
    tasks = Tasks(execute=partial(execution.execute, ws, job_kinds()), tick=partial(each_minute, ws))
    _log.info("Worker ready")
    await asyncio.gather(ws.queue.serve(tasks, _RUNS_AT_ONCE), _keep_sweeping(ws))


def tick(ws: Workspace) -> None:
    if backups.is_restoring(ws.db):
        return
    for duty in duties().values():
        try:
            with tracing.traced(f"duty {duty.name}"):
                duty.work(ws)
        except Exception:
            _log.exception("The duty %s failed; it is tried again in a minute", duty.name)


async def _keep_sweeping(ws: Workspace) -> None:
    # Not an arq job: it has to run when Redis has lost its jobs.
    while True:
        try:
            await asyncio.to_thread(execution.sweep, ws)
        except Exception as error:
            _log.warning("Could not look for lapsed runs: %s", type(error).__name__)
        if file := os.environ.get("BECAUSAL_HEARTBEAT_FILE"):
            Path(file).touch()
        await asyncio.sleep(ws.settings.lease_seconds / 4)


def _give_way() -> None:
    """To the API and Neo4j, where they share cores: somebody is waiting for those."""
    os.nice(_NICENESS)
    # Linux may share out time between sessions first, and each local service has its own.
    if os.getsid(0) == os.getpid():
        with suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(_NICENESS))


def main() -> None:
    _give_way()
    serve("worker", lambda ws: asyncio.run(work(ws, tick)))


if __name__ == "__main__":
    main()
