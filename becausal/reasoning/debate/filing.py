"""Chooses what a dossier holds: the strongest findings for its side, from as many sources as there are."""

from collections import Counter
from collections.abc import Iterable, Sequence

from becausal.schema.research import Finding

_EACH_REPEATED_SOURCE = 0.15
_EACH_REPEATED_TOPIC = 0.03
_SUMMARY = 0.3


def choose(candidates: Iterable[Finding], held: Sequence[Finding], room: int, taken: int) -> list[Finding]:
    """`held`, and up to `room` more, which are numbered from `taken` + 1. There is no least number."""
    chosen = list(held)
    left = sorted((each for each in candidates if each.current), key=lambda each: each.evidence.id)
    for number in range(taken + 1, taken + room + 1):
        left = [each for each in left if not any(is_repeat(each, other) for other in chosen)]
        if not left:
            break
        sources, topics = Counter(map(_source, chosen)), Counter(each.topic for each in chosen if each.topic)
        best = max(left, key=lambda each: _worth(each, sources, topics))
        chosen.append(best.model_copy(update={"number": number}))
    return chosen


def _worth(finding: Finding, sources: Counter[str], topics: Counter[str]) -> float:
    repeats = (
        _EACH_REPEATED_SOURCE * sources[_source(finding)] + _EACH_REPEATED_TOPIC * topics[finding.topic or ""]
    )
    return finding.strength - repeats - _SUMMARY * (finding.independent_source is None)


def _source(finding: Finding) -> str:
    return finding.independent_source or finding.evidence.version_id


def is_repeat(one: Finding, other: Finding) -> bool:
    """The same words, whether at one place or in a copy."""
    first, second = (" ".join(each.evidence.quote.replace(">", " ").lower().split()) for each in (one, other))
    return one.id == other.id or bool(first and second and (first in second or second in first))


def count_sources(findings: Iterable[Finding]) -> int:
    """Copies of one text count once, and a summary of other documents not at all."""
    return len({each.independent_source for each in findings if each.independent_source and each.current})
