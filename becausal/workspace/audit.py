"""Reads and checks the audit ledger."""

import re

from becausal.graph import ledger, ledger_check
from becausal.schema.access import Caller, Role
from becausal.schema.audit import AuditEntry, AuditReport
from becausal.schema.base import page_size
from becausal.schema.errors import InvalidInput
from becausal.workspace import Workspace


def verify(ws: Workspace, caller: Caller, saved_head: str | None = None) -> AuditReport:
    caller.require(Role.READER)
    if saved_head is not None:
        saved_head = saved_head.strip().lower()
        if not re.fullmatch(r"[0-9a-f]{64}", saved_head):
            raise InvalidInput("A head is the 64 hexadecimal digits that an earlier `audit verify` printed.")
    return ledger_check.verify(ws.db, saved_head)


def list_entries(
    ws: Workspace, caller: Caller, subject: str | None, limit: int, skip: int = 0
) -> list[AuditEntry]:
    caller.require(Role.READER)
    return ledger.latest(ws.db, subject, page_size(limit), max(skip, 0))
