"""Tools that read the documents and the approved models."""

import datetime as dt
from typing import Annotated

from pydantic import Field, StringConstraints

from becausal.mcp.tool import Tool, plain, quoted
from becausal.reasoning.advice import service as advice
from becausal.reasoning.debate import lookups
from becausal.reasoning.retrieval.search import search
from becausal.reasoning.retrieval.verify import verify
from becausal.schema.access import Caller
from becausal.schema.advice import AskRequest
from becausal.schema.base import Value
from becausal.schema.retrieval import Filters, SearchRequest
from becausal.schema.runs import Json
from becausal.schema.variables import LONGEST_VARIABLE_NAME
from becausal.schema.worldmodel import Edge
from becausal.workspace import Workspace

Phrase = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_VARIABLE_NAME)
]

_CITATIONS_AN_ANSWER = 8


class Verify(Value):
    text: str = Field(description="One factual statement.")
    document: str | None = Field(None, description="Keep to the document of this name.")
    source: str | None = Field(None, description="Keep to documents from this source.")
    since: dt.date | None = Field(None, description="Keep to documents dated from this day.")
    until: dt.date | None = Field(None, description="Keep to documents dated up to this day.")

    @property
    def filters(self) -> Filters:
        return Filters(**self.model_dump(include=set(Filters.model_fields)))


class Search(Verify):
    text: str = Field(description="A question or some words.")
    top: int = Field(5, ge=1, le=20, description="How many passages.")


class Ask(Value):
    text: str = Field(description="Such as: What happens to churn if we raise prices 8%?")
    domain: str | None = Field(None, description="Answer from this domain's model.")


class Paths(Value):
    cause: Phrase = Field(description="A variable, with no direction: `prices`, not `higher prices`.")
    effect: Phrase | None = Field(None, description="A variable. Left out, each of the model's outcomes.")
    domain: str | None = Field(None, description="Keep to this domain's model.")
    top: int = Field(5, ge=1, le=12, description="How many paths.")


class Claims(Value):
    cause: Phrase = Field(description="A variable, with no direction: `prices`, not `higher prices`.")
    effect: Phrase | None = Field(None, description="Keep to claims about this variable.")
    effect_is: lookups.EffectIs | None = Field(
        None, description="Keep to claims that a rise in the cause does this. `none` finds denials."
    )
    mentioning: Phrase | None = Field(None, description="Keep to claims whose text has these words.")
    top: int = Field(10, ge=1, le=30, description="How many claims.")


def _search(ws: Workspace, caller: Caller, asked: Search) -> Json:
    found = search(ws, caller, SearchRequest(text=asked.text, top=asked.top, filters=asked.filters))
    return {"evidence": [quoted(each) for each in found.evidence], "notices": list(found.notices)}


def _verify(ws: Workspace, caller: Caller, asked: Verify) -> Json:
    checked = verify(ws, caller, asked.text, asked.filters)
    deciding = [quoted(each.evidence) | {"stance": each.stance.value} for each in checked.findings]
    return {"verdict": checked.verdict.value, "evidence": deciding, "engine": checked.engine}


def _ask(ws: Workspace, caller: Caller, asked: Ask) -> Json:
    answer = advice.ask(ws, caller, AskRequest(text=asked.text, domain=asked.domain))
    headline = {"id", "model", "read_as", "direction", "recommendation", "confidence", "confidence_reason"}
    return plain(answer, include=headline | {"expected_outcome", "data_to_collect", "engine"}) | {
        "paths": [plain(path, include={"text", "direction", "strength"}) for path in answer.paths],
        "risks": [risk.text for risk in answer.risks],
        "conflicts": [conflict.text for conflict in answer.conflicts],
        "escalation": answer.escalation.message if answer.escalation else None,
        "evidence": [quoted(each) for each in answer.evidence[:_CITATIONS_AN_ANSWER]],
        "evidence_count": len(answer.evidence),
    }


def _claims(ws: Workspace, caller: Caller, asked: Claims) -> Json:
    found = lookups.find_claims(ws, caller, asked.cause, asked.effect, asked.effect_is, asked.mentioning)
    fields = {"effect", "sign", "stance", "modality"}
    listed = [
        plain(each, include=fields) | {"evidence": quoted(each.evidence)} for each in found[: asked.top]
    ]
    return {"total": len(found), "claims": listed}


def _paths(ws: Workspace, caller: Caller, asked: Paths) -> Json:
    model, found = lookups.find_paths(ws, caller, asked.cause, asked.effect, asked.domain)
    paths = [
        {
            "text": str(path.route.path),
            "outcome": path.outcome,
            "direction": path.route.direction.value,
            "welcome": path.welcome,
            "strength": path.route.strength.value,
            "steps": [_step(edge) for edge in path.route.path.edges],
        }
        for path in found[: asked.top]
    ]
    return {"model": model, "paths": paths}


def _step(edge: Edge) -> Json:
    best = next((claim.evidence for claim in edge.supporting if claim.current), None)
    return plain(edge, include={"cause", "effect", "sign", "sources"}) | {"evidence": best and quoted(best)}


SEARCH = Tool(
    "search",
    "Find passages in the organisation's documents, by meaning and by keyword. Each is an exact quote "
    "with its document, page and section. For what a change would do, use `ask`.",
    Search,
    _search,
)
VERIFY = Tool(
    "verify",
    "Check one statement against the documents before relying on it. The verdict is supports, contradicts, "
    "contested or neutral (nothing found either way), with the deciding sentences.",
    Verify,
    _verify,
)
ASK = Tool(
    "ask",
    "Answer a decision question (what if, should we, why, how) from the approved causal models, with a "
    "direction, a confidence and quotes. A direction of `unknown` means that the models do not say: do not "
    "guess. The answer is stored; give its id as `based_on` when you record the decision.",
    Ask,
    _ask,
    stores=True,
)
CLAIMS = Tool(
    "find_claims",
    "List the sentences in which documents say that one thing moves another, or deny it. `sign` is what a "
    "rise in the cause does to the effect. They were read by a model, and nobody has reviewed them.",
    Claims,
    _claims,
)
PATHS = Tool(
    "paths",
    "Trace how a variable reaches an outcome in the approved causal model. Each path has the direction in "
    "which a rise in the cause takes the outcome, and a quote for each step.",
    Paths,
    _paths,
)
