"""A build, an answer or a dossier, reduced to what its reward is worked out from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from becausal.schema.evidence import Evidence

Names = Collection[str]
"""The ways of naming one thing."""


class Assertion(NamedTuple):
    """Something that code states about some variables, such as an edge."""

    about: Sequence[Names]
    quotes: Sequence[Evidence]
    vouched: bool = False
    """It rests on a person's word or on a definition, so it may lack a quote."""


class Sentence(NamedTuple):
    text: str
    quotes: Sequence[Evidence | None] = ()
    """None for a citation that points at nothing."""
    is_counted: bool = False
    """Code worked it out from this very work's record, so it is no stock phrase."""


class Prose(NamedTuple):
    """What an LLM was asked to write."""

    sentences: Sequence[Sentence]
    dropped: int


@dataclass(frozen=True)
class Work:
    assertions: Sequence[Assertion]
    subjects: Sequence[Names]
    """What it is about. A caution that could be said of anything names none of these."""
    cautions: Sequence[Sentence]
    doubts: Sequence[Sequence[Names]]
    """Its weak points, found without reading its cautions; each is the things that a caution must name."""
    clarity: Mapping[str, float]
    """How far each check is met, under the words that say what is lacking."""
    required_steps: Sequence[str]
    steps: Sequence[str]
    """Those that were done without fault, in order."""
    lapses: Mapping[str, int] = field(default_factory=dict)
    prose: Prose | None = None
    overconfident: bool = False

    @property
    def quotes(self) -> list[Evidence]:
        sentences = [*self.cautions, *(self.prose.sentences if self.prose else ())]
        cited = [*(each.quotes for each in self.assertions), *(each.quotes for each in sentences)]
        return list({quote.id: quote for quotes in cited for quote in quotes if quote}.values())
