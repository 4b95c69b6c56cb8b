import dataclasses
import threading

import pytest

from becausal.runtime.queue import Queue
from becausal.schema.base import Value
from becausal.schema.errors import Conflict, Forbidden, InvalidInput
from becausal.workspace import execution, runs
from becausal.workspace.job import JobKind
from tests.support import ADMIN, CONTRIBUTOR, REVIEWER, Corpus, cypher, eventually, worker_thread


class Nothing(Value):
    pass


class Died(BaseException):
    """Leaves a run as a killed process would."""


def kind_of(work, **options):
    return JobKind("trial", Nothing, lambda job, _: work(job), **options)


def attempt(ws, kind, run):
    return execution.execute(ws, {kind.name: kind}, run.id, runs.get_run(ws, ADMIN, run.id).attempt)


def let_lapse(ws, field="lease_until"):
    cypher(ws, "MATCH (run:Run) SET run[$field] = datetime() - duration('PT1S')", field=field)
    execution.sweep(ws)


def die(_):
    raise Died


def test_a_resumed_run_does_not_repeat_a_finished_step(ws):
    done = []

    def work(job):
        first = job.step("first", lambda: done.append("first") or 41)
        job.change("trial.write", lambda tx: done.append("write"), once="write")
        if job.run.attempt == 1:
            raise Died
        return {"answer": first + 1}

    kind = kind_of(work)
    run = runs.submit(ws, ADMIN, kind, Nothing())
    with pytest.raises(Died):
        attempt(ws, kind, run)
    let_lapse(ws)
    assert attempt(ws, kind, run).result == {"answer": 42}
    assert done == ["first", "write"]


def test_a_worker_that_lost_its_lease_writes_nothing(ws):
    def work(job):
        let_lapse(ws)
        job.change("trial.write", lambda tx: tx.run("tokens/create", token={"id": "token_late"}))

    run = runs.perform(ws, ADMIN, kind_of(work), Nothing())
    assert (run.state, run.attempt) == ("queued", 2)
    assert not cypher(ws, "MATCH (n:Token|AuditEntry) RETURN n")


def test_an_attempt_is_carried_out_once_however_often_it_is_delivered(ws):
    calls = []
    kind = kind_of(lambda job: calls.append(1) or {})
    run = runs.submit(ws, ADMIN, kind, Nothing())
    threads = [threading.Thread(target=attempt, args=(ws, kind, run)) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert calls == [1] and len(runs.list_runs(ws, ADMIN)) == 1


def test_a_run_that_keeps_killing_its_worker_fails(ws):
    run = runs.submit(ws, ADMIN, kind_of(die), Nothing())
    while not runs.get_run(ws, ADMIN, run.id).state.is_final:
        with pytest.raises(Died):
            attempt(ws, kind_of(die), run)
        let_lapse(ws)
    assert "stopped 6 times" in runs.get_run(ws, ADMIN, run.id).error


def test_a_run_past_its_deadline_is_stopped(ws):
    def work(job):
        assert cypher(ws, "MATCH (run:Run) RETURN run.deadline AS at")[0]["at"]
        let_lapse(ws, "deadline")
        job.progress("too late")
        return {}

    run = runs.perform(ws, ADMIN, kind_of(work, timeout_seconds=300), Nothing())
    assert run.state == "failed" and "ran out of time" in run.error


def test_a_cancelled_run_stops_and_can_be_retried(ws):
    def work(job):
        if job.run.attempt == 1:
            runs.cancel_run(ws, CONTRIBUTOR, job.run.id)
        return job.step("work", dict)

    kind = kind_of(work)
    run = runs.perform(ws, CONTRIBUTOR, kind, Nothing())
    assert run.state == "cancelled"
    with pytest.raises(Forbidden):
        runs.retry_run(ws, REVIEWER, run.id)
    runs.retry_run(ws, CONTRIBUTOR, run.id)
    assert attempt(ws, kind, run).state == "succeeded"
    with pytest.raises(Conflict):
        runs.cancel_run(ws, ADMIN, run.id)


def test_a_failure_is_kept_with_its_cause_and_a_fault_leaks_nothing(ws):
    def refuse(job):
        job.step("check", lambda: (_ for _ in ()).throw(InvalidInput("No such thing.")))

    refused = runs.perform(ws, ADMIN, kind_of(refuse), Nothing())
    with pytest.raises(InvalidInput, match="No such thing"):
        refused.result_or_raise()
    root, step = runs.list_spans(ws, ADMIN, refused.id)
    assert (step.name, step.parent_id, step.error) == ("check", root.id, "InvalidInput")
    faulty = runs.perform(ws, ADMIN, kind_of(lambda job: {}["a secret"]), Nothing())
    assert "KeyError" in faulty.error and "secret" not in faulty.error


def test_a_run_that_waits_its_turn_is_left_in_the_queue(ws):
    run = runs.submit(ws, ADMIN, kind_of(die), Nothing())
    let_lapse(ws)
    assert runs.get_run(ws, ADMIN, run.id).attempt == 1


def test_work_accepted_while_redis_is_down_or_wiped_is_done(ws, tmp_path):
    files = {"memo.md": "The third floor will be painted in March."}
    cut_off = Corpus(dataclasses.replace(ws, queue=Queue(f"unix://{tmp_path}/nothing.sock")))
    accepted = [cut_off.submit(files, "first"), Corpus(ws).submit(files, "second")]
    ws.redis.flushdb()
    let_lapse(ws)
    with worker_thread(ws):
        eventually(lambda: all(runs.get_run(ws, ADMIN, run.id).state == "succeeded" for run in accepted), 180)
    assert len(cypher(ws, "MATCH (v:DocumentVersion) RETURN v.id")) == 2
