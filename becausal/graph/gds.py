"""Graph Data Science over one version of a model. The plugin is optional, and only this needs it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from becausal import cypher
from becausal.graph.database import Database
from becausal.schema.base import new_id
from becausal.schema.errors import Unavailable


def influence(db: Database, version: str, outcomes: Collection[str]) -> dict[str, float]:
    names = _names(db, version)
    starts = [node for node, name in names.items() if name in outcomes]
    with _projected(db, version, undirected=False) as (gds, graph):
        ranks = gds.page_rank.stream(
            graph, source_nodes=starts, relationship_weight_property="weight", concurrency=1
        )
    return {names[node]: float(score) for node, score in zip(ranks["nodeId"], ranks["score"], strict=True)}


def communities(db: Database, version: str) -> list[list[str]]:
    names, members = _names(db, version), defaultdict(list)
    with _projected(db, version, undirected=True) as (gds, graph):
        # On one thread Louvain gives the same clusters every time.
        found = gds.louvain.stream(graph, relationship_weight_property="weight", concurrency=1)
    for node, community in zip(found["nodeId"], found["communityId"], strict=True):
        members[community].append(names[node])
    return list(members.values())


def _names(db: Database, version: str) -> dict[int, str]:
    return {row["node"]: row["name"] for row in db.read("worldmodel/node_ids", version=version)}


@contextmanager
def _projected(db: Database, version: str, *, undirected: bool) -> Iterator[tuple[Any, Any]]:
    if not db.read("worldmodel/has_gds"):
        raise Unavailable(
            "Levers and clusters need the Graph Data Science plugin, which this Neo4j lacks; "
            "install it there, or use the local stack, which has it."
        )
    from graphdatascience import GraphDataScience  # It brings pandas and pyarrow, which little else needs.

    gds = GraphDataScience(db.driver, database=db.name, arrow=False, show_progress=False)
    graph, _ = gds.graph.project.cypher(
        cypher.query("worldmodel/project"),
        name=new_id("model"),
        version=version,
        undirected=["*"] * undirected,
    )
    try:
        yield gds, graph
    finally:
        graph.drop()
