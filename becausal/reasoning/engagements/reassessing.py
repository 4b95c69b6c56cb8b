"""Reassesses an implementation, and updates the frame, beliefs, the decision, nudges and the model."""

import datetime as dt
from collections.abc import Sequence

from becausal.graph import alerts, engagements, implementations
from becausal.graph.decisions import actor_id
from becausal.graph.ledger import Change
from becausal.reasoning.decisions.outcomes import record_outcome_in
from becausal.reasoning.engagements import adjusting, keeping, results
from becausal.reasoning.engagements.assessing import Assessment, assess
from becausal.reasoning.engagements.beliefs import scored
from becausal.reasoning.engagements.findings import Findings
from becausal.reasoning.engagements.learning import learn
from becausal.reasoning.engagements.nudging import nudge_for
from becausal.reasoning.engagements.persuading import Situation
from becausal.reasoning.engagements.wording import figure
from becausal.reasoning.nudges.raising import raise_nudge
from becausal.schema.access import Caller, Role
from becausal.schema.base import new_id
from becausal.schema.beliefs import Belief
from becausal.schema.claims import Movement
from becausal.schema.decisions import OutcomeDraft, Verdict
from becausal.schema.engagement_scores import Adjustment
from becausal.schema.engagements import (
    Conclusion,
    Engagement,
    Implementation,
    Phase,
    Reassessment,
    ReassessmentTrigger,
)
from becausal.schema.errors import Conflict
from becausal.schema.predictions import AccuracyRecord
from becausal.schema.signals import AlertState
from becausal.workspace import Workspace

_RETRY_AFTER = dt.timedelta(days=14)
_MOST_TRIES = 6
_MOST_OBSERVATIONS = 2
_VERDICTS = {
    Conclusion.VALIDATED: Verdict.GOOD,
    Conclusion.PARTLY_VALIDATED: Verdict.MIXED,
    Conclusion.NOT_VALIDATED: Verdict.BAD,
}


def reassess(
    ws: Workspace,
    caller: Caller,
    engagement_id: str,
    on: dt.date | None = None,
    adjustments: Sequence[Adjustment] = (),
    trigger: ReassessmentTrigger = ReassessmentTrigger.HAND,
) -> Reassessment:
    """As of `on`. Repeated on the same day with the same findings, it returns the one already made."""
    caller.require(Role.CONTRIBUTOR)

    def work(tx: Change) -> None:
        before = keeping.locked(tx, engagement_id)
        done = keeping.implementation_of(before)
        day = _day(tx, done, on)
        engagement = adjusting.adjust_in(tx, before, adjustments, day)
        interim = _is_interim(done, day)
        found = assess(tx, engagement, done, day, interim)
        if not _repeats(done, day, found.records):
            _record(ws, tx, engagement, found, _summed_up(engagement, done, found, trigger, interim))
        elif not interim and done.reassess_on and done.reassess_on <= day:
            implementations.set_due(tx, done.id, None)
        elif engagement is before:
            tx.nothing_changed()

    ws.change(caller, "engagement.reassess", work)
    _review_model(ws, caller, keeping.find(ws.db, engagement_id))
    return keeping.implementation_of(keeping.find(ws.db, engagement_id)).reassessments[-1]


def _day(tx: Change, done: Implementation, on: dt.date | None) -> dt.date:
    if done.began_on is None:
        raise Conflict(
            "The implementation has not begun, so there is nothing to assess; advance it to pilot or active."
        )
    if done.reassessments:
        return keeping.day_of(tx.at, on, done.reassessments[-1].assessed_on, "it was last reassessed")
    return keeping.day_of(tx.at, on, done.began_on, "the implementation began")


def _is_interim(done: Implementation, day: dt.date) -> bool:
    was_due = any(not each.interim for each in done.reassessments)
    if done.phase is Phase.ROLLED_BACK and done.rolled_out_on:
        return not was_due and (done.changes[-1].changed_on - done.rolled_out_on).days < done.reassess_after
    return not was_due and done.reassess_on is not None and day < done.reassess_on


def _repeats(done: Implementation, day: dt.date, records: Sequence[AccuracyRecord]) -> bool:
    last = done.reassessments[-1] if done.reassessments else None
    return bool(
        last and last.assessed_on == day and [e.note for e in last.records] == [e.note for e in records]
    )


def _summed_up(
    engagement: Engagement,
    done: Implementation,
    found: Assessment,
    trigger: ReassessmentTrigger,
    interim: bool,
) -> Reassessment:
    findings = Findings(engagement, engagement.hypothesis(done.hypothesis), found.records)
    return Reassessment(
        id=new_id("reassessment"),
        assessed_on=found.records[0].assessed_on,
        trigger=trigger,
        interim=interim,
        conclusion=findings.conclusion,
        summary=findings.summary,
        lesson=findings.lesson,
        cautions=tuple(found.cautions),
        records=tuple(found.records),
    )


def _record(ws: Workspace, tx: Change, engagement: Engagement, found: Assessment, made: Reassessment) -> None:
    done = keeping.implementation_of(engagement)
    for record in made.records:
        results.record_result(tx, record)
    implementations.add_reassessment(tx, done, made)
    implementations.set_due(tx, done.id, _next_due(done, made, tx.at.date()))
    _rescore(tx, engagement, found, made)
    engagement = keeping.find(tx, engagement.id)
    findings = Findings(engagement, engagement.hypothesis(done.hypothesis), made.records)
    beliefs = learn(ws, tx, findings, made, found.overlapped)
    _tell_decision(tx, done, findings, made)
    _nudge(ws, tx, findings, made, beliefs)


def _next_due(done: Implementation, made: Reassessment, today: dt.date) -> dt.date | None:
    """It looks again while something measurable is unsettled, though not for ever."""
    if made.interim or done.phase.is_final:
        return done.reassess_on
    unsettled = any(e.prediction.targeted and e.prediction.metric and not e.rating for e in made.records)
    tries = 1 + sum(not each.interim for each in done.reassessments)
    return max(made.assessed_on + _RETRY_AFTER, today) if unsettled and tries < _MOST_TRIES else None


def _rescore(tx: Change, engagement: Engagement, found: Assessment, made: Reassessment) -> None:
    changes = []
    for record in made.records:
        outcome = engagement.outcome(record.prediction.outcome)
        if (now := found.satisfaction.get(outcome.name, outcome.satisfaction)) != outcome.satisfaction:
            reason = f"Its metric stands at {figure(record.observed or 0, outcome.unit)}."
            to = Adjustment(outcome=outcome.name, satisfaction=now, reason=reason)
            changes.append(adjusting.changed(outcome, to, tx.actor, made.assessed_on, measured=True))
    implementations.add_outcome_changes(tx, engagement, changes, made.id)


def _tell_decision(tx: Change, done: Implementation, findings: Findings, made: Reassessment) -> None:
    """A rollback has had the last word, and an early look speaks only of harm."""
    verdict = _VERDICTS.get(made.conclusion)
    if verdict is None or done.phase is Phase.ROLLED_BACK or (made.interim and not findings.harms):
        return
    measures = {
        each.prediction.outcome: each.model_dump(
            mode="json", include={"rating", "observed", "change", "points"}
        )
        for each in made.records
        if each.rating
    }
    outcome = OutcomeDraft(
        verdict=verdict,
        note=made.summary,
        measures=dict(measures),
        observed_at=keeping.end_of(made.assessed_on, tx.at),
        based_on=(made.id,),
    )
    record_outcome_in(tx, done.decision, outcome)


def _nudge(
    ws: Workspace, tx: Change, findings: Findings, made: Reassessment, beliefs: Sequence[Belief]
) -> None:
    engagement, day = findings.engagement, made.assessed_on
    done = keeping.implementation_of(engagement)
    raised = alerts.alerts(tx, owner=done.id)
    # As they stood on that day: an episode that has ended since was still open then.
    standing = [
        each.model_copy(update={"state": AlertState.OPEN})
        for each in raised
        if each.state is not AlertState.WITHDRAWN
        and each.fired_at.date() <= day < (each.ended_at.date() if each.ended_at else dt.date.max)
    ]
    profile = engagements.traits(tx, [actor_id(engagement.owner)])
    noted = (each for about in (engagement.id, done.id) for each in alerts.observations(tx, about))
    seen = sorted((each for each in noted if each.at.date() <= day), key=lambda each: each.at)[
        -_MOST_OBSERVATIONS:
    ]
    ranked = scored(ws, tx, engagement, day)
    if draft := nudge_for(Situation(findings, made, ranked, beliefs, standing, profile, seen)):
        raise_nudge(ws, tx, draft, keeping.end_of(day, tx.at))


def _review_model(ws: Workspace, caller: Caller, engagement: Engagement) -> None:
    """Apart from the reassessment's transaction, and made good by a repeat if it is cut short."""
    done = keeping.implementation_of(engagement)
    made, hypothesis = done.reassessments[-1], engagement.hypothesis(done.hypothesis)
    lever = results.Lever(hypothesis.lever or hypothesis.name, hypothesis.lever_direction or Movement.UP)
    if made.draft is None and (version := results.review_model(ws, caller, made.records, lever)):
        ws.change(caller, "engagement.review", lambda tx: implementations.link_draft(tx, made.id, version))
