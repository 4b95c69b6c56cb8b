"""What a tool is, and how its reply is kept within an agent's context."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from becausal.schema.access import Caller, Role
from becausal.schema.evidence import Evidence
from becausal.schema.runs import Json
from becausal.workspace import Workspace

Arguments = TypeVar("Arguments", bound=BaseModel)

LONGEST_REPLY = 24_000
"""Characters of JSON: about 6,000 tokens."""
LONGEST_TEXT = 2000


@dataclass(frozen=True)
class Tool(Generic[Arguments]):
    name: str
    description: str
    arguments: type[Arguments]
    work: Callable[[Workspace, Caller, Arguments], Json]
    role: Role = Role.READER
    """It is listed only for callers who hold this. Its service is what enforces it."""
    stores: bool = False


def quoted(evidence: Evidence) -> Json:
    """A long quote is cut with its `end`, so that it is still an exact slice."""
    quote = evidence.quote[:LONGEST_TEXT]
    cut = {"quote": quote, "end": evidence.start + len(quote)} if quote != evidence.quote else {}
    return plain(evidence.model_copy(update=cut))


def plain(value: BaseModel, **choice: Any) -> Json:
    return value.model_dump(mode="json", exclude_none=True, **choice)


def as_text(reply: object) -> str:
    return json.dumps(reply, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace").decode()


def bounded(reply: Json) -> Json:
    """Lists hold the best first, so the largest loses items from its end until the reply fits."""
    whole = json.loads(as_text(reply))
    kept = _shortened(whole)
    while len(as_text(kept)) > LONGEST_REPLY - len(',"truncated":true'):
        largest = max(_lists(kept), key=lambda items: len(as_text(items)), default=None)
        if largest is None:
            return {"truncated": True}
        del largest[-max(1, len(largest) // 10) :]
    return dict(kept if kept == whole else kept | {"truncated": True})


def _shortened(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _shortened(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_shortened(item) for item in value]
    return f"{value[:LONGEST_TEXT]}…" if isinstance(value, str) and len(value) > LONGEST_TEXT else value


def _lists(reply: Json) -> Iterator[list[Any]]:
    return (value for value in reply.values() if isinstance(value, list) and value)
