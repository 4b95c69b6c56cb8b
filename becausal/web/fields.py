"""Reads what a form or an address holds. A value of the wrong kind is refused by its field's name."""

import datetime as dt
import json
import math
import re
import unicodedata
from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

from starlette.datastructures import ImmutableMultiDict, UploadFile

from becausal.schema.documents import DateOrder, ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.file_names import too_large

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)

_LARGEST_WHOLE = 10**9


class Fields:
    def __init__(self, values: ImmutableMultiDict[str, Any]) -> None:
        self._values = values

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def text(self, name: str) -> str:
        return next(iter(self.every(name)), "")

    def every(self, name: str) -> list[str]:
        given = (value for value in self._values.getlist(name) if isinstance(value, str))
        return [value.replace("\r\n", "\n").strip() for value in given]

    def maybe(self, name: str) -> str | None:
        return self.text(name) or None

    def needed(self, name: str) -> str:
        if value := self.text(name):
            return value
        raise InvalidInput(f"{_label(name)} is empty; fill it in.")

    def lines(self, name: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.text(name).splitlines())))

    def flag(self, name: str) -> bool:
        return bool(self.text(name))

    def number(self, name: str) -> float | None:
        return self._read(name, _finite, "a number, such as -0.4")

    def numbers(self, name: str) -> tuple[float, ...]:
        def read(text: str) -> tuple[float, ...]:
            return tuple(_finite(part.rstrip("%")) for part in text.replace(", ", " ").split())

        return self._read(name, read, "a list of numbers, such as 4, 8, 12") or ()

    def whole(self, name: str) -> int | None:
        return self._read(name, _whole, "a whole number")

    def day(self, name: str) -> dt.date | None:
        return self._read(name, dt.date.fromisoformat, "a date, such as 2026-03-31")

    def choice(self, name: str, choices: type[Choice]) -> Choice | None:
        return self._read(name, choices, f"one of {', '.join(choices)}")

    def chosen(self, name: str, choices: type[Choice]) -> Choice:
        if (choice := self.choice(name, choices)) is None:
            raise InvalidInput(f"{_label(name)} is not chosen; choose one of {', '.join(choices)}.")
        return choice

    def facts(self, name: str) -> dict[str, Any]:
        """From lines such as `discount = 0.2`. A value is a number, true or false if it reads as one."""
        pairs = [re.split(r"\s*[=:]\s*", line, maxsplit=1) for line in self.lines(name)]
        if stray := next((pair[0] for pair in pairs if len(pair) < 2), None):
            raise InvalidInput(
                f"{_label(name)}: write each line as name = value, which {stray[:40]!r} is not."
            )
        return {key: _fact(value) for key, value in pairs}

    def files(self, name: str) -> list[UploadFile]:
        return [each for each in self._values.getlist(name) if isinstance(each, UploadFile) and each.filename]

    def file(self, largest_mb: int) -> tuple[str, bytes]:
        """The name and content of a form's one file."""
        for upload in self.files("file"):
            if problem := too_large(upload.size or 0, largest_mb):
                raise InvalidInput(f"{upload.filename}: {problem}")
            return upload.filename or "", upload.file.read()
        raise InvalidInput("No file is chosen; choose one.")

    def read_options(self) -> ReadOptions:
        return ReadOptions(
            date_order=self.choice("date_order", DateOrder),
            decimal=self.maybe("decimal"),
            encoding=self.maybe("encoding"),
        )

    def _read(self, name: str, read: Callable[[str], T], kind: str) -> T | None:
        if not (text := self.text(name)):
            return None
        try:
            return read(text)
        except ValueError:
            raise InvalidInput(f"{_label(name)} must be {kind}, not {text[:40]!r}.") from None


def name_of(upload: UploadFile) -> str:
    """With one spelling of an accent on every system."""
    return unicodedata.normalize("NFC", upload.filename or "")


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text.replace("−", "-"))):
        raise ValueError(text)
    return value


def _fact(text: str) -> object:
    try:
        return json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return text


def _whole(text: str) -> int:
    if not 0 <= (value := int(text)) <= _LARGEST_WHOLE:
        raise ValueError(text)
    return value
