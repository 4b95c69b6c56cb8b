import json
from typing import Any, BinaryIO

import click

from becausal.cli import decisions
from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.server import Json, connect
from becausal.schema.errors import InvalidInput, error_from

STATUSES = click.Choice(["proposed", "accepted", "rejected", "deprecated", "superseded"])
_RECORD = (
    "mutation ($given: [JSON!]!) { recordDecisions(decisions: $given) { id key status error errorCode } }"
)
_AMEND = f"""mutation ($id: ID!, $reason: String!, $changes: JSON, $later: ID) {{
  amendDecision(id: $id, reason: $reason, changes: $changes, supersededBy: $later) {{
    {decisions.DECISION_FIELDS}
  }}
}}"""
_OUTCOME = """mutation ($id: ID!, $outcome: JSON!) {
  recordOutcome(decision: $id, outcome: $outcome) { id key turnedOut turnedOutNote }
}"""
_outcome_option = click.option(
    "--outcome", multiple=True, metavar="NAME=VALUE", help="What was decided, or one plain value. Repeatable."
)
_context_option = click.option("--context", multiple=True, metavar="NAME=VALUE", help="A fact. Repeatable.")


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value not in (None, (), {})}


@click.command("record")
@click.argument("rationale", required=False)
@click.option("--file", type=click.File("rb"), help="A decision in JSON, or - for standard input. Flags win.")
@click.option("--id", help="Your own id for it, which makes recording harmless to repeat.")
@click.option("--title", help="By default, the rationale's first sentence.")
@click.option("--type", help="Such as exception, approval, escalation or override.")
@click.option("--status", type=STATUSES, help="By default, accepted.")
@click.option("--actor", help="Who decided, if not you.")
@click.option("--at", "decided_at", metavar="DATE", help="When, if not now.")
@_outcome_option
@_context_option
@click.option("--entity", "entities", multiple=True, help="What it is about. Repeatable.")
@click.option("--alternative", "alternatives", multiple=True, help="An option passed over. Repeatable.")
@click.option("--policy", help="The policy that it falls under.")
@click.option("--exception", "exception_reason", metavar="REASON", help="Why it departs from the policy.")
@click.option("--approval", "approvals", multiple=True, metavar="ID", help="A granted approval. Repeatable.")
@click.option("--precedent", "precedents", multiple=True, metavar="ID", help="A precedent. Repeatable.")
@click.option("--supersedes", multiple=True, metavar="ID", help="A decision that it replaces. Repeatable.")
@click.option("--based-on", multiple=True, metavar="ID", help="An answer, model or report. Repeatable.")
@json_option
def record(file: BinaryIO | None, as_json: bool, **flags: Any) -> None:
    """Record a decision, and RATIONALE: why it was made."""
    flags["outcome"] = decisions.outcome_of("--outcome", flags["outcome"])
    flags["context"] = decisions.fields_of("--context", flags["context"])
    [receipt] = connect().call(_RECORD, given=[(_read(file) if file else {}) | _given(**flags)])
    if receipt["error"]:
        raise error_from(receipt["error_code"], receipt["error"])
    if as_json:
        emit({"id": receipt["key"], "node_id": receipt["id"], "status": receipt["status"]})
    else:
        show(plain(f"{'Recorded' if receipt['status'] == 'added' else 'Already recorded:'} {receipt['key']}"))


def _read(file: BinaryIO) -> Json:
    try:
        given = json.load(file, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(
            f"The file is not one JSON object ({error}); `decision import` takes many."
        ) from None
    if not isinstance(given, dict):
        raise InvalidInput("The file is not one JSON object; `decision import` takes many.")
    return given


@click.command("amend")
@click.argument("decision")
@click.option("--reason", required=True, help="Why it is changed.")
@click.option("--title", help="Its new title.")
@click.option("--rationale", help="Its new rationale.")
@click.option("--status", type=STATUSES, help="Its new status.")
@_outcome_option
@_context_option
@click.option("--superseded-by", "later", metavar="ID", help="The decision that replaces it.")
@json_option
def amend(decision: str, reason: str, later: str | None, as_json: bool, **flags: Any) -> None:
    """Change a decision by a later entry. Its journal keeps what was first recorded."""
    flags["outcome"] = decisions.outcome_of("--outcome", flags["outcome"])
    flags["context"] = decisions.fields_of("--context", flags["context"])
    amended = connect().call(_AMEND, id=decision, reason=reason, changes=_given(**flags), later=later)
    (emit if as_json else decisions.show_decision)(decisions.with_own_ids(amended))


@click.command("outcome")
@click.argument("decision")
@click.argument("verdict", type=click.Choice(["good", "mixed", "bad"], case_sensitive=False))
@click.option("--note", help="What happened.")
@click.option("--measure", multiple=True, metavar="NAME=VALUE", help="What was measured. Repeatable.")
@click.option("--at", "observed_at", metavar="DATE", help="When it was seen, if not now.")
@json_option
def outcome(decision: str, measure: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Record how a decision turned out. Of several, the one observed last counts."""
    given = _given(**flags, measures=decisions.fields_of("--measure", measure))
    now = decisions.with_own_ids(connect().call(_OUTCOME, id=decision, outcome=given))
    if as_json:
        emit(now)
    else:
        show(plain(f"Recorded. As last observed, {now['id']} turned out {decisions.turned_out(now)}"))
