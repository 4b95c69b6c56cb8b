"""becausal down"""

import click

from becausal import stack
from becausal.cli import output
from becausal.stack.home import Home


@click.command()
@output.json_option
def command(as_json: bool) -> None:
    """Stop the local servers. The data stays, and unfinished jobs resume at the next start."""
    stopped = stack.stop(Home.from_environment())
    if as_json:
        output.emit({"stopped": stopped})
    else:
        output.show(f"Stopped {', '.join(stopped)}." if stopped else "Nothing was running.")
