"""Checks a reviewer's ruling, and restates it so that it means the same in a later build."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from becausal.reasoning.worldmodel.identities import identity_from
from becausal.reasoning.worldmodel.lookup import find_edge, find_variable, variable_like
from becausal.reasoning.worldmodel.scope import checked_name
from becausal.schema.errors import Conflict, InvalidInput
from becausal.schema.review import Ruling, RulingAction
from becausal.schema.worldmodel import Edge, Origin, WorldModel

EDGE_SETTINGS = ("mechanism", "assumptions", "moderators", "size", "delay_days", "closes_loop")
VARIABLE_SETTINGS = ("definition", "type", "measurement", "data_source", "controllable", "is_outcome", "good")
_ENDS = ("cause", "effect")
_LONGEST_TEXT = 2000

# What each action needs, and what else it may take.
_FIELDS: dict[RulingAction, tuple[tuple[str, ...], tuple[str, ...]]] = {
    RulingAction.ACCEPT: (_ENDS, ()),
    RulingAction.REJECT: (_ENDS, ()),
    RulingAction.FLIP: (_ENDS, ("sign", "misread")),
    RulingAction.REVERSE: (_ENDS, ()),
    RulingAction.REPOINT: (_ENDS, ("new_cause", "new_effect")),
    RulingAction.ADD_EDGE: (_ENDS, ("sign", *EDGE_SETTINGS)),
    RulingAction.SET_EDGE: (_ENDS, EDGE_SETTINGS),
    RulingAction.ADD_VARIABLE: (("variable",), VARIABLE_SETTINGS),
    RulingAction.SET_VARIABLE: (("variable",), VARIABLE_SETTINGS),
    RulingAction.REMOVE_VARIABLE: (("variable",), ()),
    RulingAction.ADD_IDENTITY: (("identity",), ()),
    RulingAction.REMOVE_IDENTITY: (("identity",), ()),
}


def ruling_from(fields: Mapping[str, Any]) -> Ruling:
    size = fields.get("size") and {key: value for key, value in fields["size"].items() if value is not None}
    try:
        return Ruling.model_validate({**fields, "size": size})
    except ValidationError as fault:
        raise InvalidInput(reason_for(fault)) from None


def reason_for(fault: ValidationError) -> str:
    first = fault.errors()[0]
    place = " ".join(map(str, first["loc"]))
    return f"{place}{': ' if place else ''}{first['msg'].removeprefix('Value error, ')}; correct it."


def restated(model: WorldModel, ruling: Ruling) -> Ruling:
    """In the model's own names, and absolute: a flip says which sign it leaves."""
    _check_fields(ruling)
    if ruling.moderators:
        names = tuple(find_variable(model, name).name for name in ruling.moderators)
        ruling = ruling.model_copy(update={"moderators": names})
    if ruling.identity is not None:
        return ruling.model_copy(update={"identity": _identity(model, ruling.action, ruling.identity)})
    if ruling.variable is not None:
        return ruling.model_copy(update={"variable": _variable(model, ruling.action, ruling.variable)})
    if ruling.action is RulingAction.ADD_EDGE:
        return _new_edge(model, ruling)
    return _on_edge(model, find_edge(model, ruling.cause or "", ruling.effect or ""), ruling)


def checked_text(text: str | None) -> str | None:
    if text is not None and len(text) > _LONGEST_TEXT:
        raise InvalidInput(f"A note, definition or assumption holds at most {_LONGEST_TEXT} characters.")
    return text


def _check_fields(ruling: Ruling) -> None:
    needed, optional = _FIELDS[ruling.action]
    given = ruling.model_dump(exclude_defaults=True).keys() - {"action", "note"}
    if missing := [field for field in needed if field not in given]:
        raise InvalidInput(f"{ruling.action} needs {' and '.join(missing)}.")
    if stray := sorted(given - {*needed, *optional}):
        raise InvalidInput(f"{ruling.action} takes no {' or '.join(stray)}; leave it out.")
    if ruling.action in (
        RulingAction.SET_EDGE,
        RulingAction.SET_VARIABLE,
        RulingAction.REPOINT,
    ) and given == set(needed):
        raise InvalidInput(f"That changes nothing; give one of {', '.join(optional)}.")
    for text in (
        ruling.note,
        ruling.mechanism,
        ruling.definition,
        ruling.data_source,
        *(ruling.assumptions or ()),
    ):
        checked_text(text)


def _variable(model: WorldModel, action: RulingAction, name: str) -> str:
    if action is not RulingAction.ADD_VARIABLE:
        return find_variable(model, name).name
    if present := variable_like(model, name):
        raise Conflict(f"{model.version} already has it, as {present.name!r}; use `model variable set`.")
    return checked_name(name, "variable")


def _identity(model: WorldModel, action: RulingAction, formula: str) -> str:
    """Removing one needs only the name of its result."""
    if action is RulingAction.REMOVE_IDENTITY:
        return find_variable(model, formula.partition("=")[0].strip()).name

    def own(name: str) -> str:
        return known.name if (known := variable_like(model, name)) else name

    given = identity_from(formula)
    names = {"terms": tuple(map(own, given.terms)), "inverse": tuple(map(own, given.inverse))}
    return str(identity_from(str(given.model_copy(update={"result": own(given.result), **names}))))


def _new_edge(model: WorldModel, ruling: Ruling) -> Ruling:
    cause, effect = _two_variables(model, ruling.cause or "", ruling.effect or "")
    if model.edge(cause, effect):
        raise Conflict(f"{model.version} already has that edge; use `model edge set` or `model edge flip`.")
    return ruling.model_copy(update={"cause": cause, "effect": effect})


def _on_edge(model: WorldModel, edge: Edge, ruling: Ruling) -> Ruling:
    if edge.origin is Origin.IDENTITY and (
        ruling.size or ruling.action not in (RulingAction.ACCEPT, RulingAction.SET_EDGE)
    ):
        raise Conflict(
            f"That edge follows from the identity for {edge.effect!r}; remove the identity instead."
        )
    changes: dict[str, object] = {"cause": edge.cause, "effect": edge.effect, "sign": edge.sign}
    if ruling.action is RulingAction.FLIP:
        if ruling.sign is None and edge.sign is None:
            raise InvalidInput("That edge has no sign to flip; give one with --sign.")
        changes["sign"] = ruling.sign or (edge.sign and edge.sign.flipped())
    if ruling.action in (RulingAction.REVERSE, RulingAction.REPOINT):
        ends = (ruling.new_cause or edge.cause, ruling.new_effect or edge.effect)
        moved = _two_variables(model, *(ends[::-1] if ruling.action is RulingAction.REVERSE else ends))
        changes |= {"new_cause": moved[0], "new_effect": moved[1]}
    if ruling.misread or "new_cause" in changes:
        seen = edge.supporting if ruling.misread else edge.claims
        changes["quotes"] = tuple(dict.fromkeys(claim.evidence.id for claim in seen))
    return ruling.model_copy(update=changes)


def _two_variables(model: WorldModel, cause: str, effect: str) -> tuple[str, str]:
    ends = find_variable(model, cause).name, find_variable(model, effect).name
    if ends[0] == ends[1]:
        raise InvalidInput(f"An edge cannot lead from {ends[0]!r} to itself; name the variable in between.")
    return ends
