"""Work and its reward in Agent Lightning's form: a rollout, and OpenTelemetry spans."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from becausal.language.prompts import as_json
from becausal.reasoning.advice.coordinator import reports
from becausal.schema.advice_answer import Answer
from becausal.schema.base import content_hash
from becausal.schema.research import KEYLESS, Dossier
from becausal.schema.rewards import PART_WEIGHTS, Breakdown, Reward
from becausal.schema.runs import Json, StoredSpan

CHAT_SPAN = "openai.chat.completion"
_REWARD_SPAN = "agentlightning.annotation"


class Chat(NamedTuple):
    """What a writer was told and shown, and what it wrote. It is rebuilt, as no transcript is kept."""

    instructions: str
    shown: str
    written: str

    def attributes(self) -> Json:
        return {
            "gen_ai.prompt.0.role": "system",
            "gen_ai.prompt.0.content": self.instructions,
            "gen_ai.prompt.1.role": "user",
            "gen_ai.prompt.1.content": self.shown,
            "gen_ai.completion.0.role": "assistant",
            "gen_ai.completion.0.content": self.written,
        }


class Rollout(NamedTuple):
    rollout: Json
    spans: list[Json]


def chat_of_answer(answer: Answer, instructions: str) -> Chat:
    draft = reports.of_draft(answer)
    shown = {"question": answer.question.text, **draft.facts, **draft.lists, "evidence": draft.evidence}
    return Chat(instructions, as_json(shown), answer.narrative or "")


def chat_of_dossier(dossier: Dossier, question: str, instructions: str) -> Chat:
    findings = [
        {"label": each.label, "quote": each.evidence.quote, "date": each.evidence.date}
        for each in dossier.findings
    ]
    sentences = [
        {"section": each.section, "text": each.text, "cites": [finding.label for finding in each.findings]}
        for each in dossier.summary
        if each.engine != KEYLESS
    ]
    shown = as_json({"question": question, "findings": findings, "sections": [dossier.side]})
    return Chat(instructions, shown, as_json({"sentences": sentences}) if sentences else "")


def rollout(request: Json, reward: Reward, steps: Sequence[StoredSpan], chat: Chat | None) -> Rollout:
    """`steps` are those of the attempt that succeeded, with its root first."""
    root = steps[0]
    start, end = root.started_at.timestamp(), root.started_at.timestamp() + root.seconds
    closing = {_REWARD_SPAN: _reward_attributes(reward)}
    if chat and chat.written:
        closing = {CHAT_SPAN: chat.attributes() | {"gen_ai.response.id": reward.subject}} | closing
    last = root.model_copy(update={"parent_id": root.id, "seconds": 0.0})
    added = [
        last.model_copy(
            update={
                "id": f"{reward.id} {name}",
                "name": name,
                "attributes": attributes,
                "started_at": datetime.fromtimestamp(end + place / 1000, root.started_at.tzinfo),
            }
        )
        for place, (name, attributes) in enumerate(closing.items())
    ]
    return Rollout(
        rollout={
            "rollout_id": reward.run_id,
            "input": request,
            "start_time": start,
            "end_time": end,
            "mode": "train",
            "status": "succeeded",
            "metadata": {"kind": reward.kind.value, "subject": reward.subject, "reward": reward.total},
        },
        spans=[_span(reward.run_id, number, each) for number, each in enumerate([*steps, *added], 1)],
    )


def _reward_attributes(reward: Breakdown) -> Json:
    """The first is the one that is optimised."""
    parts = [
        (name, value) for name in ("total", *PART_WEIGHTS) if (value := getattr(reward, name)) is not None
    ]
    return {
        f"agentlightning.reward.{place}.{key}": each
        for place, part in enumerate(parts)
        for key, each in zip(("name", "value"), part, strict=True)
    }


def _span(run_id: str, number: int, step: StoredSpan) -> Json:
    start = step.started_at.timestamp()
    return {
        "rollout_id": run_id,
        "attempt_id": f"{run_id}-{step.attempt}",
        "sequence_id": number,
        "trace_id": content_hash(run_id)[:32],
        "span_id": content_hash(step.id)[:16],
        "parent_id": step.parent_id and content_hash(step.parent_id)[:16],
        "name": step.name,
        "status": {"status_code": "ERROR" if step.error else "OK", "description": step.error},
        "attributes": {name: value for name, value in step.attributes.items() if value is not None},
        "events": [],
        "links": [],
        "start_time": start,
        "end_time": start + step.seconds,
        "context": None,
        "parent": None,
        "resource": {"attributes": {"service.name": "becausal"}, "schema_url": ""},
    }
