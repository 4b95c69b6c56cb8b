import click

from becausal.cli.commands.policy import proposals, reports, rules


@click.group("policy")
def command() -> None:
    """Keep rules, check cases against them, and learn from their exceptions."""


for module in (rules, proposals, reports):
    for member in vars(module).values():
        if isinstance(member, click.Command):
            command.add_command(member)
