from types import SimpleNamespace

import pytest
from gql import Client, GraphQLRequest
from gql.transport.httpx import HTTPXTransport

from becausal.reasoning.advice.service import ask
from becausal.reasoning.decisions.recording import record_decision
from becausal.reasoning.worldmodel import building, review, scope
from becausal.schema.advice import AskRequest
from becausal.schema.decisions import DecisionDraft
from becausal.schema.ingest import document_id
from becausal.schema.review import Verdict
from tests.support import ADMIN, carry_out, token_for

NOTES = {
    "review.md": "Higher prices increased churn. The café in Leeds was repainted.",
    "survey.md": "We spoke to forty owners. Rising prices led to higher churn.",
    "finance.md": "Higher churn reduced revenue. We offered annual contracts to reduce churn.",
    "board.md": "The board met on Tuesday. Increased churn lowered revenue.",
    "service.md": "Longer outages reduced revenue.",
}


@pytest.fixture
def story(ws, corpus, clock):
    """Documents on 1 June, a model on the 2nd, an answer on the 3rd and a decision on the 4th."""
    corpus.add(NOTES)
    clock.advance(days=1)
    run = carry_out(ws, building.start_build(ws, ADMIN, scope.scope_of("pricing", ["revenue"], None, ())))
    review.decide(ws, ADMIN, "pricing-v1", Verdict.APPROVE)
    clock.advance(days=1)
    answer = ask(ws, ADMIN, AskRequest(text="What happens to revenue if we raise prices?"))
    clock.advance(days=1)
    draft = DecisionDraft(
        title="Hold prices",
        rationale="A rise would lose more than it gains.",
        entities=[{"name": "Leeds"}],
        based_on=[answer.id],
    )
    return SimpleNamespace(
        document=document_id("shelf", "review.md"),
        run=run.id,
        answer=answer.id,
        decision=record_decision(ws, ADMIN, draft).id,
    )


@pytest.fixture
def gql_as(ws, api):
    """`gql_as("reader")(operation, **variables)`, through the `gql` client."""

    def signed_in(role):
        headers = {"Authorization": f"Bearer {token_for(ws, role)}"}
        transport = HTTPXTransport(
            f"{api}/graphql", headers=headers, timeout=300, trust_env=False, verify=False
        )
        client = Client(transport=transport)
        return lambda operation, **variables: client.execute(
            GraphQLRequest(operation, variable_values=variables)
        )

    return signed_in
