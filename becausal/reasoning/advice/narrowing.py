"""Keeps of each edge the claims that fit the question, and joins only claims that fit each other."""

import datetime as dt
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from becausal.reasoning.advice.grounding import Anchor, content_words
from becausal.reasoning.worldmodel.strength import weigh
from becausal.schema.paths import CausalPath
from becausal.schema.worldmodel import Edge, EdgeClaim, Origin

_ANYONE = content_words("""
    contacts firms businesses companies respondents customers users clients people several many most few
    number region area market markets segment other another one two all new reports sources
""")
_Scope = tuple[frozenset[str], frozenset[str]]


@dataclass(frozen=True)
class Focus:
    about: str | None = None
    since: dt.date | None = None
    implied: bool = False
    """`about` was read from a phrase, so it may be no segment at all, and must not empty an edge."""


def is_withdrawn(edge: Edge) -> bool:
    """It rested on documents alone, and each has since been changed, forgotten or erased."""
    standing = any(claim.current for claim in edge.supporting)
    return edge.origin is Origin.DOCUMENTS and not edge.accepted and not standing


def narrowed(edge: Edge, focus: Focus, cause: Anchor | None, effect: Anchor | None) -> Edge | None:
    """None if nothing is left of it."""
    if is_withdrawn(edge):
        return None
    claims = [claim for claim in edge.claims if claim.current]
    if focus.since:
        claims = [claim for claim in claims if claim.date and claim.date >= focus.since]
    claims = _of_part(
        _of_part(claims, effect, attrgetter("effect")), cause, attrgetter("cause"), may_widen=True
    )
    if focus.about:
        claims = _about(claims, focus.about) or (claims if focus.implied else [])
    in_part = any(anchor and anchor.members is not None for anchor in (cause, effect))
    if not claims and (in_part or not (edge.is_vouched_for or edge.origin is Origin.SUGGESTION)):
        return None
    left = edge if len(claims) == len(edge.claims) else weigh(edge, claims)
    return left if left.supporting or not edge.supporting or edge.is_vouched_for else None


def speaks_of(claim: EdgeClaim, wanted: frozenset[str]) -> bool:
    where = claim.evidence
    said = (where.quote, claim.population, claim.place, where.section, where.title, where.document)
    return wanted <= content_words(" ".join(filter(None, said)))


def is_about(claim: EdgeClaim, about: str) -> bool:
    return speaks_of(claim, _telling(about) or content_words(about))


def _of_part(
    claims: list[EdgeClaim], anchor: Anchor | None, side: Callable[[EdgeClaim], str], may_widen: bool = False
) -> list[EdgeClaim]:
    if anchor is None or anchor.members is None:
        return claims
    own = [claim for claim in claims if side(claim) in anchor.members and speaks_of(claim, anchor.mentions)]
    general = [claim for claim in claims if may_widen and side(claim) in anchor.general]
    return own or (general if len({claim.source_key for claim in general}) > 1 else [])


def _about(claims: list[EdgeClaim], about: str) -> list[EdgeClaim]:
    """Where none speaks of it, those that name no other scope may still hold for it."""
    return [claim for claim in claims if is_about(claim, about)] or [
        claim for claim in claims if not any(scope_of(claim))
    ]


def scope_of(claim: EdgeClaim) -> _Scope:
    return _telling(claim.population or ""), _telling(claim.place or "")


def _telling(text: str) -> frozenset[str]:
    return content_words(text) - _ANYONE


def is_coherent(path: CausalPath, whole_names: Collection[str]) -> bool:
    """Some choice of one claim an edge speaks of the same things, for the same people in the same place."""
    choices = [{scope_of(claim) for claim in edge.supporting} for edge in path.edges if _is_cited_only(edge)]
    scoped = [scopes for scopes in choices if all(map(any, scopes))]
    meet = all(_meet(into, onward, whole_names) for into, onward in pairwise(path.edges))
    return meet and _can_join(sorted(scoped, key=len), ())


def _meet(into: Edge, onward: Edge, whole_names: Collection[str]) -> bool:
    """What raises steel prices says nothing of what lumber prices do, though both are materials prices."""
    if not (_is_cited_only(into) and _is_cited_only(onward)):
        return True
    arrived, left = {claim.effect for claim in into.supporting}, {claim.cause for claim in onward.supporting}
    return bool(arrived & left) or any(name in whole_names for name in arrived | left)


def _is_cited_only(edge: Edge) -> bool:
    return bool(edge.supporting) and edge.origin is Origin.DOCUMENTS


def _can_join(choices: Sequence[Collection[_Scope]], chosen: tuple[_Scope, ...]) -> bool:
    if not choices:
        return True
    fitting = (scope for scope in choices[0] if all(_fit(scope, other) for other in chosen))
    return any(_can_join(choices[1:], (*chosen, scope)) for scope in fitting)


def _fit(first: _Scope, second: _Scope) -> bool:
    return all(not (one and other) or bool(one & other) for one, other in zip(first, second, strict=True))
