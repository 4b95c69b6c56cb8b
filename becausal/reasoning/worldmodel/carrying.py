"""Carries what reviewers settled into a new build."""

from collections.abc import Sequence

from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.reasoning.worldmodel.drafting import Guidance
from becausal.reasoning.worldmodel.editing import Editor
from becausal.reasoning.worldmodel.rulings import VARIABLE_SETTINGS
from becausal.reasoning.worldmodel.strength import weigh
from becausal.schema.errors import CallerError
from becausal.schema.review import Ruling, RulingAction
from becausal.schema.worldmodel import ModelVariable, Omission, Origin, WorldModel

_LAPSED = "they are rulings on something that the documents no longer give"


def guidance_from(rulings: Sequence[Ruling]) -> Guidance:
    """The last word on each edge and variable."""
    on_edges = {(r.cause, r.effect): r.action for r in rulings if r.cause and r.effect}
    on_variables = {r.variable: r.action for r in rulings if r.variable}
    return Guidance(
        kept={ends for ends, action in on_edges.items() if action is not RulingAction.REJECT},
        rejected={ends for ends, action in on_edges.items() if action is RulingAction.REJECT},
        removed={name for name, action in on_variables.items() if action is RulingAction.REMOVE_VARIABLE},
    )


def settled_names(previous: WorldModel | None, rulings: Sequence[Ruling]) -> set[str]:
    ruled = (name for r in rulings for name in (r.cause, r.effect, r.new_cause, r.new_effect, r.variable))
    return {*filter(None, ruled), *(variable.name for variable in (previous.variables if previous else ()))}


def inherit(draft: WorldModel, active: WorldModel) -> WorldModel:
    """What documents cannot give again: imports, suggestions, identities, and what data said of an edge."""
    edges = {edge.ends: edge for edge in draft.edges}
    for old in active.edges:
        new = edges.get(old.ends)
        if old.origin in (Origin.IMPORT, Origin.SUGGESTION, Origin.IDENTITY):
            edges[old.ends] = weigh(old, new.claims if new else ())
        elif new and new.sign is old.sign:
            edges[old.ends] = new.model_copy(update={"size": old.size, "checks": old.checks})
    variables = {variable.name: variable for variable in draft.variables}
    needed = {name for edge in edges.values() for name in (*edge.ends, *edge.moderators)}
    for earlier in active.variables:
        if earlier.name in variables:
            variables[earlier.name] = _as_imported(variables[earlier.name], earlier)
        elif earlier.name in needed:
            variables[earlier.name] = earlier.model_copy(update={"is_outcome": False})
    parts = {"variables": tuple(variables.values()), "edges": tuple(edges.values())}
    return draft.model_copy(update={**parts, "identities": active.identities})


def replay(draft: WorldModel, rulings: Sequence[Ruling], corpus: Corpus) -> WorldModel:
    editor, guidance, lapsed = Editor(draft, lambda: corpus), guidance_from(rulings), []
    for ruling in rulings:
        try:
            editor.apply(_within_scope(ruling, draft))
        except CallerError:
            gone = {ruling.cause, ruling.effect, ruling.variable}.intersection(guidance.removed)
            if not gone and (ruling.cause, ruling.effect) not in guidance.rejected:
                lapsed.append(f"{ruling.action}: {ruling.subject}")
    model = editor.result()
    if not lapsed:
        return model
    omission = Omission(reason=_LAPSED, count=len(lapsed), examples=tuple(lapsed[-20:]))
    return model.model_copy(update={"left_out": (*model.left_out, omission)})


def _within_scope(ruling: Ruling, draft: WorldModel) -> Ruling:
    """What this build was asked to explain stays an outcome, whatever was ruled before."""
    if ruling.variable not in draft.scope.outcomes:
        return ruling
    return Ruling(action=RulingAction.SET_VARIABLE, **ruling.model_dump(exclude={"action", "is_outcome"}))


def _as_imported(new: ModelVariable, earlier: ModelVariable) -> ModelVariable:
    """One with no members did not come from documents, so a person gave its settings."""
    given = {} if earlier.members else earlier.model_dump(include={*VARIABLE_SETTINGS}, exclude_defaults=True)
    return new.model_copy(update={**given, "is_outcome": new.is_outcome})
