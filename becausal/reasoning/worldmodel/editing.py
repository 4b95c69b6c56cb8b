"""Applies restated rulings to a model."""

from collections.abc import Callable, Iterable

from becausal.reasoning.worldmodel import wording
from becausal.reasoning.worldmodel.bearing import bearing_on
from becausal.reasoning.worldmodel.candidates import Causes
from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.reasoning.worldmodel.drafting import DIRECT_CAUSES
from becausal.reasoning.worldmodel.identities import edges_of, identity_from
from becausal.reasoning.worldmodel.loops import with_loops_cut
from becausal.reasoning.worldmodel.rulings import EDGE_SETTINGS, VARIABLE_SETTINGS, restated
from becausal.reasoning.worldmodel.strength import weigh
from becausal.schema.errors import Conflict, InvalidInput, NotFound
from becausal.schema.review import Ruling, RulingAction
from becausal.schema.worldmodel import Edge, EdgeClaim, Measurement, ModelVariable, Origin, WorldModel


class Editor:
    def __init__(self, model: WorldModel, corpus: Callable[[], Corpus]) -> None:
        """`corpus` is called only by rulings that gather evidence."""
        self._model, self._corpus = model, corpus
        self._variables = {variable.name: variable for variable in model.variables}
        self._edges = {edge.ends: edge for edge in model.edges}
        self._identities = {identity.result: identity for identity in model.identities}

    def apply(self, ruling: Ruling) -> None:
        {
            RulingAction.ACCEPT: self._accept,
            RulingAction.FLIP: self._accept,
            RulingAction.REJECT: self._reject,
            RulingAction.REVERSE: self._move,
            RulingAction.REPOINT: self._move,
            RulingAction.ADD_EDGE: self._add_edge,
            RulingAction.SET_EDGE: self._set_edge,
            RulingAction.ADD_VARIABLE: self._add_variable,
            RulingAction.SET_VARIABLE: self._set_variable,
            RulingAction.REMOVE_VARIABLE: self._remove_variable,
            RulingAction.ADD_IDENTITY: self._add_identity,
            RulingAction.REMOVE_IDENTITY: self._remove_identity,
        }[ruling.action](ruling)

    def result(self) -> WorldModel:
        outcomes = tuple(name for name, variable in self._variables.items() if variable.is_outcome)
        parts = {
            "scope": self._model.scope.model_copy(update={"outcomes": outcomes}),
            "variables": tuple(self._variables.values()),
            "edges": tuple(self._edges.values()),
            "identities": tuple(self._identities.values()),
        }
        return with_loops_cut(self._model.model_copy(update=parts))

    def _accept(self, ruling: Ruling) -> None:
        edge = self._edge(ruling)
        sign = ruling.sign or edge.sign
        misread = set(ruling.quotes)
        claims = [c.model_copy(update={"sign": sign}) if c.evidence.id in misread else c for c in edge.claims]
        unsized = {"size": None, "checks": ()} if edge.sign not in (sign, None) else {}
        self._put(edge.model_copy(update={"sign": sign, "accepted": True, **unsized}), claims)

    def _reject(self, ruling: Ruling) -> None:
        self._edges.pop((ruling.cause or "", ruling.effect or ""), None)

    def _move(self, ruling: Ruling) -> None:
        """The quotes go with the edge: the reviewer says that this is what they mean."""
        old, ends = self._edge(ruling), (ruling.new_cause or "", ruling.new_effect or "")
        moved = [claim for claim in old.claims if claim.evidence.id in ruling.quotes]
        if ruling.action is RulingAction.REVERSE:
            moved = [
                claim.model_copy(update={"cause": claim.effect, "effect": claim.cause}) for claim in moved
            ]
        there = self._edges.get(ends)
        if there and there.origin is Origin.IDENTITY:
            raise Conflict(
                f"The identity for {there.effect!r} already gives that edge; reject this one instead."
            )
        del self._edges[old.ends]
        new = there or Edge(cause=ends[0], effect=ends[1], origin=old.origin if moved else Origin.REVIEWER)
        self._put(
            new.model_copy(update={"sign": ruling.sign, "accepted": True}), [*moved, *self._claims(*ends)]
        )

    def _add_edge(self, ruling: Ruling) -> None:
        cause, effect = ruling.cause or "", ruling.effect or ""
        claims = self._claims(cause, effect)
        sign = (
            ruling.sign
            or (ruling.size and ruling.size.sign)
            or weigh(Edge(cause=cause, effect=effect), claims).sign
        )
        self._put(Edge(cause=cause, effect=effect, sign=sign, origin=Origin.REVIEWER, accepted=True), claims)
        self._set_edge(ruling)

    def _set_edge(self, ruling: Ruling) -> None:
        edge, changes = self._edge(ruling), _given(ruling, EDGE_SETTINGS)
        if "closes_loop" in changes:
            changes["delay_ruling"] = changes.pop("closes_loop")
        if ruling.size and (sign := ruling.size.sign):
            if (ruling.sign or sign) is not sign:
                raise InvalidInput(
                    f"A size carries its sign, and this edge's is {ruling.sign}; change one of them."
                )
            changes |= {"sign": sign, "accepted": True}
        for moderator in ruling.moderators or ():
            self._variable(moderator)
        self._put(edge.model_copy(update=changes), edge.claims)

    def _add_variable(self, ruling: Ruling) -> None:
        """It comes with the edges that the documents give between it and the model's variables."""
        new = self._variable(ruling.variable or "")
        claims = self._corpus().claims_about(new)
        others = [other for other in self._variables.values() if other is not new]
        for cause, effect in (pair for other in others for pair in ((new, other), (other, new))):
            edge = weigh(Edge(cause=cause.name, effect=effect.name), bearing_on(cause, effect, claims))
            if edge.supporting:
                self._edges.setdefault(edge.ends, edge)
        if ruling.is_outcome:
            self._add_causes(new)
        self._set_variable(ruling)

    def _add_causes(self, outcome: ModelVariable) -> None:
        offered = Causes(self._corpus(), self._variables.values()).of(outcome)
        for candidate in [each for each in offered if not wording.is_vague(each.cause.name)][:DIRECT_CAUSES]:
            self._variables.setdefault(candidate.cause.name, candidate.cause)
            self._edges.setdefault(candidate.edge.ends, candidate.edge)

    def _set_variable(self, ruling: Ruling) -> None:
        if (variable := self._variables.get(ruling.variable or "")) is None:
            raise NotFound(f"The model has no variable {ruling.variable!r}.")
        changes = _given(ruling, VARIABLE_SETTINGS)
        if ruling.data_source:
            changes.setdefault("measurement", Measurement.MEASURED)
        if ruling.is_outcome and variable.good is None:
            changes.setdefault("good", wording.desirable(variable.name))
        self._variables[variable.name] = variable.model_copy(update=changes)

    def _remove_variable(self, ruling: Ruling) -> None:
        name = ruling.variable or ""
        for identity in self._identities.values():
            if name in (identity.result, *identity.terms, *identity.inverse):
                raise Conflict(f"{name!r} is part of the identity {identity}; remove that first.")
        self._variables.pop(name, None)
        self._edges = {
            ends: edge.model_copy(update={"moderators": tuple(m for m in edge.moderators if m != name)})
            for ends, edge in self._edges.items()
            if name not in ends
        }

    def _add_identity(self, ruling: Ruling) -> None:
        identity = identity_from(ruling.identity or "")
        self._drop_identity(identity.result)
        self._identities[identity.result] = identity
        for name in (identity.result, *identity.terms, *identity.inverse):
            self._variable(name)
        self._edges |= edges_of(identity, self._edges)

    def _remove_identity(self, ruling: Ruling) -> None:
        if ruling.identity not in self._identities:
            raise NotFound(f"No identity defines {ruling.identity!r}; see `becausal model show`.")
        self._drop_identity(ruling.identity)

    def _drop_identity(self, result: str) -> None:
        """Its edges go, but for those that documents support."""
        self._identities.pop(result, None)
        for edge in [e for e in self._edges.values() if e.effect == result and e.origin is Origin.IDENTITY]:
            self._put(edge.model_copy(update={"origin": Origin.DOCUMENTS, "accepted": False}), edge.claims)
            if not self._edges[edge.ends].supporting:
                del self._edges[edge.ends]

    def _edge(self, ruling: Ruling) -> Edge:
        if edge := self._edges.get((ruling.cause or "", ruling.effect or "")):
            return edge
        raise NotFound(f"The model has no edge from {ruling.cause!r} to {ruling.effect!r}.")

    def _variable(self, name: str) -> ModelVariable:
        """A variable that a ruling relies on is brought in if the draft lacks it."""
        if name not in self._variables:
            self._variables[name] = self._corpus().named(name)
        return self._variables[name]

    def _claims(self, cause: str, effect: str) -> list[EdgeClaim]:
        ends = self._variable(cause), self._variable(effect)
        present = self._edges.get((cause, effect))
        gathered = self._corpus().claims_between(*ends) if all(end.members for end in ends) else []
        return [*gathered, *(present.claims if present else ())]

    def _put(self, edge: Edge, claims: Iterable[EdgeClaim]) -> None:
        self._edges[edge.ends] = weigh(edge, claims)


def apply_rulings(
    model: WorldModel, rulings: Iterable[Ruling], corpus: Callable[[], Corpus]
) -> tuple[WorldModel, list[Ruling]]:
    """The model after them, and the rulings as they are kept."""
    editor, kept = Editor(model, corpus), []
    for given in rulings:
        kept.append(restated(model, given))
        editor.apply(kept[-1])
        model = editor.result()
        _check_loops(model, kept[-1])
    return model, kept


def _check_loops(model: WorldModel, ruling: Ruling) -> None:
    """Refuse a ruling that the cutting of loops could not honour."""
    if circular := next(
        (e for e in model.edges if e.delayed and e.origin is Origin.IDENTITY and ruling.identity), None
    ):
        raise Conflict(f"That defines {circular.effect!r} in terms of itself; remove one of the identities.")
    edge = model.edge(ruling.cause or "", ruling.effect or "")
    if edge and ruling.closes_loop not in (None, edge.delayed):
        why = (
            "is on no loop that is not cut already"
            if ruling.closes_loop
            else "is the last that can cut its loop"
        )
        raise Conflict(f"That edge {why}; see the loops in `becausal model show {model.version}`.")


def _given(ruling: Ruling, fields: Iterable[str]) -> dict[str, object]:
    values = {field: getattr(ruling, field) for field in fields}
    return {field: None if value == "" else value for field, value in values.items() if value is not None}
