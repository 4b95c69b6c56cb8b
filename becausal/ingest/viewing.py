"""A stored document's own text, and the claims that were read in it."""

from becausal.graph import documents, statements
from becausal.schema.access import Caller, Role
from becausal.schema.claims import Claim
from becausal.schema.errors import NotFound
from becausal.schema.ingest import Version
from becausal.workspace import Workspace


def get_version(ws: Workspace, caller: Caller, version_id: str) -> Version:
    caller.require(Role.READER)
    if version := documents.version(ws.db, version_id):
        return version
    raise NotFound("This version of the document was erased, or never existed.")


def list_claims(ws: Workspace, caller: Caller, version_id: str, start: int, end: int) -> list[Claim]:
    """Empty unless the version is current."""
    caller.require(Role.READER)
    return statements.between(ws.db, version_id, start, end)
