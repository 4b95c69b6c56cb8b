"""Scored runs as rollouts, for training elsewhere."""

import sys
from datetime import UTC, datetime

from becausal.graph import answers, candidates, prompts, rewards, runs
from becausal.graph.candidates import PastRun
from becausal.reasoning.tuning import rollouts
from becausal.reasoning.tuning.rewards.service import inquiry_with, rewards_of_runs, score_missing
from becausal.reasoning.tuning.rewards.steps import noted
from becausal.schema.access import Caller, Role
from becausal.schema.base import page_size
from becausal.schema.errors import InvalidInput
from becausal.schema.rewards import Reward, RewardKind
from becausal.workspace import Workspace


def list_rollouts(
    ws: Workspace,
    caller: Caller,
    kind: str | None = None,
    since: datetime | None = None,
    *,
    skip: int = 0,
    limit: int = 50,
) -> list[rollouts.Rollout]:
    """The newest first. Quotes are read as they stand now, so an erased document's words are in none."""
    caller.require(Role.READER)
    since = since and since.replace(tzinfo=since.tzinfo or UTC)
    if not (kinds := [each for each in rewards.scored_kinds() if kind in (None, each)]):
        raise InvalidInput(f"No run of that kind is scored; give one of {', '.join(rewards.scored_kinds())}.")
    score_missing(ws, sys.maxsize)
    past = candidates.past_runs(ws.db, kinds, since, max(skip, 0), page_size(limit), scored=True)
    scored = rewards_of_runs(ws, caller, [run.id for run in past])
    wordings = {prompt.id: prompt.instructions for prompt in prompts.versions(ws.db)}
    return [_rollout(ws, run, scored[run.id], wordings) for run in past]


def _rollout(ws: Workspace, run: PastRun, reward: Reward, wordings: dict[str, str]) -> rollouts.Rollout:
    stored = runs.spans(ws.db, run.id)
    steps = [span for span in stored if span.attempt == stored[-1].attempt]
    steps.sort(key=lambda span: span.parent_id is not None)
    labels = [call["prompt"] for call in noted(steps, "llm") if call["prompt"] in wordings]
    chat = _chat(ws, reward, wordings[labels[-1]]) if labels else None
    return rollouts.rollout(run.request, reward, steps, chat)


def _chat(ws: Workspace, reward: Reward, instructions: str) -> rollouts.Chat | None:
    if reward.kind is RewardKind.DOSSIER:
        inquiry = inquiry_with(ws, reward.subject)
        # A dossier that has been revised since no longer holds what this run wrote.
        own = (each for each in inquiry.dossiers if each.run_id == reward.run_id)
        return next((rollouts.chat_of_dossier(each, inquiry.question, instructions) for each in own), None)
    answer = answers.get(ws.db, reward.subject)
    return rollouts.chat_of_answer(answer, instructions) if answer else None
