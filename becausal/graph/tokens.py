"""Bearer tokens. Only a hash is stored; the secrets are long and random, so a fast hash is enough."""

from becausal.graph.database import Database, Reads
from becausal.graph.ledger import Change
from becausal.graph.nodes import record as nodes
from becausal.schema.access import Token
from becausal.schema.base import content_hash
from becausal.schema.errors import Restoring


def add(tx: Change, token: Token, secret: str) -> None:
    tx.run("tokens/create", token=nodes.Token.row(**token.model_dump(), hash=content_hash(secret)))
    tx.seal(nodes.Token, [token.id])


def by_secret(db: Database, secret: str, *, to_restore: bool = False) -> Token | None:
    """Every request asks this, so it is also where callers are kept from a half-restored store."""
    for row in db.read_at_once("tokens/by_hash", hash=content_hash(secret)):
        if row["restoring"] and not to_restore:
            raise Restoring
        return Token(**row["token"])
    return None


def by_id(db: Reads, token_id: str) -> Token | None:
    return next((Token(**row["token"]) for row in db.read("tokens/by_id", id=token_id)), None)


def every(db: Reads) -> list[Token]:
    return [Token(**row["token"]) for row in db.read("tokens/list")]


def revoke(tx: Change, token_id: str) -> Token | None:
    return next((Token(**row["token"]) for row in tx.run("tokens/revoke", id=token_id, at=tx.at)), None)
