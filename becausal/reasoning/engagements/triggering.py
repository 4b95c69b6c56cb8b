"""Reassesses the implementations whose date has come, or whose alert has fired."""

import datetime as dt
import logging

from becausal.graph import alerts, implementations
from becausal.reasoning.engagements import keeping
from becausal.reasoning.engagements.reassessing import reassess
from becausal.schema.access import SYSTEM
from becausal.schema.engagements import Implementation, Reassessment, ReassessmentTrigger
from becausal.schema.errors import CallerError
from becausal.schema.signals import AlertState
from becausal.workspace import Workspace

QUIET = dt.timedelta(minutes=10)
"""An engagement that is being edited, or whose history is being entered, is left alone until then."""

_log = logging.getLogger(__name__)


def reassess_due(ws: Workspace) -> list[Reassessment]:
    """Each is made as of the day that called for it, so a late worker finds what a punctual one would."""
    now, made = ws.clock.now(), []
    for engagement_id in implementations.due(ws.db, now.date(), now - QUIET):
        try:
            done = keeping.implementation_of(keeping.find(ws.db, engagement_id))
            if occasion := _occasion(ws, done, now.date()):
                made.append(reassess(ws, SYSTEM, engagement_id, occasion[0], trigger=occasion[1]))
        except CallerError as error:
            _log.warning("%s was not reassessed: %s", engagement_id, type(error).__name__)
    return made


def _occasion(
    ws: Workspace, done: Implementation, today: dt.date
) -> tuple[dt.date, ReassessmentTrigger] | None:
    last = done.reassessments[-1].assessed_on if done.reassessments else dt.date.min
    if done.reassess_on and done.reassess_on <= today:
        return max(done.reassess_on, last), ReassessmentTrigger.TIMER
    fired = (
        a.fired_at.date() for a in alerts.alerts(ws.db, owner=done.id) if a.state is not AlertState.WITHDRAWN
    )
    day = max((each for each in fired if last < each <= today), default=None)
    return (day, ReassessmentTrigger.ALERT) if day else None
