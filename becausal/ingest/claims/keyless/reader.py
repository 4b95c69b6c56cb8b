"""Turns the tagger's links into claims."""

import threading
from collections.abc import Iterator, Sequence
from functools import cached_property

from becausal.ingest.claims.keyless.details import with_details
from becausal.ingest.claims.keyless.english import is_foreign
from becausal.ingest.claims.keyless.references import is_pointer, spliced
from becausal.ingest.claims.keyless.scope import with_scope
from becausal.ingest.claims.keyless.statements import Statement, is_prose, statements_in
from becausal.language.tagger.model import Link, Side, Tagger, fingerprint
from becausal.schema.claims import Claim, Mention, Reading, Sign, Stance

# Raise it when a change to the code changes claims, so that stored ones are read again.
_RULES_VERSION = 1
LEAST_CONFIDENCE = 0.35
NOT_ENGLISH = "Text that is not in English was not read for claims; it can still be searched."


class KeylessReader:
    def __init__(self, least_confidence: float = LEAST_CONFIDENCE, tagger: Tagger | None = None) -> None:
        self._least_confidence = least_confidence
        self._tagger = tagger
        self._loading = threading.Lock()

    @cached_property
    def name(self) -> str:
        return f"keyless-{_RULES_VERSION}-{fingerprint()}"

    def read(self, passages: Sequence[str]) -> list[Reading]:
        return [self._reading(passage) for passage in passages]

    def _reading(self, passage: str) -> Reading:
        statements = statements_in(passage)
        english = [statement for statement in statements if not is_foreign(statement.words)]
        if is_foreign([word for statement in english for word in statement.words]):
            english = []
        claims: list[Claim] = []
        for quote, links in self._stated([statement for statement in english if is_prose(statement)]):
            found = [self._claim(passage, quote, link) for link in links]
            # Windows on a long sentence overlap, and may both see a link.
            found = [claim for claim in found if not any(_same(claim, seen) for seen in claims[-12:])]
            claims += [with_scope(with_details(claim, found)) for claim in found]
        skipped = _length(statements) - _length(english)
        notice = NOT_ENGLISH if skipped > _length(statements) / 4 else None
        return Reading(reader=self.name, claims=tuple(claims), notice=notice)

    def _stated(self, statements: list[Statement]) -> Iterator[tuple[slice, list[Link]]]:
        """The links of each sentence, and of each pair of sentences, with the stretch to quote."""
        for before, statement in zip([None, *statements], statements, strict=False):
            links = self._loaded().links(statement.words, self._least_confidence)
            pointers = [side for link in links for side in (link.cause, link.effect) if is_pointer(side)]
            if before and _adjacent(before, statement) and (words := spliced(before, statement, pointers)):
                joint = self._loaded().links(words, self._least_confidence)
                yield (
                    slice(before.start, statement.end),
                    _named([x for x in joint if _crosses(x, statement.start)]),
                )
            yield slice(statement.start, statement.end), _named(links)

    def _loaded(self) -> Tagger:
        with self._loading:
            self._tagger = self._tagger or Tagger()
            return self._tagger

    def _claim(self, passage: str, quote: slice, link: Link) -> Claim:
        return Claim(
            start=quote.start,
            end=quote.stop,
            quote=passage[quote],
            cause=_mention(passage, link.cause),
            effect=_mention(passage, link.effect),
            sign=_sign(link),
            stance=Stance.DENIES if link.denied else Stance.ASSERTS,
            modality=link.modality,
            reader=self.name,
            confidence=round(link.confidence, 3),
        )


def _length(statements: list[Statement]) -> int:
    return sum(statement.end - statement.start for statement in statements)


def _adjacent(before: Statement, statement: Statement) -> bool:
    """Only a paragraph break or a list marker may part them, and the first must be a full sentence."""
    return 0 <= statement.start - before.end <= 8 and len(before.words) > 3


def _crosses(link: Link, boundary: int) -> bool:
    first, second = sorted((link.cause.words, link.effect.words), key=lambda words: words[0].start)
    return first[-1].end < boundary < second[0].start


def _named(links: list[Link]) -> list[Link]:
    """In reading order, without links that lack a variable or tie one to itself."""
    kept = [
        link
        for link in links
        if not (is_pointer(link.cause) or is_pointer(link.effect))
        and link.cause.variable.lower() != link.effect.variable.lower()
    ]
    return sorted(kept, key=lambda link: (link.cause.words[0].start, link.effect.words[0].start))


def _mention(passage: str, side: Side) -> Mention:
    start, end = side.words[0].start, side.words[-1].end
    return Mention(
        start=start, end=end, text=passage[start:end], variable=side.variable, movement=side.movement
    )


def _sign(link: Link) -> Sign | None:
    if link.denied or not (link.cause.movement and link.effect.movement):
        return None
    return Sign.POSITIVE if link.cause.movement is link.effect.movement else Sign.NEGATIVE


def _same(claim: Claim, other: Claim) -> bool:
    sides = ((claim.cause, other.cause), (claim.effect, other.effect))
    return all(ours.start < theirs.end and theirs.start < ours.end for ours, theirs in sides)
