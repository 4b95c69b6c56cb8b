from pathlib import Path

import pytest

from becausal.reasoning.decisions.reading import get_decision
from becausal.reasoning.policies import approvals, proposals, service
from examples.discount_agent import agent, history
from tests.support import READER, REVIEWER


def test_the_example_runs_as_its_readme_says(ws, api, token, monkeypatch, capsys, tmp_path):
    def run(*arguments):
        agent.main([*arguments, "--wait", "0"])
        return capsys.readouterr().out.splitlines()[-1]

    monkeypatch.setenv("BECAUSAL_URL", api)
    monkeypatch.setenv("BECAUSAL_TOKEN", token)
    service.add_policy(ws, REVIEWER, Path(agent.__file__).with_name("policy.yaml").read_bytes())
    history.main()
    assert run("copper-kettle", "8", "--spool", str(tmp_path / "spool")).startswith("Approved")
    assert run("copper-kettle", "50").startswith("Refused")

    request = ("harbour-clinics", "15", "--request", "deal-7")
    assert run(*request).startswith("Still pending")
    [asked] = approvals.list_approvals(ws, READER)
    approvals.grant_approval(ws, REVIEWER, asked.id, "Three outages.")
    answer = run(*request)
    assert answer.startswith("Approved") and run(*request) == answer
    with pytest.raises(SystemExit, match="another case"):
        run("elm-dental", "5", "--request", "deal-7")
    decision = get_decision(ws, READER, "deal-7")
    assert (decision.is_exception, decision.approvers[0].approval) == (True, asked.id)
    assert (len(decision.inputs), len(decision.precedents)) == (2, 3)

    [proposal] = proposals.propose_amendments(ws, REVIEWER, "discounts").proposals
    proposals.adopt_proposal(ws, REVIEWER, proposal.id)
    assert run("elm-dental", "15").startswith("Approved")
    assert run("elm-dental", "20").startswith("Still pending")
    history.main()
    assert capsys.readouterr().out.startswith("Recorded")
