"""`--batch FILE`: one JSON request a line, answered one line each, in order."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

import click

from becausal.schema.errors import InvalidInput

batch_option = click.option(
    "--batch",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Read one JSON request a line from this file.",
)


def requests(text: str | None, batch: Path | None, optional: Collection[str] = ()) -> list[dict[str, Any]]:
    """Each has `text`, and any of the optional fields. A bad line is refused before any is answered."""
    if (text is None) == (batch is None):
        raise click.UsageError("Give either a text or --batch FILE.", click.get_current_context(silent=True))
    if batch is None:
        return [{"text": text}]
    data = batch.read_bytes()
    try:
        lines = data.decode(json.detect_encoding(data)).split("\n")
    except UnicodeDecodeError:
        lines = data.decode("cp1252", "replace").split("\n")
    numbered = (
        (f"{batch.name}, line {number}", line) for number, line in enumerate(lines, 1) if line.strip()
    )
    return [_request(where, line, optional) for where, line in numbered]


def _request(where: str, line: str, optional: Collection[str]) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise InvalidInput(f"{where} is not JSON ({error.msg}); write one object a line.") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str) or not record["text"].strip():
        raise InvalidInput(f'{where} has no text; write it as {{"text": "..."}}.')
    return {
        "text": record["text"],
        **{key: str(record[key]) for key in optional if record.get(key) is not None},
    }
