"""JSON: the sketch, with the scope and, on the way out, every citation."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from becausal.reasoning.worldmodel.formats.sketch import Link, Sketch, sketch_of
from becausal.reasoning.worldmodel.rulings import reason_for
from becausal.schema.errors import InvalidInput
from becausal.schema.worldmodel import EdgeClaim, WorldModel


class _Open(BaseModel):
    model_config = ConfigDict(extra="allow")


class _Variable(_Open):
    name: str


class _Edge(_Open):
    cause: str
    effect: str


class _File(BaseModel):
    horizon: str | None = None
    constraints: list[str] = []
    variables: list[_Variable] = []
    edges: list[_Edge]


def read(text: str) -> Sketch:
    try:
        file = _File.model_validate_json(text)
    except ValidationError as fault:
        raise InvalidInput(reason_for(fault)) from None
    variables = {variable.name: variable.model_extra or {} for variable in file.variables}
    links = [Link(edge.cause, edge.effect, edge.model_extra or {}) for edge in file.edges]
    return Sketch(variables, links, file.horizon, file.constraints)


def write(model: WorldModel) -> str:
    sketch = sketch_of(model)
    edges = [
        {"cause": edge.cause, "effect": edge.effect, "sign": None, **link.attributes}
        | {"assumptions": edge.assumptions, "moderators": edge.moderators}
        | {"supporting": list(map(_cited, edge.supporting)), "opposing": list(map(_cited, edge.opposing))}
        for edge, link in zip(model.edges, sketch.links, strict=True)
    ]
    content = {
        "domain": model.domain,
        **model.model_dump(
            mode="json", include={"version", "status", "engine", "approved_at", "approved_by"}
        ),
        "horizon": sketch.horizon,
        "constraints": sketch.constraints,
        "variables": [{"name": name, **own} for name, own in sketch.variables.items()],
        "edges": edges,
    }
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def _cited(claim: EdgeClaim) -> dict[str, Any]:
    return claim.evidence.model_dump(mode="json", exclude={"version_id"})
