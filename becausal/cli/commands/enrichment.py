import click

from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.server import Json, connect
from becausal.schema.errors import BecausalError, NotFound

_ENRICHMENT = """query ($decision: ID!) {
  enrichment(decision: $decision) {
    id state error engine attempts cost triedAt
    commentary {
      deeperRationale risk risks mitigation confidence dropped
      factors { factor impact reasoning } alternatives { option pros cons whyNot }
    }
  }
}"""
_STATUS = "{ enrichmentStatus { mode types countToday dailyCount costToday dailyCost obstacle } }"


@click.group("enrichment")
def command() -> None:
    """An LLM's commentary on decisions, kept apart from their authors' words."""


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Show how enrichment is set, and what it has spent today."""
    found = connect().call(_STATUS)
    if as_json:
        emit(found)
        return
    types = f" ({', '.join(found['types'])})" if found["types"] else ""
    show(plain(f"Mode: {found['mode']}{types}. Today: {found['count_today']:,} of {found['daily_count']:,}."))
    if found["cost_today"] is not None:
        limit = "" if found["daily_cost"] is None else f" of {found['daily_cost']:g}"
        show(f"Cost today: {found['cost_today']:.4f}{limit}.")
    if found["obstacle"]:
        show(found["obstacle"])


@command.command("show")
@click.argument("decision")
@json_option
def show_enrichment(decision: str, as_json: bool) -> None:
    """Show the commentary on DECISION."""
    if not (found := connect().call(_ENRICHMENT, decision=decision)):
        raise NotFound("That decision has not been enriched; see `becausal enrichment start --help`.")
    _print(found, as_json)


@command.command()
@click.argument("decision")
@json_option
def start(decision: str, as_json: bool) -> None:
    """Enrich DECISION now, whatever its type or age, within the day's limits."""
    server = connect()
    run = server.call(
        "mutation ($decision: ID!) { startEnrichment(decision: $decision) { id } }", decision=decision
    )
    server.wait(run["id"])
    found = server.call(_ENRICHMENT, decision=decision)
    if found["error"]:
        raise BecausalError(found["error"])
    _print(found, as_json)


def _print(enrichment: Json, as_json: bool) -> None:
    if as_json:
        emit(enrichment)
        return
    if not (said := enrichment["commentary"]):
        show(f"It failed: {enrichment['error']}" if enrichment["error"] else "It is being written.")
        return
    show(plain(f"Written by {enrichment['engine']}, not by the decision's author."), style="bold")
    lines = [
        said["deeper_rationale"],
        *(f"Factor ({each['impact']}): {each['factor']}. {each['reasoning']}" for each in said["factors"]),
        f"Risk: {said['risk']}. {' '.join(said['risks'])}",
        *([f"Mitigation: {said['mitigation']}"] if said["mitigation"] else []),
        *(f"Alternative: {each['option']}. {each['why_not']}" for each in said["alternatives"]),
        f"Its own confidence: {said['confidence']}.",
    ]
    show("\n".join(map(plain, lines)))
