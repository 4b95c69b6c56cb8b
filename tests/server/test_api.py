import json

import httpx
import pytest
from graphql import GraphQLInputObjectType, GraphQLObjectType
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from becausal.client import Client, Conflict, Forbidden, InvalidInput, NotFound, Unauthenticated
from becausal.gql.schema import build_schema
from becausal.schema.access import Role
from becausal.schema.errors import BecausalError
from becausal.workspace import access
from tests.support import ADMIN, carry_out, cypher, token_for

NEW_TOKEN = 'mutation { createToken(name: "agent", role: reader) { secret token { id } } }'


def subscribe(api, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    address = api.replace("http", "ws") + "/graphql"
    return connect(address, subprotocols=["graphql-transport-ws"], additional_headers=headers, proxy=None)


def test_only_health_answers_without_a_token(api):
    with httpx.Client(base_url=api, trust_env=False) as http:
        assert http.get("/health").json()["status"] == "ready"
        assert http.post("/graphql", json={"query": "{ me { name } }"}).status_code == 401
        assert http.get("/graphql", params={"query": "{ __typename }"}).status_code == 401
    with pytest.raises(InvalidStatus), subscribe(api):
        pass


def test_a_token_is_stored_hashed_and_stops_working_when_revoked(ws, api, client_as):
    admin = client_as("admin")
    made = admin.graphql(NEW_TOKEN)["createToken"]
    agent = Client(api, made["secret"])
    assert agent.graphql("{ me { name role } }")["me"] == {"name": "agent", "role": "reader"}
    assert made["secret"] not in str(cypher(ws, "MATCH (n) RETURN properties(n)"))
    admin.graphql("mutation ($id: ID!) { revokeToken(id: $id) { id } }", id=made["token"]["id"])
    with pytest.raises(Unauthenticated):
        agent.graphql("{ me { name } }")


def test_the_last_admin_token_cannot_be_revoked(client_as):
    admin = client_as("admin")
    [token] = admin.graphql("{ tokens { id } }")["tokens"]
    with pytest.raises(Conflict, match="last admin"):
        admin.graphql("mutation ($id: ID!) { revokeToken(id: $id) { id } }", id=token["id"])
    assert admin.graphql("{ me { role } }")


@pytest.mark.parametrize(
    ("operation", "error"),
    [
        (NEW_TOKEN, Forbidden),
        ('{ run(id: "run_none") { id } }', NotFound),
        ("{ runs(first: 100000) { nodes { id } } }", InvalidInput),
        ("{ noSuchField }", InvalidInput),
        ("{ unclosed", InvalidInput),
        ('{ missingFiles(hashes: ["../../secrets"]) }', InvalidInput),
        ('mutation { ingest(source: "", files: []) { id } }', InvalidInput),
    ],
)
def test_a_mistake_comes_back_typed(client_as, operation, error):
    with pytest.raises(error):
        client_as("reviewer").graphql(operation)


def test_a_fault_leaks_nothing(client_as, monkeypatch):
    monkeypatch.setattr("becausal.graph.runs.latest", lambda *_: {}["the password"])
    with pytest.raises(BecausalError, match="met a fault") as raised:
        client_as("reader").graphql("{ runs { nodes { id } } }")
    assert "password" not in str(raised.value)


def test_progress_is_streamed_until_the_run_ends(ws, api, corpus):
    run = corpus.submit({"memo.md": "The third floor will be painted in March."}, claims=False)
    query = "subscription ($id: ID!) { runProgress(id: $id) { state } }"
    with subscribe(api, token_for(ws, "reader")) as socket:
        socket.send(json.dumps({"type": "connection_init"}))
        socket.recv()
        socket.send(
            json.dumps(
                {"type": "subscribe", "id": "1", "payload": {"query": query, "variables": {"id": run.id}}}
            )
        )
        messages = [json.loads(socket.recv())]
        carry_out(ws, run)
        while messages[-1]["type"] != "complete":
            messages.append(json.loads(socket.recv()))
    states = [message["payload"]["data"]["runProgress"]["state"] for message in messages[:-1]]
    assert (states[0], states[-1]) == ("queued", "succeeded")


def test_every_field_is_described():
    types = build_schema()._schema.type_map.values()
    ours = [
        t for t in types if isinstance(t, GraphQLObjectType | GraphQLInputObjectType) and t.name[:2] != "__"
    ]
    assert [
        f"{t.name}.{name}" for t in ours for name, field in t.fields.items() if not field.description
    ] == []


def test_an_open_socket_ends_its_powers_with_its_token(ws, api):
    token_for(ws, "admin")
    token, secret = access.create_token(ws, ADMIN, "leaver", Role.ADMIN)
    with subscribe(api, secret) as socket:
        socket.send(json.dumps({"type": "connection_init"}))
        socket.recv()
        access.revoke_token(ws, ADMIN, token.id)
        socket.send(json.dumps({"id": "1", "type": "subscribe", "payload": {"query": NEW_TOKEN}}))
        [error] = json.loads(socket.recv(60))["payload"]["errors"]

    assert error["extensions"]["code"] == "UNAUTHENTICATED"
    assert "agent" not in {each.name for each in access.list_tokens(ws, ADMIN)}
