"""becausal logs"""

import click

from becausal.cli import output
from becausal.stack import logs
from becausal.stack.home import Home
from becausal.stack.processes import SERVICES


@click.command()
@click.argument("service", type=click.Choice(SERVICES), required=False)
@click.option("--follow", "-f", is_flag=True, help="Go on printing new lines until interrupted.")
@click.option(
    "--lines", "-n", type=click.IntRange(0), default=40, show_default=True, help="Lines of each log."
)
@output.json_option
def command(service: str | None, follow: bool, lines: int, as_json: bool) -> None:
    """Print the end of one service's log, or of all four."""
    home = Home.from_environment()
    if not any(home.logs.glob("*.log")):
        output.note("There are no logs yet: this home has never been started.")
    for name, line in logs.tail(home, [service] if service else SERVICES, lines, follow=follow):
        if as_json:
            output.emit({"service": name, "line": line})
        else:
            print(("" if service else f"{name:<6} | ") + logs.printable(line), flush=True)
