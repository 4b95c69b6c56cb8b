"""The first plan, made with no language model. The two sides' plans mirror each other."""

from collections.abc import Iterator
from dataclasses import dataclass

from becausal.reasoning.debate.framing import Motion, Shape
from becausal.reasoning.debate.toolbox import Offer, Toolbox
from becausal.schema.research import OWN_SERVER, PlanStep, Side, StepState
from becausal.schema.runs import Json
from becausal.schema.variables import LONGEST_VARIABLE_NAME

PASSAGES = 16
_CLAIMS, _DENIALS = 24, 3
_EFFECT_IS = {
    Shape.QUANTITY: {1: "up", -1: "down"},
    Shape.WELFARE: {1: "welcome", -1: "unwelcome"},
}
_SIGNS_OF = {
    Shape.QUANTITY: {1: "rose, higher, boosted", -1: "fell, lower, reduced"},
    Shape.WELFARE: {1: "boosted demand, sales and revenue", -1: "raised costs, cut demand and margins"},
    Shape.VENTURE: {1: "growth, profit, wins, strengths", -1: "losses, decline, debt, complaints, risks"},
    Shape.STATEMENT: {1: "as reported", -1: "not, on the contrary"},
}
_TEXT_PARAMETERS = ("query", "text", "q", "question", "search", "keywords", "term")


@dataclass(frozen=True)
class Brief:
    """What one side is to do, and with what."""

    motion: Motion
    side: Side
    toolbox: Toolbox

    @property
    def bearings(self) -> list[int]:
        return self.motion.bearings(self.side)

    @property
    def subject(self) -> str:
        return " ".join(filter(None, (self.motion.lever, self.motion.outcome)))

    def claim(self, bearing: int) -> str:
        return self.motion.hypothesis(bearing, self.motion.way if self.is_causal else 1).rstrip(".")

    @property
    def is_causal(self) -> bool:
        return self.motion.shape in _EFFECT_IS


def records_plan(brief: Brief) -> list[PlanStep]:
    """What every plan begins with: the model, the organisation's memory, and the claims on record."""
    steps = [*_model(brief), *_memory(brief), *_claims(brief)]
    return [step for step in steps if brief.toolbox.offer(step.server, step.tool)]


def searches_plan(brief: Brief) -> list[PlanStep]:
    outside = (outside_step(brief, offer) for offer in brief.toolbox.offers if offer.server != OWN_SERVER)
    return [
        *filter(None, outside),
        *(step for bearing in brief.bearings for step in _searches(brief, bearing)),
    ]


def unreachable_steps(toolbox: Toolbox) -> list[PlanStep]:
    return [
        PlanStep(
            description=f"Discover the tools of {server}",
            server=server,
            tool="tools/list",
            why_tool="An admin registered this server for research.",
            why_query="Its tools must be known before any can be chosen.",
            state=StepState.FAILED,
            result=problem,
        )
        for server, problem in toolbox.unreachable.items()
    ]


def search_step(description: str, text: str, why_query: str, **filters: str) -> PlanStep:
    return PlanStep(
        description=description,
        tool="search",
        arguments={"text": text, "top": PASSAGES, **filters},
        why_tool="`search` reaches any passage, including those in which no claim was read.",
        why_query=why_query,
    )


def claims_step(brief: Brief, description: str, why_query: str, **arguments: object) -> PlanStep:
    motion = brief.motion
    narrowing = (
        {"effect" if motion.shape is Shape.QUANTITY else "mentioning": motion.outcome}
        if motion.outcome
        else {}
    )
    return PlanStep(
        description=description,
        tool="find_claims",
        arguments=_phrases({"cause": motion.lever, **narrowing, "top": _CLAIMS, **arguments}),
        why_tool="`find_claims` filters by the direction of an effect, which a search by meaning cannot.",
        why_query=why_query,
    )


def outside_step(brief: Brief, offer: Offer, text: str | None = None) -> PlanStep | None:
    """A tool can be used with no language model if it needs no argument, or only some words to look for."""
    words = next((name for name in _TEXT_PARAMETERS if offer.required == [name]), None)
    if offer.sql_parameter or (offer.required and words is None):
        return None
    return PlanStep(
        description=f"Ask {offer.server} about {text or brief.subject}"
        if words
        else f"See what {offer.server} holds",
        server=offer.server,
        tool=offer.name,
        arguments={words: text or brief.subject} if words else {},
        why_tool=f"An admin allowed `{offer.name}`, and it may know what the documents do not.",
        why_query="These are the things that the question names." if words else "It takes no arguments.",
    )


def _model(brief: Brief) -> Iterator[PlanStep]:
    motion = brief.motion
    if brief.is_causal:
        yield PlanStep(
            description=f"Trace {motion.lever} to {motion.outcome or 'the outcomes'} in the approved model",
            tool="paths",
            arguments=_phrases(
                {"cause": motion.lever, **({"effect": motion.outcome} if motion.outcome else {})}
            ),
            why_tool="`paths` shows the mechanisms that a reviewer has approved, including indirect ones.",
            why_query=f"The question turns on {motion.lever}.",
        )


def _memory(brief: Brief) -> Iterator[PlanStep]:
    purposes = {
        "precedents": (
            "Look for like decisions",
            "says how like cases were decided, and how they turned out",
        ),
        "beliefs": (
            "Look for lessons from measured results",
            "holds what earlier changes were measured to do",
        ),
    }
    for tool, (description, purpose) in purposes.items():
        yield PlanStep(
            description=description,
            tool=tool,
            arguments={"text": brief.motion.question if brief.motion.is_decision else brief.subject},
            why_tool=f"`{tool}` {purpose}.",
            why_query="It is worded alike for both sides, so that neither sees only its own cases.",
        )


def _claims(brief: Brief) -> Iterator[PlanStep]:
    if not brief.is_causal:
        return
    yield claims_step(
        brief,
        f"Look for reports of no effect of {brief.motion.lever}",
        "A denial tests both sides, and ordinary search passes it over.",
        effect_is="none",
        top=_DENIALS,
    )
    for bearing in brief.bearings:
        yield claims_step(
            brief,
            f"Gather claims that {_lowered(brief.claim(bearing))}",
            "This is the direction that this side needs, put as what a rise would do.",
            effect_is=_EFFECT_IS[brief.motion.shape][bearing],
        )


def _searches(brief: Brief, bearing: int) -> Iterator[PlanStep]:
    motion = brief.motion
    seen = bearing * (motion.way if brief.is_causal else 1)
    if motion.shape is not Shape.STATEMENT or bearing > 0:
        claim = brief.claim(bearing)
        yield search_step(
            f"Search for “{claim}”", claim, "It is this side's position, put as a document would."
        )
    words = _SIGNS_OF[motion.shape][seen]
    subject = f"{motion.subject(motion.way)} {motion.outcome or ''}".strip()
    yield search_step(
        f"Search for signs of it: {words}",
        f"{subject} {words}",
        "Documents report particular effects more often than they give a verdict.",
    )


def _phrases(arguments: Json) -> Json:
    return {
        key: value[:LONGEST_VARIABLE_NAME] if isinstance(value, str) else value
        for key, value in arguments.items()
    }


def _lowered(claim: str) -> str:
    return claim[:1].lower() + claim[1:] if claim[1:2].islower() else claim
