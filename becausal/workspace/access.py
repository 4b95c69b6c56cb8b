"""Issues, checks and revokes bearer tokens."""

import secrets

from becausal.graph import tokens
from becausal.graph.ledger import Change
from becausal.schema.access import SYSTEM, Caller, Role, Token
from becausal.schema.base import new_id
from becausal.schema.errors import Conflict, InvalidInput, NotFound, Unauthenticated
from becausal.workspace import Workspace

LOCAL_ADMIN = "local-admin"
_LONGEST_NAME = 100
_SHORTEST_SECRET = 24


def authenticate(ws: Workspace, secret: str | None, *, to_restore: bool = False) -> Caller:
    if not secret:
        raise Unauthenticated("No token was sent; add the header `Authorization: Bearer TOKEN`.")
    token = tokens.by_secret(ws.db, secret, to_restore=to_restore)
    if token is None or token.revoked_at:
        raise Unauthenticated("This token is unknown or revoked; ask an admin for a new one.")
    return Caller(name=token.name, role=token.role)


def create_token(ws: Workspace, caller: Caller, name: str, role: Role) -> tuple[Token, str]:
    """The token, and its secret, which cannot be had again."""
    caller.require(Role.ADMIN)
    name = name.strip()
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        raise InvalidInput(f"A token's name is one line of 1 to {_LONGEST_NAME} characters.")
    if name in (SYSTEM.name, LOCAL_ADMIN):
        raise InvalidInput(f"The name {name} is reserved; use the name of the person or agent.")
    secret = f"bc_{secrets.token_urlsafe(32)}"
    return _add(ws, caller, Caller(name=name, role=role), secret), secret


def register_first_admin(ws: Workspace) -> None:
    """From the token file, if one is set. A token that has been revoked stays revoked."""
    if not (file := ws.settings.admin_token_file):
        return
    try:
        secret = file.read_text(encoding="utf-8").strip()
    except (OSError, UnicodeError) as error:
        raise InvalidInput(f"BECAUSAL_ADMIN_TOKEN_FILE could not be read ({type(error).__name__}).") from None
    if len(secret) < _SHORTEST_SECRET:
        raise InvalidInput(
            f"The token in {file} is too short; use {_SHORTEST_SECRET} or more random characters."
        )
    if tokens.by_secret(ws.db, secret, to_restore=True) is None:
        _add(ws, SYSTEM, Caller(name=LOCAL_ADMIN, role=Role.ADMIN), secret)


def list_tokens(ws: Workspace, caller: Caller) -> list[Token]:
    caller.require(Role.ADMIN)
    return tokens.every(ws.db)


def revoke_token(ws: Workspace, caller: Caller, token_id: str) -> Token:
    caller.require(Role.ADMIN)

    def revoke(tx: Change) -> Token:
        tx.take_turn()  # Two admins who revoke each other must not both succeed.
        token = tokens.revoke(tx, token_id)
        if token is None:
            raise NotFound(f"No token has the id {token_id}; see `becausal token list`.")
        if not any(other.role is Role.ADMIN and not other.revoked_at for other in tokens.every(tx)):
            raise Conflict("This is the last admin token; create another before revoking it.")
        tx.about(token.id)
        return token

    return ws.change(caller, "token.revoke", revoke)


def _add(ws: Workspace, caller: Caller, holder: Caller, secret: str) -> Token:
    token = Token(id=new_id("token"), name=holder.name, role=holder.role, created_at=ws.clock.now())

    def add(tx: Change) -> None:
        tokens.add(tx, token, secret)
        tx.about(token.id, name=token.name, role=token.role)

    ws.change(caller, "token.create", add)
    return token
