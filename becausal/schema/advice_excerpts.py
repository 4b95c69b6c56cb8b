"""An answer is stored without a document's words. Where it needs some, it holds their place in a quote."""

import json
import re
from collections.abc import Sequence

from becausal.schema.advice_answer import Answer
from becausal.schema.evidence import Evidence

# Private-use characters, which a question or a variable's name may not contain.
_PLACE = re.compile("\ue000(\\d+):(\\d+):(\\d+)\ue001")


def place_of(citation: int, start: int, end: int) -> str:
    return f"\ue000{citation}:{start}:{end}\ue001"


def with_words(answer: Answer) -> Answer:
    """The answer as it is shown: each place is filled from its quote, as that now stands."""
    findings = answer.model_dump_json(exclude={"evidence", "narrative"})
    filled = json.loads(_PLACE.sub(lambda place: _words(answer.evidence, place), findings))
    is_whole = all(evidence.quote for evidence in answer.evidence)
    return Answer(**filled, evidence=answer.evidence, narrative=answer.narrative if is_whole else None)


def _words(evidence: Sequence[Evidence], place: re.Match[str]) -> str:
    citation, start, end = map(int, place.groups())
    quote = evidence[citation - 1].quote if 0 < citation <= len(evidence) else ""
    return json.dumps(" ".join(quote[start:end].split()) or "(erased)")[1:-1]
