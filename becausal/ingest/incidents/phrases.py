"""Cuts phrases out of a sentence, and names the thing that a phrase is about."""

import re

from becausal.language.sentences import sentence_spans
from becausal.schema.incidents import Span


def _any_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


LONGEST_SENTENCE = 800
MOST_WORDS = 5
_STAMP = re.compile(r"(?:\d{4}-\d\d-\d\d[ T]?)?\d\d?[:.]\d\d(?::\d\d)?(?: ?(?:UTC|GMT|[ap]m))?\s*[-–—:|]?\s+")
_LINK = re.compile(r"\]\([^)]*\)|https?://\S+")
_EDGES = " \t\r\n,;:.-–—|*(!"
# Words such as "lower" stay, since to offset lower sales is not to offset sales.
_OPENING = _any_of(
    "the a an our their its his her this that these those some any such further more future similar existing "
    "higher rising increased increasing growing high greater ongoing recent potential new of"
)
_CLOSING = _any_of(
    "to that which who when while where because as but so if by with from at among during after before in "
    "on for and or is are was were has have had will would can could being due including such according "
    "they we it amid since given than without through within across over into under until rather also "
    "prior"
)
_VAGUE = _any_of("it them this that these those issue issues problem problems things one some all")


def sentences(text: str, start: int, end: int) -> list[Span]:
    """Without a leading time of day, which says nothing of what happened."""
    if stamp := _STAMP.match(text, start, end):
        start = stamp.end()
    spans = ((start + first, start + last) for first, last in sentence_spans(text[start:end]))
    return [span for span in spans if span[1] - span[0] <= LONGEST_SENTENCE]


def trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip(_EDGES))
    return start, start + len(piece.strip(_EDGES))


def unlinked(words: str) -> str:
    return _LINK.sub("", words).replace("[", "")


def subject_of(phrase: str) -> str | None:
    """The first noun phrase: "the rising cost of freight in May" is about the "cost of freight"."""
    clause = re.split(r"[,;:(“”\"]|\.(?!\w)| [-–—] ", unlinked(phrase), maxsplit=1)[0]
    kept: list[str] = []
    for word in re.findall(r"[\w][\w'’&/.+-]*", clause):
        if kept and word.lower() in _CLOSING:
            break
        if word.lower() not in _OPENING or (kept and word.lower() == "of"):
            kept.append(word)
    name = " ".join(kept[:MOST_WORDS]).removesuffix(" of")
    is_named = name and name.lower() not in _VAGUE and kept[0].lower() not in _CLOSING
    return name if is_named and any(char.isalpha() for char in name) else None
