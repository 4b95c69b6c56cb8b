"""Prints each document's result as it arrives, and sums them up."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from becausal.cli.output import emit, note, plain, show
from becausal.schema.errors import BecausalError, InvalidInput
from becausal.schema.wording import counted

_COUNTS = {"passages": "passage", "reused_passages": "unchanged passage", "claims": "claim"}
_STYLES = {"added": "green", "updated": "yellow", "removed": "yellow", "failed": "red", "unchanged": "dim"}


class Tally:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._statuses: Counter[str] = Counter()
        self._claims = 0
        self._errors: list[BecausalError] = []
        self._first_failure = ""

    def add(self, result: dict[str, Any]) -> None:
        self._statuses[result["status"]] += 1
        self._claims += result.get("claims", 0)
        if result["status"] == "failed":
            self._first_failure = self._first_failure or f"{result['document']}: {result['error']}"
        if self._as_json:
            emit({key: value for key, value in result.items() if value is not None})
        elif result["status"] != "unchanged" or result.get("notices"):
            _show(result)

    def fail(self, document: str, error: str) -> None:
        self.add({"document": document, "status": "failed", "error": error})

    def count_unchanged(self, count: int) -> None:
        self._statuses["unchanged"] += count

    @contextmanager
    def alone(self, source: str) -> Iterator[None]:
        """Let one source fail without stopping the others."""
        try:
            yield
        except BecausalError as error:
            self._errors.append(type(error)(f"{source}: {error}"))

    def finish(self) -> None:
        counts = ", ".join(f"{count} {status}" for status, count in self._statuses.items() if count)
        if not self._as_json and (counts or not self._errors):
            claims = f"; {counted(self._claims, 'claim')} read" if self._claims else ""
            note(f"Documents: {counts}{claims}." if counts else "There was nothing to do.")
        for error in self._errors[:-1]:
            note(f"becausal: {error}")
        if self._errors:
            raise self._errors[-1]
        if failed := self._statuses["failed"]:
            others = f" ({failed - 1} more failed too.)" if failed > 1 else ""
            raise InvalidInput(f"{self._first_failure}{others}")


def _show(result: dict[str, Any]) -> None:
    from rich.text import Text

    counts = (counted(result[key], noun) for key, noun in _COUNTS.items() if result.get(key))
    detail = result.get("error") or ", ".join(counts)
    status = (f"{result['status']:<10}", _STYLES[result["status"]])
    show(Text.assemble(status, plain(result["document"]), (f"  {plain(detail)}", "dim")))
    for notice in result.get("notices", ()):
        show(f"{'':<10}{plain(notice)}", style="yellow")
