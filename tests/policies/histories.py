"""Seeded histories of discounts, with and without something to find."""

import random
from datetime import UTC, datetime, timedelta

from becausal.reasoning.policies.definitions import as_yaml, read_definition
from becausal.schema.policies import PolicyVersion
from becausal.schema.policy_learning import PastCase

POLICY = """
name: Discounts
fields: {discount: number}
rules:
  - name: ceiling
    require: discount <= 0.10
  - name: floor
    require: discount <= 0.9
    exceptions: never
"""
START = datetime(2025, 12, 1, tzinfo=UTC)
INDUSTRIES = ("healthcare", "retail", "finance", "education", "logistics", "media", "energy", "travel")


def policy(text=POLICY, version=1, added_at=START):
    definition = read_definition(text)
    return PolicyVersion(
        id=f"v{version}",
        name=definition.name,
        version=version,
        definition=definition,
        text=as_yaml(definition),
        current=True,
        added_by="ravi",
        added_at=added_at,
    )


def history(seed, size=300, rate=0.1, days=180):
    """`rate` is the chance of an exception: a number, or a function of the context and the day."""
    chance = random.Random(seed)
    cases = []
    for number, day in enumerate(sorted(chance.uniform(0, days) for _ in range(size))):
        context = {
            "industry": chance.choice(INDUSTRIES),
            "region": chance.choice(("emea", "americas", "apac")),
            "arr": round(chance.lognormvariate(11, 1)),
            "seats": chance.randint(5, 500),
            "renewal": chance.random() < 0.4,
            "order": 1000 + number,
        }
        is_exception = chance.random() < (rate(context, day) if callable(rate) else rate)
        discount = chance.randint(11, 20) / 100 if is_exception else chance.randint(1, 10) / 100
        # These three follow from the exception, and must never be taken for its cause.
        context |= {"asked": discount + chance.choice((0, 0, 0.01, 0.02)), "escalated": is_exception}
        context |= {"signed_by": "vp"} if is_exception else {}
        cases.append(
            PastCase(
                id=f"case-{number}",
                decided_at=START + timedelta(days=day),
                actor=chance.choice(("ana", "ben", "chi", "dev")),
                case=context | {"discount": discount},
                circumstances=list(context),
                is_exception=is_exception,
                verdict=chance.choices(("good", "mixed", "bad", None), (6, 1, 1, 2))[0],
            )
        )
    return cases


def planted(seed, exceptions=15, size=300, rate=0.03):
    """So many of the healthcare accounts get 12% to 15%. Other industries have exceptions at `rate`."""
    cases = history(seed, size, lambda context, _: 0 if context["industry"] == "healthcare" else rate)
    chance = random.Random(seed)
    healthcare = [index for index, past in enumerate(cases) if past.case["industry"] == "healthcare"]
    for index in chance.sample(healthcare, exceptions):
        discount = chance.randint(12, 15) / 100
        cases[index] = changed(
            cases[index], discount=discount, asked=discount, escalated=True, is_exception=True
        )
    return cases


def changed(past, **changes):
    """Keywords that are not a field of the decision are facts of its case."""
    own = {name: changes.pop(name) for name in list(changes) if name in PastCase.model_fields}
    return past.model_copy(update={**own, "case": past.case | changes})


def store(ws, cases, prefix=""):
    from becausal.reasoning.decisions import recording
    from tests.support import CONTRIBUTOR, cypher

    drafts = [
        {
            "id": prefix + past.id,
            "rationale": "Agreed.",
            "decided_at": past.decided_at,
            "actor": past.actor,
            "status": "accepted" if past.went_ahead else "rejected",
            "policy": {"name": "Discounts"},
            "is_exception": past.is_exception,
            "context": {name: past.case[name] for name in ("industry", "region")},
            "outcome": {"discount": past.case["discount"]},
        }
        for past in cases
    ]
    assert not any(receipt.error for receipt in recording.record_decisions(ws, CONTRIBUTOR, drafts))
    cypher(
        ws,
        "MATCH (d:Decision) WHERE d.key IN keys($verdicts) SET d.verdict = $verdicts[d.key]",
        verdicts={prefix + past.id: past.verdict and str(past.verdict) for past in cases},
    )
