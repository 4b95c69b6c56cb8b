"""A language model's part in a plan. It proposes steps, and code keeps only calls of allowed tools."""

import json
from collections.abc import Iterator, Sequence

from becausal.language.llm import Llm
from becausal.language.prompts.research_plan import PLAN_RESEARCH, ProposedPlan, ProposedStep
from becausal.reasoning.debate.adapting import Adaptation
from becausal.reasoning.debate.planning import Brief
from becausal.reasoning.debate.replies import Reply
from becausal.reasoning.debate.weighing import Weighed
from becausal.schema.research import PlanStep, StepOrigin, StepState
from becausal.schema.wording import printable_line

_FIRST_STEPS = 5
_FURTHER_STEPS = 2
_RECORDS_SHOWN = 25
_LONGEST_TEXT = 400
_LONGEST_ARGUMENTS = 4000


def propose(llm: Llm, brief: Brief, plan: Sequence[PlanStep], feedback: str | None) -> list[PlanStep]:
    origin = StepOrigin.FEEDBACK if feedback else StepOrigin.PLAN
    proposed = _ask(llm, brief, plan, _FIRST_STEPS, feedback=feedback)
    return list(_usable(llm, brief, plan, proposed.steps[:_FIRST_STEPS], origin))


def reconsider(
    llm: Llm, brief: Brief, plan: Sequence[PlanStep], step: PlanStep, reply: Reply, weighed: Weighed
) -> Adaptation:
    result = {
        "step": step.number,
        "records": [record[:_LONGEST_TEXT] for record in reply.records[:_RECORDS_SHOWN]],
        "findings": [{"side": each.side.value, "quote": each.evidence.quote} for each in weighed.findings],
    }
    proposed = _ask(llm, brief, plan, _FURTHER_STEPS, last_result=result)
    # One change of course is enough: a planner that is always surprised would never finish a plan.
    surprise = None if any(each.origin is StepOrigin.REPLAN for each in plan) else proposed.surprise
    origin = StepOrigin.REPLAN if surprise else StepOrigin.FOLLOW_UP
    added = [
        each.model_copy(update={"depends_on": tuple(sorted({*each.depends_on, step.number}))})
        for each in _usable(llm, brief, plan, proposed.steps[:_FURTHER_STEPS], origin)
    ]
    if not (surprise and added):
        return Adaptation(added)
    added[0] = added[0].model_copy(update={"why_query": f"{_text(surprise)} {added[0].why_query}"})
    waiting = [each for each in plan if each.state is StepState.PENDING and each.number != step.number]
    return Adaptation(added, waiting, f"Step {step.number} surprised the planner.")


def _ask(llm: Llm, brief: Brief, plan: Sequence[PlanStep], room: int, **more: object) -> ProposedPlan:
    shown = {"number", "server", "tool", "arguments", "state", "result"}
    return llm.ask(
        PLAN_RESEARCH,
        question=brief.motion.question,
        position=brief.motion.position(brief.side),
        tools=[
            {
                "server": offer.server,
                "tool": offer.name,
                "description": offer.description,
                "schema": offer.schema,
            }
            for offer in brief.toolbox.offers
            if offer.gives_evidence
        ],
        plan=[step.model_dump(mode="json", include=shown, exclude_none=True) for step in plan],
        steps_left=room,
        **{name: value for name, value in more.items() if value},
    )


def _usable(
    llm: Llm, brief: Brief, plan: Sequence[PlanStep], proposed: Sequence[ProposedStep], origin: StepOrigin
) -> Iterator[PlanStep]:
    for step in proposed:
        offer = brief.toolbox.offer(step.server, step.tool)
        try:
            arguments = json.loads(step.arguments[:_LONGEST_ARGUMENTS] or "{}")
        except (ValueError, RecursionError):
            continue
        if (
            offer
            and offer.gives_evidence
            and isinstance(arguments, dict)
            and step.why_tool
            and step.why_query
        ):
            yield PlanStep(
                description=_text(step.description),
                server=step.server,
                tool=step.tool,
                arguments=arguments,
                why_tool=_text(step.why_tool),
                why_query=_text(step.why_query),
                origin=origin,
                engine=llm.name,
                depends_on=tuple(each.number for each in plan if each.number in step.depends_on),
            )


def _text(words: str) -> str:
    return printable_line(words)[:_LONGEST_TEXT]
