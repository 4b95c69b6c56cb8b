"""The prompt that sums up a dossier is tuned by writing past dossiers' summaries again."""

from datetime import datetime
from typing import NamedTuple

from becausal.graph import research_records, runs
from becausal.language.prompts.research_writing import WRITE_RESEARCH
from becausal.reasoning.debate.assembling import assemble
from becausal.reasoning.debate.writing import write
from becausal.reasoning.tuning.learners.base import key_of
from becausal.reasoning.tuning.learners.prompts import PromptLearner
from becausal.reasoning.tuning.lightning.optimising import Tried
from becausal.reasoning.tuning.rehearsing import traced_trial
from becausal.reasoning.tuning.rewards.dossiers import dossier_work
from becausal.reasoning.tuning.rewards.service import score_work
from becausal.reasoning.tuning.rollouts import chat_of_dossier
from becausal.runtime.telemetry import span
from becausal.schema.llm import LlmFailure
from becausal.schema.research import Dossier, ReportSection, Statement
from becausal.schema.tuning import Setup
from becausal.workspace.job import Job

_MOST_INQUIRIES = 120


class Researched(NamedTuple):
    question: str
    dossier: Dossier


class WritingLearner(PromptLearner[Researched]):
    prompt = WRITE_RESEARCH
    name = WRITE_RESEARCH.name
    description = "The prompt that writes summaries of research, from past dossiers."
    gathering = "research more questions"

    def tasks(self, since: datetime | None = None) -> dict[str, Researched]:
        """An inquiry gives its fuller dossier."""
        tasks: dict[str, Researched] = {}
        ids = research_records.latest(self.ws.db, 0, _MOST_INQUIRIES)
        records = research_records.by_ids(self.ws.db, ids)
        for inquiry in (assemble(records[each]) for each in ids):
            dossier = max(inquiry.dossiers, key=lambda each: len(each.findings))
            if any(each.quote for each in dossier.evidence) and (since is None or inquiry.asked_at > since):
                tasks.setdefault(key_of(inquiry.question), Researched(inquiry.question, dossier))
        return tasks

    def attempt(self, job: Job, setup: Setup, task: Researched) -> tuple[Tried, list[str]]:
        question, dossier = task
        statements, spans = traced_trial(setup, lambda: self._written(task))
        rewritten = dossier.model_copy(update={"summary": (dossier.summary[0], *statements)})
        research = [
            step for step in runs.spans(self.ws.db, dossier.run_id) if step.name != "check statements"
        ]
        reward = score_work(self.ws, dossier_work(rewritten, question, [*research, *spans]))
        chat = chat_of_dossier(rewritten, question, "(the prompt template)")
        return Tried(chat, reward.total, reward.notes), [each.quote for each in dossier.evidence]

    def _written(self, task: Researched) -> list[Statement]:
        assert self.ws.llm is not None
        section = ReportSection(task.dossier.side.value)
        try:
            return write(self.ws, self.ws.llm, task.question, task.dossier.findings, [section]).statements
        except LlmFailure:
            with span("check statements", kept=0, dropped=0):
                return []
