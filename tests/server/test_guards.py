import dataclasses

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from becausal.client import Client, Unavailable
from becausal.schema.limits import Limits
from becausal.schema.serving import HttpSettings
from tests.support import api_server, token_for

QUERY = {"query": "{ __typename }"}


@pytest.fixture
def ws(ws):
    http = HttpSettings(public_url="https://why.example.com", allowed_hosts="API, inner.example")
    limits = Limits(request_mb=1, requests_per_minute=5)
    return dataclasses.replace(ws, settings=ws.settings.model_copy(update={"http": http, "limits": limits}))


def signed(token, **headers):
    return {"Authorization": f"Bearer {token}", **headers}


def test_the_server_answers_only_to_its_own_names(ws, api):
    ours = ["localhost:1", "127.0.0.1", "[::1]:80", "WHY.example.com", "api:8000", "inner.example"]
    others = ["other.example", "localhost.other.example", "other.example@localhost", "[", "127.0.0.1.example"]
    with httpx.Client() as http:
        statuses = {
            name: http.get(f"{api}/health", headers={"Host": name}).status_code for name in ours + others
        }

    assert statuses == dict.fromkeys(ours, 200) | dict.fromkeys(others, 421)


def test_a_body_past_the_limit_is_refused_whether_or_not_it_states_its_length(ws, api):
    headers = signed(token_for(ws, "reader"), **{"Content-Type": "application/json"})
    body = b" " * 1_000_001

    for content in (body, iter([body[:600_000], body[600_000:]])):
        reply = httpx.post(f"{api}/graphql", content=content, headers=headers)
        assert reply.status_code == 413
        assert "BECAUSAL_MAX_REQUEST_MB" in reply.json()["errors"][0]["message"]


def test_the_rate_limit_is_for_each_token_across_processes_and_ends_with_the_minute(ws, api, clock):
    eager, calm = token_for(ws, "reader"), token_for(ws, "contributor")
    with api_server(ws) as second, httpx.Client() as http:
        replies = [
            http.post(f"{url}/graphql", json=QUERY, headers=signed(eager)) for url in [api, second] * 3
        ]
        assert [reply.status_code for reply in replies] == [200] * 5 + [429]
        assert 0 < int(replies[-1].headers["Retry-After"]) <= 60
        with pytest.raises(Unavailable, match="more than 5 requests"):
            Client(api, eager).graphql("{ __typename }")
        with pytest.raises(InvalidStatus):
            connect(f"ws{api[4:]}/graphql", additional_headers=signed(eager))

        assert http.post(f"{api}/graphql", json=QUERY, headers=signed(calm)).status_code == 200
        assert http.get(f"{api}/health", headers=signed(eager)).status_code == 200
        clock.advance(minutes=1)
        assert http.post(f"{api}/graphql", json=QUERY, headers=signed(eager)).status_code == 200


def test_a_header_that_the_pages_ignore_does_not_lift_their_limit(api):
    replies = [httpx.get(f"{api}/", headers=signed(f"junk{number}")) for number in range(6)]
    assert [reply.status_code == 429 for reply in replies] == [False] * 5 + [True]
