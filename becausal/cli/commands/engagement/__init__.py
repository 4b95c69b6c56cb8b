import click

from becausal.cli.commands.engagement import deciding, following, framing


@click.group("engagement")
def command() -> None:
    """Frame a problem, choose among hypotheses, and check what the choice did.

    Every step takes --on, so that a past case can be entered with its own dates.
    """


for subcommand in (*framing.COMMANDS, *deciding.COMMANDS, *following.COMMANDS):
    command.add_command(subcommand)
