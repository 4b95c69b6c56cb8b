"""Knocks on every GraphQL field, route and MCP tool as each role, and as nobody.

A caller who passes the check that the rule names is stopped right there, so no service does its work. Those
that also depend on the record, such as cancelling someone else's run, have tests beside their services.
"""

import json
from pathlib import Path

import httpx
import pytest
import yaml
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from becausal.mcp.server import TOOLS
from becausal.reasoning.decisions.recording import record_decision
from becausal.reasoning.engagements.service import start_engagement
from becausal.schema.access import Caller, Role
from becausal.schema.decisions import DecisionDraft
from becausal.schema.errors import Conflict
from becausal.web.fields import Fields
from tests.access import walking
from tests.support import ADMIN, token_for
from tests.web.browsing import form_key, signed_in_client

RULES = {
    f"{kind} {name}": role
    for role, kinds in yaml.safe_load(Path(__file__).with_name("rules.yaml").read_text()).items()
    for kind, names in kinds.items()
    for name in names.split()
}
# What must be given for the request to be well formed, since that is looked at before the role.
GIVEN = {
    "mutation recordOutcome": {"outcome": {"verdict": "good"}},
    "POST /approval/{name}": {"state": "granted"},
    "POST /decisions/outcome": {"verdict": "good"},
    "POST /signals/record": {"value": "1"},
    "POST /model/{name}/rule": {"action": "accept", "cause": "a", "effect": "b"},
    "tool search": {"text": "x"},
    "tool verify": {"text": "x"},
    "tool ask": {"text": "x"},
    "tool find_claims": {"cause": "x"},
    "tool paths": {"cause": "x"},
    "tool precedents": {"text": "x"},
    "tool beliefs": {"text": "x"},
    "tool check_policy": {"policy": "x", "case": {}},
    "tool lineage": {"id": "x"},
    "tool record_decision": {"rationale": "x"},
}
ENGAGEMENT = Path(__file__).parents[2] / "examples/clinic/engagement.yaml"
ADMITTED = "Admitted, and stopped."


def ruled(*kinds):
    return {entry: role for entry, role in RULES.items() if entry.split()[0] in kinds}


@pytest.fixture
def tokens(ws):
    return {role: token_for(ws, role) for role in Role}


@pytest.fixture
def walk(ws, tokens, monkeypatch):
    """`knock(entry, role)` gives a reply's text. Fails on whatever goes against the rules."""
    require, needed = Caller.require, [None]

    def stopping(caller, role):
        require(caller, role)
        if role == needed[0]:
            raise Conflict(ADMITTED)

    def go(rules, knock):
        monkeypatch.setattr(Caller, "require", stopping)
        wrong, before = {}, ws.db.revision()
        for entry, needed[0] in rules.items():
            for role in Role:
                reply = knock(entry, role)
                if not as_ruled(reply, role, Role(needed[0])):
                    wrong.setdefault(entry, f"as {role}: {reply[-200:]}")
        assert ws.db.revision() == before, "something was written before its role was checked"
        assert not wrong, "\n".join(f"{entry} {reply}" for entry, reply in wrong.items())

    return go


def as_ruled(reply, role, needed):
    is_refused = "This needs the" in reply
    if not role.includes(needed):
        return is_refused
    return not is_refused and (needed is Role.READER or ADMITTED in reply)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_every_way_in_has_a_rule_and_every_rule_a_way_in(ws):
    assert {*walking.root_fields(), *walking.routes(ws), *(f"tool {name}" for name in TOOLS)} == set(RULES)


def test_a_fields_description_names_the_role_that_it_needs():
    stricter = {entry: role for entry, role in ruled("query", "mutation").items() if role != "reader"}

    assert [e for e, role in stricter.items() if role not in walking.root_fields()[e].description] == []


def test_nobody_gets_past_any_door_that_is_not_open(ws, api):
    with httpx.Client(base_url=api) as http:
        for headers in ({}, bearer("bc_unknown"), {"Cookie": f"becausal-{httpx.URL(api).port}=unknown"}):
            for entry, role in ruled("GET", "POST", "ANY").items():
                method, path = entry.replace("ANY", "POST").replace("{name}", "x").split()
                reply = http.request(method, path, headers=headers)
                to_sign_in = reply.headers.get("location", "").startswith("/sign-in")
                assert role == "nobody" or reply.status_code == 401 or to_sign_in, entry
        for entry in ruled("query", "mutation", "subscription"):
            assert http.post("/graphql", json=walking.operation(entry, {})).status_code == 401, entry
        for name in TOOLS:
            assert http.post("/mcp", json=tool_call(name)).status_code == 401, name
    with pytest.raises(InvalidStatus):
        connect(f"ws{api[4:]}/graphql", subprotocols=["graphql-transport-ws"], proxy=None)


def test_each_graphql_field_admits_its_role_and_no_lower_one(api, tokens, walk):
    def knock(entry, role):
        request = walking.operation(entry, GIVEN.get(entry, {}))
        if not entry.startswith("subscription"):
            return http.post("/graphql", json=request, headers=bearer(tokens[role])).text
        address, headers = f"ws{api[4:]}/graphql", bearer(tokens[role])
        with connect(address, subprotocols=["graphql-transport-ws"], additional_headers=headers) as socket:
            for message in (
                {"type": "connection_init"},
                {"id": "1", "type": "subscribe", "payload": request},
            ):
                socket.send(json.dumps(message))
                reply = socket.recv(60)
        return reply

    with httpx.Client(base_url=api, timeout=120) as http:
        walk(ruled("query", "mutation", "subscription"), knock)


def tool_call(name):
    call = {"name": name, "arguments": GIVEN[f"tool {name}"]}
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}


def test_each_mcp_tool_admits_its_role_and_no_lower_one(api, tokens, walk):
    def knock(entry, role):
        headers = bearer(tokens[role]) | {"Accept": "application/json, text/event-stream"}
        return http.post("/mcp", json=tool_call(entry.split()[1]), headers=headers).raise_for_status().text

    with httpx.Client(base_url=api, timeout=120) as http:
        walk(ruled("tool"), knock)


def test_each_route_admits_its_role_and_no_lower_one(ws, api, tokens, walk, monkeypatch):
    # A few forms read the record that they change before anything else.
    record_decision(ws, ADMIN, DecisionDraft(id="x", rationale="x"))
    engagement = start_engagement(ws, ADMIN, definition=ENGAGEMENT.read_text())
    browsers = {role: signed_in_client(api, token) for role, token in tokens.items()}
    keys = {role: form_key(browser) for role, browser in browsers.items()}
    monkeypatch.setattr(Fields, "needed", lambda fields, name: fields.text(name) or "x")
    monkeypatch.setattr(Fields, "chosen", lambda fields, name, of: fields.choice(name, of) or next(iter(of)))

    def knock(entry, role):
        method, path = entry.replace("{name}", engagement.id if "/engagement/" in entry else "x").split()
        files = dict.fromkeys(("file", "files"), ("a.csv", b"a"))
        form = {"data": {"form_key": keys[role], **GIVEN.get(entry, {})}, "files": files}
        headers = bearer(tokens[role]) | {"Accept": "application/json"}
        return browsers[role].request(method, path, headers=headers, **form if method == "POST" else {}).text

    rules = {entry: role for entry, role in ruled("GET", "POST").items() if role != "nobody"}
    del rules["POST /sign-out"]
    walk(rules, knock)
