"""What the documents and the approved models say that one thing does. Neither look-up stores anything."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from becausal.reasoning.advice import causal
from becausal.reasoning.advice.findings import Finding
from becausal.reasoning.advice.holdings import holdings_of
from becausal.reasoning.advice.routes import Route
from becausal.reasoning.debate import signs
from becausal.schema.access import Caller, Role
from becausal.schema.advice import Move, Question
from becausal.schema.claims import Movement, Stance
from becausal.schema.worldmodel import EdgeClaim
from becausal.workspace import Workspace


class EffectIs(StrEnum):
    """What a rise in the cause does."""

    UP = "up"
    DOWN = "down"
    WELCOME = "welcome"
    UNWELCOME = "unwelcome"
    NONE = "none"


class ModelPath(NamedTuple):
    route: Route
    outcome: str
    welcome: bool | None
    """Whether what a rise in the cause does along it is wanted."""


def find_claims(
    ws: Workspace,
    caller: Caller,
    cause: str,
    effect: str | None = None,
    effect_is: EffectIs | None = None,
    mentioning: str | None = None,
) -> list[EdgeClaim]:
    """Each signed as from `cause`. The surest come first, and each source once before any twice."""
    caller.require(Role.READER)
    found = [
        claim
        for claim in _claims_from(ws, cause)
        if _fits(claim, effect, effect_is) and (not mentioning or signs.mentions(_context(claim), mentioning))
    ]
    heard: Counter[str] = Counter()
    turns = {}
    for claim in sorted(found, key=lambda claim: (-claim.confidence, claim.id)):
        source = claim.source_key or claim.document_id
        turns[claim.id] = heard[source], claim.source_key is None, -claim.confidence, claim.id
        heard[source] += 1
    return sorted(found, key=lambda claim: turns[claim.id])


def _claims_from(ws: Workspace, cause: str) -> Iterator[EdgeClaim]:
    corpus = holdings_of(ws.db).corpus
    variable = corpus.named(cause)
    members = {member.id: member for member in variable.members if not member.broader}
    for each in corpus.claims_about(variable):
        if (member := members.get(each.cause_id)) and signs.are_ours_alike(member.name, cause):
            sign = each.claim.sign
            yield each.claim.model_copy(update={"sign": sign.flipped() if sign and member.opposite else sign})


def _fits(claim: EdgeClaim, effect: str | None, effect_is: EffectIs | None) -> bool:
    turn = signs.polarity(claim.effect, effect) if effect else 1
    if not turn or effect_is is None:
        return bool(turn)
    if EffectIs.NONE is effect_is or claim.stance is Stance.DENIES:
        return effect_is is EffectIs.NONE and claim.stance is Stance.DENIES
    sign = signs.SIGNS[claim.sign]
    worth = turn if effect_is in (EffectIs.UP, EffectIs.DOWN) else signs.valence(claim.effect)
    return sign * worth == (1 if effect_is in (EffectIs.UP, EffectIs.WELCOME) else -1)


def _context(claim: EdgeClaim) -> str:
    return " ".join(filter(None, (claim.evidence.quote, claim.population, claim.evidence.section)))


def find_paths(
    ws: Workspace, caller: Caller, cause: str, effect: str | None = None, domain: str | None = None
) -> tuple[str | None, list[ModelPath]]:
    """The active model that fits best, and its strongest paths to `effect` or to its outcomes."""
    caller.require(Role.READER)
    question = Question(
        text=cause,
        levers=(Move(phrase=cause, direction=Movement.UP),),
        outcomes=(Move(phrase=effect),) if effect else (),
        domain=domain,
    )
    analysis = causal.analyse(ws, caller, question)
    paths = [_path(finding, route) for finding in analysis.findings for route in finding.routes]
    paths.sort(key=lambda path: (-path.route.backing, len(path.route.path.edges)))
    return analysis.model.version if analysis.model else None, paths


def _path(finding: Finding, route: Route) -> ModelPath:
    movement = route.direction.movement
    return ModelPath(route, finding.name, movement is finding.good if movement and finding.good else None)
