"""Reads an engagement from what its author wrote, and writes one out again to be edited."""

from collections.abc import Mapping
from typing import Any, TypeVar

import yaml
from pydantic import ValidationError

from becausal.ingest.decoding.strict_yaml import load_strictly
from becausal.ingest.decoding.text import decode_text
from becausal.schema.engagement_drafts import EngagementDraft, ExpectationDraft, HypothesisDraft
from becausal.schema.engagements import (
    Constraint,
    Engagement,
    Expectation,
    Hypothesis,
    Outcome,
    ValidationQuestion,
    part_id,
)
from becausal.schema.errors import InvalidInput

LONGEST_FILE = 200_000
_NOTHING = ("", "~", "null", None)
_KEPT_BY_US = {
    "outcomes": {"__all__": {"id"}},
    "constraints": {"__all__": {"id"}},
    "questions": {"__all__": {"id", "reply"}},
    "hypotheses": {
        "__all__": {"id": True, "origin": True, "remedy": True, "expects": {"__all__": {"sized", "edges"}}}
    },
}

Part = TypeVar("Part", Outcome, Constraint, Hypothesis, ValidationQuestion)


def read_draft(text: str | bytes) -> EngagementDraft:
    """From YAML, and so from JSON."""
    if len(text) > LONGEST_FILE:
        raise InvalidInput(f"An engagement's file is at most {LONGEST_FILE:,} bytes; split the problem.")
    document = load_strictly(decode_text(text) if isinstance(text, bytes) else text, "the engagement")
    if not isinstance(document, dict):
        raise InvalidInput(
            "An engagement is YAML with `title` and `outcomes`; see `becausal engagement start --help`."
        )
    return checked_draft(_without_blanks(document))


def checked_draft(fields: Mapping[str, Any]) -> EngagementDraft:
    try:
        return EngagementDraft.model_validate(fields)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the more useful to hear of.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        place = ", ".join(f"no. {part + 1}" if isinstance(part, int) else part[:40] for part in fault["loc"])
        plainer = {
            "extra_forbidden": "there is no such key; check its spelling",
            "missing": "it is missing; add it",
        }
        problem = plainer.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        raise InvalidInput(f"In the engagement{f' ({place})' if place else ''}: {problem}.") from None


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_blanks(item) for key, item in value.items() if item not in _NOTHING}
    return [_without_blanks(item) for item in value] if isinstance(value, list) else value


def as_written(engagement: Engagement) -> dict[str, Any]:
    whole = engagement.model_dump(mode="json", exclude=_KEPT_BY_US, exclude_defaults=True)  # type: ignore[arg-type]
    return {name: whole[name] for name in EngagementDraft.model_fields if name in whole}


def as_yaml(engagement: Engagement) -> str:
    return yaml.safe_dump(as_written(engagement), sort_keys=False, allow_unicode=True, width=110)


def redrawn(engagement: Engagement, draft: EngagementDraft) -> Engagement:
    """A hypothesis that keeps its name keeps where it came from."""
    earlier = {each.name: each for each in engagement.hypotheses}
    parts = {
        "outcomes": tuple(Outcome(**dict(each)) for each in draft.outcomes),
        "constraints": tuple(Constraint(**dict(each)) for each in draft.constraints),
        "hypotheses": tuple(_hypothesis(each, earlier.get(each.name)) for each in draft.hypotheses),
        "questions": tuple(ValidationQuestion(**dict(each)) for each in draft.questions),
    }
    return engagement.model_copy(update=dict(draft) | parts | {"notes": ()})


def identified(engagement: Engagement) -> Engagement:
    """Ids follow from names, so a part that is written again is the same node."""

    def with_ids(kind: str, parts: tuple[Part, ...]) -> tuple[Part, ...]:
        return tuple(
            each.model_copy(update={"id": part_id(kind, engagement.id, each.name)}) for each in parts
        )

    return engagement.model_copy(
        update={
            "outcomes": with_ids("outcome", engagement.outcomes),
            "constraints": with_ids("constraint", engagement.constraints),
            "hypotheses": with_ids("hypothesis", engagement.hypotheses),
            "questions": with_ids("validationquestion", engagement.questions),
        }
    )


def _hypothesis(draft: HypothesisDraft, earlier: Hypothesis | None) -> Hypothesis:
    if earlier and (earlier.lever, earlier.lever_direction) != (draft.lever, draft.lever_direction):
        earlier = None
    before = {each.outcome: each for each in earlier.expects} if earlier else {}
    expects = tuple(_expectation(each, before.get(each.outcome)) for each in draft.expects)
    source = earlier.model_dump(include={"origin", "remedy"}) if earlier else {}
    return Hypothesis(**dict(draft) | {"expects": expects}, **source)


def _expectation(draft: ExpectationDraft, earlier: Expectation | None) -> Expectation:
    if earlier is None or earlier.points * draft.points <= 0:
        return Expectation(**dict(draft))
    return Expectation(
        **dict(draft), sized=earlier.sized or earlier.points != draft.points, edges=earlier.edges
    )
