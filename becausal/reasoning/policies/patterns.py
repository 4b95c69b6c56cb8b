"""Finds the segments in which exceptions to a rule cluster by more than chance.

Every trait and every pair of traits is tried, and each p-value is multiplied by the number tried.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from becausal.reasoning.policies.chance import SIGNIFICANT, chance_of_at_least
from becausal.reasoning.policies.expressions import NUMERIC, facts_of, typed
from becausal.reasoning.policies.rules import CompiledRule, Rulebook
from becausal.reasoning.policies.segments import (
    FEWEST_EXCEPTIONS,
    Mask,
    Numbers,
    Trait,
    column,
    comparison,
    traits,
)
from becausal.schema.policies import Exceptions, FieldType, RuleState
from becausal.schema.policy_learning import PastCase, Pattern

_MOST_PATTERNS = 5
_LEAST_LIFT = 2.5
_WORTH_A_CLAUSE = 0.01
_MOST_VALUES = 10


@dataclass(frozen=True)
class _History:
    """The cases that one rule can judge and does not already exempt."""

    cases: list[PastCase]
    kept: Mask
    excepted: Mask


def find_patterns(book: Rulebook, cases: Sequence[PastCase]) -> list[Pattern]:
    amendable = [rule for rule in book.rules if rule.rule.exceptions is not Exceptions.NEVER]
    return [pattern for rule in amendable for pattern in _patterns(book, rule, cases, len(amendable))]


def _patterns(book: Rulebook, rule: CompiledRule, cases: Sequence[PastCase], rules: int) -> Iterator[Pattern]:
    history = _history(book, rule, cases)
    if history.excepted.sum() < FEWEST_EXCEPTIONS:
        return
    found = traits(history.cases, book.fields, rule.require.fields, history.kept)
    unexplained = np.ones(len(history.cases), dtype=bool)
    for _ in range(_MOST_PATTERNS if found else 0):
        best, p_value = _best_segment(found, history.excepted, unexplained, rules)
        if not best:
            return
        granted = _all(best) & history.excepted & unexplained
        segment = [trait.tightened(granted) for trait in best]
        yield _pattern(book, rule, history, segment, p_value)
        unexplained &= ~_all(segment)


def _history(book: Rulebook, rule: CompiledRule, cases: Sequence[PastCase]) -> _History:
    states = ((past, rule.state(facts_of(past.case, book.fields))) for past in cases)
    judged = [
        (past, state is RuleState.MET) for past, state in states if state in (RuleState.MET, RuleState.BROKEN)
    ]
    return _History(
        cases=[past for past, _ in judged],
        kept=np.array([met for _, met in judged], dtype=bool),
        excepted=np.array(
            [past.is_exception and past.went_ahead and not met for past, met in judged], dtype=bool
        ),
    )


def _best_segment(found: list[Trait], excepted: Mask, among: Mask, rules: int) -> tuple[list[Trait], float]:
    """Counts for all pairs come from matrix products; the diagonal holds each trait alone."""
    holds = np.array([trait.holds[among] for trait in found], dtype=np.float32)
    known = np.array([trait.known[among] for trait in found], dtype=np.float32)
    hit = excepted[among]
    first, second = np.triu_indices(len(found))
    hits, size, all_hits, population = (
        (part @ part.T)[first, second].astype(np.int64)
        for part in (holds[:, hit], holds, known[:, hit], known)
    )
    tried = rules * np.count_nonzero(size >= FEWEST_EXCEPTIONS)
    lifted = hits * (population - size) >= _LEAST_LIFT * (all_hits - hits) * size
    [worthy] = np.nonzero((hits >= FEWEST_EXCEPTIONS) & lifted)
    chances = tried * chance_of_at_least(hits[worthy], size[worthy], all_hits[worthy], population[worthy])
    for rank in np.argsort(chances, kind="stable"):
        if chances[rank] > SIGNIFICANT:
            break
        one, other = found[first[worthy[rank]]], found[second[worthy[rank]]]
        if one is other:
            return [one], float(chances[rank])
        if _adds_to(one, other, excepted, among, len(found)) and _adds_to(
            other, one, excepted, among, len(found)
        ):
            return [one, other], float(chances[rank])
    return [], 1.0


def _adds_to(trait: Trait, base: Trait, excepted: Mask, among: Mask, tried: int) -> bool:
    """Whether it still picks out exceptions within `base`. Some clause always seems to, by luck."""
    within = base.holds & trait.known & among
    both = within & trait.holds
    chance = chance_of_at_least((both & excepted).sum(), both.sum(), (within & excepted).sum(), within.sum())
    return bool(chance * tried < _WORTH_A_CLAUSE)


def _all(segment: Sequence[Trait]) -> Mask:
    return np.asarray(np.all([trait.holds for trait in segment], axis=0))


def _pattern(
    book: Rulebook, rule: CompiledRule, history: _History, segment: list[Trait], p_value: float
) -> Pattern:
    inside = _all(segment)
    outside = np.all([trait.known for trait in segment], axis=0) & ~inside
    granted = inside & history.excepted
    clauses = [trait.text for trait in segment]
    bounds = [
        bound for name in rule.require.fields for bound in _bounds(history, name, book.fields[name], granted)
    ]
    return Pattern(
        rule=rule.rule.name,
        segment=" && ".join(clauses),
        exemption=" && ".join(clauses + bounds),
        new_fields={trait.field: trait.kind for trait in segment if trait.field not in book.fields},
        exceptions=int(granted.sum()),
        cases=int(inside.sum()),
        exceptions_elsewhere=int((outside & history.excepted).sum()),
        cases_elsewhere=int(outside.sum()),
        p_value=p_value,
    )


def _bounds(history: _History, field: str, kind: FieldType, granted: Mask) -> Iterator[str]:
    """Keeps an exemption to what was really granted: 15% for a segment is no licence for 90%."""
    if kind in NUMERIC:
        numbers = column(history.cases, field)
        given, usual = (numbers[mask & ~np.isnan(numbers)] for mask in (granted, history.kept))
        if len(given):
            yield from _limits(field, given, float(np.median(usual if len(usual) else given)))
    elif kind in (FieldType.TEXT, FieldType.BOOLEAN):
        cases = (past for past, is_granted in zip(history.cases, granted, strict=True) if is_granted)
        values = sorted({typed(past.case.get(field), kind) for past in cases} - {None})
        if 0 < len(values) <= _MOST_VALUES:
            yield comparison(field, "==", values[0]) if len(values) == 1 else comparison(field, "in", values)


def _limits(field: str, given: Numbers, usual: float) -> Iterator[str]:
    """One extravagant exception does not set the limit: Tukey's fences, widened for ties, leave it out."""
    low, high = np.quantile(given, [0.25, 0.75])
    reach = max(1.5 * (high - low), abs(np.median(given) - usual) / 2) + 1e-9
    typical = given[(given >= low - reach) & (given <= high + reach)]
    if typical.min() <= usual:
        yield comparison(field, ">=", float(typical.min()))
    if typical.max() >= usual:
        yield comparison(field, "<=", float(typical.max()))
