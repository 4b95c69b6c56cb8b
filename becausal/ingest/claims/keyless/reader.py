"""Turns the tagger's links into claims."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from becausal.ingest.claims.keyless.details import with_details
from becausal.ingest.claims.keyless.english import is_foreign
from becausal.ingest.claims.keyless.movements import corrected
from becausal.ingest.claims.keyless.references import is_pointer, splices
from becausal.ingest.claims.keyless.scope import with_scope
from becausal.ingest.claims.keyless.statements import Statement, is_prose, statements_in
from becausal.language.tagger.model import Link, Side, Tagger, fingerprint
from becausal.language.tagger.words import Word
from becausal.schema.claims import Claim, Mention, Movement, Reading, Sign, Stance

# Raise it when a change to the code changes claims, so that stored ones are read again.
_RULES_VERSION = 4
_WIDEST_GAP = 8
LEAST_CONFIDENCE = 0.4
NOT_ENGLISH = "Text that is not in English was not read for claims; it can still be searched."


class KeylessReader:
    def __init__(self) -> None:
        self._tagger: Tagger | None = None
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
        for quote, links in self._stated(english):
            found = [self._claim(passage, quote, link) for link in links]
            # Windows on a long sentence overlap, and may both see a link.
            found = [claim for claim in found if not any(_repeats(claim, seen) for seen in claims[-12:])]
            claims += [with_scope(with_details(claim, found)) for claim in found]
        skipped = _length(statements) - _length(english)
        notice = NOT_ENGLISH if skipped > _length(statements) / 4 else None
        return Reading(reader=self.name, claims=tuple(claims), notice=notice)

    def _stated(self, statements: list[Statement]) -> Iterator[tuple[slice, list[Link]]]:
        """Links, with the stretch to quote for them: their sentence, and the one before if it is needed."""
        links_in = partial(self._loaded().links, least_confidence=LEAST_CONFIDENCE)
        for before, statement in zip(statements[:1] + statements, statements, strict=False):
            if not is_prose(statement):
                continue
            links = links_in(statement.words)
            for splice in splices(_context(before, statement), statement.words, links):
                start = before.start if splice.words[0].start < statement.start else statement.start
                across = filter(splice.is_crossed_by, links_in(splice.words))
                yield slice(start, statement.end), _named(across, splice.words)
            yield slice(statement.start, statement.end), _named(links, statement.words)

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


def _context(before: Statement, statement: Statement) -> Sequence[Word]:
    """Only spaces or a list marker may part a sentence from the one that it points at."""
    return before.words if 0 <= statement.start - before.end <= _WIDEST_GAP else ()


def _named(links: Iterable[Link], words: Sequence[Word]) -> list[Link]:
    """In reading order, without links that lack a variable or tie one to itself."""
    kept = [
        corrected(link, words)
        for link in links
        if not (is_pointer(link.cause) or is_pointer(link.effect))
        and link.cause.variable.lower() != link.effect.variable.lower()
    ]
    kept = [replace(link, cause=_as_moved(link.cause, kept)) for link in kept]
    return sorted(kept, key=lambda link: (link.cause.words[0].start, link.effect.words[0].start))


def _as_moved(cause: Side, links: list[Link]) -> Side:
    """In "rain cut yields, which raised prices", only the first link says that yields fell."""
    for link in links:
        if link.effect.movement is Movement.DOWN and cause.movement and _is_same(link.effect, cause):
            return link.effect
    return cause


def _is_same(side: Side, other: Side) -> bool:
    return side.variable == other.variable and side.words[-1] == other.words[-1]


def _mention(passage: str, side: Side) -> Mention:
    start, end = side.words[0].start, side.words[-1].end
    return Mention(
        start=start, end=end, text=passage[start:end], variable=side.variable, movement=side.movement
    )


def _sign(link: Link) -> Sign | None:
    if link.denied or not (link.cause.movement and link.effect.movement):
        return None
    return Sign.POSITIVE if link.cause.movement is link.effect.movement else Sign.NEGATIVE


def _repeats(claim: Claim, other: Claim) -> bool:
    sides = ((claim.cause, other.cause), (claim.effect, other.effect))
    return all(ours.start < theirs.end and theirs.start < ours.end for ours, theirs in sides)
