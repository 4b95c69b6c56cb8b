"""Stored versions of world models.

A header has a version's scope and status; an outline adds its variables and edges, but nothing quoted.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from becausal.graph import evidence
from becausal.graph import worldmodels_rows as rows
from becausal.graph.database import Database, Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import worldmodel as nodes
from becausal.schema.base import new_id
from becausal.schema.worldmodel import Edge, EdgeClaim, Identity, ModelStatus, Omission, WorldModel


def lock(tx: Change, domain: str) -> int:
    """Wait for other writers of this domain, and return how many versions it has."""
    [row] = tx.run("worldmodel/lock_domain", id=rows.domain_id(domain), name=domain)
    return int(row["versions"])


def create(tx: Change, model: WorldModel) -> str:
    """Store it as its domain's next draft, and return that version."""
    number = lock(tx, model.domain) + 1
    version = f"{model.domain}-v{number}"
    node = nodes.WorldModel.row(
        id=version,
        domain=model.domain,
        number=number,
        created_at=tx.at,
        created_by=tx.actor,
        **_content(model),
    )
    tx.run("worldmodel/create", domain=rows.domain_id(model.domain), model=node, based_on=model.based_on)
    _add_parts(tx, version, model)
    tx.about(version, variables=len(model.variables), edges=len(model.edges))
    return version


def rewrite(tx: Change, draft: WorldModel) -> None:
    tx.run("worldmodel/clear", version=draft.version, changes=_content(draft))
    _add_parts(tx, draft.version, draft)
    tx.about(draft.version)


def _content(model: WorldModel) -> Row:
    scope = {"outcomes": list(model.scope.outcomes), "horizon": model.scope.horizon}
    return {
        "status": ModelStatus.DRAFT.value,
        "revision": new_id("revision"),
        "engine": model.engine,
        **scope,
    }


def _add_parts(tx: Change, version: str, model: WorldModel) -> None:
    quotes = (quote for variable in model.variables for quote in (variable.defined_in, variable.measured_in))
    evidence.add(tx, filter(None, quotes))
    variables = [rows.variable_row(version, *numbered) for numbered in enumerate(model.variables)]
    tx.run("worldmodel/add_variables", version=version, rows=variables)
    edges = [rows.edge_row(version, *numbered) for numbered in enumerate(model.edges)]
    tx.run("worldmodel/add_edges", version=version, rows=edges)
    tx.run(
        "worldmodel/add_remarks",
        version=version,
        identities=rows.listed(nodes.Identity, version, model.identities),
        constraints=rows.listed(nodes.ScopeConstraint, version, model.scope.constraints),
        omissions=rows.listed(nodes.Omission, version, model.left_out),
    )


def headers(db: Reads, name: str | None = None, status: ModelStatus | None = None) -> list[WorldModel]:
    """Of one version, one domain or all; the newest first."""
    return [
        rows.header_from(row)
        for row in db.read("worldmodel/headers", name=name, status=status and status.value)
    ]


def outline(db: Database, header: WorldModel) -> WorldModel:
    return header.model_copy(update=_parts(db, header.version, header.revision))


@lru_cache(maxsize=32)
def _parts(db: Database, version: str, _revision: str) -> Row:
    """Safe to keep: a revision never changes, and this holds nothing that erasure must reach."""
    [row] = db.read("worldmodel/parts", version=version)
    return {
        "variables": tuple(map(rows.variable_from, row["variables"])),
        "edges": tuple(map(rows.edge_from, row["edges"])),
        "identities": tuple(rows.part_from(Identity, part) for part in row["identities"]),
        "left_out": tuple(rows.part_from(Omission, part) for part in row["left_out"]),
    }


def with_claims(db: Reads, version: str, edges: Sequence[Edge]) -> list[Edge]:
    ids = [rows.edge_id(version, edge.ends) for edge in edges]
    found = db.read("worldmodel/edge_claims", edges=list(set(ids)))
    quotes = evidence.by_ids(db, (row["evidence"] for row in found))
    claims = defaultdict(list)
    for row in found:
        claims[row["edge"], row["supports"]].append(
            EdgeClaim(**row["claim"], evidence=quotes[row["evidence"]])
        )
    return [
        edge.model_copy(update={"supporting": tuple(claims[id, True]), "opposing": tuple(claims[id, False])})
        for id, edge in zip(ids, edges, strict=True)
    ]


def in_full(db: Database, header: WorldModel) -> WorldModel:
    model = outline(db, header)
    found = db.read("worldmodel/variable_quotes", version=model.version)
    quotes = evidence.by_ids(db, (row["evidence"] for row in found))
    cited: dict[str, Row] = defaultdict(dict)
    for row in found:
        cited[row["variable"]][row["field"]] = quotes[row["evidence"]]
    variables = tuple(variable.model_copy(update=cited[variable.name]) for variable in model.variables)
    edges = tuple(with_claims(db, model.version, model.edges))
    return model.model_copy(update={"variables": variables, "edges": edges})


def upstream(db: Reads, version: str, names: Sequence[str]) -> set[str]:
    """These variables and all that lead to them, by delayed edges too."""
    ends = [rows.variable_id(version, name) for name in names]
    return {row["name"] for row in db.read("worldmodel/upstream", ends=ends)}


def feedback_routes(db: Reads, version: str, cause: str, effect: str, top: int) -> list[list[str]]:
    ends = {"cause": rows.variable_id(version, cause), "effect": rows.variable_id(version, effect)}
    return [row["names"] for row in db.read("worldmodel/feedback_paths", top=top, **ends)]
