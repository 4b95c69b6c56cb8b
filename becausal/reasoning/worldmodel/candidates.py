"""The causes that the corpus offers for a variable, each weighed on its claims."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from becausal.reasoning.worldmodel.bearing import bearing_on, member_ids
from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.reasoning.worldmodel.strength import count_sources, weigh
from becausal.schema.variables import VariableGroup
from becausal.schema.worldmodel import CorpusClaim, Edge, ModelVariable

_OWN_EDGE_SOURCES = 2
"""A narrower variable with this many sources for the other sign is an exception, not a misreading."""


class Candidate(NamedTuple):
    edge: Edge
    cause: ModelVariable
    merit: float


class Causes:
    def __init__(self, corpus: Corpus, named: Iterable[ModelVariable]) -> None:
        """A corpus variable that is the same as one of `named` goes by that name."""
        self._corpus = corpus
        self._named: dict[str | None, ModelVariable] = {}
        self._by_name: dict[str, ModelVariable] = {}
        for variable in named:
            self._by_name[variable.name] = variable
            for member in variable.members:
                exact = member.name.casefold() == variable.name.casefold()
                if not (member.narrower or member.broader) and (exact or member.id not in self._named):
                    self._named[member.id] = variable

    def of(self, effect: ModelVariable) -> list[Candidate]:
        """The best attested first."""
        families: dict[str, dict[str, list[CorpusClaim]]] = defaultdict(lambda: defaultdict(list))
        causes: dict[str, ModelVariable] = {}
        for group, claim in self._claims_into(effect):
            cause = self._variable(self._corpus.home(group))
            if cause.name == effect.name or claim.cause_id not in member_ids(cause):
                cause = self._variable(group)
            if cause.name != effect.name:
                causes[cause.name] = cause
                families[cause.name][group.id].append(claim)
        found = (
            each for name, parts in families.items() for each in self._split(causes[name], effect, parts)
        )
        ranked = sorted(found, key=lambda candidate: (-candidate.merit, candidate.cause.name))
        return [candidate for candidate in ranked if candidate.edge.supporting]

    def _claims_into(self, effect: ModelVariable) -> Iterator[tuple[VariableGroup, CorpusClaim]]:
        own = set(member_ids(effect))
        for claim in self._corpus.claims_about(effect):
            if claim.effect_id in own:
                yield self._corpus.vocabulary.place(claim.cause_id)[0], claim

    def _variable(self, group: VariableGroup) -> ModelVariable:
        variable = self._named.get(group.id) or self._corpus.variable_of(group)
        return self._by_name.get(variable.name, variable)

    def _split(
        self, cause: ModelVariable, effect: ModelVariable, parts: dict[str, list[CorpusClaim]]
    ) -> Iterator[Candidate]:
        """One edge for the family, and one for each narrower variable that plainly acts the other way."""
        whole = self._candidate(cause, effect, [claim for part in parts.values() for claim in part])
        against, rest = {claim.id for claim in whole.edge.opposing if claim.sign}, []
        for group_id, claims in parts.items():
            own = self._variable(self._corpus.vocabulary.groups[group_id])
            dissents = own.name not in (cause.name, effect.name) and all(
                c.claim.id in against for c in claims
            )
            if dissents and count_sources(found.claim for found in claims) >= _OWN_EDGE_SOURCES:
                yield self._candidate(own, effect, claims)
            else:
                rest += claims
        yield self._candidate(cause, effect, rest) if against else whole

    def _candidate(self, cause: ModelVariable, effect: ModelVariable, claims: list[CorpusClaim]) -> Candidate:
        edge = weigh(Edge(cause=cause.name, effect=effect.name), bearing_on(cause, effect, claims))
        # Among edges of one source, that whose cause the corpus often speaks of is less likely a misreading.
        familiarity = 0.1 * math.log1p(self._corpus.attested(member_ids(cause)) * len(edge.claims))
        return Candidate(edge, cause, count_sources(edge.claims) + edge.confidence + familiarity)
