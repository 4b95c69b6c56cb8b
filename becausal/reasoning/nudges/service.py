"""The inbox, and responses to what is in it."""

import datetime as dt
from collections.abc import Sequence

from becausal.graph import nudges
from becausal.graph.database import Row
from becausal.graph.ledger import Change
from becausal.reasoning.engagements.accepting import engagement_from_nudge
from becausal.reasoning.nudges.delivery import deliver_due
from becausal.schema.access import Caller, Role
from becausal.schema.base import new_id, page_size
from becausal.schema.errors import Conflict, InvalidInput, NotFound
from becausal.schema.nudges import SNOOZE_DAYS, Nudge, NudgeResponse, NudgeState, Response
from becausal.schema.signals import in_utc
from becausal.workspace import Workspace

_LEADS_TO = {
    Response.ACCEPT: NudgeState.ACCEPTED,
    Response.EXPLORE: NudgeState.EXPLORED,
    Response.SNOOZE: NudgeState.SNOOZED,
    Response.DISMISS: NudgeState.DISMISSED,
}
_LONGEST_NOTE = 2000


def visit_inbox(ws: Workspace, caller: Caller) -> list[Nudge]:
    """What awaits the caller's response, by priority. This is the visit that some nudges wait for."""
    caller.require(Role.READER)
    deliver_due(ws, caller)
    waiting = nudges.queue(ws.db, (NudgeState.DELIVERED, NudgeState.EXPLORED), caller.name)
    return list(nudges.by_ids(ws.db, waiting).values())


def list_nudges(
    ws: Workspace, caller: Caller, state: NudgeState | None = None, *, skip: int = 0, limit: int = 200
) -> list[Nudge]:
    """Everyone's. It delivers none."""
    caller.require(Role.READER)
    found = nudges.queue(
        ws.db, [state] if state else list(NudgeState), skip=max(skip, 0), limit=page_size(limit)
    )
    return list(nudges.by_ids(ws.db, found).values())


def get_nudges(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, Nudge]:
    caller.require(Role.READER)
    return nudges.by_ids(ws.db, ids)


def get_nudge(ws: Workspace, caller: Caller, nudge_id: str) -> Nudge:
    return get_nudges(ws, caller, [nudge_id]).get(nudge_id) or _missing(nudge_id)


def respond_to_nudge(
    ws: Workspace,
    caller: Caller,
    nudge_id: str,
    response: Response,
    note: str | None = None,
    at: dt.date | dt.datetime | None = None,
) -> Nudge:
    """Accepting or dismissing twice is the same as once. `at` replays a response from the past."""
    caller.require(Role.CONTRIBUTOR)
    why = (note or "").strip() or None
    if why and len(why) > _LONGEST_NOTE:
        raise InvalidInput(f"A note has at most {_LONGEST_NOTE:,} characters; shorten it.")

    def respond(tx: Change) -> Nudge:
        nudge = nudges.lock(tx, nudge_id) or _missing(nudge_id)
        if nudge.recipient not in (None, caller.name):
            caller.require(Role.REVIEWER)
        if nudge.state.is_final:
            if nudge.state is not _LEADS_TO[response]:
                raise Conflict(f"This nudge is already {nudge.state}; see `becausal nudges` for open ones.")
            tx.nothing_changed()
            return nudge
        given = NudgeResponse(
            id=new_id("response"),
            response=response,
            responded_by=caller.name,
            at=_when(nudge, at, tx.at),
            note=why,
        )
        is_accepted = response is Response.ACCEPT
        opened = engagement_from_nudge(ws, tx, nudge, given.at.date()) if is_accepted else None
        nudges.respond(tx, nudge.id, given, _changes(nudge, given), opened)
        tx.about(nudge.id, given.id, response=response.value)
        return nudges.by_ids(tx, [nudge.id])[nudge.id]

    return ws.change(caller, f"nudge.{response}", respond)


def _when(nudge: Nudge, at: dt.date | dt.datetime | None, now: dt.datetime) -> dt.datetime:
    if at is None:
        return now
    if not nudge.raised_at.date() <= in_utc(at).date() <= (now + dt.timedelta(days=1)).date():
        raise InvalidInput(f"A response is dated from {nudge.raised_at:%Y-%m-%d} to today; correct the date.")
    return min(max(in_utc(at), nudge.raised_at), now)


def _changes(nudge: Nudge, given: NudgeResponse) -> Row:
    """Whoever responds has seen it, so nothing more is sent until a snooze runs out."""
    is_snooze = given.response is Response.SNOOZE
    return {
        "state": _LEADS_TO[given.response].value,
        "delivered_at": nudge.delivered_at or given.at,
        "due_at": given.at + dt.timedelta(days=SNOOZE_DAYS) if is_snooze else min(nudge.due_at, given.at),
        "send_at": None,
    }


def _missing(nudge_id: str) -> Nudge:
    raise NotFound(f"No nudge has the id {nudge_id[:80]}; see `becausal nudges list`.")
