import asyncio
import inspect
import subprocess
import sys
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pytest

from becausal.client import AsyncClient, Client, Conflict, InvalidInput
from becausal.client._arguments import DecisionArguments
from becausal.reasoning.decisions.reading import get_decision
from becausal.reasoning.policies import approvals, service
from becausal.schema.decisions import DecisionDraft
from tests.policies.histories import POLICY
from tests.support import READER, REVIEWER


@dataclass
class Account:
    opened: date


@pytest.fixture
def unsent():
    with Client("http://becausal.invalid", "token") as client:
        yield client


def test_the_command_starts_without_pydantic():
    code = "import sys, becausal.client._graphql; print({'pydantic', 'sqlite3'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_two_clients_offer_the_same_and_every_field_of_a_decision():
    def offered(kind):
        methods = (pair for pair in inspect.getmembers(kind) if not pair[0].startswith("_"))
        return {name: list(inspect.signature(method).parameters) for name, method in methods}

    assert offered(Client) == offered(AsyncClient)
    assert {"rationale", *DecisionArguments.__annotations__} == set(DecisionDraft.model_fields)


def test_gathering_keeps_a_copy_of_whatever_was_fetched(unsent):
    fetched = {"account": Account(date(2020, 1, 2)), "arr": Decimal("1.5"), "seats": np.int64(3)}
    gathered = unsent.gather_context(lambda: fetched, system="crm")
    assert gathered.value is fetched
    fetched.clear()
    assert gathered.input.result == {"account": {"opened": "2020-01-02"}, "arr": 1.5, "seats": 3}
    assert unsent.gather_context(object, system="crm").input.result.startswith("<object")
    assert unsent.gather_context(lambda: ["row"] * 50_000, system="crm").input.result["cut_short"]
    with pytest.raises(ZeroDivisionError):
        unsent.gather_context(lambda: 1 / 0, system="crm")


@pytest.mark.parametrize(
    ("rationale", "fields", "complaint"),
    [
        (" ", {}, "rationale"),
        ("Why", {"outcom": 1}, "outcom"),
        ("Why", {"context": {"x": float("nan")}}, "JSON"),
    ],
)
def test_a_faulty_decision_is_refused_before_it_is_sent(unsent, rationale, fields, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        unsent.record_decision(rationale, **fields)


def test_an_async_agent_goes_from_context_to_outcome(ws, relay, token, tmp_path):
    service.add_policy(ws, REVIEWER, POLICY)
    case = {"discount": 0.15, "dealSize": 40}

    async def fetch():
        return {"arr": 5}

    async def agent():
        async with AsyncClient(relay.url, token) as client:
            earlier = await client.record_decision("A clinic had outages", id="old", context={"dealSize": 30})
            await client.record_decision("A clinic had outages", context={"dealSize": 300})
            with pytest.raises(Conflict):
                await client.record_decision("Something else", id="old")
            await client.record_outcome("old", "good")
        async with AsyncClient(relay.url, token, spool=tmp_path / "spool") as client:
            account = await client.gather_context(fetch, system="crm")
            found = await client.find_precedents("outages at a clinic", ranges={"dealSize": (None, 50)})
            assert [(each.id, each.turned_out) for each in found.precedents] == [(earlier, "good")]
            check = await client.check_policy("discounts", case)
            asked = await client.request_approval(
                "15%", reason="Outages", case=case, expires_at=timedelta(days=1)
            )
            assert (await client.wait_for_approval(asked, timeout=0)).state == "pending"
            approvals.grant_approval(ws, REVIEWER, asked.id)
            relay.script.append("down")
            granted = await client.wait_for_approval(asked)
            return await client.record_decision(
                "Outages",
                inputs=[account],
                precedents=found.precedents,
                policy=check,
                approvals=[granted],
                context=case,
            ), await client.flush(120)

    decision_id, refused = asyncio.run(agent())
    decision = get_decision(ws, READER, decision_id)
    assert (refused, decision.inputs[0].result, decision.policy.rule) == ([], {"arr": 5}, "ceiling")
    assert (decision.precedents[0].key, decision.approvers[0].name) == ("old", "ravi")
