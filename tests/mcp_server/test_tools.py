"""The MCP server, as the official client meets it."""

import json
import sys
from pathlib import Path

import anyio
import httpx
from mcp import Client, StdioServerParameters

from becausal.ingest.sources.resources import session
from becausal.mcp.tool import LONGEST_REPLY, as_text, bounded, quoted
from becausal.reasoning.policies.service import add_policy
from becausal.workspace import access
from tests.policies.histories import POLICY
from tests.research.cases import finding
from tests.support import ADMIN, REVIEWER, token_for

MEMO = "Higher prices increased churn among cafés."


def talk(connection, *calls):
    """The tools that are listed, and each call's reply: its data, or the text of its error."""

    async def conversation():
        async with connection as client:
            tools = (await client.list_tools()).tools
            replies = [await client.call_tool(*call) for call in calls]
        return tools, [
            reply.content[0].text if reply.is_error else reply.structured_content for reply in replies
        ]

    return anyio.run(conversation)


def test_an_agent_looks_things_up_records_a_decision_and_traces_it(ws, corpus, api, becausal):
    corpus.add({"memo.md": MEMO})
    add_policy(ws, REVIEWER, POLICY)
    becausal.json("model", "build", "pricing", "--outcome", "churn")
    becausal.json("model", "approve", "pricing-v1")
    token = token_for(ws, "contributor")
    tools, (found, verified, claims, paths, answer, checked, beliefs) = talk(
        session(f"{api}/mcp", token, 300),
        ("search", {"text": "churn"}),
        ("verify", {"text": "Higher prices increased churn."}),
        ("find_claims", {"cause": "prices", "effect_is": "unwelcome"}),
        ("paths", {"cause": "prices"}),
        ("ask", {"text": "What happens to churn if we raise prices?"}),
        ("check_policy", {"policy": "discounts", "case": {"discount": 0.15}}),
        ("beliefs", {"text": "raise prices"}),
    )
    assert len(tools) <= 12 and all(len(tool.description) > 80 for tool in tools)
    assert {tool.name for tool in tools if not tool.annotations.read_only_hint} == {"ask", "record_decision"}
    assert found["evidence"][0]["quote"] == claims["claims"][0]["evidence"]["quote"] == MEMO
    assert (verified["verdict"], checked["verdict"], beliefs) == (
        "supports",
        "needs_approval",
        {"beliefs": []},
    )
    assert [(path["direction"], path["welcome"]) for path in paths["paths"]] == [("up", False)]

    draft = {"id": "hold", "rationale": "Hold prices: cafés would leave.", "based_on": [answer["id"]]}
    _, (first, again, like) = talk(
        session(f"{api}/mcp", token, 300),
        ("record_decision", draft),
        ("record_decision", draft),
        ("precedents", {"text": "hold prices"}),
    )
    assert first == again and first["recorded_by"] == "the contributor"
    assert [each["id"] for each in like["precedents"]] == [first["id"]]
    _, [lineage] = talk(session(f"{api}/mcp", token, 300), ("lineage", {"id": first["id"]}))
    assert lineage["nodes"][0]["rests_on"] == [answer["id"]] and MEMO in as_text(lineage)


def test_a_token_is_needed_and_its_role_holds(ws, api):
    token, secret = access.create_token(ws, ADMIN, "agent", "reader")
    tools, replies = talk(
        session(f"{api}/mcp", secret),
        ("record_decision", {"rationale": "Because."}),
        ("approve", {}),
        ("search", {"text": "x", "top": 0}),
        ("lineage", {"id": "decision_0"}),
    )
    assert "record_decision" not in [tool.name for tool in tools]
    assert [reply.partition(":")[0] for reply in replies] == [
        "FORBIDDEN",
        "NOT_FOUND",
        "INVALID_INPUT",
        "NOT_FOUND",
    ]
    token_for(ws, "admin")
    access.revoke_token(ws, ADMIN, token.id)
    for headers in ({}, {"Authorization": f"Bearer {secret}"}):
        assert httpx.post(f"{api}/mcp", json={}, headers=headers, trust_env=False).status_code == 401


def test_the_command_serves_the_same_tools_over_stdio(ws, api):
    command = StdioServerParameters(
        command=str(Path(sys.executable).with_name("becausal")),
        args=["mcp"],
        env={"BECAUSAL_URL": api, "BECAUSAL_TOKEN": token_for(ws, "reader")},
    )
    calls = ("find_claims", {"cause": "prices"}), ("record_decision", {"rationale": "Because."})
    tools, (claims, refusal) = talk(Client(command, mode="legacy"), *calls)
    assert len(tools) == 9 and claims == {"total": 0, "claims": []} and refusal.startswith("FORBIDDEN")


def test_a_reply_is_bounded_and_its_quotes_stay_exact():
    evidence = finding("word " * 2000).evidence
    reply = bounded({"evidence": [quoted(evidence)] * 50, "notices": ["kept"]})
    assert len(json.dumps(reply, separators=(",", ":"))) <= LONGEST_REPLY
    assert reply["truncated"] and reply["notices"] == ["kept"]
    first = reply["evidence"][0]
    assert first["quote"] == evidence.quote[: first["end"] - first["start"]]
    assert bounded({"total": 1}) == {"total": 1}
