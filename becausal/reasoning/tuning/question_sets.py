"""Reads a set of questions: JSON Lines, or a table."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from becausal.ingest.decoding.faults import Unreadable, require_fair_size
from becausal.ingest.decoding.text import decode_text
from becausal.ingest.tables import read_table
from becausal.reasoning.advice.intake import checked_request
from becausal.schema.advice import AskRequest
from becausal.schema.advice_answer import Direction
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits
from becausal.schema.tuning import MOST_QUESTIONS, EvalQuestion

_COLUMNS = ("text", "direction", "documents", "domain")


def read_questions(name: str, data: bytes, limits: Limits, domain: str | None = None) -> list[EvalQuestion]:
    """`domain` is for the questions that name none. One bad row refuses the file."""
    is_json = name.casefold().endswith((".jsonl", ".ndjson", ".json"))
    questions: dict[tuple[str, str | None], EvalQuestion] = {}
    for place, record in _lines(name, data, limits) if is_json else _rows(name, data, limits):
        try:
            question = _question(record, domain)
        except InvalidInput as fault:
            raise InvalidInput(f"{name}, {place}: {fault}") from None
        if questions.setdefault((question.text, question.domain), question) is not question:
            raise InvalidInput(f"{name}, {place}: this question is asked earlier too; remove one.")
        if len(questions) > MOST_QUESTIONS:
            raise InvalidInput(f"{name} has more than {MOST_QUESTIONS} questions; split it.")
    if not questions:
        raise InvalidInput(f'{name} holds no question; write one a line, as {{"text": "..."}}.')
    return list(questions.values())


def _lines(name: str, data: bytes, limits: Limits) -> Iterator[tuple[str, Any]]:
    try:
        require_fair_size(data, limits)
        text = decode_text(data)
    except Unreadable as fault:
        raise InvalidInput(f"{name}: {fault}") from fault
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            yield from [(f"line {number}", json.loads(line))] if line.strip() else []
        except (ValueError, RecursionError):
            raise InvalidInput(f"{name}, line {number} is not JSON; write one object a line.") from None


def _rows(name: str, data: bytes, limits: Limits) -> Iterator[tuple[str, Any]]:
    table = read_table(name, data, ReadOptions(), limits, ["text"])
    cells = {column: table.texts(column) for column in _COLUMNS if table.find(column)}
    for index in range(len(table)):
        yield f"question {index + 1}", {column: texts[index] for column, texts in cells.items()}


def _question(record: Any, domain: str | None) -> EvalQuestion:
    if not isinstance(record, Mapping) or not isinstance(record.get("text"), str):
        raise InvalidInput('it has no text; write it as {"text": "..."}.')
    asked = checked_request(AskRequest(text=record["text"], domain=str(record.get("domain") or "") or domain))
    direction = str(record.get("direction") or "").strip().casefold() or None
    if direction and direction not in list(Direction):
        raise InvalidInput(f"{direction[:40]!r} is no direction; give up, down, mixed or unknown.")
    given = record.get("documents") or []
    names = given if isinstance(given, list) else str(given).split(";")
    documents = tuple(filter(None, (str(each).strip() for each in names)))
    return EvalQuestion(text=asked.text, direction=direction, documents=documents, domain=asked.domain)
