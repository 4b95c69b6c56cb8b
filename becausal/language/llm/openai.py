"""Any server that speaks OpenAI's chat completions: Ollama, vLLM, llama.cpp, or OpenAI's own."""

import json
from typing import Any

import openai
from openai.types.chat import ChatCompletion

from becausal.language.llm.provider import Request, Response, fault_of, retry_hint
from becausal.language.llm.repair import json_values
from becausal.language.prompts import as_json, strict_schema
from becausal.schema.base import new_id
from becausal.schema.llm import Fault, LlmFailure, LlmSettings, Message, Tool, ToolCall, Usage
from becausal.schema.protocols import Clock

Json = dict[str, Any]

_FAULT_OF_FINISH = {"length": Fault.TRUNCATED, "content_filter": Fault.BLOCKED}
_BLOCKING_CODES = {"content_filter", "content_policy_violation", "invalid_prompt"}
# Servers differ in what they take, and say so only by refusing. Each option has the words that name it.
_OPTIONS = {
    "json_schema": ("json_schema", "response_format"),
    "json_object": ("json_object", "response_format"),
    "temperature": ("temperature",),
    "max_tokens": ("max_completion_tokens",),
}
# With no key given the SDK would take OPENAI_API_KEY, which was not meant for this server.
_NO_KEY = "none"


class OpenAiCompatible:
    def __init__(self, settings: LlmSettings, clock: Clock) -> None:
        self._model, self._clock = settings.model_name, clock
        self._refused: set[str] = set()
        self._client = openai.OpenAI(
            base_url=str(settings.base_url),
            api_key=settings.key or _NO_KEY,
            max_retries=0,
            # Documents go to the address that was configured, and to no other.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        self._client.organization = self._client.project = None

    def send(self, request: Request, timeout: float) -> Response:
        try:
            return _response(self._create(request, timeout))
        except openai.APITimeoutError:
            raise LlmFailure(Fault.TIMEOUT) from None
        except openai.APIConnectionError:
            raise LlmFailure(Fault.UNREACHABLE) from None
        except openai.APIStatusError as error:
            fault = Fault.BLOCKED if str(error.code) in _BLOCKING_CODES else fault_of(error.status_code)
            raise LlmFailure(fault, retry_hint(error.response.headers, self._clock.now())) from None
        except (openai.OpenAIError, ValueError, TypeError, AttributeError, LookupError):
            # The SDK does not check a reply's shape, and a proxy may answer with anything.
            raise LlmFailure(Fault.UNREACHABLE) from None

    def _create(self, request: Request, timeout: float) -> ChatCompletion:
        while True:
            offered = [name for name in _OPTIONS if name not in self._refused]
            body = _body(request, offered)
            try:
                reply: ChatCompletion = self._client.chat.completions.create(
                    model=self._model, timeout=timeout, **body
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                if not (option := _refused_option(error.message, body, offered)):
                    raise
                self._refused.add(option)
            else:
                return reply


def _refused_option(complaint: str, body: Json, offered: list[str]) -> str | None:
    sent = {*body, body.get("response_format", {}).get("type")}
    named = (name for name in offered if any(words in complaint.lower() for words in _OPTIONS[name]))
    return next((name for name in named if name in sent), None)


def _body(request: Request, offered: list[str]) -> Json:
    system = [{"role": "system", "content": request.instructions}] if request.instructions else []
    body: Json = {"messages": [*system, *map(_message, request.messages)]}
    body["max_tokens" if "max_tokens" in offered else "max_completion_tokens"] = request.most_tokens
    if "temperature" in offered:
        body["temperature"] = 0
    if request.tools:
        body["tools"] = [_tool(tool) for tool in request.tools]
    if request.schema and "json_schema" in offered:
        schema = {"name": "reply", "schema": request.schema, "strict": True}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif request.schema and "json_object" in offered:
        body["response_format"] = {"type": "json_object"}
    return body


def _tool(tool: Tool) -> Json:
    described = {"name": tool.name, "description": tool.description}
    return {"type": "function", "function": described | {"parameters": strict_schema(tool.arguments)}}


def _message(message: Message) -> Json:
    plain: Json = {"role": message.role, "content": message.text}
    if message.answers:
        return plain | {"tool_call_id": message.answers.id}
    extras = message.native or {}
    calls = [
        {
            "id": call.id,
            "type": "function",
            "function": {"name": call.name, "arguments": as_json(call.arguments)},
        }
        | extras.get(call.id, {})
        for call in message.calls
    ]
    return plain | {"tool_calls": calls} if calls else plain


def _response(completion: ChatCompletion) -> Response:
    choice = completion.choices[0]
    sent = [call for call in choice.message.tool_calls or () if call.type != "custom"]
    calls = [
        ToolCall(
            id=call.id or new_id("call"),
            name=call.function.name,
            arguments=_arguments(call.function.arguments),
        )
        for call in sent
    ]
    extras = {call.id: original.model_extra or {} for call, original in zip(calls, sent, strict=True)}
    message = Message(role="assistant", text=_text(choice.message.content), calls=tuple(calls), native=extras)
    fault = Fault.BLOCKED if choice.message.refusal else _FAULT_OF_FINISH.get(choice.finish_reason)
    return Response(message, _usage(completion), fault)


def _text(content: str | list[Json] | None) -> str:
    """Some servers send the text in parts."""
    return "".join(part.get("text", "") for part in content) if isinstance(content, list) else content or ""


def _arguments(written: object) -> Json:
    text = written if isinstance(written, str) else json.dumps(written)
    return next((value for value in json_values(text) if isinstance(value, dict)), {})


def _usage(completion: ChatCompletion) -> Usage | None:
    counted = completion.usage
    if not (counted and counted.prompt_tokens):
        return None
    # The total holds thinking, which some servers leave out of the completion's count.
    output = max(counted.completion_tokens or 0, (counted.total_tokens or 0) - counted.prompt_tokens)
    return Usage(input_tokens=counted.prompt_tokens, output_tokens=output)
