"""becausal up"""

import click

from becausal import stack
from becausal.cli import output
from becausal.stack.home import Home


@click.command()
@output.json_option
def command(as_json: bool) -> None:
    """Start the local servers, or apply changed settings to them.

    Other commands start the servers when they need them. --json also gives the administrator's token.
    """
    home = Home.from_environment()
    server = stack.start(home, apply_settings=True)
    if as_json:
        output.emit({"url": server.url, "token": server.token})
        return
    output.show(f"Becausal is running at {server.url}")
    output.show(f"The administrator's token is in {output.plain(home.token_file)}", style="dim")
