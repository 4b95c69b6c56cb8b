"""What every domain type shares: immutability, and ids that follow from content."""

import hashlib
import json
import uuid

from pydantic import BaseModel, ConfigDict

from becausal.schema.errors import InvalidInput

LARGEST_PAGE = 1000


class Value(BaseModel):
    """An immutable value. Unknown fields are refused, so a misspelt one is never silently lost."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def content_hash(content: str | bytes) -> str:
    data = content.encode("utf-8", "surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()


def stable_id(kind: str, *key: str | int) -> str:
    """The same key always gives the same id, which makes a repeated write harmless."""
    return f"{kind}_{content_hash(json.dumps(key))[:20]}"


def new_id(kind: str) -> str:
    return f"{kind}_{uuid.uuid4().hex[:12]}"


def page_size(limit: int) -> int:
    if not 1 <= limit <= LARGEST_PAGE:
        raise InvalidInput(f"A limit is from 1 to {LARGEST_PAGE}, not {limit}.")
    return limit
