"""Warns where a proposal departs from how like cases were decided."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pydantic import JsonValue

from becausal.graph.decisions_index import Fact
from becausal.reasoning.decisions.facts import flat
from becausal.reasoning.precedents.keywords import telling
from becausal.schema.decisions import DecisionStatus, Verdict
from becausal.schema.precedents import Precedent, PrecedentRequest

COMPARED = 10
_ENOUGH = 3
_USUAL = 0.75
_NAMED = 3
_SHARE_OF_WORDS = 0.3
_MANY_WORDS = 8

Case = tuple[Precedent, Fact]


def is_alike(case: str, precedent: Precedent) -> bool:
    """A search always finds something, and no cosine means "related" for every embedder; words must agree."""
    ours, theirs = telling(case), telling(f"{precedent.title} {precedent.excerpt}")
    needed = min(max(2, _SHARE_OF_WORDS * len(ours)), _MANY_WORDS, len(ours))
    return bool(ours) and len(ours.keys() & theirs.keys()) >= needed


def warnings(request: PrecedentRequest, found: Sequence[Precedent]) -> Iterator[str]:
    """Only decisions that still stand, or were rejected, are compared."""
    alike = [each for each in found if is_alike(request.text, each)]
    standing = [each for each in alike if each.status is DecisionStatus.ACCEPTED]
    proposed = _values(request.proposal)
    theirs = [(each, _values(each.outcome)) for each in standing]
    for name, fact in proposed.items():
        cases = [(each, values[name]) for each, values in theirs if name in values]
        if len(cases) >= _ENOUGH and (warning := _out_of_range(fact, cases) or _unusual(fact, cases)):
            yield warning
    same = [each for each in alike if proposed and proposed.items() <= _values(each.outcome).items()]
    if refused := [each for each in same if each.status is DecisionStatus.REJECTED]:
        yield f"The same was proposed before, and rejected ({_keys(refused)})."
    judged = [each for each in same if each.turned_out]
    if (bad := [each for each in judged if each.turned_out is Verdict.BAD]) and len(bad) >= len(judged) / 2:
        yield f"Of like cases decided this way, {len(bad)} of {len(judged)} turned out badly ({_keys(bad)})."


def _values(outcome: JsonValue) -> dict[str, Fact]:
    """Those that are single: a list has no one value to compare."""
    named: dict[str, list[Fact]] = defaultdict(list)
    for name, value in outcome.items() if isinstance(outcome, dict) else [("the outcome", outcome)]:
        for fact in flat(name, value):
            named[fact.name].append(fact)
    return {name: found[0] for name, found in named.items() if len(found) == 1}


def _out_of_range(proposed: Fact, cases: list[Case]) -> str | None:
    numbers = [fact.number for _, fact in cases if fact.number is not None]
    if (
        proposed.number is None
        or len(numbers) < len(cases)
        or min(numbers) <= proposed.number <= max(numbers)
    ):
        return None
    low, high = min(numbers), max(numbers)
    span = f"{low:,.10g}" if low == high else f"from {low:,.10g} to {high:,.10g}"
    side = "above" if proposed.number > high else "below"
    return (
        f"The proposal has {proposed.name} at {proposed.text}, {side} "
        f"all {len(cases)} like cases, where it was {span} ({_keys(each for each, _ in cases)})."
    )


def _unusual(proposed: Fact, cases: list[Case]) -> str | None:
    [(usual, count)] = Counter(fact for _, fact in cases).most_common(1)
    both_numbers = proposed.number is not None and usual.number is not None
    if both_numbers or usual == proposed or count < max(_ENOUGH, _USUAL * len(cases)):
        return None
    return (
        f"The proposal has {proposed.name} as {proposed.text}; in {count} of {len(cases)} like cases it was "
        f"{usual.text} ({_keys(each for each, fact in cases if fact == usual)})."
    )


def _keys(precedents: Iterable[Precedent]) -> str:
    keys = [each.key for each in precedents]
    return ", ".join(keys[:_NAMED]) + (f" and {len(keys) - _NAMED} more" if len(keys) > _NAMED else "")
