import click

from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.server import connect
from becausal.cli.spending import llm_of, money


@click.group("llm")
def command() -> None:
    """See which LLM is in use, what it has cost, and what it is told."""


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Show the LLM, and today's spending against its budget."""
    llm = llm_of(connect())
    if as_json:
        emit(llm or {"engine": None})
    elif llm is None:
        show("No LLM is configured, so local models do all the work. BECAUSAL_LLM_PROVIDER chooses one.")
    else:
        limit = "" if llm["daily_cost"] is None else f" of {money(llm['daily_cost'])}"
        show(f"{plain(llm['engine'])}, at most {llm['requests_per_minute']:,} requests a minute")
        show(f"Tokens today: {llm['tokens_today']:,} of {llm['daily_tokens']:,}")
        show(f"Cost today: {money(llm['cost_today'])}{limit}")


@command.command()
@json_option
def prompts(as_json: bool) -> None:
    """List the versions of the prompts sent so far. With --json, their text too."""
    versions = connect().call("{ prompts { id name version instructions replySchema firstUsedAt } }")
    if as_json:
        for version in versions:
            emit(version)
        return
    rows = ([v["id"], v["name"], v["version"], v["first_used_at"][:10]] for v in versions)
    show_table(["Id", "Name", "Version", "First used"], rows, empty="No prompt has been sent to an LLM.")
