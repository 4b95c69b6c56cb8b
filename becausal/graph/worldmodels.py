"""Stored versions of world models.

A header has a version's scope and status; an outline adds its variables and edges, but nothing quoted.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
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
    [row] = db.read("worldmodel/parts", versions=[version])
    return _parts_from(row)


def outlines(db: Database, some: Sequence[WorldModel]) -> list[WorldModel]:
    if len(some) == 1:
        return [outline(db, some[0])]
    found = {
        row["version"]: row for row in db.read("worldmodel/parts", versions=[each.version for each in some])
    }
    return [header.model_copy(update=_parts_from(found[header.version])) for header in some]


def _parts_from(row: Row) -> Row:
    return {
        "variables": tuple(map(rows.variable_from, row["variables"])),
        "edges": tuple(map(rows.edge_from, row["edges"])),
        "identities": tuple(rows.part_from(Identity, part) for part in row["identities"]),
        "left_out": tuple(rows.part_from(Omission, part) for part in row["left_out"]),
    }


def with_claims(db: Reads, version: str, edges: Sequence[Edge]) -> list[Edge]:
    ids = [rows.edge_id(version, edge.ends) for edge in edges]
    found = claimed(db, dict(zip(ids, edges, strict=True)))
    return [found[each] for each in ids]


def claimed(db: Reads, edges: Mapping[str, Edge]) -> dict[str, Edge]:
    """These edges, by their ids, with their claims."""
    found = db.read("worldmodel/edge_claims", edges=list(edges))
    quotes = evidence.by_ids(db, (row["evidence"] for row in found))
    claims = defaultdict(list)
    for row in found:
        claims[row["edge"], row["supports"]].append(
            EdgeClaim(**row["claim"], evidence=quotes[row["evidence"]])
        )
    return {
        id: edge.model_copy(
            update={"supporting": tuple(claims[id, True]), "opposing": tuple(claims[id, False])}
        )
        for id, edge in edges.items()
    }


def in_full(db: Database, header: WorldModel) -> WorldModel:
    return all_in_full(db, [header])[0]


def all_in_full(db: Database, some: Sequence[WorldModel]) -> list[WorldModel]:
    models = with_variable_quotes(db, outlines(db, some))
    edges = [{rows.edge_id(model.version, edge.ends): edge for edge in model.edges} for model in models]
    found = claimed(db, {id: edge for own in edges for id, edge in own.items()})
    return [
        model.model_copy(update={"edges": tuple(found[id] for id in own)})
        for model, own in zip(models, edges, strict=True)
    ]


def with_variable_quotes(db: Reads, models: Sequence[WorldModel]) -> list[WorldModel]:
    found = db.read("worldmodel/variable_quotes", versions=[model.version for model in models])
    quotes = evidence.by_ids(db, (row["evidence"] for row in found))
    cited: dict[tuple[str, str], Row] = defaultdict(dict)
    for row in found:
        cited[row["version"], row["variable"]][row["field"]] = quotes[row["evidence"]]

    def quoted(model: WorldModel) -> WorldModel:
        variables = (each.model_copy(update=cited[model.version, each.name]) for each in model.variables)
        return model.model_copy(update={"variables": tuple(variables)})

    return [quoted(model) for model in models]


def upstream(db: Reads, version: str, names: Sequence[str]) -> set[str]:
    """These variables and all that lead to them, by delayed edges too."""
    ends = [rows.variable_id(version, name) for name in names]
    return {row["name"] for row in db.read("worldmodel/upstream", ends=ends)}


def feedback_routes(db: Reads, version: str, cause: str, effect: str, top: int) -> list[list[str]]:
    ends = {"cause": rows.variable_id(version, cause), "effect": rows.variable_id(version, effect)}
    return [row["names"] for row in db.read("worldmodel/feedback_paths", top=top, **ends)]
