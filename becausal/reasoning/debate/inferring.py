"""NLI, remembered. The two sides of an inquiry, and its revisions, weigh many of the same sentences."""

from contextlib import suppress
from datetime import timedelta
from typing import cast

from redis import RedisError

from becausal.language.nli import Inference, load_nli
from becausal.schema.base import stable_id
from becausal.workspace import Workspace

_LIFETIME = timedelta(days=7)


def infer(ws: Workspace, premise: str, hypothesis: str) -> Inference:
    """Only a hash and three numbers are kept, so there is nothing for erasure to reach."""
    nli = load_nli(ws.settings.retrieval.nli)
    key = stable_id("becausal:nli", nli.name, premise, hypothesis)
    with suppress(RedisError):
        if kept := cast(bytes | None, ws.redis.get(key)):
            return Inference(*map(float, kept.split()))
    [inference] = nli.infer([(premise, hypothesis)])
    with suppress(RedisError):
        ws.redis.set(key, " ".join(map(repr, inference)), ex=_LIFETIME)
    return inference
