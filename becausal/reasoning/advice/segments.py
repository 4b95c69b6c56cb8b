"""Where an edge's sources disagree, looks for what sets the two sides apart."""

from collections.abc import Iterator, Sequence

from becausal.reasoning.advice.citing import Citations
from becausal.reasoning.advice.narrowing import scope_of
from becausal.reasoning.worldmodel.strength import count_sources
from becausal.schema.advice_answer import Remark
from becausal.schema.claims import Sign, Stance
from becausal.schema.wording import counted, listing, sentence
from becausal.schema.worldmodel import Edge, EdgeClaim, Strength

_MOST_GROUPS = 2
_RELATIONS = {Sign.POSITIVE: "move together", Sign.NEGATIVE: "move in opposite ways", None: "are linked"}


def segments_of(edge: Edge, citations: Citations) -> Iterator[Remark]:
    """Nothing for a lone dissent among many, unless it names whom it holds for."""
    if edge.strength is not Strength.CONTESTED and not any(any(scope_of(claim)) for claim in edge.opposing):
        return
    sides = {
        _RELATIONS[edge.sign]: [claim for claim in edge.supporting if claim.sign is edge.sign],
        _RELATIONS[edge.sign and edge.sign.flipped()] + " ": [
            c for c in edge.opposing if c.stance is Stance.ASSERTS
        ],
        "are not linked": [claim for claim in edge.opposing if claim.stance is Stance.DENIES],
    }
    for relation, claims in sides.items():
        if claims:
            others = [claim for claim in edge.claims if claim not in claims]
            where, cited = _apart(claims, others, citations)
            sources = counted(max(count_sources(claims), 1), "source")
            text = f"{edge.cause} and {edge.effect} {relation.strip()}{where} ({sources})"
            yield Remark(text=sentence(text), citations=cited or citations.best(claims, 1))


def _apart(
    claims: Sequence[EdgeClaim], others: Sequence[EdgeClaim], citations: Citations
) -> tuple[str, tuple[int, ...]]:
    """By whom or where they hold; failing that, by when."""
    shared = {scope_of(claim) for claim in others}
    own = {scope: claim for claim in claims if any(scope := scope_of(claim)) and scope not in shared}
    named = list(own.values())[:_MOST_GROUPS]
    if groups := [group for claim in named if (group := _group(claim, citations))]:
        return f" {listing(groups)}", citations.cite(claim.evidence for claim in named)
    days, other_days = ([claim.date for claim in side if claim.date] for side in (claims, others))
    if len(days) == len(claims) and other_days and min(days) > max(other_days):
        return f" from {min(days):%b %Y}", ()
    if len(days) == len(claims) and other_days and max(days) < min(other_days):
        return f" until {max(days):%b %Y}", ()
    return "", ()


def _group(claim: EdgeClaim, citations: Citations) -> str:
    parts = zip(("for", "in"), (claim.population, claim.place), scope_of(claim), strict=True)
    words = ((link, citations.excerpt(claim.evidence, text)) for link, text, telling in parts if telling)
    return " ".join(f"{link} “{excerpt}”" for link, excerpt in words if excerpt)
