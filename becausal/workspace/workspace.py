"""One organisation's store, with the models that read it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from redis import Redis

from becausal.graph.database import Database, Transaction
from becausal.graph.ledger import Change
from becausal.language.llm import Llm
from becausal.runtime.files import FileStore
from becausal.runtime.queue import Queue
from becausal.schema.access import Caller
from becausal.schema.protocols import ClaimReader, Clock, Embedder
from becausal.schema.settings import Settings

T = TypeVar("T")


@dataclass(frozen=True)
class Workspace:
    settings: Settings
    clock: Clock
    db: Database
    redis: Redis
    queue: Queue
    files: FileStore
    embedder: Embedder
    reader: ClaimReader
    mcp_server: Callable[["Workspace", Caller], Any]
    """Makes our own MCP server for a caller. Research is its client, from a layer that may not import it."""
    llm: Llm | None = None
    """None unless a provider was chosen."""

    def change(self, caller: Caller, action: str, work: Callable[[Change], T]) -> T:
        """Do `work` and append its audit entry, in one transaction. `work` may be called more than once."""

        def audited(transaction: Transaction) -> T:
            change = Change(transaction, caller.name, action, self.clock.now())
            result = work(change)
            change.append_entry()
            return result

        return self.db.write(audited)
