"""Finds everything that a draft names, before any of it is written."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from becausal.graph import decisions, decisions_writing
from becausal.graph.decisions import Known
from becausal.graph.decisions_writing import Checked
from becausal.graph.ledger import Change
from becausal.reasoning.decisions import references
from becausal.reasoning.decisions.facts import facts
from becausal.reasoning.decisions.indexing import title_of
from becausal.reasoning.decisions.reading import resolve
from becausal.reasoning.policies import standing
from becausal.schema.base import content_hash, new_id
from becausal.schema.decisions import DecisionDraft, decision_id
from becausal.schema.errors import Conflict, InvalidInput, NotFound

UNKNOWN_ACTOR = "unknown"
"""For a history that does not say who decided. Whoever imports it did not."""


class Origin(NamedTuple):
    """The decision record that a draft was read from."""

    series: str
    version: str


def parse_draft(given: Any) -> DecisionDraft:
    """Refuses it in one line that names the field."""
    try:
        return given if isinstance(given, DecisionDraft) else DecisionDraft.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))[:80]
        if field == "rationale" and fault["type"] in ("missing", "string_too_short"):
            raise InvalidInput("It has no rationale; say why it was decided.") from None
        if fault["type"] == "extra_forbidden":
            raise InvalidInput(f"A decision has no field {field!r}; put it in `context`.") from None
        raise InvalidInput(
            f"{field or 'A decision'}: {fault['msg'].removeprefix('Value error, ')}."
        ) from None


def fingerprint(draft: DecisionDraft) -> str:
    """Leaves out defaults, so that it outlasts a release that adds a field."""
    given = draft.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)
    return content_hash(json.dumps(given, sort_keys=True))


def begin(draft: DecisionDraft, *, automatic: bool = False, origin: Origin | None = None) -> Checked:
    """All that can be told without the store."""
    facts(draft.context)
    return Checked(
        id=decision_id(draft.id) if draft.id else new_id("decision"),
        draft=draft,
        title=title_of(draft),
        fingerprint=fingerprint(draft),
        automatic=automatic,
        handle=references.handle(draft.id, is_record=origin is not None)
        if draft.id and not automatic
        else None,
        series=origin and origin.series,
        version=origin and origin.version,
    )


def require_same(checked: Checked, stored: Known) -> None:
    if stored.fingerprint != checked.fingerprint:
        raise Conflict(
            f"Another decision has the id {stored.key!r}; give this one its own, "
            "or change that one with `becausal decision amend`."
        )


class Checker:
    """For the drafts of one transaction, each of which may name those before it."""

    def __init__(self, tx: Change, batch: Sequence[Checked]) -> None:
        self._tx = tx
        drafts = [each.draft for each in batch]
        named = [name for d in drafts for name in (*d.supersedes, *(each.id for each in d.precedents))]
        self._known = decisions.known(tx, [*(each.id for each in batch), *map(decision_id, named)])
        self._records = decisions_writing.records(tx, (each for d in drafts for each in d.based_on))
        self._approvals: set[str] = set()

    def is_new(self, checked: Checked) -> bool:
        """Completes it, or raises why it cannot be recorded."""
        draft = checked.draft
        if stored := self._known.get(checked.id):
            require_same(checked, stored)
            return False
        checked.precedents = {self._decision(each.id): each.relevance for each in draft.precedents}
        checked.supersedes = list(dict.fromkeys(map(self._decision, draft.supersedes)))
        checked.based_on = found_records(self._records, draft.based_on)
        self._check_standing(checked)
        key = draft.id or checked.id
        self._known[checked.id] = Known(checked.id, key, checked.fingerprint, draft.status)
        return True

    def _decision(self, name: str) -> str:
        return decision_id(name) if decision_id(name) in self._known else resolve(self._tx, name)

    def _check_standing(self, checked: Checked) -> None:
        draft = checked.draft
        if used := self._approvals.intersection(draft.approvals):
            raise Conflict(f"{min(used)} already authorises another decision; request one for this case.")
        if draft.policy or draft.approvals:
            found = standing.resolve(self._tx, draft, checked.id, draft.decided_at or self._tx.at)
            checked.policy = found.version_id
            checked.policy_version = found.version or (draft.policy.version if draft.policy else None)
        self._approvals.update(draft.approvals)


def found_records(records: dict[str, str], ids: Sequence[str]) -> list[str]:
    if missing := [each for each in ids if each not in records]:
        raise NotFound(f"Nothing has the id {missing[0]!r}; give that of an answer, a model or a report.")
    return [records[each] for each in dict.fromkeys(ids)]
