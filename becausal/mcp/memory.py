"""Tools that read and add to what the organisation has decided and learned."""

from typing import Annotated

from pydantic import Field, JsonValue, StringConstraints

from becausal.mcp.tool import Tool, plain
from becausal.reasoning.decisions.recording import record_decision
from becausal.reasoning.engagements.beliefs import related_beliefs
from becausal.reasoning.exploring.lineage import trace
from becausal.reasoning.policies.service import check_policy
from becausal.reasoning.precedents.search import find_precedents
from becausal.schema.access import Caller, Role
from becausal.schema.base import Value
from becausal.schema.decisions import Data, DecisionDraft, Name
from becausal.schema.exploring import USUAL_DEPTH, LineageDirection
from becausal.schema.precedents import PrecedentFilter, PrecedentRequest
from becausal.schema.runs import Json
from becausal.schema.wording import shortened
from becausal.workspace import Workspace

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]

_LINEAGE_NODES = 80
_LONGEST_CAPTION = 160


class Precedents(Value):
    text: Text = Field(description="The case in hand, in a sentence or two.")
    top: int = Field(5, ge=1, le=20, description="How many decisions.")
    entities: tuple[Name, ...] = Field((), description="What the case is about, such as a customer.")
    policy: Name | None = Field(None, description="The policy that the case falls under.")
    proposal: Data = Field(None, description="The outcome that you propose, to be warned if it is unusual.")
    filter: PrecedentFilter = PrecedentFilter()


class Beliefs(Value):
    text: Text = Field(description="The change that is being considered.")
    top: int = Field(3, ge=1, le=10, description="How many beliefs.")


class CheckPolicy(Value):
    policy: Name = Field(description="The policy's name.")
    case: dict[str, JsonValue] = Field(description='The facts, such as {"discount": 0.15}.')
    version: int | None = Field(None, description="Left out, the version in force.")


class Lineage(Value):
    id: Name = Field(description="The id of a decision, answer, report or any other record.")
    direction: LineageDirection = Field(
        LineageDirection.UPSTREAM, description="Upstream is what it rests on; downstream, what rests on it."
    )
    depth: int = Field(USUAL_DEPTH, ge=1, description="How many links to follow.")


def _precedents(ws: Workspace, caller: Caller, asked: Precedents) -> Json:
    found = find_precedents(ws, caller, PrecedentRequest(**dict(asked)))
    listed = [plain(each, exclude={"score"}, exclude_defaults=True) for each in found.precedents]
    return {"precedents": listed, "warnings": list(found.warnings)}


def _beliefs(ws: Workspace, caller: Caller, asked: Beliefs) -> Json:
    fields = {"id", "statement", "confidence", "action", "outcome", "points", "lever", "lever_direction"}
    listed = [
        plain(each, include=fields)
        | {"cases_for": len(each.evidence_for), "cases_against": len(each.evidence_against)}
        for each in related_beliefs(ws, caller, asked.text, top=asked.top)
    ]
    return {"beliefs": listed}


def _check_policy(ws: Workspace, caller: Caller, asked: CheckPolicy) -> Json:
    return plain(check_policy(ws, caller, asked.policy, asked.case, asked.version))


def _record_decision(ws: Workspace, caller: Caller, draft: DecisionDraft) -> Json:
    decision = record_decision(ws, caller, draft)
    return plain(decision, include={"id", "key", "title", "recorded_by", "recorded_at", "audit_id"})


def _lineage(ws: Workspace, caller: Caller, asked: Lineage) -> Json:
    found = trace(ws, caller, asked.id, asked.direction, asked.depth)
    shown = {node.id: node for node in found.nodes[:_LINEAGE_NODES]}
    bases: dict[str, list[str]] = {id: [] for id in shown}
    for link in found.links:
        if link.dependent in shown and link.basis in shown:
            bases[link.dependent].append(link.basis)
    nodes = [
        node._asdict() | {"caption": _clipped(node.caption), "rests_on": bases[node.id]}
        for node in shown.values()
    ]
    cut = found.truncated or len(shown) < len(found.nodes)
    return {"total": len(found.nodes), "nodes": nodes, **({"truncated": True} if cut else {})}


def _clipped(caption: str) -> str:
    return shortened(caption, _LONGEST_CAPTION)


PRECEDENTS = Tool(
    "precedents",
    "Find earlier decisions like the case in hand, before deciding it. Each says why it matched, how it "
    "turned out, and whether it was superseded or made under an older policy.",
    Precedents,
    _precedents,
)
BELIEFS = Tool(
    "beliefs",
    "Find what the measured results of earlier changes have taught about a change like this one, such as a "
    "side effect. `points` below zero is a harm to `outcome`.",
    Beliefs,
    _beliefs,
)
CHECK_POLICY = Tool(
    "check_policy",
    "Evaluate a case against a policy's rules. The reply gives the verdict, each rule's result, any facts "
    "that are missing, and the role that may grant an exception. It grants nothing and stores nothing.",
    CheckPolicy,
    _check_policy,
)
RECORD_DECISION = Tool(
    "record_decision",
    "Record a decision that has been made, with why. Only `rationale` is required; `outcome` is what was "
    "decided. It can never be edited. Give your own `id`, so that a repeated call records it once; the "
    "`precedents` that you followed; and, in `based_on`, the ids of answers that you relied on.",
    DecisionDraft,
    _record_decision,
    role=Role.CONTRIBUTOR,
    stores=True,
)
LINEAGE = Tool(
    "lineage",
    "Trace a record back to the answers, models and quotes that it rests on, or forward to what rests on it. "
    "The nearest records come first.",
    Lineage,
    _lineage,
)
