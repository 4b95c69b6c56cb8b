"""Short ways to write edges, claims and models."""

import datetime as dt
from collections import Counter

from becausal.ingest.variables import variable_id
from becausal.ingest.variables.grouping import resolve
from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.reasoning.worldmodel.definitions import Glossary
from becausal.schema.evidence import Evidence
from becausal.schema.variables import Variable
from becausal.schema.worldmodel import CorpusClaim, Edge, EdgeClaim, ModelVariable, Scope, WorldModel


def edges(*lines):
    """Each line is "cause + effect", with ? for no sign."""
    parts = (line.split() for line in lines)
    return [Edge(cause=a, effect=b, sign=None if sign == "?" else sign) for a, sign, b in parts]


def model_of(links, outcomes=(), **fields):
    names = dict.fromkeys([*outcomes, *(name for edge in links for name in edge.ends)])
    variables = [ModelVariable(name=name, is_outcome=name in outcomes) for name in names]
    return WorldModel(
        scope=Scope(domain="pricing", outcomes=outcomes), variables=variables, edges=links, **fields
    )


def claim(document, sign="+", cause="price", effect="churn", day=1, **fields):
    quote = f"{cause} moved {effect}."
    evidence = Evidence(
        source="notes",
        document=document,
        version=document,
        version_id=document,
        start=(start := sum(quote.encode()) % 500),
        end=start + len(quote),
        quote=quote,
        date=dt.date(2025, 1, day),
    )
    usual = {"id": f"{document}:{cause}{sign}{effect}", "source_key": document, "confidence": 0.9}
    return EdgeClaim(
        sign=sign, cause=cause, effect=effect, evidence=evidence, document_id=document, **usual | fields
    )


def corpus_of(*lines, settled_names=()):
    """Each line is "cause | sign | effect | documents", with one letter for each document."""
    claims = [
        CorpusClaim(
            cause_id=variable_id(cause),
            effect_id=variable_id(effect),
            claim=claim(letter, sign, cause, effect),
        )
        for cause, sign, effect, letters in (line.split(" | ") for line in lines)
        for letter in letters
    ]
    uses = Counter(name for each in claims for name in (each.claim.cause, each.claim.effect))
    vocabulary = resolve([Variable(id=variable_id(name), name=name, claims=n) for name, n in uses.items()])

    def about(ids):
        return [each for each in claims if each.cause_id in ids or each.effect_id in ids]

    return Corpus(vocabulary, about, Glossary([]), settled_names)


def signs(model):
    return {edge.ends: edge.sign for edge in model.edges}


MEMOS = {
    "2025-01-10 pricing.md": "Higher prices increased churn last quarter.\n\n"
    "Churn is defined as the share of paying customers who cancel in a month. "
    "Churn is tracked in the billing system.",
    "2025-02-11 support.md": "The team met on Monday.\n\n"
    "Higher churn reduced revenue. More outages increased churn.",
    "2025-03-12 finance.md": "Revenue fell because churn rose.\n\n"
    "Higher prices led to higher churn among small firms.",
}
TABLE = """cause,effect,sign
price,churn,+
churn,revenue,-
price,revenue,+
season,price,+
season,revenue,+
"""
