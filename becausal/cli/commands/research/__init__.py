import click

from becausal.cli.commands.research import inquiries, reports, reviewing, servers


@click.group("research")
def command() -> None:
    """Research the case for and the case against, review both, and have them weighed in a report."""


for each in (*inquiries.COMMANDS, *reviewing.COMMANDS, *reports.COMMANDS, servers.command):
    command.add_command(each)
