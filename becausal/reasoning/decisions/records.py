"""Reads a decision record: Nygard's form, MADR, and the headers that proposals and RFCs carry."""

import re
from dataclasses import dataclass

from becausal.ingest.decoding.dates import WrittenDate, date_within, written_date
from becausal.ingest.readers.front_matter import fenced_front_matter, field_key, labelled_fields
from becausal.reasoning.decisions import references
from becausal.schema.decisions import Alternative, DecisionStatus
from becausal.schema.documents import ParsedDocument

_STATUSES = {
    DecisionStatus.SUPERSEDED: r"super[sc]eded|replaced|obsoleted",
    DecisionStatus.DEPRECATED: r"deprecated|obsolete|retired|reverted",
    DecisionStatus.REJECTED: r"rejected|declined|withdrawn|abandoned|not (?:accepted|approved)",
    DecisionStatus.PROPOSED: r"propos\w+|draft|pending|incomplete|deferred|in (?:review|progress)|wip",
    DecisionStatus.ACCEPTED: r"accepted|approved|adopted|decided|agreed|final|active|implemented|amended",
}
_STATUS = re.compile("|".join(rf"\b(?P<{status}>{words})\b" for status, words in _STATUSES.items()), re.I)
_REPLACES = re.compile(r"^\W*(?:this \w+ )?(?:super[sc]edes|replaces|obsoletes)\b(.*)", re.I | re.M)
_REPLACED = re.compile(r"\b(?:super[sc]eded|replaced|obsoleted)[ _-]?by\b(.*)", re.I)
_NUMBERED = re.compile(r"^(?:adr)?[\s#-]*(\d{1,5})[\s.:)-]+", re.I)
_DATED = re.compile(r"^\W*(?:date|dated|decided|decision date|created)\b\W*(\S.*)", re.I | re.M)
_BULLET = re.compile(r"^(?:[-*+]|\d+[.)])[ \t]+(\S.*)", re.M)
_OPTIONS = ("consideredoptions", "optionsconsidered", "alternatives", "alternativesconsidered")
_DECIDERS = ("deciders", "decisionmakers", "decidedby")
_DECIDING = ("decision", "decisionoutcome")
_TEMPLATE = re.compile(r"(?:^|/)(?:readme|index|(?:[\w-]*adr[-_]|[0xn]+[-_])?template)\.\w+$", re.I)
_LONGEST_HEAD = 3000


@dataclass(frozen=True)
class Record:
    name: str
    title: str
    rationale: str
    status: DecisionStatus | None
    """None if it states one that is not understood."""
    date: WrittenDate | None
    deciders: str | None
    alternatives: tuple[Alternative, ...]
    supersedes: tuple[str, ...]
    """Handles, like `superseded_by`."""
    superseded_by: tuple[str, ...]


def read_record(document: ParsedDocument, *, vouched: bool = False) -> Record | None:
    """None for any other document. `vouched` is for a file that was named on its own."""
    matter, start = fenced_front_matter(document.text)
    parts = _parts(document)
    first = next((each.start for each in document.sections[1:] if each.start >= start), len(document.text))
    head = document.text[: min(first, start + _LONGEST_HEAD)]
    fields = labelled_fields(head.split("\n")) | matter
    stated = parts.get("status") or fields.get("status")
    stem = document.name.rpartition("/")[2]
    is_numbered = references.handle(stem, is_record=True) is not None
    decides = any(name in parts for name in _DECIDING)
    signs = (bool(stated and _STATUS.search(stated)), decides, is_numbered, stem.lower().startswith("adr"))
    if not vouched and (sum(signs) < 2 or _TEMPLATE.search(document.name)):
        return None
    standing = f"{head}\n{parts.get('status', '')}"
    return Record(
        name=document.name,
        title=(_title(document.title, stem) or stem)[:300],
        rationale=_rationale(document, start, first),
        status=_status(stated),
        date=_date(fields.get("date") or next(iter(_DATED.findall(head)), None) or parts.get("date")),
        deciders=next((fields[name][:300] for name in _DECIDERS if name in fields), None),
        alternatives=_passed_over(parts),
        supersedes=_handles(_REPLACES, standing, stem),
        superseded_by=_handles(_REPLACED, standing, stem),
    )


def _parts(document: ParsedDocument) -> dict[str, str]:
    """What stands under each heading. The first of a name counts."""
    return {
        field_key(each.title): _underlined(document.text[each.start : each.end].partition("\n")[2])
        for each in reversed(document.sections)
    }


def _underlined(body: str) -> str:
    return re.sub(r"\A[=~^-]{3,}\n", "", body).strip()


def _title(heading: str, stem: str) -> str:
    """Without the record's own number. In "2026 budget" the number is a word like any other."""
    number = _NUMBERED.match(heading)
    is_own = number and (references.handle(stem, is_record=True) or "").endswith(f"_{int(number[1])}")
    return (heading[number.end() :] if number and is_own else heading).strip()


def _rationale(document: ParsedDocument, start: int, first: int) -> str:
    """From the first section on, but for a status that comes first and says no more than itself."""
    text = document.text
    lead = [line for line in text[start:first].split("\n")[1:] if len(line) > 100 and not _DATED.match(line)]
    if lead or first == len(text):
        return text[start:].strip() or text
    opening = next(each for each in document.sections if each.start == first)
    is_bare = field_key(opening.title) == "status" and len(text[first : opening.end]) < 200
    return text[opening.end if is_bare else first :].strip() or text[start:].strip()


def _status(stated: str | None) -> DecisionStatus | None:
    """The first that it names; but a later line may say that it has since been superseded."""
    if not stated:
        return DecisionStatus.ACCEPTED
    stated = re.sub(r"~~.*?~~|<!--.*?-->", "", stated, flags=re.S)
    if any(_REPLACED.match(line.lstrip("-*> ")) for line in stated.split("\n")):
        return DecisionStatus.SUPERSEDED
    found = _STATUS.search(stated)
    return DecisionStatus(found.lastgroup) if found and found.lastgroup else None


def _date(stated: str | None) -> WrittenDate | None:
    return written_date(stated.strip(" *_")) or date_within(stated) if stated else None


def _handles(pattern: re.Pattern[str], text: str, stem: str) -> tuple[str, ...]:
    """A bare number is another of the same series."""
    own = references.handle(stem, is_record=True)
    prefix = (own or references.RECORD_PREFIX).partition("_")[0]
    found: list[str] = []
    for rest in pattern.findall(text):
        numbers = re.findall(r"(?:^[\W_]*|, ?| and |\[)(\d{1,5})(?![\d/]|-\d)", rest)
        found += [each for each in references.mentions(f" {rest}") if each.startswith(f"{prefix}_")]
        found += [f"{prefix}_{int(number)}" for number in numbers]
    return tuple(each for each in dict.fromkeys(found) if each != own)


def _passed_over(parts: dict[str, str]) -> tuple[Alternative, ...]:
    """A list of the options considered includes the chosen one, so it counts only if that is named."""
    name = next((name for name in _OPTIONS if name in parts), None)
    chosen = re.search(r"chosen option\W+([^,\n]+)", "\n".join(parts.get(n, "") for n in _DECIDING), re.I)
    if name is None or not (chosen or name.startswith("alternatives")):
        return ()
    taken = field_key(chosen[1].partition(" because")[0]) if chosen else None
    options = (each.strip()[:2000] for each in _BULLET.findall(parts[name]))
    kept = [each for each in options if not (taken and field_key(each).startswith(taken))]
    return tuple(Alternative(option=each) for each in kept[:200])
