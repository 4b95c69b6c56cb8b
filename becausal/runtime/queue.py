"""The job queue. arq is in maintenance, so nothing else imports it.

The queue only wakes a worker: the Run node is the record, so losing Redis loses no work.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from arq import ArqRedis, Worker, cron, func
from arq.constants import default_queue_name
from arq.jobs import Job, JobStatus
from redis.exceptions import RedisError

T = TypeVar("T")

_log = logging.getLogger(__name__)
_FUNCTION = "run"
_TICKS = "arq:ticks"
# Runs have deadlines of their own; this only bounds how long arq remembers a killed worker's job.
_LONGEST_JOB_SECONDS = 7 * 24 * 3600
_SECONDS_TO_RECONNECT = 1.0


@dataclass(frozen=True)
class Tasks:
    """What a worker does. Each is called in a thread."""

    execute: Callable[[str, int], object]
    tick: Callable[[], object]
    """Called once a minute, by one worker."""


class Queue:
    def __init__(self, redis_url: str) -> None:
        self._url = redis_url

    def enqueue(self, run_id: str, attempt: int) -> None:
        """If Redis is down nothing is lost: the sweeper enqueues the run later."""
        job_id = f"{run_id}:{attempt}"
        try:
            self._call(lambda redis: redis.enqueue_job(_FUNCTION, run_id, attempt, _job_id=job_id))
        except (RedisError, OSError) as error:
            _log.warning("Could not enqueue %s: %s", job_id, type(error).__name__)

    def is_waiting(self, run_id: str, attempt: int) -> bool:
        status = self._call(lambda redis: Job(f"{run_id}:{attempt}", redis).status())
        return status in (JobStatus.queued, JobStatus.deferred)

    async def serve(self, tasks: Tasks, most_jobs: int) -> None:
        """Work until cancelled, waiting out any loss of Redis."""
        await asyncio.gather(
            self._keep(lambda redis: _for_runs(redis, tasks, most_jobs)),
            self._keep(lambda redis: _for_ticks(redis, tasks)),
        )

    async def _keep(self, worker: Callable[[ArqRedis], Worker]) -> None:
        while True:
            redis = self._connect()
            try:
                await worker(redis).main()
            except (RedisError, OSError) as error:
                _log.warning("The queue is not answering: %s", type(error).__name__)
                await asyncio.sleep(_SECONDS_TO_RECONNECT)
            finally:
                await redis.aclose(close_connection_pool=True)

    def _call(self, action: Callable[[ArqRedis], Awaitable[T]]) -> T:
        async def connected() -> T:
            redis = self._connect()
            try:
                return await action(redis)
            finally:
                await redis.aclose(close_connection_pool=True)

        return asyncio.run(connected())

    def _connect(self) -> ArqRedis:
        redis: ArqRedis = ArqRedis.from_url(self._url, socket_connect_timeout=5, socket_timeout=30)
        redis.job_serializer, redis.job_deserializer = _encode, json.loads
        return redis


def _encode(job: dict[str, Any]) -> bytes:
    # arq would pickle, which would let whoever can write to Redis run code in a worker.
    return json.dumps(job, default=str).encode()


def _for_runs(redis: ArqRedis, tasks: Tasks, most_jobs: int) -> Worker:
    async def execute(_: object, run_id: str, attempt: int) -> None:
        await asyncio.to_thread(tasks.execute, run_id, attempt)

    function = func(execute, name=_FUNCTION, max_tries=1)  # type: ignore[arg-type]
    return _worker(redis, default_queue_name, functions=[function], max_jobs=most_jobs, poll_delay=0.1)


def _for_ticks(redis: ArqRedis, tasks: Tasks) -> Worker:
    """With a queue of its own, so that long runs cannot keep a schedule waiting."""

    async def tick(_: object) -> None:
        await asyncio.to_thread(tasks.tick)

    each_minute = cron(tick, name="tick", second=0, timeout=55)  # type: ignore[arg-type]
    return _worker(redis, _TICKS, cron_jobs=[each_minute], max_jobs=1, poll_delay=0.5)


def _worker(redis: ArqRedis, queue: str, **options: Any) -> Worker:
    async def take(job: dict[str, Any]) -> None:
        # arq would leave a killed worker's jobs at the queue's head, and it reads only the first hundred.
        await redis.zrem(queue, job["job_id"])

    return Worker(
        queue_name=queue,
        redis_pool=redis,
        on_job_start=take,  # type: ignore[arg-type]
        job_serializer=_encode,
        job_deserializer=json.loads,
        job_timeout=_LONGEST_JOB_SECONDS,
        keep_result=0,
        handle_signals=False,
        **options,
    )
