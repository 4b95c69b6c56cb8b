"""Withdraws and erases documents. The Document node always stays, as the tombstone."""

from becausal.graph import copies, versions
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.graph.nodes import evidence as nodes
from becausal.schema.ingest import DocumentState, LeaningEdge


def withdraw(tx: Change, document_id: str, state: DocumentState) -> None:
    """Take it out of search and claims. Its text stays, so citations still resolve."""
    tx.run("forgetting/set_state", id=document_id, state=state.value)
    versions.retire(tx, document_id)


def erase(tx: Change, document_id: str) -> list[str]:
    """Remove its words from every version, and return the ids of those versions."""
    rows = tx.run("forgetting/erase", id=document_id)
    variables = {variable for row in rows for pair in row["variables"] for variable in pair}
    tx.run("forgetting/drop_unnamed_variables", ids=sorted(variables))
    copies.relink(tx.transaction, [document_id], [])
    tx.seal(nodes.DocumentVersion, (row["version"] for row in rows), erasure=True)
    tx.seal(nodes.Evidence, (evidence for row in rows for evidence in row["evidence"]), erasure=True)
    return [row["version"] for row in rows]


def originals(db: Reads, document_id: str) -> list[str]:
    return [row["hash"] for row in db.read("forgetting/originals", id=document_id)]


def leaning_edges(db: Reads, document_id: str) -> list[LeaningEdge]:
    return [LeaningEdge(**row) for row in db.read("forgetting/leaning_edges", id=document_id)]
