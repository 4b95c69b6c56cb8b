"""The worker: `python -m becausal.server.worker`. It may be killed at any moment; its runs are resumed."""

import asyncio
import logging
from functools import partial

from becausal.runtime.queue import Tasks
from becausal.server.wiring import duties, job_kinds, serve
from becausal.workspace import Workspace, execution

_log = logging.getLogger("becausal.worker")
_RUNS_AT_ONCE = 4


async def work(ws: Workspace) -> None:
    tasks = Tasks(execute=partial(execution.execute, ws, job_kinds()), tick=partial(tick, ws))
    _log.info("Worker ready")
    await asyncio.gather(ws.queue.serve(tasks, _RUNS_AT_ONCE), _keep_sweeping(ws))


def tick(ws: Workspace) -> None:
    for duty in duties().values():
        try:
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
        await asyncio.sleep(ws.settings.lease_seconds / 4)


if __name__ == "__main__":
    serve(lambda ws: asyncio.run(work(ws)))
