"""The demo's steps. Each runs an ordinary command, after showing it, and is skipped if it was done before."""

import io
import json
import shlex
from contextlib import redirect_stdout
from pathlib import Path

import click

from becausal.cli.output import console
from becausal.cli.server import connect
from becausal.schema.errors import NotFound

DOMAIN = "demo-pricing"
QUESTION = "Should we raise prices 8% next quarter?"

_COMPANY = Path(__file__).parent / "demo_company"
_EARLIER_QUESTION = "What happens to churn if we improve onboarding?"
_DECISION, _DECIDED_ON = "set-up-calls", "2026-09-01"


def build_a_model() -> None:
    step("Tallowmere Software is fictional. First, a year of its documents.", "ingest", _COMPANY / "archive")
    versions = connect().call("{ models(first: 1000) { nodes { version status } } }")["nodes"]
    if not any(one["status"] == "active" and one["version"].startswith(f"{DOMAIN}-v") for one in versions):
        scope = ("--outcome", "revenue", "--outcome", "churn", "--constraint", "churn below 3%")
        step("Its claims become a draft model.", "model", "build", DOMAIN, *scope)
        step("A person would review this draft, and then approve it.", "model", "approve", DOMAIN)
    step("Its earlier decisions become precedents.", "decision", "import", _COMPANY / "decisions.jsonl")


def close_the_loop() -> None:
    try:
        connect().call("query ($id: ID!) { decision(id: $id) { id } }", id=_DECISION)
        return
    except NotFound:
        pass
    asking = ("ask", _EARLIER_QUESTION, "--domain", DOMAIN)
    announce("Once round the whole loop. It begins with a question.", *asking)
    with redirect_stdout(io.StringIO()) as printed:
        run(*asking, "--json")
    answer = json.loads(printed.getvalue())
    run("answer", "show", answer["id"])
    why = "Give every new account a set-up call. In the pilot, better onboarding reduced churn."
    step(
        "The decision is recorded, with the answer that it rests on.",
        *("decision", "record", why, "--id", _DECISION, "--at", _DECIDED_ON, "--based-on", answer["id"]),
    )
    step(
        "Months later, the prediction is checked against what happened.",
        *("track", answer["id"], "--metric", _COMPANY / "churn.csv", "--since", _DECIDED_ON),
    )


def debate() -> None:
    step("Now to a new decision. Some news has arrived since the approval.", "ingest", _COMPANY / "news")
    inquiries = connect().call("{ inquiries(first: 1000) { nodes { question } } }")["nodes"]
    if not any(inquiry["question"] == QUESTION for inquiry in inquiries):
        step("Two jobs research it, one for each side. You are the judge.", "research", "start", QUESTION)


def step(why: str, *arguments: str | Path) -> None:
    announce(why, *arguments)
    run(*arguments)


def announce(why: str, *arguments: str | Path) -> None:
    typed = shlex.join(["becausal", *(str(word).replace(str(_COMPANY), "demo") for word in arguments)])
    console().print(f"\n{why}", style="bold")
    console().print(f"$ {typed}", style="cyan", soft_wrap=True)


def run(*arguments: str | Path) -> None:
    root = click.get_current_context().find_root().command
    root.main(list(map(str, arguments)), "becausal", standalone_mode=False)
