"""Lists variables, and lets a reviewer merge, split and rename them. No change here alters a built model."""

from collections.abc import Sequence

from becausal.graph import variables
from becausal.graph.ledger import Change
from becausal.ingest.variables import lookup, rulings
from becausal.ingest.variables.stored import Stored, relink
from becausal.ingest.variables.suggestions import suggest
from becausal.runtime.telemetry import span
from becausal.schema.access import SYSTEM, Caller, Role
from becausal.schema.base import page_size
from becausal.schema.errors import Conflict, InvalidInput
from becausal.schema.variables import Link, LinkKind, Suggestion, VariableGroup, Vocabulary
from becausal.workspace import Workspace


def resolve_variables(ws: Workspace) -> Vocabulary:
    with span("resolve variables"):
        return Stored.read(ws.db).vocabulary


def link_variables(ws: Workspace) -> None:
    """Call it when claims may have come or gone. Links are derived, so it leaves no audit entry."""

    def work(tx: Change) -> None:
        if census := variables.new_census(tx):
            relink(tx)
            variables.record_census(tx, census)
        tx.nothing_changed()

    with span("link variables"):
        ws.change(SYSTEM, "variable.link", work)


def list_variables(
    ws: Workspace, caller: Caller, about: str | None, skip: int, limit: int
) -> list[VariableGroup]:
    """The most used first, or the best matches."""
    caller.require(Role.READER)
    vocabulary = resolve_variables(ws)
    found = (
        lookup.about(vocabulary, lookup.checked_name(about)) if about else list(vocabulary.groups.values())
    )
    return found[max(skip, 0) :][: page_size(limit)]


def suggest_merges(ws: Workspace, caller: Caller, limit: int) -> list[Suggestion]:
    caller.require(Role.READER)
    stored = Stored.read(ws.db)
    return suggest(stored.vocabulary, stored.rulings)[: page_size(limit)]


def merge(
    ws: Workspace, caller: Caller, name: str, into: str, kind: LinkKind = LinkKind.SAME
) -> VariableGroup:
    caller.require(Role.REVIEWER)
    if kind is LinkKind.DISTINCT:
        raise InvalidInput("A merge cannot keep two variables apart; split them instead.")

    def work(tx: Change) -> VariableGroup:
        stored = _locked(tx)
        subject, target = _two(stored.vocabulary, name, into)
        link = rulings.by_reviewer(subject, kind, target)
        after = _rule(tx, stored, rulings.merged(stored.rulings, link, stored.vocabulary), [link])
        return after.place(subject)[0]

    return ws.change(caller, "variable.merge", work)


def split(ws: Workspace, caller: Caller, name: str, apart_from: str | None = None) -> VariableGroup:
    """Undo a variable's merge, or else take it out of its group. With `apart_from`, keep the two apart."""
    caller.require(Role.REVIEWER)

    def work(tx: Change) -> VariableGroup:
        stored = _locked(tx)
        subject = lookup.required(stored.vocabulary, name)
        if apart_from is None and (undone := rulings.merges_of(stored.rulings, subject)):
            after = _rule(tx, stored, [link for link in stored.rulings if link not in undone], [])
        else:
            others = _others(stored.vocabulary, name, apart_from)
            ruled = rulings.kept_apart(stored.rulings, subject, others)
            after = _rule(tx, stored, ruled, ruled[-len(others) :])
        # One that no claim names any more leaves the vocabulary with its last link.
        return (after if subject in after else stored.vocabulary).place(subject)[0]

    return ws.change(caller, "variable.split", work)


def rename(ws: Workspace, caller: Caller, name: str, new_name: str) -> VariableGroup:
    """The new name is the group's. Given to one of its opposites, it turns the group round."""
    caller.require(Role.REVIEWER)
    new_name = lookup.checked_name(new_name)

    def work(tx: Change) -> VariableGroup:
        vocabulary = _locked(tx).vocabulary
        subject = lookup.required(vocabulary, name)
        group = vocabulary.place(subject)[0]
        taken = lookup.named(vocabulary, new_name)
        if taken and vocabulary.place(taken)[0].id != group.id:
            raise Conflict(f"Another variable is called {new_name!r}; merge the two, or choose another name.")
        variables.rename(tx, taken or subject, new_name, [member.id for member in group.members])
        tx.about(subject)
        return relink(tx).place(subject)[0]

    return ws.change(caller, "variable.rename", work)


def _locked(tx: Change) -> Stored:
    variables.lock(tx)
    return Stored.read(tx)


def _two(vocabulary: Vocabulary, first: str, second: str) -> tuple[str, str]:
    pair = lookup.required(vocabulary, first), lookup.required(vocabulary, second)
    if pair[0] == pair[1]:
        raise InvalidInput(f"{first!r} and {second!r} are spellings of one variable; name two variables.")
    return pair


def _others(vocabulary: Vocabulary, name: str, apart_from: str | None) -> list[str]:
    if apart_from is not None:
        return [_two(vocabulary, name, apart_from)[1]]
    subject = lookup.required(vocabulary, name)
    if others := [member.id for member in vocabulary.place(subject)[0].members if member.id != subject]:
        return others
    raise InvalidInput(f"{name!r} is merged with nothing; name the variable to keep it apart from.")


def _rule(tx: Change, before: Stored, ruled: Sequence[Link], must_hold: Sequence[Link]) -> Vocabulary:
    changed = set(before.rulings) ^ set(ruled)
    if not changed:
        tx.nothing_changed()
    tx.about(*sorted({end for link in changed for end in (link.subject, link.target)}))
    tx.about(ruled=sorted(link.kind.value for link in must_hold))
    variables.relink(tx, before.rulings, ruled)
    after = relink(tx)
    rulings.require_held(must_hold, after)
    return after
