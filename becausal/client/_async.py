"""The client for asyncio. Nothing in it blocks the event loop."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, Unpack

from becausal.client import _arguments as arguments
from becausal.client import _operations as operations
from becausal.client._courier import Courier
from becausal.client._graphql import AsyncConnection, Connection
from becausal.client._spool import Undelivered
from becausal.client._waiting import Patience
from becausal.schema.approvals import Approval
from becausal.schema.decisions import decision_id
from becausal.schema.errors import Unavailable
from becausal.schema.policies import PolicyCheck
from becausal.schema.precedents import Precedents

T = TypeVar("T")


class AsyncClient:
    """`Client`, with every method to be awaited."""

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        timeout: float | None = 600,
        spool: str | PathLike[str] | None = None,
    ) -> None:
        self._connection = AsyncConnection(url, token, timeout)
        self._courier = Courier(Path(spool).expanduser(), Connection(url, token, timeout)) if spool else None

    async def gather_context(
        self, fetch: Callable[[], Awaitable[T] | T], /, **source: Unpack[arguments.Source]
    ) -> arguments.Gathered[T]:
        described, fetched = arguments.described(source), fetch()
        value: Any = await fetched if inspect.isawaitable(fetched) else fetched
        return arguments.gathered(described, value)

    async def find_precedents(self, text: str, **options: Unpack[arguments.PrecedentArguments]) -> Precedents:
        return await self._do(operations.find_precedents(arguments.precedent_request(text, options)))

    async def check_policy(
        self, policy: str, case: arguments.Record, *, version: int | None = None
    ) -> PolicyCheck:
        return await self._do(operations.check_policy(policy, case, version))

    async def request_approval(
        self, subject: str, **options: Unpack[arguments.ApprovalArguments]
    ) -> Approval:
        return await self._do(operations.request_approval(arguments.approval_request(subject, options)))

    async def wait_for_approval(self, approval: str | Approval, *, timeout: float | None = None) -> Approval:
        patience = Patience(timeout)
        while not (final := patience.final(await self._look_at(approval))):
            await asyncio.sleep(patience.pause())
        return final

    async def record_decision(self, rationale: str, **fields: Unpack[arguments.DecisionArguments]) -> str:
        draft = arguments.decision_draft(rationale, fields)
        if not self._courier:
            return await self._do(operations.record_decision(draft))
        await asyncio.to_thread(self._courier.add, "decision", decision_id(draft["id"]), draft)
        return decision_id(draft["id"])

    async def record_outcome(
        self,
        decision: str,
        verdict: Literal["good", "mixed", "bad"],
        **fields: Unpack[arguments.OutcomeArguments],
    ) -> None:
        draft = arguments.outcome_draft(verdict, fields)
        if self._courier:
            await asyncio.to_thread(self._courier.add, "outcome", decision_id(decision), draft)
        else:
            await self._do(operations.record_outcome(decision, draft))

    async def flush(self, timeout: float = 30, *, retry: bool = False) -> list[Undelivered]:
        return await asyncio.to_thread(self._courier.flush, timeout, retry=retry) if self._courier else []

    async def undelivered(self) -> list[Undelivered]:
        return await asyncio.to_thread(self._courier.spool.every) if self._courier else []

    async def discard(self, entry: Undelivered) -> None:
        if self._courier:
            await asyncio.to_thread(self._courier.spool.remove, [entry])

    async def graphql(self, operation: str, /, **variables: Any) -> dict[str, Any]:
        return await self._connection.graphql(operation, **variables)

    async def close(self) -> None:
        if self._courier:
            await asyncio.to_thread(self._courier.close)
        await self._connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _do(self, operation: operations.Operation[T]) -> T:
        return operation.result(await self.graphql(operation.text, **operation.variables))

    async def _look_at(self, approval: str | Approval) -> Approval | Unavailable:
        try:
            return await self._do(operations.get_approval(approval))
        except Unavailable as error:
            return error
