"""Titles that programs write into files' metadata by themselves, and that describe nothing."""

import re

from becausal.ingest.readers.draft import one_line

_MEANINGLESS = re.compile(
    r"(?:untitled|unknown|no title|title|document|word document|powerpoint presentation|presentation"
    r"|slide|book|workbook|sheet|scan|print|\(?anonymous\)?|\(?unspecified\)?)(?: document)?[ \d-]*"
    r"|microsoft \w+ - .*|.*\.(?:docx?|pptx?|xlsx?|pdf|html?|txt|tex|dvi|indd|qxd|rtf)|about:blank|[\W\d_]*",
    re.I,
)


def meaningful_title(title: str | None) -> str:
    title = one_line((title or "")[:1000])
    return "" if _MEANINGLESS.fullmatch(title) else title
