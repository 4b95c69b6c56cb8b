"""One side's research. Each step is committed as it ends, so a resumed run goes on from the next."""

import json
from collections.abc import Sequence
from contextlib import suppress

from becausal.graph import research, research_records
from becausal.graph.ledger import Change
from becausal.reasoning.debate import llm_planning, planning
from becausal.reasoning.debate.adapting import Adaptation, adapt
from becausal.reasoning.debate.feedback import Feedback, feedback_plan, read_feedback
from becausal.reasoning.debate.framing import frame
from becausal.reasoning.debate.judging import Lead
from becausal.reasoning.debate.planning import Brief
from becausal.reasoning.debate.replies import Reply, read_reply
from becausal.reasoning.debate.toolbox import ToolFailed, discover
from becausal.reasoning.debate.weighing import Weighed, on_topic, weigh
from becausal.runtime.telemetry import span
from becausal.schema.llm import LlmFailure
from becausal.schema.research import KEYLESS, OWN_SERVER, PlanStep, ReviewAction, Side, StepOrigin, StepState
from becausal.schema.wording import counted
from becausal.workspace.job import Job

_LEAST_SHARE = 3
_LARGEST_SHARE = 3
"""One step may use at most one part in this many of the budget."""


class Researcher:
    def __init__(self, job: Job, inquiry_id: str, side: Side) -> None:
        self._job, self._ws, self._inquiry_id = job, job.ws, inquiry_id
        record = research_records.get(job.ws.db, inquiry_id)
        self._dossier = record.dossier(side)
        self._brief = Brief(frame(record.question), side, discover(job.ws, job.caller))
        returns = [review for review in self._dossier.history if review.action is ReviewAction.SEND_BACK]
        self._comment = returns[-1].reason if returns else None
        self._feedback = read_feedback(self._comment, record.question) if self._comment else Feedback()
        own = {id for step in self._dossier.steps for id in step.finding_ids}
        found_before = (each for each in record.findings.values() if each.id in own)
        weighed_before = (id for item in job.reported_items() for id in item.get("weighed", ()))
        self._seen = {*weighed_before, *(finding.evidence.id for finding in found_before)}

    def run(self) -> None:
        if not self._plan:
            with span("plan research"):
                steps = self._numbered(self._first_steps())
            self._job.change("research.plan", lambda tx: research.add_steps(tx, self._dossier.id, steps))
            self._reload()
        while waiting := [step for step in self._plan if step.state is StepState.PENDING]:
            taken = sum(step.state in (StepState.DONE, StepState.FAILED) for step in self._plan)
            if taken >= self._ws.settings.research.steps:
                self._skip(waiting)
            else:
                self._job.progress(f"{self._brief.side}: {waiting[0].tool}", taken, taken + len(waiting))
                self._take(waiting[0], len(waiting))
            self._reload()

    @property
    def _plan(self) -> list[PlanStep]:
        return [step for step in self._dossier.steps if step.revision == self._dossier.revision]

    def _skip(self, steps: Sequence[PlanStep]) -> None:
        skipped = [step.model_copy(update={"state": StepState.SKIPPED}) for step in steps]
        self._job.change("research.skip", lambda tx: research.end_steps(tx, skipped))

    def _reload(self) -> None:
        [steps] = research_records.steps(self._ws.db, [self._dossier.id]).values()
        self._dossier = self._dossier._replace(steps=steps)

    def _first_steps(self) -> list[PlanStep]:
        """A revision also takes up whatever an earlier one could not finish."""
        brief, earlier = self._brief, self._dossier.steps
        if earlier:
            answered = {_call(step) for step in earlier if step.state is StepState.DONE}
            unfinished = [
                s for s in earlier if _call(s) not in answered and s.state is not StepState.REPLACED
            ]
            base = [_again(step) for step in unfinished if brief.toolbox.offer(step.server, step.tool)]
            further = feedback_plan(brief, self._feedback)
        else:
            base, further = planning.records_plan(brief), planning.searches_plan(brief)
        proposed = self._proposed([*earlier, *self._numbered(base)])
        # A language model must be shown a database's tables before it can query them.
        listings = [step for step in further if step.server != OWN_SERVER and not step.arguments]
        chosen = [*listings, *proposed] if proposed else further
        ordered = [*chosen, *base] if earlier else [*base, *chosen]
        return [*ordered, *planning.unreachable_steps(brief.toolbox)]

    def _proposed(self, known: Sequence[PlanStep]) -> list[PlanStep]:
        if self._ws.llm is None:
            return []
        try:
            proposed = llm_planning.propose(self._ws.llm, self._brief, known, self._comment)
        except LlmFailure as failure:
            self._note(f"The plan was made without the language model. {failure}")
            return []
        if not proposed:
            self._note(
                "The language model proposed no step that could be taken, so the plan was made without it."
            )
        return proposed

    def _note(self, notice: str) -> None:
        self._job.change("research.notice", lambda tx: research.add_notice(tx, self._dossier.id, notice))

    def _numbered(self, steps: Sequence[PlanStep]) -> list[PlanStep]:
        """Those that this revision does not have yet."""
        known = {_call(step) for step in self._plan}
        new = {call: step for step in reversed(steps) if (call := _call(step)) not in known}
        ordered = [step for step in steps if new.get(_call(step)) is step]
        first, revision = len(self._dossier.steps) + 1, self._dossier.revision
        return [
            step.model_copy(
                update={
                    "number": number,
                    "revision": revision,
                    "depends_on": tuple(n for n in step.depends_on if n < number),
                }
            )
            for number, step in enumerate(ordered, first)
        ]

    def _take(self, step: PlanStep, waiting: int) -> None:
        with span("research step", tool=step.tool, server=step.server, origin=step.origin.value) as timed:
            try:
                called = self._brief.toolbox.call(step.server, step.tool, step.arguments)
                reply = read_reply(self._job, self._brief.motion, step, called)
            except ToolFailed as failure:
                ended = step.model_copy(update={"state": StepState.FAILED, "result": str(failure)})
                weighed, change = Weighed([], [], {}), Adaptation()
            else:
                weighed = self._weigh(step, reply.leads, waiting)
                ended = _done(step, self._brief.side, reply, weighed)
                change = self._adapt(ended, reply, weighed)
            timed.note(state=ended.state.value, weighed=ended.weighed, findings=len(weighed.findings))
        self._commit(ended, weighed, change)

    def _weigh(self, step: PlanStep, leads: Sequence[Lead], waiting: int) -> Weighed:
        budget, feedback = self._ws.settings.research.sentences, self._feedback
        left = budget - sum(each.weighed for each in self._plan)
        share = min(left, budget // _LARGEST_SHARE or 1, max(left // waiting, _LEAST_SHARE))
        wanted = [lead for lead in leads if not feedback.rules_out(lead.evidence)]
        if step.origin is StepOrigin.FEEDBACK and step.engine == KEYLESS and feedback.topics:
            wanted = [lead for lead in wanted if feedback.asks_for(lead.evidence)]
        motion, side = self._brief.motion, self._brief.side
        return weigh(self._ws, self._inquiry_id, motion, side, on_topic(wanted, motion), share, self._seen)

    def _adapt(self, step: PlanStep, reply: Reply, weighed: Weighed) -> Adaptation:
        plan = [step if each.number == step.number else each for each in self._plan]
        is_for_llm = step.server != OWN_SERVER or step.tool == "search"
        if self._ws.llm and is_for_llm and len(plan) < self._ws.settings.research.steps:
            with suppress(LlmFailure):
                return llm_planning.reconsider(self._ws.llm, self._brief, plan, step, reply, weighed)
        return adapt(self._brief, plan, step, reply, weighed)

    def _commit(self, step: PlanStep, weighed: Weighed, change: Adaptation) -> None:
        added = self._numbered(change.added)
        replaced = [
            each.model_copy(update={"state": StepState.REPLACED, "result": change.surprise})
            for each in change.replaced
        ]

        def record(tx: Change) -> None:
            research.lock(tx, self._inquiry_id)
            research.add_findings(tx, step.id, weighed.findings)
            research.end_steps(tx, [step, *replaced])
            research.add_steps(tx, self._dossier.id, added)
            tx.about(self._dossier.id, step.id)

        item = {"step": step.id, "state": step.state.value, "weighed": weighed.evidence_ids}
        self._job.change("research.step", record, item=lambda _: (step.id, item))
        self._seen.update(weighed.evidence_ids)


def _call(step: PlanStep) -> str:
    return json.dumps([step.server, step.tool, step.arguments], sort_keys=True)


def _again(step: PlanStep) -> PlanStep:
    fresh = {"state": StepState.PENDING, "result": None, "depends_on": (step.number,), "finding_ids": ()}
    return step.model_copy(update=fresh)


def _done(step: PlanStep, side: Side, reply: Reply, weighed: Weighed) -> PlanStep:
    ours = sum(finding.side is side for finding in weighed.findings)
    theirs = len(weighed.findings) - ours
    result = f"Returned {reply.summary}."
    if weighed.findings or weighed.evidence_ids:
        handed = f", and {theirs} for the other" if theirs else ""
        result += f" {counted(ours, 'finding')} for this side{handed}."
    ending = {
        "state": StepState.DONE,
        "result": result,
        "weighed": len(weighed.evidence_ids),
        "document_id": reply.document_id,
    }
    return step.model_copy(update=ending)
