"""The client for ordinary code."""

import inspect
import time
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, Unpack

from becausal.client import _arguments as arguments
from becausal.client import _operations as operations
from becausal.client._courier import Courier
from becausal.client._graphql import Connection
from becausal.client._spool import Undelivered
from becausal.client._waiting import Patience
from becausal.schema.approvals import Approval
from becausal.schema.decisions import decision_id
from becausal.schema.errors import InvalidInput, Unavailable
from becausal.schema.policies import PolicyCheck
from becausal.schema.precedents import Precedents

T = TypeVar("T")


class Client:
    """A connection to the server at `url`, as the holder of `token`. Threads may share it.

    They default to BECAUSAL_URL and BECAUSAL_TOKEN. With `spool`, a file's path, decisions and outcomes
    are written there and delivered in the background.
    """

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        timeout: float | None = 600,
        spool: str | PathLike[str] | None = None,
    ) -> None:
        self._connection = Connection(url, token, timeout)
        self._courier = Courier(Path(spool).expanduser(), Connection(url, token, timeout)) if spool else None

    def gather_context(
        self, fetch: Callable[[], T], /, **source: Unpack[arguments.Source]
    ) -> arguments.Gathered[T]:
        """Call `fetch`, and note what came back, from where and when. Nothing is sent."""
        described = arguments.described(source)
        if inspect.iscoroutine(value := fetch()):
            value.close()
            raise InvalidInput("The fetch is asynchronous; use AsyncClient.")
        return arguments.gathered(described, value)

    def find_precedents(self, text: str, **options: Unpack[arguments.PrecedentArguments]) -> Precedents:
        """Like cases, best first, with warnings if `proposal` departs from them."""
        return self._do(operations.find_precedents(arguments.precedent_request(text, options)))

    def check_policy(self, policy: str, case: arguments.Record, *, version: int | None = None) -> PolicyCheck:
        """Only the verdict `allowed` means that the case may go ahead as it is."""
        return self._do(operations.check_policy(policy, case, version))

    def request_approval(self, subject: str, **options: Unpack[arguments.ApprovalArguments]) -> Approval:
        """It is pending until someone else, who has its role, answers."""
        return self._do(operations.request_approval(arguments.approval_request(subject, options)))

    def wait_for_approval(self, approval: str | Approval, *, timeout: float | None = None) -> Approval:
        """As it stands when it is answered or time is up. A timeout of 0 only looks."""
        patience = Patience(timeout)
        while not (final := patience.final(self._look_at(approval))):
            time.sleep(patience.pause())
        return final

    def record_decision(self, rationale: str, **fields: Unpack[arguments.DecisionArguments]) -> str:
        """Returns its id. Give an `id` of your own to make the call harmless to repeat."""
        draft = arguments.decision_draft(rationale, fields)
        if not self._courier:
            return self._do(operations.record_decision(draft))
        self._courier.add("decision", decision_id(draft["id"]), draft)
        return decision_id(draft["id"])

    def record_outcome(
        self,
        decision: str,
        verdict: Literal["good", "mixed", "bad"],
        **fields: Unpack[arguments.OutcomeArguments],
    ) -> None:
        """How a decision turned out."""
        draft = arguments.outcome_draft(verdict, fields)
        if self._courier:
            self._courier.add("outcome", decision_id(decision), draft)
        else:
            self._do(operations.record_outcome(decision, draft))

    def flush(self, timeout: float = 30, *, retry: bool = False) -> list[Undelivered]:
        """Wait until the spool is delivered, and return what the server refused. `retry` resends that."""
        return self._courier.flush(timeout, retry=retry) if self._courier else []

    def undelivered(self) -> list[Undelivered]:
        """All that is in the spool, waiting or refused."""
        return self._courier.spool.every() if self._courier else []

    def discard(self, entry: Undelivered) -> None:
        """Remove an entry from the spool for good."""
        if self._courier:
            self._courier.spool.remove([entry])

    def graphql(self, operation: str, /, **variables: Any) -> dict[str, Any]:
        """Return the operation's `data`, or raise its first error."""
        return self._connection.graphql(operation, **variables)

    def close(self) -> None:
        """Gives the spool a few seconds to be delivered."""
        if self._courier:
            self._courier.close()
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _do(self, operation: operations.Operation[T]) -> T:
        return operation.result(self.graphql(operation.text, **operation.variables))

    def _look_at(self, approval: str | Approval) -> Approval | Unavailable:
        try:
            return self._do(operations.get_approval(approval))
        except Unavailable as error:
            return error
