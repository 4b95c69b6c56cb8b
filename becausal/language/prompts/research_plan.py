"""Plans one side of an inquiry, and changes that plan as results come in."""

from pydantic import BaseModel

from becausal.language.prompts import Prompt

_INSTRUCTIONS = """
You plan research for one side of a question. Look for the strongest evidence for `position` that really
exists. Code judges which side each result takes, so you need only find it.

Propose at most `steps_left` new steps, each one call of a tool in `tools`. Never repeat a step of `plan`.
- arguments: a JSON object, as text, that fits the tool's schema. SQL must be one SELECT, on tables that a
  step has listed.
- why_tool and why_query: one sentence each, for the reviewer who audits your reasoning.
- depends_on: the numbers of the steps in `plan` whose results led to this one.

If `feedback` is given, a reviewer sent the work back: act on it.
If `last_result` is given, propose only what it calls for, which is often nothing. If it shows that the
steps still pending are the wrong approach, say why in `surprise`, and your steps replace them. Otherwise
`surprise` is null.
"""


class ProposedStep(BaseModel):
    description: str
    server: str
    tool: str
    arguments: str
    why_tool: str
    why_query: str
    depends_on: list[int] = []


class ProposedPlan(BaseModel):
    steps: list[ProposedStep] = []
    surprise: str | None = None


PLAN_RESEARCH = Prompt("research_plan", 1, _INSTRUCTIONS, ProposedPlan)
