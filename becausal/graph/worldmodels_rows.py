"""Turns the parts of a world model into rows for Neo4j, and back."""

from collections.abc import Sequence
from typing import TypeVar

from pydantic import BaseModel

from becausal.graph.database import Row
from becausal.graph.nodes import worldmodel as nodes
from becausal.graph.nodes.base import Node
from becausal.schema.base import stable_id
from becausal.schema.worldmodel import (
    Constraint,
    DataCheck,
    Edge,
    EdgeClaim,
    Ends,
    Member,
    ModelVariable,
    Scope,
    Size,
    WorldModel,
)

Part = TypeVar("Part", bound=BaseModel)


def domain_id(domain: str) -> str:
    return stable_id("domain", domain)


def variable_id(version: str, name: str) -> str:
    return stable_id("model_variable", version, name)


def edge_id(version: str, ends: Ends) -> str:
    return stable_id("edge", version, *ends)


def listed_id(label: str, owner: str, position: int) -> str:
    return stable_id(label.lower(), owner, position)


def variable_row(version: str, position: int, variable: ModelVariable) -> Row:
    node = nodes.ModelVariable.row(
        id=variable_id(version, variable.name),
        version=version,
        position=position,
        member_names=[member.name for member in variable.members],
        member_relations=[_relation(member) for member in variable.members],
        **variable.model_dump(mode="json", exclude={"members", "defined_in", "measured_in"}),
    )
    return {
        "variable": node,
        "members": [{"id": member.id, "name": member.name} for member in variable.members if member.id],
        "defined_in": variable.defined_in and variable.defined_in.id,
        "measured_in": variable.measured_in and variable.measured_in.id,
    }


def edge_row(version: str, position: int, edge: Edge) -> Row:
    own = edge.model_dump(exclude={"supporting", "opposing", "moderators", "size", "checks"})
    place = {"id": edge_id(version, edge.ends), "version": version, "position": position}
    return {
        "edge": nodes.CausalEdge.row(summary=str(edge), **place, **own, **size_row(edge.size)),
        "cause": variable_id(version, edge.cause),
        "effect": variable_id(version, edge.effect),
        "moderators": [variable_id(version, name) for name in edge.moderators],
        "supporting": _citations(edge.supporting),
        "opposing": _citations(edge.opposing),
        "checks": listed(nodes.DataCheck, edge_id(version, edge.ends), edge.checks),
    }


def listed(kind: type[Node], owner: str, parts: Sequence[BaseModel]) -> list[Row]:
    return [
        kind.row(
            id=listed_id(kind.__name__, owner, position), position=position, **part.model_dump(mode="json")
        )
        for position, part in enumerate(parts)
    ]


def size_row(size: Size | None) -> Row:
    return {f"size_{key}": value for key, value in size.model_dump(mode="json").items()} if size else {}


def size_from(row: Row) -> Size | None:
    fields = {key.removeprefix("size_"): value for key, value in row.items() if key.startswith("size_")}
    return Size(**fields) if fields else None


def part_from(kind: type[Part], row: Row, **rest: object) -> Part:
    return kind.model_validate({key: value for key, value in row.items() if key in kind.model_fields} | rest)


def header_from(row: Row) -> WorldModel:
    constraints = [part_from(Constraint, constraint) for constraint in row["constraints"]]
    scope = part_from(Scope, row["model"], constraints=constraints)
    return part_from(WorldModel, row["model"], scope=scope, version=row["model"]["id"])


def variable_from(row: Row) -> ModelVariable:
    ids = dict(row["links"])
    members = [
        Member(name=name, id=ids.get(name), **{word: True for word in relation.split() if word != "same"})
        for name, relation in zip(row["member_names"], row["member_relations"], strict=True)
    ]
    return part_from(ModelVariable, row, members=members)


def edge_from(row: Row) -> Edge:
    checks = [
        part_from(DataCheck, check) for check in sorted(row["checks"], key=lambda check: check["position"])
    ]
    return part_from(Edge, row, size=size_from(row), checks=checks, moderators=sorted(row["moderators"]))


def _relation(member: Member) -> str:
    reach = "narrower" if member.narrower else "broader" if member.broader else "same"
    return f"{reach} opposite" if member.opposite else reach


def _citations(claims: Sequence[EdgeClaim]) -> list[Row]:
    """A link holds what a later merge or erasure could change, but none of the sentence."""
    frozen = {"sign", "cause", "effect", "stance", "modality", "confidence"}
    return [
        {
            "evidence": claim.evidence.id,
            "link": claim.model_dump(mode="json", include=frozen)
            | {"position": position, "claim": claim.id, "independent_source": claim.source_key},
        }
        for position, claim in enumerate(claims)
    ]
