"""Moves nudges that have come due into the inbox, and out through the webhook."""

import datetime as dt
import logging

from becausal.graph import nudges
from becausal.graph.ledger import Change
from becausal.reasoning.nudges import webhook
from becausal.schema.access import SYSTEM, Caller
from becausal.schema.nudges import WebhookState
from becausal.workspace import Workspace

_log = logging.getLogger(__name__)
_MOST_ATTEMPTS = 10
_MOST_A_MINUTE = 20
_CLAIM = dt.timedelta(minutes=2)


def deliver_due(ws: Workspace, visitor: Caller | None = None) -> list[str]:
    def deliver(tx: Change) -> list[str]:
        has_webhook = ws.settings.nudges.webhook_url is not None
        delivered = nudges.deliver(tx, visitor.name if visitor else None, webhook=has_webhook)
        tx.about(*delivered)
        if not delivered:
            tx.nothing_changed()
        return delivered

    return ws.change(visitor or SYSTEM, "nudge.deliver", deliver)


def deliver_and_send(ws: Workspace) -> None:
    """The most pressing goes first. After a failure the rest wait a minute, since they would fail alike."""
    deliver_due(ws)
    for _ in range(_MOST_A_MINUTE if ws.settings.nudges.webhook_url else 0):
        if not _send_next(ws):
            return


def _send_next(ws: Workspace) -> bool:
    now = ws.clock.now()
    claimed = ws.db.write(lambda tx: nudges.claim(tx, now, now + _CLAIM))
    if claimed is None:
        return False
    nudge_id, attempt = claimed
    failure = webhook.send(ws.settings.nudges, nudges.by_ids(ws.db, [nudge_id])[nudge_id], now)
    state, again_at = WebhookState.SENT, None
    if failure:
        _log.warning("Attempt %d to send %s failed: %s", attempt, nudge_id, failure.reason)
        state = WebhookState.FAILED
        if failure.may_pass and attempt < _MOST_ATTEMPTS:
            state = WebhookState.PENDING
            again_at = now + dt.timedelta(seconds=max(30 * 2**attempt, failure.wait_seconds))
    reason = failure.reason if failure else None
    ws.db.write(lambda tx: nudges.note_sending(tx, nudge_id, state, reason, again_at))
    return failure is None
