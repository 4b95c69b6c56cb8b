"""Numbers an answer's quotes in the order in which they are first cited."""

from collections.abc import Iterable, Sequence

from becausal.reasoning.advice.grounding import content_words
from becausal.schema.advice import Question
from becausal.schema.advice_excerpts import place_of
from becausal.schema.evidence import Evidence
from becausal.schema.worldmodel import EdgeClaim


class Citations:
    def __init__(self, question: Question) -> None:
        self._asked = [content_words(move.phrase) for move in (*question.levers, *question.outcomes)]
        self._numbers: dict[str, int] = {}
        self.evidence: list[Evidence] = []

    def cite(self, quotes: Iterable[Evidence]) -> tuple[int, ...]:
        numbers = []
        for quote in quotes:
            if quote.id not in self._numbers:
                self.evidence.append(quote)
                self._numbers[quote.id] = len(self.evidence)
            numbers.append(self._numbers[quote.id])
        return tuple(sorted(set(numbers)))

    def best(self, claims: Sequence[EdgeClaim], most: int) -> tuple[int, ...]:
        """One a source. Those in the question's own words are the easiest to check, so they come first."""
        by_source: dict[str, EdgeClaim] = {}
        for claim in sorted(claims, key=lambda claim: (claim.sign is None, -self._merit(claim))):
            by_source.setdefault(claim.source_key or claim.document_id, claim)
        return self.cite(claim.evidence for claim in list(by_source.values())[:most])

    def excerpt(self, quote: Evidence, words: str | None = None) -> str | None:
        """Stands for these words of the quote, or all of it, until it is shown. None if it lacks them."""
        start = quote.quote.find(words or quote.quote)
        return (
            None if start < 0 else place_of(self.cite([quote])[0], start, start + len(words or quote.quote))
        )

    def _merit(self, claim: EdgeClaim) -> float:
        said = content_words(claim.evidence.quote)
        echo = sum(len(said & phrase) / len(phrase) for phrase in self._asked if phrase)
        return round(
            echo + claim.confidence - (claim.source_key is None) - len(claim.evidence.quote) / 2000, 2
        )
