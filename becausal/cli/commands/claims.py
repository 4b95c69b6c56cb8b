from pathlib import Path
from typing import Any

import click

from becausal.cli import files
from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.server import connect
from becausal.schema.errors import InvalidInput
from becausal.schema.wording import counted

_READ = """query ($name: String!, $content: Base64!, $options: ReadOptions) {
  readClaims(name: $name, content: $content, options: $options) {
    document error notices
    claims {
      cause { text variable movement start end } effect { text variable movement start end }
      sign stance modality quote start end size delay condition population place reader confidence
    }
  }
}"""
_ARROWS = {"+": "─(+)→", "-": "─(−)→", None: "─(?)→"}


@click.command("claims")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@files.read_options
@json_option
def command(path: Path, as_json: bool, **flags: str | None) -> None:
    """Show the causal claims in a file or folder, storing nothing."""
    server = connect()
    selection = files.select(path, files.largest_file_mb(server))
    failures = [f"{name}: {error}" for name, error in selection.refused.items()]
    for name, error in selection.refused.items():
        (emit if as_json else _show)({"document": name, "error": error, "notices": [], "claims": []})
    for name, file in selection.files.items():
        for document in server.call(
            _READ, name=name, content=files.encoded(file), options=files.options_from(**flags)
        ):
            (emit if as_json else _show)(document)
            if document["error"]:
                failures.append(f"{document['document']}: {document['error']}")
    if failures or not selection.files:
        raise InvalidInput(failures[0] if failures else f"{path} holds no file in a format that can be read.")


def _show(document: dict[str, Any]) -> None:
    from rich.padding import Padding
    from rich.text import Text

    outcome = document["error"] or counted(len(document["claims"]), "claim")
    show(Text.assemble((plain(document["document"]), "bold"), (f"  {plain(outcome)}", "dim")))
    for notice in document["notices"]:
        show(f"  {plain(notice)}", style="yellow")
    for claim in document["claims"]:
        link = f"{claim['cause']['variable']} {_ARROWS[claim['sign']]} {claim['effect']['variable']}"
        show(Text.assemble("  ", (plain(link), "cyan"), (f"  {plain(_qualifiers(claim))}", "dim")))
        show(Padding(f"“{plain(claim['quote'])}”", (0, 0, 0, 4), expand=False))


def _qualifiers(claim: dict[str, Any]) -> str:
    stated = (
        f"{key}: {claim[key]}" for key in ("size", "delay", "condition", "population", "place") if claim[key]
    )
    manner = "denied" if claim["stance"] == "denies" else claim["modality"]
    return "; ".join([manner, f"{claim['confidence']:.0%} sure", *stated])
