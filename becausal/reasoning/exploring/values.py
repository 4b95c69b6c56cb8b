"""Documents, runs, answers and models by their ids, in the same few queries however many."""

from collections.abc import Sequence

from becausal.graph import (
    answers,
    documents,
    evidence,
    exploring,
    incidents,
    runs,
    worldmodels,
    worldmodels_reviews,
)
from becausal.graph.worldmodels_rows import edge_id, variable_id
from becausal.ingest.sources.service import list_sources
from becausal.schema.access import Caller, Role
from becausal.schema.advice_answer import Answer
from becausal.schema.evidence import Evidence
from becausal.schema.exploring import Identified, LinkDirection, Selection
from becausal.schema.incidents import Incident, Remedy
from becausal.schema.ingest import Document
from becausal.schema.review import Review
from becausal.schema.runs import Run, StoredSpan
from becausal.schema.sources import Source
from becausal.schema.worldmodel import WorldModel
from becausal.workspace import Workspace

Ids = Sequence[str]


def get_sources(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Source]:
    return {source.id: source for source in list_sources(ws, caller) if source.id in ids}


def get_documents(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Document]:
    caller.require(Role.READER)
    return documents.by_ids(ws.db, ids)


def get_quotes(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Evidence]:
    caller.require(Role.READER)
    return evidence.by_ids(ws.db, ids)


def get_texts(ws: Workspace, caller: Caller, ids: Ids, start: int, length: int) -> dict[str, str]:
    """A slice of each of these versions, but for the erased."""
    caller.require(Role.READER)
    return documents.slices(ws.db, ids, start, length)


def get_incidents(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Incident]:
    caller.require(Role.READER)
    return {incident.id: incident for incident in incidents.by_ids(ws.db, ids)}


def get_remedies(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Remedy]:
    caller.require(Role.READER)
    return {remedy.id: remedy for remedy in incidents.remedies(ws.db, ids)}


def get_runs(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Run]:
    caller.require(Role.READER)
    return {run.id: run for run in runs.by_ids(ws.db, list(ids))}


def get_spans(ws: Workspace, caller: Caller, run_ids: Ids) -> dict[str, list[StoredSpan]]:
    caller.require(Role.READER)
    return runs.spans_of(ws.db, run_ids)


def get_answers(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Answer]:
    caller.require(Role.READER)
    return {answer.id: answer for answer in answers.by_ids(ws.db, ids)}


def conflicts_of(answer: Answer) -> list[Identified]:
    return [Identified(answers.conflict_id(answer.id, conflict), conflict) for conflict in answer.conflicts]


def get_conflicts(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Identified]:
    caller.require(Role.READER)
    way, wanted = ("RAISED", LinkDirection.INCOMING), Selection("Answer", limit=1)
    raised = exploring.links(ws.db, caller.role, ("Conflict", ids), way, wanted, len(ids))
    found = answers.by_ids(ws.db, list({link.node.id for page in raised.values() for link in page.links}))
    return {conflict.id: conflict for answer in found for conflict in conflicts_of(answer)}


def get_headers(ws: Workspace, caller: Caller, versions: Ids) -> dict[str, WorldModel]:
    caller.require(Role.READER)
    return {header.version: header for header in worldmodels.headers(ws.db) if header.version in versions}


def get_models(ws: Workspace, caller: Caller, versions: Ids) -> dict[str, WorldModel]:
    """With every claim and quote."""
    found = worldmodels.all_in_full(ws.db, list(get_headers(ws, caller, versions).values()))
    return {model.version: model for model in found}


def get_edges(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Identified]:
    outlines, wanted = _outlines(ws, caller, ids, "CausalEdge"), set(ids)
    every = {edge_id(model.version, edge.ends): edge for model in outlines for edge in model.edges}
    found = worldmodels.claimed(ws.db, {key: edge for key, edge in every.items() if key in wanted})
    return {key: Identified(key, edge) for key, edge in found.items()}


def get_model_variables(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Identified]:
    models = worldmodels.with_variable_quotes(ws.db, _outlines(ws, caller, ids, "ModelVariable"))
    found = ((variable_id(model.version, each.name), each) for model in models for each in model.variables)
    return {key: Identified(key, variable) for key, variable in found}


def get_reviews(ws: Workspace, caller: Caller, ids: Ids) -> dict[str, Review]:
    caller.require(Role.READER)
    return worldmodels_reviews.by_ids(ws.db, ids)


def _outlines(ws: Workspace, caller: Caller, part_ids: Ids, label: str) -> list[WorldModel]:
    caller.require(Role.READER)
    versions = {
        part.properties["version"] for part in exploring.by_ids(ws.db, caller.role, part_ids, label).values()
    }
    return worldmodels.outlines(ws.db, list(get_headers(ws, caller, list(versions)).values()))
