"""What a document says about itself at its top: its title, its date, and whether it is a summary."""

import re
import tomllib
from collections.abc import Mapping

import yaml

from becausal.ingest.decoding.dates import date_within, written_date
from becausal.ingest.readers.draft import Draft
from becausal.schema.documents import DateOrigin, DatePrecision

_FENCED = re.compile(r"\s{0,9}(---|\+\+\+)[ \t]*\n(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_FIELD = re.compile(r"[-*_:|> \t]{0,8}([^\W\d_][\w -]{1,24}?)[*_ ]{0,4}[:|]\s*(\S.*)")
_DATED = re.compile(r"dated? +(?=\d)", re.I)
_DATE_KEYS = (
    "date",
    "dated",
    "datum",
    "published",
    "datepublished",
    "issued",
    "sent",
    "meetingdate",
    "created",
)
_LATER_KEYS = ("effectivedate", "updated", "lastupdated", "modified", "lastmodified", "lastmod", "revised")
_YES = ("true", "yes", "1")
_SUMMARY_KINDS = ("summary", "digest", "roundup", "executive summary")
_TOP_CHARACTERS = 20_000
_TOP_LINES = 15
_PROSE = 160


def fenced_front_matter(text: str) -> tuple[dict[str, str], int]:
    """The fields of a YAML or TOML block at the top, and where the block ends."""
    match = _FENCED.match(text[:_TOP_CHARACTERS])
    if not match:
        return {}, 0
    try:
        # BaseLoader builds only strings, lists and mappings, and leaves dates as they are written.
        loaded = yaml.load(match[2], yaml.BaseLoader) if match[1] == "---" else tomllib.loads(match[2])
    except (yaml.YAMLError, ValueError, RecursionError):
        loaded = labelled_fields(match[2].split("\n"))
    return (plain_fields(loaded), match.end()) if isinstance(loaded, dict) and loaded else ({}, 0)


def plain_fields(fields: Mapping[str, object]) -> dict[str, str]:
    """Single values as text, under keys without case or punctuation, and whether `summary_of` has items."""
    return {
        field_key(key): "true" if isinstance(value, list | dict) else str(value)
        for key, value in fields.items()
        if value not in (None, "", [], {})
        and (field_key(key) == "summaryof" or not isinstance(value, list | dict))
    }


def field_key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def labelled_fields(lines: list[str]) -> dict[str, str]:
    """Lines such as `Date: 3 May 2026`. The first of each name counts."""
    matches = [match for line in lines if (match := _FIELD.match(line[:400]))]
    return {field_key(match[1]): _bare(match[2]) for match in reversed(matches)}


def _bare(value: str) -> str:
    """Without the end of a bold label, a table's border, or quotes around the whole."""
    value = re.sub(r"^[*_]{1,2}\s+", "", value).rstrip(" |")
    return wrapped[2] if (wrapped := re.fullmatch(r"""(\*\*|["'])([^*"']*)\1""", value)) else value


def describe(draft: Draft, fields: Mapping[str, str], origin: DateOrigin) -> None:
    """Take a title, a date and the summary flag from fields, where the draft has none yet."""
    draft.title = draft.title or fields.get("title", "")
    if date := next((fields[key] for key in _DATE_KEYS + _LATER_KEYS if key in fields), None):
        draft.dates.setdefault(origin, date)
    draft.is_summary = (
        draft.is_summary
        or "summaryof" in fields
        or any(fields.get(key, "").strip().lower() in _YES for key in ("issummary", "summary"))
        or any(fields.get(key, "").strip().lower() in _SUMMARY_KINDS for key in ("type", "kind"))
    )


def read_top(draft: Draft, start: int = 0) -> None:
    """Look under the title, down to the first long paragraph, for labelled fields and a date."""
    lines = _top_lines(draft.text[start : start + _TOP_CHARACTERS])
    fields = labelled_fields(lines)
    opens_with_fields = len(fields) > 1 and _FIELD.match(lines[0][:400]) is not None
    if opens_with_fields:
        draft.title = draft.title or fields.get("title") or fields.get("subject", "")
    # In prose, "Summary: yes" and "Type: summary" are only words; as a header block they are a statement.
    kept = (
        fields
        if opens_with_fields
        else {key: fields[key] for key in _DATE_KEYS + _LATER_KEYS if key in fields}
    )
    kept = {
        key: value for key, value in kept.items() if key not in _DATE_KEYS + _LATER_KEYS or _has_date(value)
    }
    describe(draft, kept, DateOrigin.FRONT_MATTER if opens_with_fields else DateOrigin.HEADING)
    titles = [heading.title for heading in draft.headings[:1] if heading.start < start + 500]
    dated = [title for title in titles if date_within(title)] + [
        line for line in lines if _is_date_line(line)
    ]
    if dated:
        draft.dates.setdefault(DateOrigin.HEADING, dated[0].strip(" #*_"))


def _top_lines(text: str) -> list[str]:
    # A field's value, such as a list of authors, may go on over indented lines, which do not count.
    continued = text.lstrip().partition("\n\n")[0].count("\n ")
    lines = [line.strip() for line in text.split("\n") if line.strip()][: _TOP_LINES + continued]
    prose = (index for index, line in enumerate(lines) if len(line) > _PROSE and not _FIELD.match(line[:400]))
    return lines[: next(prose, len(lines))]


def _has_date(value: str) -> bool:
    return bool(written_date(value) or date_within(value[:60]))


def _is_date_line(line: str) -> bool:
    line = _DATED.sub("", line.strip(" #*_"))
    date = written_date(line)
    return (
        date is not None
        and date.precision is not DatePrecision.YEAR
        and not re.fullmatch(r"[\d.]{1,7}|.*[Qq]\d.*", line)
    )
