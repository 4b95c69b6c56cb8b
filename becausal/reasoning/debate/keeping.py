"""Keeps what a tool returned as a document, so that it is cited, checked and erased like any other."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mcp import types

from becausal.graph import documents
from becausal.ingest.intake import Intake
from becausal.reasoning.debate.toolbox import ToolFailed
from becausal.schema.base import content_hash
from becausal.schema.evidence import Evidence
from becausal.schema.ingest import DocumentState, IngestRequest, StoredFile, document_id
from becausal.schema.research import PlanStep
from becausal.schema.wording import printable_line
from becausal.workspace.job import Job

SOURCE = "research tools"
MOST_RECORDS = 200
_LONGEST_RECORD = 4000
_DEEPEST = 4


class Kept(NamedTuple):
    document_id: str
    quotes: list[Evidence | None]
    """Each record, as a slice of the document."""


def records_of(reply: types.CallToolResult) -> list[str]:
    """One line for each row, item or paragraph."""
    texts = [part.text for part in reply.content if isinstance(part, types.TextContent)]
    found = (
        record
        for value in ([reply.structured_content] if reply.structured_content else texts)
        for record in _records(value)
    )
    return [line[:_LONGEST_RECORD] for record in found if (line := printable_line(record))]


def _records(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        yield from _from_text(value, depth)
    elif isinstance(value, list) and depth < _DEEPEST:
        yield from (record for item in value for record in _records(item, depth + 1))
    elif isinstance(value, dict) and depth < _DEEPEST:
        yield from _from_object(value, depth)
    elif value is not None:
        yield _cell(value)


def _from_text(text: str, depth: int) -> Iterator[str]:
    try:
        parsed = json.loads(text) if text.lstrip().startswith(("[", "{")) else None
    except (ValueError, RecursionError):
        parsed = None
    yield from (
        _records(parsed, depth + 1) if parsed is not None else re.split(r"\n\s*\n|\n(?=[^a-z\s])", text)
    )


def _from_object(fields: dict[str, Any], depth: int) -> Iterator[str]:
    columns, rows = fields.get("columns"), fields.get("rows")
    tables = [
        value for value in fields.values() if isinstance(value, list) and value and isinstance(value[0], dict)
    ]
    if isinstance(columns, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        yield from (_row(dict(zip(map(_cell, columns), row, strict=False))) for row in rows)
    elif len(fields) == 1 and (depth == 0 or tables):
        yield from _records(next(iter(fields.values())), depth + 1)
    elif tables and depth == 0:
        yield from _records(tables, depth + 1)
    else:
        yield _row(fields)


def _row(fields: dict[str, Any]) -> str:
    return "; ".join(f"{name}: {_cell(value)}" for name, value in fields.items() if value not in (None, ""))


def _cell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def keep(job: Job, step: PlanStep, records: Sequence[str]) -> Kept:
    """It is named by its content, so a repeated call adds nothing. No claims are read into the models."""
    ws, title = job.ws, f"Reply of {step.tool} on {step.server}"
    text = "\n\n".join([printable_line(title), *records[:MOST_RECORDS]]) + "\n"
    tool = re.sub(r"[^\w-]+", "-", step.tool)[:60]
    name = f"{step.server}/{tool}-{content_hash(text)[:12]}.txt"
    file = StoredFile(name=name, hash=ws.files.put(text.encode()))
    Intake(job, IngestRequest(source=SOURCE, files=(file,), claims=False), report_unchanged=False).run()
    stored = documents.by_ids(ws.db, [document_id(SOURCE, name)]).get(document_id(SOURCE, name))
    is_usable = stored is not None and stored.state is DocumentState.CURRENT
    if not (stored and is_usable and (version := documents.version(ws.db, stored.version_id))):
        raise ToolFailed(
            "Its reply was not used: it could not be read as text, or a person had it forgotten."
        )
    places = [(version.content.text.find(record), len(record)) for record in records[:MOST_RECORDS]]
    return Kept(stored.id, [version.evidence(at, at + length) if at >= 0 else None for at, length in places])
