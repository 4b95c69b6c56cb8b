"""A model as names with flat attributes, which every format can hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ValidationError

from becausal.reasoning.worldmodel.identities import edges_of, identity_from
from becausal.reasoning.worldmodel.loops import with_loops_cut
from becausal.reasoning.worldmodel.rulings import reason_for
from becausal.reasoning.worldmodel.scope import checked_name, constraint_from
from becausal.reasoning.worldmodel.strength import PERSON_TRUST
from becausal.schema.claims import Sign
from becausal.schema.errors import InvalidInput
from becausal.schema.worldmodel import Edge, Ends, Measurement, ModelVariable, Origin, Scope, WorldModel

Attributes = dict[str, Any]

MOST_EDGES = 20_000
VARIABLE_KEYS = ("measurement", "type", "definition", "data_source", "is_outcome", "controllable", "good")
SIZE_KEYS = {
    "size": "value",
    "size_low": "low",
    "size_high": "high",
    "size_kind": "kind",
    "size_unit": "unit",
}
EDGE_KEYS = (
    "sign",
    "confidence",
    "mechanism",
    "assumptions",
    "moderators",
    *SIZE_KEYS,
    "delay_days",
    "delayed",
)
SIGNS = {
    **dict.fromkeys(("+", "1", "+1", "positive", "increases", "up"), Sign.POSITIVE),
    **dict.fromkeys(("-", "−", "–", "-1", "negative", "decreases", "down"), Sign.NEGATIVE),
    **dict.fromkeys(("", "?", "unsigned", "unknown", "affects", "null", "none"), None),
}
_LIST_MARK = " | "
_CHOICES = ("measurement", "type", "good", "size_kind")


class Link(NamedTuple):
    cause: str
    effect: str
    attributes: Attributes
    where: str | None = None
    """Its place in the file, where that says more than its ends."""


@dataclass
class Sketch:
    variables: dict[str, Attributes] = field(default_factory=dict)
    """A variable's `identity` attribute holds the formula that defines it."""
    links: list[Link] = field(default_factory=list)
    horizon: str | None = None
    constraints: list[str] = field(default_factory=list)


def sketch_of(model: WorldModel) -> Sketch:
    formulas = {identity.result: str(identity) for identity in model.identities}
    variables = {
        variable.name: _present(
            variable.model_dump(mode="json", include=set(VARIABLE_KEYS))
            | {"identity": formulas.get(variable.name)}
        )
        for variable in model.variables
    }
    links = [Link(edge.cause, edge.effect, _attributes(edge)) for edge in model.edges]
    return Sketch(variables, links, model.scope.horizon, [limit.text for limit in model.scope.constraints])


def _attributes(edge: Edge) -> Attributes:
    size = edge.size.model_dump(mode="json") if edge.size else {}
    plain = edge.model_dump(mode="json", include={*EDGE_KEYS, "strength", "sources"})
    lists = {key: _LIST_MARK.join(plain[key]) for key in ("assumptions", "moderators")}
    return _present(plain | lists | {key: size.get(part) for key, part in SIZE_KEYS.items()})


def model_from(sketch: Sketch, domain: str) -> WorldModel:
    """Names stay exactly as they are. A file's word is no evidence, so its edges start uncited."""
    if not sketch.links and not sketch.variables:
        raise InvalidInput("it holds no variables or edges; check that it is the right file")
    if max(len(sketch.links), len(sketch.variables)) > MOST_EDGES:
        raise InvalidInput(f"it has over {MOST_EDGES:,} edges or variables; split it into domains")
    formulas = (given["identity"] for given in sketch.variables.values() if given.get("identity"))
    identities = tuple(identity_from(str(formula)) for formula in formulas)
    edges = _edges(sketch.links)
    for identity in identities:
        edges |= edges_of(identity, edges)
    described = {checked_name(name, "variable"): given for name, given in sketch.variables.items()}
    names = dict.fromkeys(
        [*described, *(name for edge in edges.values() for name in (*edge.ends, *edge.moderators))]
    )
    variables = tuple(_variable(name, described.get(name, {})) for name in names)
    scope = Scope(
        domain=domain,
        outcomes=tuple(variable.name for variable in variables if variable.is_outcome),
        horizon=sketch.horizon and checked_name(sketch.horizon, "horizon"),
        constraints=tuple(map(constraint_from, sketch.constraints)),
    )
    return with_loops_cut(
        WorldModel(scope=scope, variables=variables, edges=tuple(edges.values()), identities=identities)
    )


def _edges(links: list[Link]) -> dict[Ends, Edge]:
    edges: dict[Ends, Edge] = {}
    for link in links:
        where = link.where or f"{link.cause[:60]} → {link.effect[:60]}"
        try:
            edge = _edge(link)
        except InvalidInput as fault:
            raise InvalidInput(f"{where}: {fault}") from None
        except ValidationError as fault:
            raise InvalidInput(f"{where}: {reason_for(fault)}") from None
        if edges.setdefault(edge.ends, edge) != edge:
            raise InvalidInput(f"{where}: this edge was given before, and differently; keep one of them")
    return edges


def _edge(link: Link) -> Edge:
    given = _tidied(link.attributes, EDGE_KEYS)
    cause, effect = checked_name(link.cause, "variable"), checked_name(link.effect, "variable")
    if cause == effect:
        raise InvalidInput("an edge cannot lead from a variable to itself; name the variable in between")
    if (word := str(given.pop("sign", "")).lower()) not in SIGNS:
        raise InvalidInput(f"{word[:20]!r} is no sign; write + or -, or leave it empty")
    size = {part: given.pop(key) for key, part in SIZE_KEYS.items() if key in given}
    lists = {key: _items(given.get(key, ())) for key in ("assumptions", "moderators")}
    own = {
        "cause": cause,
        "effect": effect,
        "sign": SIGNS[word],
        "origin": Origin.IMPORT,
        "size": size or None,
    }
    edge = Edge.model_validate({"confidence": PERSON_TRUST} | given | lists | own)
    moderators = tuple(checked_name(name, "variable") for name in edge.moderators)
    settled = {"sign": _sign_with_size(edge), "delay_ruling": edge.delayed or None, "moderators": moderators}
    return edge.model_copy(update=settled)


def _sign_with_size(edge: Edge) -> Sign | None:
    implied = edge.size.sign if edge.size else None
    if implied and edge.sign and implied is not edge.sign:
        raise InvalidInput(f"a size carries its sign, and this edge's is {edge.sign}; change one of them")
    return edge.sign or implied


def _variable(name: str, attributes: Attributes) -> ModelVariable:
    try:
        usual = {"name": name, "measurement": Measurement.MEASURED}
        return ModelVariable.model_validate(usual | _tidied(attributes, VARIABLE_KEYS))
    except ValidationError as fault:
        raise InvalidInput(f"{name}: {reason_for(fault)}") from None


def _tidied(attributes: Attributes, keys: tuple[str, ...]) -> Attributes:
    """Other tools' attributes, such as colours, are passed over."""
    known = {key: value for key, value in _present(attributes).items() if key in keys}
    return known | {key: str(known[key]).lower() for key in _CHOICES if key in known}


def _present(attributes: Mapping[str, Any]) -> Attributes:
    return {
        key: value
        for key, value in attributes.items()
        if not (value is None or value is False or value == "")
    }


def _items(value: Any) -> Any:
    return [item.strip() for item in value.split(_LIST_MARK)] if isinstance(value, str) else value
