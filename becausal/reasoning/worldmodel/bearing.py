"""Which of the corpus's claims bear on an edge, and with what sign."""

from collections.abc import Iterable

from becausal.reasoning.worldmodel import wording
from becausal.schema.worldmodel import CorpusClaim, EdgeClaim, Member, ModelVariable

_STAND_IN_FIT = 0.7


def needs_context(member: Member) -> bool:
    return member.broader and wording.is_bare_measure(member.name)


def member_ids(variable: ModelVariable) -> list[str]:
    return [member.id for member in variable.members if member.id]


def bearing_on(cause: ModelVariable, effect: ModelVariable, claims: Iterable[CorpusClaim]) -> list[EdgeClaim]:
    """Those of the claims that join the two variables, each with its sign as between them."""
    causes, effects = ({member.id: member for member in side.members} for side in (cause, effect))
    joining = (c for c in claims if c.cause_id in causes and c.effect_id in effects)
    placed = ((each.claim, causes[each.cause_id], effects[each.effect_id]) for each in joining)
    return [
        _restated(claim, from_member, to_member)
        for claim, from_member, to_member in placed
        if _means(claim, from_member, cause) and _means(claim, to_member, effect)
    ]


def _means(claim: EdgeClaim, member: Member, variable: ModelVariable) -> bool:
    """A bare "sales" is "restaurant sales" only where the sentence or its heading speaks of restaurants."""
    if not needs_context(member):
        return True
    context = " ".join(filter(None, (claim.evidence.quote, claim.population, claim.evidence.section)))
    return wording.supplies(context, variable.name, member.name)


def _restated(claim: EdgeClaim, cause: Member, effect: Member) -> EdgeClaim:
    sign = claim.sign.flipped() if claim.sign and cause.opposite != effect.opposite else claim.sign
    fit = _STAND_IN_FIT if cause.broader or effect.broader else 1.0
    changes = {"sign": sign, "cause": cause.name, "effect": effect.name, "confidence": claim.confidence * fit}
    return claim.model_copy(update=changes)
