"""Scores finished runs, and keeps the outcome of each reward in step with the feedback on its work."""

from collections.abc import Callable, Collection, Sequence

from becausal.graph import answers, research_records, rewards, runs, worldmodels
from becausal.graph.rewards import Unscored
from becausal.reasoning.debate.assembling import assemble
from becausal.reasoning.tuning.rewards import scoring
from becausal.reasoning.tuning.rewards.answers import answer_work
from becausal.reasoning.tuning.rewards.builds import build_work
from becausal.reasoning.tuning.rewards.dossiers import dossier_work
from becausal.reasoning.tuning.rewards.steps import Spans
from becausal.reasoning.tuning.rewards.work import Work
from becausal.schema.access import Caller, Role
from becausal.schema.advice_answer import Answer
from becausal.schema.base import stable_id
from becausal.schema.research import DossierState, Inquiry
from becausal.schema.rewards import Breakdown, Reward, RewardKind
from becausal.schema.runs import Run
from becausal.workspace import Workspace

_SCORED_AT_A_TIME = 200
_WAITING_AT_MOST = 10
_REFRESHED_AT_A_TIME = 1000


def rewards_of_runs(ws: Workspace, caller: Caller, run_ids: Sequence[str]) -> dict[str, Reward]:
    """By run, as of this moment. A run that has not succeeded, or is of another kind, has none."""
    caller.require(Role.READER)
    _score(ws, rewards.unscored(ws.db, run_ids))
    return {reward.run_id: reward for reward in _refreshed(ws, rewards.of_runs(ws.db, run_ids))}


def reward_run(ws: Workspace, run: Run) -> None:
    """Scores work before people can edit it, along with any of its kind that was waiting for it."""
    _score(ws, rewards.unscored(ws.db, rewards.runs_to_score(ws.db, _WAITING_AT_MOST, [run.kind])))


def catch_up(ws: Workspace) -> None:
    """Answers are scored here, so that nobody who asks has to wait for it."""
    score_missing(ws, _SCORED_AT_A_TIME)
    run_ids = rewards.runs_with_feedback(ws.db)
    for start in range(0, len(run_ids), _REFRESHED_AT_A_TIME):
        _refreshed(ws, rewards.of_runs(ws.db, run_ids[start : start + _REFRESHED_AT_A_TIME]))


def score_missing(ws: Workspace, most: int) -> None:
    _score(ws, rewards.unscored(ws.db, rewards.runs_to_score(ws.db, most)))


def inquiry_with(ws: Workspace, dossier_id: str) -> Inquiry:
    return assemble(
        research_records.get(ws.db, research_records.inquiries_of(ws.db, [dossier_id])[dossier_id])
    )


def score_answer(ws: Workspace, answer: Answer, spans: Spans) -> Breakdown:
    """It need not be stored."""
    headers = worldmodels.headers(ws.db, answer.model) if answer.model else []
    model = worldmodels.outline(ws.db, headers[0]) if headers else None
    return score_work(ws, answer_work(answer, model, spans))


def score_work(ws: Workspace, work: Work) -> Breakdown:
    return scoring.score(work, rewards.resolving(ws.db, work.quotes))


def _score(ws: Workspace, found: Collection[Unscored]) -> None:
    for each in found:
        spans = [span for span in runs.spans(ws.db, each.run_id) if span.attempt == each.attempt]
        if (breakdown := _SCORERS[each.kind](ws, each.subject, spans)) is None:
            continue
        reward = Reward(
            **breakdown.model_dump(),
            id=stable_id("reward", each.run_id),
            kind=each.kind,
            subject=each.subject,
            run_id=each.run_id,
            scored_at=ws.clock.now(),
        )
        rewards.add(ws.db, reward)


def _refreshed(ws: Workspace, stored: Sequence[Reward]) -> list[Reward]:
    feedback = rewards.feedback(ws.db, [reward.id for reward in stored])
    fresh = [each.model_copy(update={"outcome": scoring.outcome(feedback[each.id])}) for each in stored]
    rewards.set_outcomes(ws.db, [new for old, new in zip(stored, fresh, strict=True) if new != old])
    return fresh


def _of_answer(ws: Workspace, answer_id: str, spans: Spans) -> Breakdown:
    answer = answers.get(ws.db, answer_id)
    assert answer is not None
    return score_answer(ws, answer, spans)


def _of_build(ws: Workspace, version: str, spans: Spans) -> Breakdown:
    [header] = worldmodels.headers(ws.db, version)
    return score_work(ws, build_work(worldmodels.in_full(ws.db, header), spans))


def _of_dossier(ws: Workspace, dossier_id: str, spans: Spans) -> Breakdown | None:
    """Not while the other side may still hand findings over."""
    inquiry = inquiry_with(ws, dossier_id)
    [dossier] = [each for each in inquiry.dossiers if each.id == dossier_id]
    if dossier.state is DossierState.RESEARCHING and dossier.revision == 1:
        return None
    return score_work(ws, dossier_work(dossier, inquiry.question, spans))


_SCORERS: dict[RewardKind, Callable[[Workspace, str, Spans], Breakdown | None]] = {
    RewardKind.ANSWER: _of_answer,
    RewardKind.BUILD: _of_build,
    RewardKind.DOSSIER: _of_dossier,
}
