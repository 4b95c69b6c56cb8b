import click

from becausal.cli.output import json_option
from becausal.cli.server import Server, address
from becausal.client._graphql import Connection


@click.command("mcp")
@json_option
def command(as_json: bool) -> None:
    """Serve the MCP tools over standard input and output, for an agent that starts this command.

    It acts as the holder of BECAUSAL_TOKEN or, with none, as this home's administrator.
    """
    from becausal.cli.bridge import (
        bridge,  # The MCP library is slow to import, and `--help` lists every command.
    )

    url, token = address()
    # A wrong address or token is told now, in one line, and not as a failure of each tool.
    Server(Connection(url, token)).call("{ __typename }")
    bridge(url, token)
