"""Browser sessions and one-time sign-in codes.

They live in Redis, under a hash of their secret, so every API process sees them. Losing Redis only signs
people out.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import cast

from redis import RedisError

from becausal.graph import backups, tokens
from becausal.schema.access import Caller
from becausal.schema.base import Value, content_hash
from becausal.schema.errors import RedisDown, Restoring, Unauthenticated
from becausal.workspace import Workspace, access

SESSION_LIFETIME = timedelta(hours=12)
CODE_LIFETIME = timedelta(minutes=15)
_NOTICE_LIFETIME = timedelta(minutes=1)


class Holder(Value):
    caller: Caller
    token_id: str | None = None
    """None for someone whom an identity provider vouched for."""


class Session(Holder):
    ends_at: datetime
    form_key: str
    """Every form carries it, and no other site can read it."""


def holder_of(ws: Workspace, token_secret: str | None) -> Holder:
    caller = access.authenticate(ws, token_secret)
    token = tokens.by_secret(ws.db, token_secret or "")
    return Holder(caller=caller, token_id=token.id if token else None)


def issue_code(ws: Workspace, holder: Holder) -> str:
    return _keep(ws, "code", holder, CODE_LIFETIME)


def redeem_code(ws: Workspace, code: str) -> Holder:
    with _redis():
        stored = ws.redis.getdel(_key("code", code))
    if found := _valid(ws, stored):
        return Holder(caller=found.caller, token_id=found.token_id)
    raise Unauthenticated("This sign-in link was used already, or has expired.")


def begin(ws: Workspace, holder: Holder) -> str:
    """The session's secret, for the cookie."""
    return _keep(ws, "session", holder, SESSION_LIFETIME)


def resume(ws: Workspace, secret: str | None) -> Session | None:
    if not secret:
        return None
    if backups.is_restoring(ws.db):
        raise Restoring
    with _redis():
        stored = ws.redis.get(_key("session", secret))
    return _valid(ws, stored)


def end(ws: Workspace, secret: str) -> None:
    with _redis():
        ws.redis.delete(_key("session", secret))


def leave_notice(ws: Workspace, session: Session, notice: str) -> None:
    """For the next page. In the address, anyone could put words in our mouth."""
    with _redis():
        ws.redis.set(_key("notice", session.form_key), notice, ex=_NOTICE_LIFETIME)


def take_notice(ws: Workspace, session: Session) -> str | None:
    with _redis():
        notice = cast(bytes | None, ws.redis.getdel(_key("notice", session.form_key)))
    return notice.decode() if notice else None


def _keep(ws: Workspace, kind: str, holder: Holder, lifetime: timedelta) -> str:
    secret = secrets.token_urlsafe(32)
    session = Session(**dict(holder), ends_at=ws.clock.now() + lifetime, form_key=secrets.token_urlsafe(32))
    with _redis():
        ws.redis.set(_key(kind, secret), session.model_dump_json(), ex=lifetime)
    return secret


def _valid(ws: Workspace, stored: object) -> Session | None:
    if not isinstance(stored, bytes):
        return None
    session = Session.model_validate_json(stored)
    if session.ends_at <= ws.clock.now():
        return None
    if session.token_id is None:
        return session
    token = tokens.by_id(ws.db, session.token_id)
    return session if token and not token.revoked_at else None


def _key(kind: str, secret: str) -> str:
    return f"becausal:pages:{kind}:{content_hash(secret)}"


@contextmanager
def _redis() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise RedisDown() from error
