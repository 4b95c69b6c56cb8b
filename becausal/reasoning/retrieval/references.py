"""What a query says about where to look: "section 3.2 of the pricing policy", "page 12 of plan.pdf"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from becausal.schema.documents import READABLE_SUFFIXES, Section

_NUMBER = r"\d{1,3}(?:\.\d{1,3})*[a-z]?|(?-i:[IVX]{1,5}|[A-Z](?:\.\d{1,3})*)"
_DIVISIONS = "section|chapter|part|item|article|clause|appendix|annex|exhibit|note"
_PRONOUN = r"(?-i:I (?!of\b|in\b|say)[a-z])"
_DIVISION = re.compile(
    rf"(?:\b({_DIVISIONS})\s+|(?:§|\bsec\.)\s*)(?!{_PRONOUN})({_NUMBER})(?![\w-]|\.\d)", re.I
)
_PAGES = re.compile(
    r"\b(?:pages?\s+|slides?\s+|pp?\.\s*)(\d{1,5})(?:\s*(?:-|–|to)\s*(\d{1,5}))?\b(?!\.\d)", re.I
)
_KINDS = (
    "agreement|brief|charter|contract|deck|doc|document|filing|guide|guidelines|handbook|manual|memo|minutes|"
    "playbook|policy|post-?mortem|proposal|report|runbook|spec|specification"
)
_WORD = r"(?!(?:the|our|in|of|to|for|on|about|say|says|said)\b)[\w&'’-]+(?:\.\w+)*"
_FILE = re.compile(r"(?<!\S)[\"'“(]?([^\s\"'“(]{1,200}(\.[a-z]{2,8}))\b", re.I)
_DESCRIBED = re.compile(
    rf"(?:\b(?:in|within|under|from|according to)\s+(?:the|our)\s+((?:{_WORD}\s+){{1,5}}(?:{_KINDS}))\b"
    rf"|\b(?:the|our)\s+((?:{_WORD}\s+){{1,5}}(?:{_KINDS}))\s+(?:say|state|require|allow)s?\b)",
    re.I,
)
_AFTER_PLACE = re.compile(rf"\s+(?:of|in)\s+(?:the\s+|our\s+)?[\"“]?((?:{_WORD}\s+){{0,5}}{_WORD})", re.I)
_THROUGH_KIND = re.compile(rf".*\b(?:{_KINDS})\b", re.I)
_HEADING_NUMBER = re.compile(rf"[\s#*§]*(?:([a-z]{{4,8}})\s+)?({_NUMBER})(?![\w-]|\.\d)", re.I)


class Division(NamedTuple):
    kind: str
    number: str

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Reference(NamedTuple):
    rest: str
    """The query without the words that only point."""
    document: str | None = None
    division: Division | None = None
    pages: range | None = None

    @property
    def place(self) -> str | None:
        if self.pages:
            first, last = self.pages[0], self.pages[-1]
            return f"page {first}" if first == last else f"pages {first} to {last}"
        return str(self.division) if self.division else None


def read_reference(text: str) -> Reference:
    division, pages = _DIVISION.search(text), _PAGES.search(text)
    places = [match for match in (division, pages) if match]
    document = _file_name(text) or _after(places, text) or _described(text)
    rest = text
    for words in filter(None, (*(match[0] for match in places), document)):
        rest = rest.replace(words, " ", 1)
    return Reference(
        rest=rest,
        document=document,
        division=Division((division[1] or "section").lower(), division[2]) if division else None,
        pages=range(int(pages[1]), max(int(pages[1]), int(pages[2] or 0)) + 1) if pages else None,
    )


def _file_name(text: str) -> str | None:
    return next((match[1] for match in _FILE.finditer(text) if match[2].lower() in READABLE_SUFFIXES), None)


def _after(places: Sequence[re.Match[str]], text: str) -> str | None:
    for place in places:
        if phrase := _AFTER_PLACE.match(text, place.end()):
            return through[0] if (through := _THROUGH_KIND.match(phrase[1])) else phrase[1]
    return None


def _described(text: str) -> str | None:
    return (match[1] or match[2]) if (match := _DESCRIBED.search(text)) else None


def is_kind(word: str) -> bool:
    """Whether a word says only what sort of document is meant."""
    return re.fullmatch(_KINDS, word, re.I) is not None


def sections_numbered(sections: Sequence[Section], division: Division) -> list[Section]:
    """Headings that spell out the kind ("Article 7") come before those that only bear the number ("7.")."""
    numbered = [
        (section, (match[1] or "").lower())
        for section in sections
        if (match := _HEADING_NUMBER.match(section.title)) and match[2].lower() == division.number.lower()
    ]
    return [section for section, kind in numbered if kind == division.kind] or [
        section for section, kind in numbered if not kind
    ]
