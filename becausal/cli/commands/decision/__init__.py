import click

from becausal.cli.commands.decision import importing, reading, reversals, writing


@click.group("decision")
def command() -> None:
    """Record, import and read decisions, and how they turned out."""


for _each in (
    *(writing.record, writing.amend, writing.outcome, importing.import_),
    *(reading.list_, reading.show_, reading.journal),
    *(reversals.list_, reversals.confirm, reversals.dismiss),
):
    command.add_command(_each)
