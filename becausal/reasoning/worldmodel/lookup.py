"""Finds the variable or edge that a person names, or says what they may have meant."""

from difflib import get_close_matches

from becausal.ingest.variables import variable_key
from becausal.schema.errors import NotFound
from becausal.schema.worldmodel import Edge, ModelVariable, WorldModel


def variable_like(model: WorldModel, name: str) -> ModelVariable | None:
    """By its exact name; or, where only one fits, in any spelling or by another of its names."""
    if exact := model.variable(name):
        return exact
    key = variable_key(name)
    fitting = [variable for variable in model.variables if variable_key(variable.name) == key] or [
        variable for variable in model.variables if key in map(variable_key, variable.synonyms)
    ]
    return fitting[0] if len(fitting) == 1 else None


def find_variable(model: WorldModel, name: str) -> ModelVariable:
    if variable := variable_like(model, name):
        return variable
    close = get_close_matches(name[:200], [variable.name for variable in model.variables], n=3)
    remedy = (
        f"did you mean {' or '.join(map(repr, close))}?"
        if close
        else f"see `becausal model show {model.version}`."
    )
    raise NotFound(f"{model.version} has no variable {name[:80]!r}; {remedy}")


def find_edge(model: WorldModel, cause: str, effect: str) -> Edge:
    ends = find_variable(model, cause).name, find_variable(model, effect).name
    if edge := model.edge(*ends):
        return edge
    remedy = "it has one the other way" if model.edge(*reversed(ends)) else "add it with `model edge add`"
    raise NotFound(f"{model.version} has no edge from {ends[0]!r} to {ends[1]!r}; {remedy}.")
