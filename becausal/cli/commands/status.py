"""becausal status"""

import os
from dataclasses import asdict

import click

from becausal.cli import output
from becausal.stack.home import Home
from becausal.stack.status import status

_HEADLINES = {
    "running": "Becausal is running at {url}",
    "starting": "Becausal is starting. `becausal logs --follow` shows how far it is.",
    "degraded": "Becausal is only partly running. `becausal up` starts the rest; see `becausal doctor`.",
    "stopped": "Becausal is stopped. `becausal up` starts it.",
}


@click.command()
@output.json_option
def command(as_json: bool) -> None:
    """Show whether the local servers are running. Starts nothing."""
    if os.environ.get("BECAUSAL_URL"):
        output.note("This is the local stack. Other commands use the server that BECAUSAL_URL names.")
    found = status(Home.from_environment())
    if as_json:
        output.emit(asdict(found))
        return
    output.show(_HEADLINES[found.state].format(url=found.url))
    output.show(f"Home: {output.plain(found.home)}", style="dim")
    if any(service.state not in ("stopped", "external") for service in found.services):
        rows = [(service.name, service.state, service.port, service.pid) for service in found.services]
        output.show_table(["Service", "State", "Port", "Process"], rows)
