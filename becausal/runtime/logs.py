"""Logs as JSON lines that carry the trace id, and hold no secret and no document's text.

Nobody can vouch for what a library puts in a message, or for what an exception quotes. So only our own
messages and the HTTP server's are kept; of the rest a line says where it came from, and of an
exception, its type and its frames.
"""

import json
import logging
import os
import re
import sys
import traceback
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

from becausal.runtime import tracing
from becausal.schema.errors import Unavailable

_TRUSTED = ("becausal", "uvicorn", "opentelemetry")
_SECRET_NAME = re.compile(r"(PASSWORD|SECRET|TOKEN|KEY|HEADERS|WEBHOOK_URL)$|_SECRET_")
_SECRET_FORM = re.compile(r"bc_[\w-]{20,}|(?<=://)[^/@\s]*:[^/@\s]+(?=@)|(?<=[Bb]earer )\S+")
_SHORTEST_SECRET = 8
_MOST_FRAMES = 25


class JsonLines(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service
        named = (value for name, value in os.environ.items() if _SECRET_NAME.search(name))
        self._secrets = sorted((s for s in named if len(s) >= _SHORTEST_SECRET), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            "message": self._redacted(_message(record)),
            "trace_id": tracing.trace_id(),
            "error": _described(record.exc_info[1]) if record.exc_info and record.exc_info[1] else None,
        }
        return json.dumps({name: value for name, value in line.items() if value is not None})

    def _redacted(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return _SECRET_FORM.sub("***", text)


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] in _TRUSTED:
        return record.getMessage().strip()
    return f"A library's message from {_place(record.pathname, record.lineno)} is left out."


def _described(error: BaseException, depth: int = 3) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)[-_MOST_FRAMES:]
    described: dict[str, Any] = {
        "type": type(error).__name__,
        "frames": [f"{_place(frame.filename, frame.lineno)} in {frame.name}" for frame in frames],
    }
    if isinstance(error, Unavailable):
        described["message"] = str(error)
    if isinstance(code := getattr(error, "code", None), str) and code.startswith("Neo."):
        described["code"] = code
    if depth and (cause := error.__cause__ or error.__context__):
        described["cause"] = _described(cause, depth - 1)
    return described


def _place(path: str, line: int | None) -> str:
    return f"{'/'.join(PurePath(path).parts[-3:])}:{line}"


def configure(service: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonLines(service))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("becausal").setLevel(logging.INFO)
    # The driver reports each retry, and our own error says it once.
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)
    logging.captureWarnings(True)
    # Otherwise these libraries would print through handlers of their own.
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
