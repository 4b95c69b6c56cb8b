from collections import Counter
from pathlib import Path

import click

from becausal.cli import files
from becausal.cli.decisions import with_own_ids
from becausal.cli.output import emit, json_option, note, plain, show
from becausal.cli.server import Json, Server, connect
from becausal.schema.errors import CallerError, InvalidInput
from becausal.schema.wording import counted

_IMPORT = """mutation ($source: String!, $files: [StoredFile!]!, $folder: Boolean!, $options: ReadOptions) {
  importDecisions(source: $source, files: $files, folder: $folder, options: $options) { id }
}"""
_LISTED = 50
_STYLES = {"added": "green", "amended": "yellow", "failed": "red", "unchanged": "dim"}


class _Receipts:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self.statuses: Counter[str] = Counter()
        self.errors: list[str] = []

    def add(self, receipt: Json) -> None:
        status, error = receipt["status"], receipt.get("error")
        self.statuses[status] += 1
        self.errors += [error] if error else []
        remarks = [*filter(None, [error]), *receipt.get("notices", ())]
        if self._as_json:
            emit({name: value for name, value in with_own_ids(receipt).items() if value})
        elif error or (self.statuses[status] <= _LISTED and (remarks or status != "unchanged")):
            show(
                f"{status:<10}{plain(receipt['key'])}  {plain(' '.join(remarks))}".rstrip(),
                style=_STYLES[status],
            )

    def fail(self, name: str, error: str) -> None:
        self.add({"id": None, "key": name, "status": "failed", "error": error})


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@files.read_options
@json_option
def import_(paths: tuple[Path, ...], as_json: bool, **flags: str | None) -> None:
    """Import JSON Lines, CSV or Excel files, and folders of architecture decision records.

    Importing again adds only what is new. A record that was edited since amends its decision.
    """
    server, receipts = connect(), _Receipts(as_json)
    for path in paths:
        try:
            _send(server, path, files.options_from(**flags), receipts)
        except CallerError as error:
            receipts.fail(path.name, str(error))
    if not as_json:
        note(f"Decisions: {', '.join(f'{count:,} {status}' for status, count in receipts.statuses.items())}.")
    if flagged := server.call("{ reversals { totalCount } }")["total_count"]:
        note(f"{counted(flagged, 'possible reversal')} to review; see `becausal decision reversals`.")
    if errors := receipts.errors:
        raise InvalidInput(errors[0] + (f" ({len(errors) - 1:,} more failed too.)" if errors[1:] else ""))


def _send(server: Server, path: Path, options: Json, receipts: _Receipts) -> None:
    selection = files.select(path, files.largest_file_mb(server))
    for name, problem in selection.refused.items():
        receipts.fail(name, f"{name}: {problem}")
    if not selection.files and not selection.refused:
        raise InvalidInput(f"{path} holds no file in a format that can be read.")
    if selection.files:
        stored = files.upload(server, selection.files)
        run = server.call(
            _IMPORT, source=selection.source, files=stored, folder=path.is_dir(), options=options
        )
        if others := server.wait(run["id"], receipts.add)["passed_over"]:
            listed = ", ".join(others[:3]) + (", …" if others[3:] else "")
            note(f"Passed over {counted(len(others), 'file')} with no decision record: {listed}")
