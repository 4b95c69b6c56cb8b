"""Answers from a model that is held in memory, with no store."""

import datetime as dt

from becausal.ingest.variables.matching import NameIndex
from becausal.reasoning.advice.causal import reason_on
from becausal.reasoning.advice.composing import compose
from becausal.reasoning.advice.findings import Gathered
from becausal.reasoning.advice.grounding import Names
from becausal.reasoning.advice.intake import question_from
from becausal.reasoning.advice.validation import validate
from becausal.reasoning.worldmodel.identities import identity_from
from becausal.reasoning.worldmodel.loops import with_loops_cut
from becausal.reasoning.worldmodel.strength import weigh
from becausal.reasoning.worldmodel.wording import desirable
from becausal.schema.advice import AskRequest
from becausal.schema.advice_excerpts import with_words
from becausal.schema.worldmodel import Edge, Size
from tests.worldmodel.examples import claim, model_of

TODAY = dt.datetime(2025, 3, 1, tzinfo=dt.UTC)


def said(document, cause, sign, effect, quote=None, **fields):
    found = claim(document, sign, cause, effect, **fields)
    text = quote or f"{cause} moved {effect}."
    evidence = found.evidence.model_copy(update={"quote": text, "start": 0, "end": len(text)})
    return found.model_copy(update={"evidence": evidence})


def cited(cause, sign, effect, sources=3, against=0, more=(), elasticity=None, **fields):
    """An edge that so many documents state, and so many state with the other sign."""
    signs = [sign] * sources + ["-" if sign == "+" else "+"] * against
    claims = [said(f"{cause}-{effect}-{at}", cause, each, effect) for at, each in enumerate(signs)]
    if elasticity is not None:
        value, low, high = elasticity if isinstance(elasticity, tuple) else (elasticity, None, None)
        fields["size"] = Size(value=value, low=low, high=high)
    return weigh(Edge(cause=cause, effect=effect, **fields), [*claims, *more])


def model(*edges, outcomes=("revenue",), identities=(), constraints=(), **marks):
    """`marks` set a variable's fields: `price={"controllable": True}`."""
    rules = [identity_from(formula) for formula in identities]
    defined = [
        weigh(Edge(cause=term, effect=rule.result, sign=sign, origin="identity"), [])
        for rule in rules
        for term, sign in (dict.fromkeys(rule.terms, "+") | dict.fromkeys(rule.inverse, "-")).items()
    ]
    found = model_of([*edges, *defined], outcomes, identities=rules, version="pricing-v1", approved_at=TODAY)
    variables = [
        type(each)(**each.model_dump() | {"good": desirable(each.name)} | marks.get(each.name, {}))
        for each in found.variables
    ]
    scope = found.scope.model_copy(update={"constraints": constraints})
    return with_loops_cut(found.model_copy(update={"variables": tuple(variables), "scope": scope}))


def draft(text, world, gathered=None, now=TODAY, **flags):
    question = question_from(AskRequest(text=text, **flags), ())
    names = Names(world, lambda names: NameIndex(names).match)
    analysis = reason_on([names], question, now, lambda _, edges: list(edges))
    found = gathered or Gathered()
    return compose(analysis, found, validate(analysis, found, stale_days=365))


def ask(*arguments, **options):
    return with_words(draft(*arguments, **options))
