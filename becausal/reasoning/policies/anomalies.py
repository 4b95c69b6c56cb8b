"""Finds the days, actors and single decisions that stand out from those around them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from statistics import median

from becausal.reasoning.policies.chance import SIGNIFICANT, chance_of_at_least
from becausal.reasoning.policies.conduct import Judged
from becausal.reasoning.policies.drift import EXAMPLES
from becausal.reasoning.policies.expressions import typed
from becausal.schema.policies import Exceptions, FieldType
from becausal.schema.policy_learning import Deviation, DeviationKind

_BASELINE = timedelta(days=90)
_A_RARE_DAY = SIGNIFICANT / 90
_FEWEST_HITS = 5
_FEWEST_DAYS = 14
_FEWEST_IN_A_FLOOD = 20
_FEWEST_TO_KNOW_THE_RANGE = 10
_FAR_BEYOND = 3


def find_anomalies(judged: Sequence[Judged]) -> list[Deviation]:
    days = {day: list(group) for day, group in groupby(judged, key=lambda each: each.day)}
    return [*_odd_days(days), *_forbidden(days), *_extremes(judged), *_lenient_actors(judged)]


def _anomaly(measure: str, text: str, cases: Sequence[Judged], p_value: float | None = None) -> Deviation:
    return Deviation(
        kind=DeviationKind.ANOMALY,
        measure=measure,
        text=text,
        since=cases[0].past.decided_at,
        p_value=p_value,
        decisions=[each.past.id for each in cases[-EXAMPLES:]],
    )


def _odd_days(days: dict[date, list[Judged]]) -> Iterator[Deviation]:
    excepted = {day: [each for each in cases if each.is_exception] for day, cases in days.items()}
    for day, cases in days.items():
        earlier = [other for back in range(1, _BASELINE.days + 1) if (other := day - timedelta(back)) in days]
        if len(earlier) < _FEWEST_DAYS:
            continue
        busiest = max(len(days[other]) for other in earlier)
        if len(cases) >= max(_FEWEST_IN_A_FLOOD, _FAR_BEYOND * busiest):
            text = f"{len(cases)} decisions were made on {day}; no recent day had over {busiest}."
            yield _anomaly("volume", text, cases)
        if (hits := len(excepted[day])) >= _FEWEST_HITS:
            usual, among = (sum(len(kind[other]) for other in earlier) for kind in (excepted, days))
            chance = float(chance_of_at_least(hits, len(cases), hits + usual, len(cases) + among))
            if chance < _A_RARE_DAY:
                rate = f"{usual / among:.0%}"
                text = f"{hits} of {len(cases)} decisions on {day} were exceptions, against {rate} before."
                yield _anomaly("exception_burst", text, excepted[day], chance)


def _forbidden(days: dict[date, list[Judged]]) -> Iterator[Deviation]:
    for day, cases in days.items():
        by_rule: dict[str, list[Judged]] = defaultdict(list)
        for each in cases:
            for rule in each.broken:
                if rule.rule.exceptions is Exceptions.NEVER:
                    by_rule[rule.rule.name].append(each)
        for name, breaking in by_rule.items():
            text = f"{name} allows no exception, and was broken by {len(breaking)} of the decisions on {day}."
            yield _anomaly(f"forbidden:{name}", text, breaking)


def _extremes(judged: Sequence[Judged]) -> Iterator[Deviation]:
    """A number that breaks a rule by far more than any before it."""
    by_field: dict[str, list[tuple[float, Judged]]] = defaultdict(list)
    for each in judged:
        for name in {name for rule in each.broken for name in rule.require.fields}:
            if (value := typed(each.past.case.get(name), FieldType.NUMBER)) is not None:
                by_field[name].append((value, each))
    for name, values in sorted(by_field.items()):
        first = [value for value, _ in values[:_FEWEST_TO_KNOW_THE_RANGE]]
        low, high = min(first), max(first)
        least_reach = abs(median(first))
        for value, each in values[_FEWEST_TO_KNOW_THE_RANGE:]:
            reach = max(_FAR_BEYOND * (high - low), least_reach)
            if not low - reach <= value <= high + reach:
                text = f"{name} was {value:g} on {each.day}; earlier exceptions had {low:g} to {high:g}."
                yield _anomaly(f"extreme:{name}", text, [each])
            low, high = min(low, value), max(high, value)


def _lenient_actors(judged: Sequence[Judged]) -> Iterator[Deviation]:
    """One who, in a calendar month, makes exceptions far more often than the others."""
    for month, group in groupby(judged, key=lambda each: f"{each.day:%Y-%m}"):
        cases = list(group)
        all_hits = sum(each.is_exception for each in cases)
        by_actor: dict[str, list[Judged]] = defaultdict(list)
        for each in cases:
            by_actor[each.past.actor].append(each)
        for actor, own in by_actor.items():
            hits = [each for each in own if each.is_exception]
            others, their_hits = len(cases) - len(own), all_hits - len(hits)
            if len(hits) < _FEWEST_HITS or len(hits) * others < 2 * their_hits * len(own):
                continue
            chance = float(chance_of_at_least(len(hits), len(own), all_hits, len(cases))) * len(by_actor)
            if chance < SIGNIFICANT / 12:
                text = (
                    f"{actor} made exceptions in {len(hits)} of {len(own)} decisions in {month}; "
                    f"everyone else, in {their_hits} of {others}."
                )
                yield _anomaly(f"actor:{actor}", text, hits, chance)
