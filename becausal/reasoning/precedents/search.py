"""Finds precedents: gathers candidates by meaning, words and entities, then weighs them together."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from becausal.graph import precedents, setups
from becausal.graph.database import Row
from becausal.graph.precedents import Standing
from becausal.reasoning.precedents import departures, explaining, keywords
from becausal.reasoning.precedents.narrowing import Field, Scores
from becausal.reasoning.precedents.scoring import WEIGHTS_BASIS, Candidate, Measured, Weights, featured, rank
from becausal.schema.access import Caller, Role
from becausal.schema.decisions import Entity
from becausal.schema.precedents import Precedent, PrecedentFilter, PrecedentMode, PrecedentRequest, Precedents
from becausal.schema.protocols import Vector
from becausal.schema.tuning import PRECEDENTS
from becausal.workspace import Workspace

POOL = 25
"""How many candidates meaning and words each put forward."""
_BESIDE = ThreadPoolExecutor(8, "precedents")


class _Pool(NamedTuple):
    vector: Vector
    standings: dict[str, Standing]
    candidates: list[Candidate]


def find_precedents(
    ws: Workspace, caller: Caller, request: PrecedentRequest, weights: Weights | None = None
) -> Precedents:
    caller.require(Role.READER)
    compared = request.proposal is not None
    count = max(request.top, departures.COMPARED) if compared else request.top
    if request.mode is PrecedentMode.VECTOR:
        found = _by_meaning(ws, request, count)
    else:
        found = _in_full(ws, request, count, weights or _weights(ws))
    warnings = departures.warnings(request, found[: departures.COMPARED]) if compared else ()
    return Precedents(precedents=tuple(found[: request.top]), warnings=tuple(warnings))


def candidates(ws: Workspace, caller: Caller, request: PrecedentRequest) -> list[Candidate]:
    """Unranked, with their features, for trying other weights."""
    caller.require(Role.READER)
    return _pool(ws, request, request.top).candidates


def _weights(ws: Workspace) -> Weights:
    return Weights(**setups.weights(ws.db, PRECEDENTS, WEIGHTS_BASIS))


def _by_meaning(ws: Workspace, request: PrecedentRequest, count: int) -> list[Precedent]:
    [vector] = ws.embedder.embed_queries([request.text])
    is_open = request.filter == PrecedentFilter()
    rows = precedents.present_nearest(ws.db, vector, 2 * count, count) if is_open else []
    if len(rows) < count:
        rows = precedents.present(ws.db, vector, Field(ws.db, request.filter).nearest(vector, count))
    rows.sort(key=lambda row: (-row["similarity"], row["key"]))
    versions = _policy_versions(ws, rows)
    return [
        explaining.precedent(row, row["similarity"], [explaining.by_meaning(row)], versions) for row in rows
    ]


def _in_full(ws: Workspace, request: PrecedentRequest, count: int, weights: Weights) -> list[Precedent]:
    pool = _pool(ws, request, count)
    best = rank(pool.candidates, weights)[:count]
    nodes = [pool.standings[each.id].node for each in best]
    rows = {row["id"]: row for row in precedents.present(ws.db, pool.vector, nodes)} if best else {}
    versions = _policy_versions(ws, list(rows.values()))
    reasons = explaining.Reasons(request.text, [pool.standings[each.id] for each in best])
    return [
        explaining.precedent(row, each.score(weights), reasons.of(each, row), versions)
        for each in best
        if (row := rows.get(each.id))
    ]


def _pool(ws: Workspace, request: PrecedentRequest, count: int) -> _Pool:
    size, before = max(POOL, count), request.filter.before
    entities = list({Entity(name=name).id for name in request.entities})
    field = Field(ws.db, request.filter)
    # Neo4j searches the words while the model reads the case.
    searching = _BESIDE.submit(field.by_words, keywords.queries(request.text), size)
    [vector] = ws.embedder.embed_queries([request.text])
    nodes = field.nearest(vector, size)
    nodes += field.passing(precedents.about(ws.db, entities, before, size)) if entities else []
    scores = searching.result()
    nodes = list(dict.fromkeys([*nodes, *islice(scores.get("words", {}), size)]))
    standings = precedents.measure(ws.db, nodes, vector, before, entities, request.policy) if nodes else []
    measured = [_measured(each, scores, len(entities)) for each in standings]
    now = min(filter(None, (before, ws.clock.now()))).timestamp()
    return _Pool(vector, {each.id: each for each in standings}, featured(measured, now))


def _measured(standing: Standing, scores: Scores, entities: int) -> Measured:
    return Measured(
        id=standing.id,
        key=standing.key,
        decided_at=standing.decided_at,
        similarity=standing.similarity,
        opening=standing.opening,
        keywords={field: found.get(standing.node, 0.0) for field, found in scores.items()},
        citers=dict(standing.citers),
        entities=len(standing.entities) / max(entities, 1),
        same_policy=standing.same_policy,
    )


def _policy_versions(ws: Workspace, rows: list[Row]) -> dict[str, str | None]:
    return precedents.policy_versions(ws.db, {row["policy"] for row in rows if row["policy_version"]})
