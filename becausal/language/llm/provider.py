"""What a provider does: one request, one reply, and no retry of its own."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Protocol

from becausal.language.prompts import as_json, strict_schema
from becausal.schema.llm import Fault, Message, Tool, Usage

_BYTES_A_TOKEN = 3.5
_FAULT_OF_STATUS = {
    401: Fault.DENIED,
    402: Fault.RATE_LIMITED,
    403: Fault.DENIED,
    404: Fault.NO_SUCH_MODEL,
    408: Fault.TIMEOUT,
    429: Fault.RATE_LIMITED,
    504: Fault.TIMEOUT,
}


@dataclass(frozen=True)
class Request:
    instructions: str
    messages: Sequence[Message]
    most_tokens: int
    schema: dict[str, Any] | None = None
    tools: Sequence[Tool] = ()

    @property
    def input_tokens(self) -> int:
        """An estimate."""
        tools = (as_json([tool.name, tool.description, strict_schema(tool.arguments)]) for tool in self.tools)
        return tokens_in(self.instructions + "".join(tools)) + sum(map(message_tokens, self.messages))


@dataclass(frozen=True)
class Response:
    message: Message
    usage: Usage | None
    """None if the server did not say."""
    fault: Fault | None = None
    """A blocked or unfinished reply is no use, but is still paid for."""


class Provider(Protocol):
    def send(self, request: Request, timeout: float) -> Response:
        """Raises `LlmFailure` when there is no reply."""


def tokens_in(text: str) -> int:
    """A little more than most tokenizers make of English. Counting bytes allows for other scripts."""
    return math.ceil(len(text.encode("utf-8", "replace")) / _BYTES_A_TOKEN)


def message_tokens(message: Message) -> int:
    return tokens_in(message.text + "".join(as_json(call) for call in message.calls))


def fault_of(status: int) -> Fault:
    return _FAULT_OF_STATUS.get(status, Fault.REFUSED if 400 <= status < 500 else Fault.UNREACHABLE)


def retry_hint(headers: Mapping[str, str], now: datetime) -> float | None:
    """The seconds that a server asks us to wait, which it may give as a date."""
    if (milliseconds := seconds_in(headers.get("retry-after-ms"))) is not None:
        return milliseconds / 1000
    hint = headers.get("retry-after")
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(hint or "")
        return max((moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds(), 0.0)
    return seconds_in(hint)


def seconds_in(text: str | None) -> float | None:
    with suppress(ValueError):
        seconds = float((text or "").removesuffix("s"))
        return seconds if 0 <= seconds < math.inf else None
    return None
