"""Delivers the spool in order, from a thread.

An entry leaves the spool only once the server has acknowledged it, and the server takes each id once.
So a crash or a lost reply, at any moment, neither loses nor repeats one.
"""

import logging
import random
import threading
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path

from becausal.client._arguments import Json
from becausal.client._graphql import Connection, NotGraphql
from becausal.client._operations import RECORD_DECISIONS, RECORD_OUTCOME
from becausal.client._spool import Kind, Spool, Undelivered
from becausal.schema.errors import (
    BecausalError,
    CallerError,
    Conflict,
    Forbidden,
    Unauthenticated,
    Unavailable,
)

_log = logging.getLogger("becausal.client")
_BATCH = 50
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 30.0
_SECONDS_TO_CLOSE = 5.0
_MOST_FAULTS = 5
_NOT_THE_ENTRYS_FAULT = (Unavailable, Unauthenticated, Forbidden, NotGraphql)
_DECIDED_AT = "query ($id: ID!) { decision(id: $id) { decidedAt } }"
_TIME_FIELD = {"decision": "decided_at", "outcome": "observed_at"}


class Courier:
    def __init__(self, path: Path, connection: Connection) -> None:
        self.spool, self._connection = Spool(path), connection
        self._wake, self._hurry, self._closed = threading.Event(), threading.Event(), threading.Event()
        self._round = threading.Condition()
        self._obstacle: BecausalError | None = None
        self._faults: Counter[int] = Counter()
        threading.Thread(target=self._keep_delivering, name="becausal spool", daemon=True).start()

    def add(self, kind: Kind, decision: str, content: Json) -> None:
        self.spool.add(kind, decision, content, datetime.now(UTC).isoformat())
        self._wake.set()

    def flush(self, timeout: float, *, retry: bool = False, patient: bool = True) -> list[Undelivered]:
        if retry:
            self.spool.try_all_again()
        deadline = time.monotonic() + timeout
        with self._round:
            self._obstacle = None
            while self.spool.waiting(1):
                left, obstacle = deadline - time.monotonic(), self._obstacle
                if obstacle and (isinstance(obstacle, CallerError) or not patient):
                    raise obstacle
                if left <= 0:
                    cause = obstacle or "The server has not taken it all yet."
                    raise Unavailable(f"{cause} What is left is safe in {self.spool.path}.")
                self._wake.set()
                self._hurry.set()
                self._round.wait(min(left, 1))
        return [entry for entry in self.spool.every() if entry.error]

    def close(self) -> None:
        """What cannot be delivered now is delivered by the next client that opens this spool."""
        if self._closed.is_set():
            return
        try:
            self.flush(_SECONDS_TO_CLOSE, patient=False)
        except BecausalError:
            _log.warning("Undelivered entries wait in %s for the next client", self.spool.path)
        for event in (self._closed, self._wake, self._hurry):
            event.set()
        self.spool.close()

    def _keep_delivering(self) -> None:
        pause = 0.0
        while not self._closed.is_set():
            self._wake.clear()
            obstacle = self._deliver_all()
            if obstacle and not pause and not self._closed.is_set():
                _log.warning("Delivery waits, and nothing is lost: %s", obstacle)
            with self._round:
                self._obstacle = obstacle
                self._hurry.clear()
                if obstacle is None or isinstance(obstacle, CallerError):
                    self._round.notify_all()
            pause = min(max(2 * pause, _FIRST_PAUSE), _LONGEST_PAUSE) if obstacle else 0.0
            # Jitter keeps agents that lost the server together from returning together.
            (self._hurry if obstacle else self._wake).wait(pause * random.uniform(0.5, 1) or _LONGEST_PAUSE)
        self._connection.close()

    def _deliver_all(self) -> BecausalError | None:
        try:
            while entries := self.spool.waiting(_BATCH):
                self._deliver(list(takewhile(lambda entry: entry.kind == "decision", entries)) or entries[:1])
        except BecausalError as error:
            return error
        except Exception as error:
            return BecausalError(f"Delivery met a fault ({type(error).__name__}).")
        return None

    def _deliver(self, entries: list[Undelivered]) -> None:
        try:
            errors = self._send(entries)
        except _NOT_THE_ENTRYS_FAULT:
            raise
        except BecausalError as error:
            if len(entries) > 1:
                for entry in entries:
                    self._deliver([entry])
                return
            self._faults[entries[0].number] += 1
            if not isinstance(error, CallerError) and self._faults[entries[0].number] < _MOST_FAULTS:
                raise
            errors = [str(error)]
        self.spool.remove([entry for entry, problem in zip(entries, errors, strict=True) if not problem])
        for entry, problem in zip(entries, errors, strict=True):
            if problem:
                _log.error("The server refused the %s of %s; see undelivered()", entry.kind, entry.decision)
                self.spool.set_aside(entry, problem)

    def _send(self, entries: list[Undelivered]) -> list[str | None]:
        """Each one's error, or None."""
        if entries[0].kind == "outcome":
            self._connection.graphql(RECORD_OUTCOME, decision=entries[0].decision, outcome=_dated(entries[0]))
            return [None]
        receipts = self._record([_dated(entry) for entry in entries])
        return [
            None if receipt["errorCode"] == Conflict.code and self._is_repeat(entry) else receipt["error"]
            for entry, receipt in zip(entries, receipts, strict=True)
        ]

    def _is_repeat(self, entry: Undelivered) -> bool:
        """A caller that repeats a decision under its own id differs only in the time that we gave it."""
        if "decided_at" not in entry.content:
            with suppress(CallerError):
                first = self._connection.graphql(_DECIDED_AT, id=entry.decision)["decision"]["decidedAt"]
                receipts = self._record([entry.content, entry.content | {"decided_at": first}])
                return any(not receipt["error"] for receipt in receipts)
        return False

    def _record(self, drafts: list[Json]) -> list[Json]:
        return list(self._connection.graphql(RECORD_DECISIONS, decisions=drafts)["recordDecisions"])


def _dated(entry: Undelivered) -> Json:
    """It happened when it was spooled, however much later it arrives."""
    return {_TIME_FIELD[entry.kind]: entry.spooled_at} | entry.content
