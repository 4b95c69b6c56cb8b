"""becausal doctor"""

from dataclasses import asdict

import click
from rich.text import Text

from becausal.cli import output
from becausal.stack.doctor import Finding, examine
from becausal.stack.home import Home

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


@click.command()
@output.json_option
def command(as_json: bool) -> int:
    """Check the machine, downloads, settings and servers, with remedies. Exits 1 if a check fails."""
    failed = False
    for finding in examine(Home.from_environment()):
        failed |= finding.result == "failed"
        if as_json:
            output.emit(asdict(finding))
        else:
            _show(finding)
    return int(failed)


def _show(finding: Finding) -> None:
    line = Text.assemble(
        (f"{finding.result:<8}", _COLOURS[finding.result]),
        f"{finding.check:<9}{output.plain(finding.detail)}",
    )
    if finding.remedy:
        line.append(f"\n{'':<17}{output.plain(finding.remedy)}", "bold")
    output.console().print(line, soft_wrap=True)
