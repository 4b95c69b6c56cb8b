"""How one text names a decision or an incident."""

import re

from becausal.ingest.decoding.dates import date_within
from becausal.schema.documents import DatePrecision

RECORD_PREFIX = "adr"
_MOST = 300
# In deal-2024-007 the number goes on, and 2024 names nothing.
_NUMBER = r"(\d{1,9})(?![^\W_]|[-_.]\d+(?![^\W_]))"
_KEY = re.compile(rf"(?:([a-z]{{2,12}})[\s_#-]?)?{_NUMBER}")
_NAMED = re.compile(rf"(?<![^\W_])([a-z]{{2,12}})[ \t:#`_-]{{0,3}}{_NUMBER}")
_FILE = re.compile(r"[(/<\s](\d{1,5})[-_][\w.%-]{1,200}\.(?:md|markdown|rst|adoc|html?)\b")
_GRAPH_ID = re.compile(r"\bdecision_[0-9a-f]{12,20}\b")
_INCIDENT = re.compile(r"incident|outage|post-?mortem", re.I)
_LINK = re.compile(r"\[([^\]\n]{0,200})\]\(([^)\s]{1,500})\)")
_SPOKEN = re.compile(r"(?:incident|outage|post-?mortem)s? (?:of|on|from) ([^.;\n]{6,24})", re.I)
_FILE_NAME = re.compile(r"[\w.-]+\.(?:md|markdown|rst|txt|pdf|docx)$")


def handle(key: str, *, is_record: bool = False) -> str | None:
    """`ADR-007-queues` and `adr 7` both give `adr_7`. So does `0007-queues`, in a folder of records."""
    name = key.rpartition("/")[2].lower()
    match = _KEY.match(name)
    if not match or not (match[1] or is_record):
        return None
    return f"{match[1] or RECORD_PREFIX}_{int(match[2])}"


def mentions(text: str) -> list[str]:
    """Handles and ids. Most, like `python_3`, name no decision, and come to nothing."""
    text = text.lower()
    found = (
        *_GRAPH_ID.findall(text),
        *(f"{RECORD_PREFIX}_{int(number)}" for number in _FILE.findall(text)),
        *(f"{prefix}_{int(number)}" for prefix, number in _NAMED.findall(text)),
    )
    return list(dict.fromkeys(found))[:_MOST]


def events(text: str) -> list[str]:
    """The days, and the files, of the incidents that a text links to or speaks of."""
    links = [(label, target) for label, target in _LINK.findall(text) if _INCIDENT.search(label + target)]
    found = (
        *(_file(target) or _day(target.rpartition("/")[2]) or _day(label) for label, target in links),
        *map(_day, _SPOKEN.findall(text)),
    )
    return list(dict.fromkeys(filter(None, found)))[:_MOST]


def _file(target: str) -> str | None:
    return match[0] if (match := _FILE_NAME.search(target)) else None


def _day(text: str) -> str | None:
    date = date_within(text)
    moment = date.under(None) if date and date.precision is DatePrecision.DAY else None
    return moment.date().isoformat() if moment else None
