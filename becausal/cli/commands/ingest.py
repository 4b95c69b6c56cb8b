from pathlib import Path

import click

from becausal.cli import files, spending
from becausal.cli.output import json_option, note
from becausal.cli.server import connect
from becausal.cli.tally import Tally
from becausal.schema.wording import counted

_INGEST = """mutation (
  $source: String!, $files: [StoredFile!]!, $claims: Boolean!, $revive: Boolean!, $options: ReadOptions
) { ingest(source: $source, files: $files, claims: $claims, revive: $revive, options: $options) { id } }"""


@click.command("ingest")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--no-claims", is_flag=True, help="Index for search only.")
@click.option("--revive", is_flag=True, help="Take in even documents that were erased.")
@click.option("--dry-run", is_flag=True, help="Store nothing; say what would change, and the LLM's cost.")
@files.read_options
@json_option
def command(
    paths: tuple[Path, ...], no_claims: bool, revive: bool, dry_run: bool, as_json: bool, **flags: str | None
) -> None:
    """Take in files and folders. Unchanged files cost next to nothing."""
    server, tally = connect(), Tally(as_json)
    largest_mb = files.largest_file_mb(server)
    request = {"claims": not no_claims, "revive": revive, "options": files.options_from(**flags)}
    planned = []
    for selection in (files.select(path, largest_mb) for path in paths):
        _report_unsent(selection, tally)
        if dry_run:
            for estimate in spending.estimates(server, selection, request):
                planned.append(estimate)
                tally.add(estimate)
        elif selection.files:
            with tally.alone(selection.source):
                stored = files.upload(server, selection.files)
                server.wait(
                    server.call(_INGEST, source=selection.source, files=stored, **request)["id"], tally.add
                )
    if dry_run:
        forecast = spending.forecast(spending.llm_of(server), planned)
        note(" ".join(["This was a dry run: nothing was stored.", *forecast]))
    tally.finish()


def _report_unsent(selection: files.Selection, tally: Tally) -> None:
    if others := selection.passed_over:
        listed = ", ".join(others[:5]) + (", …" if len(others) > 5 else "")
        note(f"Passed over {counted(len(others), 'file')} in a format that is not read: {listed}")
    for name, error in selection.refused.items():
        tally.fail(name, error)
    if not selection.files and not selection.refused:
        tally.fail(selection.source, "This folder holds no file in a format that can be read.")
