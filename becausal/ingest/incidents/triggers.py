"""Finds what set an incident off. Reports seldom say it outright, so clues are weighed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from becausal.ingest.incidents.kinds import kind_of
from becausal.ingest.incidents.labels import Part
from becausal.ingest.incidents.outline import Item
from becausal.ingest.incidents.phrases import sentences, subject_of, trimmed, unlinked
from becausal.schema.claims import Claim, Mention, Modality, Movement, Sign
from becausal.schema.incidents import Span

READER = "incident-report-1"
LEAST_WEIGHT = 3.0
_OF_A_KIND = 2.0
_ECHO = 0.25
_PLACES = {
    Part.TRIGGER: 5.0,
    Part.CAUSE: 3.0,
    Part.SUMMARY: 1.0,
    Part.TIMELINE: 0.5,
    Part.FIX: 0.5,
    None: 1.0,
}
_IN_TITLE = 1.5
_THE_INCIDENT = r"(?:incident|outage|issue|problem|failure|downtime|stoppage|disruption)s?"
_CUES_BEFORE = [
    (
        3.0,
        r"(?:root cause|cause of th\w+ \w+|the cause|the trigger) (?:\w+ ){0,2}?(?:was|is"
        r"|be)(?: actually)?(?: was)?(?: due to)?",
    ),
    (
        3.0,
        rf"{_THE_INCIDENT} (?:\w+ ){{0,3}}?(?:caused by|triggered by|due to|traced (?:back )?to|result of)",
    ),
    (3.0, r"(?:immediately|straight|right|shortly|soon|just|minutes|moments) (?:after|following)"),
    (1.5, r"caused by|triggered by|due to|because of|because|result of|resulted from|stemmed from|traced to"),
    (1.5, r"after|following|during|while|as part of"),
]
_CUES_AFTER = r"caus(?:ed|ing)(?! by)|led to|triggered(?! by)|result(?:ed|ing) in|brought down|took down"
_BEFORE = [(weight, re.compile(rf"\b(?:{cue})\b", re.I)) for weight, cue in _CUES_BEFORE]
_AFTER = re.compile(rf"\b(?:{_CUES_AFTER})\b", re.I)
_CLAUSE_END = re.compile(r"[,;] | \(| which | and (?:then|so) |$")
_RESPONSE = re.compile(
    r"\b(investigat\w+|roll(ed|ing)? ?back|revert\w*|restart(ed|ing)? of|resolved|fix(ed)?|mitigat\w+"
    r"|recover\w*"
    r"|restored|to see|to facilitate|successfully completed|decision made|decided)\b",
    re.I,
)
_RULED_OUT = re.compile(
    r"\b(not|n[’']t|never) (\w+ ){0,2}(caused?|due|related|to do|triggered|linked|involved|to blame)\b"
    r"|\b(unrelated|ruled out|(initially|first|wrongly) (suspected|thought|believed|blamed)|was thought)\b"
    r"|(^|\b(cause|trigger)\b.{0,40}\b|^(still|currently) )(unknown|unclear|undetermined|tbd|tbc|n/a"
    r"|under investigation"
    r"|not (yet )?(been )?(known|found|identified|determined))\b"
    r"|\bno (recent )?(deploy|change|release|upgrade)|\bnot (yet )?know\b",
    re.I,
)
_FIRST_DATE = re.compile(r".{0,30}\d{4}-\d\d-\d\d\W*|[^:]{0,30}: ")


class Clue(NamedTuple):
    weight: float
    sentence: Span
    cause: Span
    effect: Span
    variable: str


def trigger_of(text: str, heading: Span, items: Sequence[Item], effect: str) -> Claim | None:
    lead = _FIRST_DATE.match(text, *heading)
    title = (lead.end() if lead and lead.end() < heading[1] else heading[0], heading[1])
    placed = [
        (sentence, _PLACES[item.part])
        for item in items
        if item.part in _PLACES
        for sentence in sentences(text, item.start, item.end)
    ]
    cleared = {
        sentence: kind_of(text[slice(*sentence)])
        for sentence, _ in placed
        if _RULED_OUT.search(text, *sentence)
    }
    clues = [clue._replace(sentence=heading) for clue in _clues(text, title, _IN_TITLE)]
    clues += [clue for span, place in placed if span not in cleared for clue in _clues(text, span, place)]
    best = max(_weighed_together(clues, set(cleared.values())), key=lambda clue: clue.weight, default=None)
    return _claim(text, best, effect) if best and best.weight >= LEAST_WEIGHT else None


def _weighed_together(clues: Sequence[Clue], cleared: set[str | None]) -> Iterator[Clue]:
    """A kind gains from each further sentence that points at it, and loses if the report clears it."""
    sentences_of = Counter(variable for variable, _ in {(clue.variable, clue.sentence) for clue in clues})
    for clue in clues:
        echoes = min(sentences_of[clue.variable] - 1, 2) * _ECHO
        yield clue._replace(weight=clue.weight + (-_OF_A_KIND if clue.variable in cleared else echoes))


def _clues(text: str, sentence: Span, place: float) -> Iterator[Clue]:
    if text[sentence[1] - 1 : sentence[1]] == "?":
        return
    for cue_weight, cause, effect in _readings(text, *sentence):
        said = unlinked(text[slice(*cause)])
        kind = kind_of(said)
        # "After the rollback" tells of the response, not of the cause.
        weight = place + cue_weight + (_OF_A_KIND if kind else 0) - (2 if _RESPONSE.search(said[:40]) else 0)
        if variable := kind or subject_of(said):
            yield Clue(weight, sentence, cause, effect, variable)


def _readings(text: str, start: int, end: int) -> Iterator[tuple[float, Span, Span]]:
    """Each cue's weight, with the cause and the effect that it points at."""
    for weight, cues in _BEFORE:
        for cue in cues.finditer(text, start, end):
            stop = _CLAUSE_END.search(text, cue.end(), end)
            close = stop.start() if stop else end
            before = trimmed(text, start, cue.start())
            effect = before if before[0] < before[1] else trimmed(text, close, end)
            yield weight, trimmed(text, cue.end(), close), effect
    for cue in _AFTER.finditer(text, start, end):
        yield 1.0, trimmed(text, start, cue.start()), trimmed(text, cue.end(), end)
    yield 0.0, trimmed(text, start, end), (end, end)


def _claim(text: str, clue: Clue, effect: str) -> Claim:
    def mention(span: Span, variable: str) -> Mention:
        return Mention(
            start=span[0], end=span[1], text=text[slice(*span)], variable=variable, movement=Movement.UP
        )

    return Claim(
        start=clue.sentence[0],
        end=clue.sentence[1],
        quote=text[slice(*clue.sentence)],
        cause=mention(clue.cause, clue.variable),
        effect=mention(clue.effect, effect),
        sign=Sign.POSITIVE,
        modality=Modality.HEDGED,
        reader=READER,
        confidence=round(min(0.2 + 0.1 * clue.weight, 0.85), 2),
    )
