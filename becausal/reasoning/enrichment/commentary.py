"""What the LLM is shown of a decision, and what is kept of its reply."""

import re
from typing import Any

from becausal.language.prompts import as_json
from becausal.language.prompts.enrichment import StatedCommentary
from becausal.schema.decisions import Decision
from becausal.schema.enrichment import Commentary, CommentaryLevel, Factor, WeighedAlternative
from becausal.schema.llm import Fault, LlmFailure

_SHOWN = {
    "rationale": 6000,
    "inputs": 6000,
    **dict.fromkeys(("reasoning", "alternatives", "outcome", "context"), 1500),
    **dict.fromkeys(
        ("title", "type", "status", "policy", "is_exception", "exception_reason", "approvers"), 500
    ),
}
"""The most characters of each part."""
_MOST_ITEMS = 5
_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")
_SCALES = (1, 100, 1e-2, 1e-3, 1e-6, 1e-9)
"""0.15 may be told as 15%, and 500000 as 500k."""


def brief(decision: Decision) -> dict[str, Any]:
    parts = decision.model_dump(mode="json", include=set(_SHOWN), exclude_none=True)
    shown = {name: _within(value, _SHOWN[name]) for name, value in parts.items() if value not in ([], {})}
    return shown | {"precedents": [each.title for each in decision.precedents[:_MOST_ITEMS]]}


def grounded(reply: StatedCommentary, shown: dict[str, Any]) -> Commentary:
    """Leaves out each statement that gives a number which the LLM was not shown."""
    given = _numbers(as_json(shown).replace("\\n", " "))
    known = {round(number * scale, 9) for number in given for scale in _SCALES}
    dropped = 0

    def sound(statements: list[Any]) -> list[Any]:
        nonlocal dropped
        kept = [each for each in statements if _numbers(as_json(each)) <= known]
        dropped += len(statements) - len(kept)
        return kept[:_MOST_ITEMS]

    rationale = " ".join(sound(re.split(r"(?<=[.!?])\s+", reply.deeper_rationale.strip())))
    if not rationale:
        raise LlmFailure(Fault.MALFORMED)
    return Commentary(
        deeper_rationale=rationale,
        factors=[Factor(**each.model_dump()) for each in sound(reply.factors)],
        risk=CommentaryLevel(reply.risk),
        risks=sound(reply.risks),
        mitigation="".join(sound([reply.mitigation])),
        alternatives=[WeighedAlternative(**each.model_dump()) for each in sound(reply.alternatives)],
        confidence=CommentaryLevel(reply.confidence),
        dropped=dropped,
    )


def _within(value: Any, most: int) -> Any:
    text = value if isinstance(value, str) else as_json(value)
    return value if len(text) <= most else f"{text[:most]}… (cut short)"


def _numbers(text: str) -> set[float]:
    return {round(float(found.replace(",", "")), 9) for found in _NUMBER.findall(text)}
