"""Builds the site's addresses. A list is plural (/models) and one object singular (/model/ID)."""

from urllib.parse import quote, urlencode

from becausal.schema.evidence import Evidence


def url(*path: object, **query: object) -> str:
    """Query values that are None, False or empty are left out."""
    given = {name: value for name, value in query.items() if value not in (None, "") and value is not False}
    tail = f"?{urlencode(given, doseq=True)}" if given else ""
    return "/" + "/".join(quote(str(part), safe="") for part in path) + tail


def quote_url(evidence: Evidence) -> str:
    """By its offsets, since a search result is a quote that is stored nowhere."""
    return url("version", evidence.version_id, start=evidence.start, end=evidence.end) + "#quote"


def local(address: str | None) -> str:
    """Where to go next, if that is on this site. Browsers read a backslash as a slash, and skip tabs."""
    is_local = address and address[0] == "/" and address[1:2] != "/"
    return address if address and is_local and address.isprintable() and "\\" not in address else "/"
