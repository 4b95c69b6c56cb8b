"""Every version of a prompt that has been sent from this store."""

from datetime import datetime
from typing import Any

from becausal.graph.database import Database, Reads
from becausal.graph.nodes import prompts as nodes
from becausal.language.prompts import Prompt, as_json
from becausal.schema.llm import PromptVersion


def record(db: Database, prompt: Prompt[Any], now: datetime) -> None:
    if db.read("prompts/get", id=prompt.label):
        return
    row = nodes.PromptVersion.row(
        id=prompt.label,
        name=prompt.name,
        version=prompt.version,
        instructions=prompt.text,
        reply_schema=as_json(prompt.schema),
        first_used_at=now,
    )
    db.write(lambda tx: tx.run("prompts/record", prompt=row))


def versions(db: Reads) -> list[PromptVersion]:
    return [PromptVersion(**row["prompt"]) for row in db.read("prompts/list")]
