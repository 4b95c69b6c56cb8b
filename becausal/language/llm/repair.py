"""Finds the answer in a reply that is not quite what was asked for. It rearranges, and never invents."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import json_repair
from pydantic import ValidationError

from becausal.language.llm.reshaping import is_schema, reshaped
from becausal.language.prompts import Reply, strict_schema
from becausal.schema.llm import Fault, LlmFailure

_THOUGHT_ENDS = re.compile(r"</(?:think|thinking|reasoning)>", re.IGNORECASE)
_THOUGHT_BEGINS = re.compile(r"\s*<(?:think|thinking|reasoning)>", re.IGNORECASE)
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[\[\]{}]')
_LONGEST_REPLY = 200_000


def without_thinking(text: str) -> str:
    """Some chat templates open the thought themselves, so only its end is in the reply."""
    if ends := _THOUGHT_ENDS.search(text):
        return text[ends.end() :].strip()
    return "" if _THOUGHT_BEGINS.match(text) else text.strip()


def parse(text: str, model: type[Reply]) -> Reply:
    values = [value for value in json_values(text) if not is_schema(value)]
    # Several objects may be the items of a list that was never opened; else the last word stands.
    for candidate in [*([values] if len(values) > 1 else []), *reversed(values)]:
        with suppress(LlmFailure):
            return fitted(candidate, model)
    raise LlmFailure(Fault.MALFORMED)


def fitted(value: object, model: type[Reply]) -> Reply:
    try:
        return model.model_validate(reshaped(value, strict_schema(model)))
    except (ValidationError, RecursionError):
        raise LlmFailure(Fault.MALFORMED) from None


def json_values(text: str) -> list[Any]:
    """The outermost objects and lists in a text, whatever fences or prose stand around them."""
    if len(text) > _LONGEST_REPLY:
        return []
    with suppress(ValueError, RecursionError):
        return [json.loads(text, strict=False)]
    with suppress(ValueError, RecursionError):
        return [json_repair.loads(stretch) for stretch in _bracketed(without_thinking(text))]
    return []


def _bracketed(text: str) -> Iterator[str]:
    """A stretch that is never closed is left out: how much of it is missing cannot be known."""
    depth = start = 0
    for mark in _STRING_OR_BRACKET.finditer(text):
        if mark[0] in ("[", "{"):
            start = start if depth else mark.start()
            depth += 1
        elif mark[0] in ("]", "}") and depth:
            depth -= 1
            if not depth:
                yield text[start : mark.end()]
