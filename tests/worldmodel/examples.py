"""Short ways to write edges, claims and models."""

import datetime as dt

from becausal.schema.evidence import Evidence
from becausal.schema.worldmodel import Edge, EdgeClaim, ModelVariable, Scope, WorldModel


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
        start=0,
        end=len(quote),
        quote=quote,
        date=dt.date(2025, 1, day),
    )
    usual = {"id": f"{document}:{cause}{sign}{effect}", "source_key": document, "confidence": 0.9}
    return EdgeClaim(
        sign=sign, cause=cause, effect=effect, evidence=evidence, document_id=document, **usual | fields
    )


MEMOS = {
    "2025-01-10 pricing.md": "Higher prices increased churn last quarter.\n\n"
    "Churn is defined as the share of paying customers who cancel in a month. Churn is tracked in the billing system.",
    "2025-02-11 support.md": "The team met on Monday.\n\nHigher churn reduced revenue. More outages increased churn.",
    "2025-03-12 finance.md": "Revenue fell because churn rose.\n\nHigher prices led to higher churn among small firms.",
}
TABLE = (
    "cause,effect,sign\nprice,churn,+\nchurn,revenue,-\nprice,revenue,+\nseason,price,+\nseason,revenue,+\n"
)
