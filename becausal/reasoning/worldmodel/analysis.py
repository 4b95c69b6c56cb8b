"""Questions about a model's shape: the paths between two variables, its levers and its clusters."""

import datetime as dt
from collections.abc import Sequence
from itertools import pairwise

from becausal.graph import gds, worldmodels
from becausal.reasoning.worldmodel.adjustment import adjustment_set, confounders
from becausal.reasoning.worldmodel.lookup import find_variable
from becausal.reasoning.worldmodel.paths import mediators, path_totals, strongest_paths
from becausal.reasoning.worldmodel.versions import get_outline, with_claims
from becausal.schema.access import Caller
from becausal.schema.errors import InvalidInput
from becausal.schema.paths import CausalPath
from becausal.schema.review import Lever, PathReport
from becausal.schema.worldmodel import Edge, Ends, Measurement, WorldModel
from becausal.workspace import Workspace

MOST_PATHS = 100


def trace(
    ws: Workspace, caller: Caller, name: str, ends: Ends, top: int = 5, as_of: dt.date | None = None
) -> PathReport:
    if not 0 < top <= MOST_PATHS:
        raise InvalidInput(f"Ask for 1 to {MOST_PATHS} paths; all of them are counted in any case.")
    model = get_outline(ws, caller, name, as_of)
    cause, effect = (find_variable(model, end).name for end in ends)
    if cause == effect:
        raise InvalidInput(
            f"Both ends are {cause!r}; for its loops, see `becausal model show {model.version}`."
        )
    inside = worldmodels.upstream(ws.db, model.version, [cause, effect])
    edges = [edge for edge in model.edges if edge.effect in inside]
    strongest = [path.variables for path in strongest_paths(edges, cause, effect, top)]
    has_loops = any(edge.delayed for edge in edges)
    feedback = worldmodels.feedback_routes(ws.db, model.version, cause, effect, top) if has_loops else []
    totals = path_totals(edges, cause, effect)
    return PathReport(
        version=model.version,
        cause=cause,
        effect=effect,
        **dict(totals),
        path_count=totals.count,
        paths=_cited(ws, model, strongest),
        feedback_paths=_cited(ws, model, feedback),
        mediators=tuple(mediators(edges, cause, effect)),
        confounders=tuple(confounders(edges, cause, effect)),
        adjustment_set=_easiest_adjustment(model, edges, cause, effect),
    )


def _cited(ws: Workspace, model: WorldModel, routes: Sequence[Sequence[str]]) -> tuple[CausalPath, ...]:
    steps = {step for route in routes for step in pairwise(route)}
    wanted = [edge for edge in model.edges if edge.ends in steps]
    cited = {edge.ends: edge for edge in with_claims(ws, model, wanted)} if wanted else {}
    return tuple(CausalPath(edges=tuple(cited[step] for step in pairwise(route))) for route in routes)


def _easiest_adjustment(
    model: WorldModel, edges: Sequence[Edge], cause: str, effect: str
) -> tuple[str, ...] | None:
    """From the variables that are measured already if they will do, and else from all that could be."""
    for usable in ({Measurement.MEASURED}, {Measurement.MEASURED, Measurement.OBSERVABLE}):
        barred = {variable.name for variable in model.variables if variable.measurement not in usable}
        if (found := adjustment_set(edges, cause, effect, barred)) is not None:
            return tuple(found)
    return None


def rank_levers(ws: Workspace, caller: Caller, name: str) -> list[Lever]:
    """By PageRank from the outcomes back along the edges. With no outcome marked, every dead end is one."""
    model = get_outline(ws, caller, name)
    causes = {edge.cause for edge in model.edges if not edge.delayed}
    outcomes = set(model.scope.outcomes) or {variable.name for variable in model.variables} - causes
    scores = gds.influence(ws.db, model.version, outcomes) if model.edges else {}
    levers = [v for v in model.variables if v.name not in outcomes and scores.get(v.name, 0) > 0]
    total = sum(scores[lever.name] for lever in levers)
    ranked = (
        Lever(name=v.name, influence=scores[v.name] / total, controllable=v.controllable) for v in levers
    )
    return sorted(ranked, key=lambda lever: (-round(lever.influence, 9), lever.name))


def find_clusters(ws: Workspace, caller: Caller, name: str) -> list[list[str]]:
    """The largest first, each led by its best connected variable."""
    model = get_outline(ws, caller, name)
    weight = dict.fromkeys((variable.name for variable in model.variables), 0.0)
    for edge in model.edges:
        for end in edge.ends:
            weight[end] += edge.confidence
    found = gds.communities(ws.db, model.version) if model.edges else []
    clusters = [sorted(cluster, key=lambda member: (-weight[member], member)) for cluster in found]
    return sorted(clusters, key=lambda cluster: (-len(cluster), cluster[0]))
