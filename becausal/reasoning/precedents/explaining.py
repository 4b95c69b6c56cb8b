"""Says why each precedent was found, and what has become of it."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence

from becausal.graph.database import Row
from becausal.graph.decisions import decoded
from becausal.graph.precedents import Standing
from becausal.reasoning.precedents.keywords import telling
from becausal.reasoning.precedents.scoring import Candidate
from becausal.schema.decisions import DecisionRef, DecisionStatus, PolicyUse
from becausal.schema.precedents import Precedent

_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
_NAMED = 5
_NOTABLE = 0.5


class Reasons:
    """For the results of one search."""

    def __init__(self, case: str, shown: Sequence[Standing]) -> None:
        self._words = telling(case)
        self._shown = {each.id: each for each in shown}

    def of(self, candidate: Candidate, row: Row) -> list[str]:
        return list(self._every(candidate, row)) or [f"little in common (similarity {row['similarity']:.2f})"]

    def _every(self, candidate: Candidate, row: Row) -> Iterator[str]:
        features, standing = candidate.features, self._shown[candidate.id]
        if features["meaning"] >= _NOTABLE:
            yield by_meaning(row)
        if features["words"]:
            theirs = telling(f"{row['title']} {row['excerpt']}")
            shared = [word for stem, word in theirs.items() if stem in self._words][:_NAMED]
            yield f"shares the words: {', '.join(shared)}" if shared else "shares words beyond the excerpt"
        if standing.entities:
            yield f"also about {', '.join(sorted(standing.entities))}"
        if standing.same_policy:
            yield f"under the same policy, {row['policy']}"
        citers = dict(standing.citers)
        if matches := [each.key for each in self._shown.values() if each.id in citers]:
            yield f"cited by other matches: {', '.join(matches[:_NAMED])}"
        elif citers:
            yield f"cited by {len(citers)} other decision{'s' * (len(citers) > 1)}"


def by_meaning(row: Row) -> str:
    return f"among the nearest in meaning (similarity {row['similarity']:.2f})"


def precedent(row: Row, score: float, why: list[str], versions: Mapping[str, str | None]) -> Precedent:
    """`versions` has the present version of each policy."""
    fields = dict(row)
    policy, version, rule, later = map(fields.pop, ("policy", "policy_version", "policy_rule", "later"))
    is_superseded = row["status"] == DecisionStatus.SUPERSEDED
    return Precedent(
        **fields
        | {
            "decided_at": _moment(row["decided_at"]),
            "outcome": decoded(row["outcome"]),
            "policy": policy and PolicyUse(name=policy, version=version, rule=rule),
        },
        score=score,
        why=tuple(why),
        superseded_by=_later(later, "SUPERSEDES") if is_superseded else (),
        possibly_superseded_by=_later(later, "POSSIBLY_SUPERSEDES"),
        older_policy=bool(version) and versions.get(policy) not in (None, version),
    )


def _moment(milliseconds: int) -> dt.datetime:
    return _EPOCH + dt.timedelta(milliseconds=milliseconds)


def _later(links: list[tuple[str, Row]], kind: str) -> tuple[DecisionRef, ...]:
    rows = sorted((row for link, row in links if link == kind), key=lambda row: row["decided_at"])
    return tuple(DecisionRef(**row | {"decided_at": _moment(row["decided_at"])}) for row in rows)
