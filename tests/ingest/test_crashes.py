"""A real worker process, killed in the middle of a job."""

import dataclasses
import json
import os
import subprocess
import sys
from contextlib import contextmanager

from becausal.workspace import audit, runs
from tests.support import ADMIN, cypher, eventually, worker_thread

RECORDS = 120


@contextmanager
def worker_process(stores, files):
    settings = {**os.environ, **stores, "BECAUSAL_FILES_URL": str(files), "BECAUSAL_LEASE_SECONDS": "4"}
    process = subprocess.Popen([sys.executable, "-m", "becausal.server.worker"], env=settings)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def test_killing_the_worker_and_wiping_redis_loses_and_doubles_nothing(ws, corpus, stores, tmp_path):
    lines = [json.dumps({"id": f"T-{n}", "text": f"Ticket {n} was closed."}) for n in range(RECORDS)]
    run = corpus.submit({"tickets.jsonl": "\n".join(lines)}, claims=False)

    def now():
        return runs.get_run(ws, ADMIN, run.id)

    with worker_process(stores, tmp_path / "stored-files") as process:
        eventually(lambda: now().item_count >= 5 or process.poll() is not None, 600)
    assert 5 <= now().item_count < RECORDS
    ws.redis.flushall()

    impatient = ws.settings.model_copy(update={"lease_seconds": 4})
    with worker_thread(dataclasses.replace(ws, settings=impatient)):
        eventually(lambda: now().state.is_final, 600)

    assert now().state == "succeeded" and now().attempt > 1
    items = runs.list_items(ws, ADMIN, run.id)
    assert sorted(item["document"] for item in items) == sorted(f"T-{n}" for n in range(RECORDS))
    assert {item["status"] for item in items} == {"added"}
    [counts] = cypher(ws, "RETURN COUNT { (:DocumentVersion) } AS versions, COUNT { (:Passage) } AS passages")
    report = audit.verify(ws, ADMIN)
    assert (counts["versions"], counts["passages"], report.entries, report.problems) == (*[RECORDS] * 3, [])
