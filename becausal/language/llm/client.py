"""The three ways to ask: for a typed reply, for plain text, and for the next turn of a talk with tools."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from redis import Redis

from becausal.language.llm.line import Line, Meter
from becausal.language.llm.provider import Request
from becausal.language.llm.repair import parse, without_thinking
from becausal.language.prompts import Prompt, Reply, as_json
from becausal.runtime import metrics
from becausal.runtime.cache import CacheEntry
from becausal.runtime.telemetry import span
from becausal.schema.base import content_hash
from becausal.schema.llm import Fault, LlmFailure, LlmSettings, Message, Tool

_FORM = "Reply with one JSON object and nothing else. It must be an instance of this JSON Schema:"
_AGAIN = "That was not the JSON asked for. Reply again, with the filled-in object only, not its schema."
_LONGEST_ECHO = 1000


@dataclass(frozen=True)
class Llm:
    """Safe to share between threads. Each call is a span, and every failure is an `LlmFailure`."""

    settings: LlmSettings
    redis: Redis
    line: Line
    record: Callable[[Prompt[Any]], None]
    """Called with each prompt before it is sent."""
    deadline: datetime | None = None
    """Set on a copy, for work that has a time limit of its own."""
    tuned: Callable[[Prompt[Any]], str | None] = lambda _: None
    """Gives the instructions that stand in for a prompt's own, if there are any."""

    @property
    def name(self) -> str:
        return f"{self.settings.provider}/{self.settings.model_name}"

    def ask(self, prompt: Prompt[Reply], /, **data: object) -> Reply:
        """The reply has the right shape. Whether it is true is for the caller to check."""
        prompt = self.in_force(prompt)
        request = request_for(prompt, data)
        entry = self._entry(prompt.label, request)
        entry.count_lookup(entry.reply is not None)
        with self._call(prompt.label, cached=entry.reply is not None) as meter:
            if entry.reply is not None:
                return parse(entry.reply, prompt.reply)
            self.record(prompt)
            reply = self._well_formed(request, prompt.reply, meter)
            entry.keep(reply.model_dump_json())
            return reply

    def is_cached(self, prompt: Prompt[Any], /, **data: object) -> bool:
        prompt = self.in_force(prompt)
        return self._entry(prompt.label, request_for(prompt, data)).reply is not None

    def in_force(self, prompt: Prompt[Reply]) -> Prompt[Reply]:
        """Another wording has another label, so it is recorded, and cached, apart."""
        instructions = self.tuned(prompt)
        return replace(prompt, instructions=instructions) if instructions else prompt

    def complete(
        self, purpose: str, messages: Sequence[Message], instructions: str = "", most_tokens: int = 4096
    ) -> str:
        """For a library that brings its own prompts. Not cached, as only it can tell a good reply."""
        with self._call(purpose) as meter:
            reply = self._send(Request(instructions, messages, most_tokens), meter)
            if text := without_thinking(reply.text):
                return text
            raise LlmFailure(Fault.MALFORMED)

    def turn(
        self,
        prompt: Prompt[Any],
        messages: Sequence[Message],
        tools: Sequence[Tool],
        deadline: datetime | None = None,
    ) -> Message:
        """Append the reply to `messages`, then one message that `answers` each of its calls."""
        prompt = self.in_force(prompt)
        with self._call(prompt.label) as meter:
            self.record(prompt)
            return self._send(
                Request(prompt.text, messages, prompt.most_tokens, tools=tools), meter, deadline
            )

    def _well_formed(self, request: Request, model: type[Reply], meter: Meter) -> Reply:
        first = ""
        try:
            return parse(first := self._send(request, meter).text, model)
        except LlmFailure as failure:
            if failure.fault is not Fault.MALFORMED:
                raise
        # The same request would bring the same reply.
        echo = Message(role="assistant", text=without_thinking(first)[:_LONGEST_ECHO] or "…")
        again = replace(request, messages=[*request.messages, echo, Message(role="user", text=_AGAIN)])
        return parse(self._send(again, meter).text, model)

    def _send(self, request: Request, meter: Meter, deadline: datetime | None = None) -> Message:
        metrics.CONTEXT_USE.observe(request.input_tokens / self.settings.context_tokens)
        response = self.line.send(request, meter, deadline or self.deadline)
        if response.fault:
            raise LlmFailure(response.fault)
        return response.message

    def _entry(self, label: str, request: Request) -> CacheEntry:
        key = content_hash(as_json([self.name, self.settings.base_url, label, request.messages[0].text]))
        return CacheEntry(self.redis, key, timedelta(days=self.settings.cache_days), "llm")

    @contextmanager
    def _call(self, prompt: str, *, cached: bool = False) -> Iterator[Meter]:
        with span("llm", engine=self.name, prompt=prompt, cached=cached) as step:
            try:
                yield Meter(step, self.settings)
            except LlmFailure as failure:
                step.note(fault=failure.fault.value)
                raise


def request_for(prompt: Prompt[Any], data: dict[str, object]) -> Request:
    """The schema is spelt out too, since a server that enforces it does not always show it to the model."""
    instructions = f"{prompt.text}\n\n{_FORM}\n{as_json(prompt.schema)}"
    return Request(
        instructions, [Message(role="user", text=as_json(data))], prompt.most_tokens, prompt.schema
    )
