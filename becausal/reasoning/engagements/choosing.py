"""Chooses a hypothesis: shows what that would freeze and, once confirmed, records the decision."""

import datetime as dt
from collections.abc import Sequence

from becausal.graph import engagements, implementations, signals
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.reasoning.decisions.recording import record_in
from becausal.reasoning.engagements import freezing, keeping
from becausal.reasoning.engagements.beliefs import scored
from becausal.reasoning.engagements.wording import figure, points
from becausal.schema.access import Caller, Role
from becausal.schema.base import new_id
from becausal.schema.decisions import Alternative, DecisionDraft, Input
from becausal.schema.engagement_scores import Choice, ChoiceRequest, ScoredHypothesis
from becausal.schema.engagements import Engagement, Implementation
from becausal.schema.errors import Conflict, InvalidInput
from becausal.schema.predictions import Prediction
from becausal.schema.signals import Series, in_utc, metric_id
from becausal.schema.wording import joined
from becausal.workspace import Workspace

MOST_VALUES = 5000
"""Of one metric, on each side of a change."""
_LATEST_GO_LIVE = dt.timedelta(days=3653)


def choose(ws: Workspace, caller: Caller, engagement_id: str, request: ChoiceRequest) -> Choice:
    caller.require(Role.CONTRIBUTOR)
    if not request.confirm:
        return _weighed(ws, ws.db, keeping.find(ws.db, engagement_id), request)[0]

    def work(tx: Change) -> Choice:
        engagement = keeping.locked(tx, engagement_id)
        choice, ranked = _weighed(ws, tx, engagement, request)
        if choice.scored.obstacle and not request.reason:
            raise Conflict(
                f"“{choice.scored.name}” needs a reason to be chosen, as {choice.scored.obstacle}."
            )
        return _record(ws, tx, engagement, request, choice, ranked)

    return ws.change(caller, "engagement.choose", work)


def _weighed(
    ws: Workspace, db: Reads, engagement: Engagement, request: ChoiceRequest
) -> tuple[Choice, list[ScoredHypothesis]]:
    name = request.hypothesis or keeping.still_open(engagement).offered
    if name is None:
        raise InvalidInput(
            f"No choice is on offer; name a hypothesis from `becausal engagement show {engagement.id}`."
        )
    hypothesis = keeping.still_open(engagement).hypothesis(name)
    on = keeping.day_of(ws.clock.now(), request.on, engagement.opened_on, "the engagement was opened")
    go_live = request.go_live or on
    if not on <= go_live <= on + _LATEST_GO_LIVE:
        raise InvalidInput(
            f"It cannot go live on {go_live}; give a day in the ten years from the choice, {on}."
        )
    ranked = scored(ws, db, engagement, on)
    chosen = next(each for each in ranked if each.name == hypothesis.name)
    predictions = freezing.freeze(engagement, chosen, _history(db, engagement, on), on)
    choice = Choice(
        confirmed=False,
        scored=chosen,
        predictions=predictions,
        reassess_on=go_live + dt.timedelta(days=request.reassess_after),
        warnings=tuple(freezing.warnings(engagement, chosen, predictions)),
    )
    return choice, ranked


def _history(db: Reads, engagement: Engagement, on: dt.date) -> dict[str, Series]:
    end = in_utc(on + dt.timedelta(days=1))
    measured = (outcome for outcome in engagement.outcomes if outcome.metric)
    return {
        o.name: signals.series(db, metric_id(o.metric or ""), end=end, last=MOST_VALUES) for o in measured
    }


def _record(
    ws: Workspace,
    tx: Change,
    engagement: Engagement,
    request: ChoiceRequest,
    choice: Choice,
    ranked: Sequence[ScoredHypothesis],
) -> Choice:
    chosen, on = choice.scored, choice.predictions[0].made_on
    decision = record_in(ws, tx, _trace(engagement, request, choice, ranked, tx.at))
    implementation = Implementation(
        id=new_id("implementation"),
        hypothesis=chosen.name,
        decision=decision,
        chosen_on=on,
        chosen_by=tx.actor,
        score=chosen.score,
        reassess_after=request.reassess_after,
        reassess_on=choice.reassess_on,
        predictions=choice.predictions,
    )
    implementations.add(tx, engagement, implementation)
    taken = {chosen.name, *chosen.hypothesis.combines}
    reasons = {
        each.id: None if each.name in taken else each.deferred or f"“{chosen.name}” was chosen first."
        for each in engagement.hypotheses
    }
    engagements.defer(tx, reasons)
    engagements.offer(tx, engagement.id, None)
    return choice.model_copy(update={"confirmed": True, "decision": decision})


def _trace(
    engagement: Engagement,
    request: ChoiceRequest,
    choice: Choice,
    ranked: Sequence[ScoredHypothesis],
    now: dt.datetime,
) -> DecisionDraft:
    chosen, on = choice.scored, choice.predictions[0].made_on
    hopes = joined(
        f"{each.outcome} ({points(each.points) if each.sized else 'better' if each.points > 0 else 'worse'})"
        for each in chosen.expects
    )
    account = (
        f"“{chosen.hypothesis.title}” was chosen for “{engagement.title}”. It scored {figure(chosen.score)}, "
        f"no. {ranked.index(chosen) + 1} of {len(ranked)}, and is expected to change {hopes}."
    )
    return DecisionDraft(
        id=f"{engagement.id}/choice",
        type="implementation",
        title=chosen.hypothesis.title,
        rationale=" ".join(filter(None, (request.reason, account, chosen.hypothesis.description))),
        decided_at=now if on == now.date() else in_utc(on),
        reasoning=(*chosen.revisions, *choice.warnings)[:200],
        inputs=tuple(_input(each) for each in choice.predictions if each.baseline is not None),
        alternatives=tuple(_passed_over(each, chosen) for each in ranked if each is not chosen),
        outcome={"hypothesis": chosen.name, "score": chosen.score, "reassess_on": str(choice.reassess_on)},
        entities=engagement.entities,
        context={"domain": engagement.domain} if engagement.domain else {},
        based_on=(chosen.hypothesis.id, *(effect.belief.id for effect in chosen.beliefs)),
    )


def _input(prediction: Prediction) -> Input:
    return Input(
        system="metrics",
        entity=prediction.metric,
        result={
            "baseline": prediction.baseline,
            "threshold": prediction.threshold,
            "stale": prediction.stale,
        },
        relevance=f"The baseline of {prediction.outcome}.",
        retrieved_at=prediction.baseline_on and in_utc(prediction.baseline_on),
    )


def _passed_over(other: ScoredHypothesis, chosen: ScoredHypothesis) -> Alternative:
    compared = f"It scored {figure(other.score)}, against {figure(chosen.score)}."
    why = other.hypothesis.deferred or (
        other.obstacle and f"{other.obstacle[0].upper()}{other.obstacle[1:]}."
    )
    return Alternative(option=other.hypothesis.title, why_not=" ".join(filter(None, (why, compared))))
