"""How two versions of a model differ."""

from collections.abc import Iterator, Mapping

from becausal.schema.review import Change, ChangeKind
from becausal.schema.worldmodel import Edge, ModelVariable, WorldModel

Traits = dict[str, object]


def changes_between(old: WorldModel, new: WorldModel) -> list[Change]:
    before, after = _parts(old), _parts(new)
    return [change for part in before for change in _compare(part, before[part], after[part])]


def _parts(model: WorldModel) -> dict[str, dict[str, Traits]]:
    scope = model.scope
    return {
        "scope": {
            "scope": {"horizon": scope.horizon, "constraints": [limit.text for limit in scope.constraints]}
        },
        "variable": {variable.name: _variable_traits(variable) for variable in model.variables},
        "edge": {f"{edge.cause} → {edge.effect}": _edge_traits(edge) for edge in model.edges},
        "identity": {str(identity): {} for identity in model.identities},
    }


def _variable_traits(variable: ModelVariable) -> Traits:
    traits = variable.model_dump(exclude={"name", "members", "defined_in", "measured_in"})
    return traits | {"members": {member.name for member in variable.members}}


def _edge_traits(edge: Edge) -> Traits:
    hidden = {"cause", "effect", "supporting", "opposing", "delay_ruling", "size", "checks"}
    return edge.model_dump(exclude=hidden) | {
        "confidence": round(edge.confidence, 2),
        "size": edge.size and str(edge.size),
        "supporting claims": len(edge.supporting),
        "opposing claims": len(edge.opposing),
        "checks": {check.finding for check in edge.checks},
    }


def _compare(part: str, before: Mapping[str, Traits], after: Mapping[str, Traits]) -> Iterator[Change]:
    for subject, traits in after.items():
        if subject not in before:
            headline = tuple(f"{key}: {_said(traits[key])}" for key in ("sign", "strength") if key in traits)
            yield Change(kind=ChangeKind.ADDED, part=part, subject=subject, details=headline)
        elif details := tuple(_differences(before[subject], traits)):
            yield Change(kind=ChangeKind.CHANGED, part=part, subject=subject, details=details)
    yield from (
        Change(kind=ChangeKind.REMOVED, part=part, subject=gone) for gone in before if gone not in after
    )


def _differences(before: Traits, after: Traits) -> Iterator[str]:
    for key, new in after.items():
        old, label = before[key], key.replace("_", " ")
        if old == new:
            continue
        if isinstance(old, set) and isinstance(new, set):
            moves = [*(f"+{name}" for name in sorted(new - old)), *(f"−{name}" for name in sorted(old - new))]
            yield f"{label}: {', '.join(moves)}"
        else:
            yield f"{label}: {_said(old)} → {_said(new)}"


def _said(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return "; ".join(value) or "none"
    return "none" if value is None else str(value)
