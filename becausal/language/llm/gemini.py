"""Google's Gemini. Its safety filters stay as the provider set them."""

from itertools import groupby

import httpx
from google import genai
from google.genai import errors, types

from becausal.language.llm.provider import Request, Response, fault_of, retry_hint, seconds_in
from becausal.language.prompts import strict_schema
from becausal.schema.llm import Fault, LlmFailure, LlmSettings, Message, Tool, ToolCall, Usage
from becausal.schema.protocols import Clock

# Given outright, since the SDK would let other variables in the environment choose an address.
_GOOGLE = "https://generativelanguage.googleapis.com/"
_FILTERS = ("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR")
_FAULT_OF_FINISH = {"STOP": None, "MAX_TOKENS": Fault.TRUNCATED} | dict.fromkeys(_FILTERS, Fault.BLOCKED)


class Gemini:
    def __init__(self, settings: LlmSettings, clock: Clock) -> None:
        self._model, self._clock = settings.model_name, clock
        options = types.HttpOptions(
            base_url=str(settings.base_url or _GOOGLE),
            # Documents go to the address that was configured, and to no other.
            httpx_client=httpx.Client(follow_redirects=False),
            retry_options=types.HttpRetryOptions(attempts=1),
        )
        self._client = genai.Client(enterprise=False, api_key=settings.key, http_options=options)

    def send(self, request: Request, timeout: float) -> Response:
        try:
            return _response(
                self._client.models.generate_content(
                    model=self._model, contents=[*_contents(request)], config=_config(request, timeout)
                )
            )
        except httpx.TimeoutException:
            raise LlmFailure(Fault.TIMEOUT) from None
        except errors.APIError as error:
            raise self._failure(error) from None
        except (httpx.HTTPError, ValueError, TypeError, AttributeError):
            # No connection, or something other than Gemini answered.
            raise LlmFailure(Fault.UNREACHABLE) from None

    def _failure(self, error: errors.APIError) -> LlmFailure:
        body = error.details.get("error") if isinstance(error.details, dict) else None
        listed = body.get("details") if isinstance(body, dict) else None
        details = [detail for detail in listed or () if isinstance(detail, dict)]
        # Google answers a bad key with 400.
        if any(detail.get("reason") == "API_KEY_INVALID" for detail in details):
            return LlmFailure(Fault.DENIED)
        delays = [seconds_in(str(detail.get("retryDelay"))) for detail in details]
        hints = [*delays, retry_hint(error.response.headers, self._clock.now())]
        return LlmFailure(fault_of(error.code), max((h for h in hints if h is not None), default=None))


def _config(request: Request, timeout: float) -> types.GenerateContentConfig:
    """The temperature is left alone: Google advises against lowering it for models that think."""
    declared = [_declaration(tool) for tool in request.tools]
    return types.GenerateContentConfig(
        system_instruction=request.instructions or None,
        max_output_tokens=request.most_tokens,
        response_mime_type="application/json" if request.schema else None,
        response_json_schema=request.schema,
        tools=[types.Tool(function_declarations=declared)] if declared else None,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        http_options=types.HttpOptions(timeout=max(int(timeout * 1000), 1)),
    )


def _declaration(tool: Tool) -> types.FunctionDeclaration:
    schema = strict_schema(tool.arguments) if tool.arguments.model_fields else None
    return types.FunctionDeclaration(
        name=tool.name, description=tool.description, parameters_json_schema=schema
    )


def _contents(request: Request) -> list[types.Content]:
    """The results of one turn's calls must come back together, as one content."""
    return [
        types.Content(
            role="model" if role == "assistant" else "user",
            parts=[part for message in messages for part in _parts(message)],
        )
        for role, messages in groupby(request.messages, key=lambda message: message.role)
    ]


def _parts(message: Message) -> list[types.Part]:
    if message.native:
        return types.Content.model_validate(message.native).parts or []
    if call := message.answers:
        result = types.FunctionResponse(id=call.id or None, name=call.name, response={"output": message.text})
        return [types.Part(function_response=result)]
    return [types.Part(text=message.text)]


def _response(reply: types.GenerateContentResponse) -> Response:
    if reply.prompt_feedback and reply.prompt_feedback.block_reason:
        return Response(Message(role="assistant"), _usage(reply), Fault.BLOCKED)
    if not reply.candidates:
        raise LlmFailure(Fault.UNREACHABLE)
    candidate = reply.candidates[0]
    finish = candidate.finish_reason.value if candidate.finish_reason else "STOP"
    message = _message(candidate.content or types.Content())
    return Response(message, _usage(reply), _FAULT_OF_FINISH.get(finish, Fault.MALFORMED))


def _message(content: types.Content) -> Message:
    parts = content.parts or []
    called = [part.function_call for part in parts if part.function_call]
    return Message(
        role="assistant",
        text="".join(part.text for part in parts if part.text and not part.thought),
        calls=tuple(ToolCall(id=c.id or "", name=c.name or "", arguments=c.args or {}) for c in called),
        native=content.model_dump(exclude_none=True),
    )


def _usage(reply: types.GenerateContentResponse) -> Usage | None:
    counted = reply.usage_metadata
    if not (counted and counted.prompt_token_count):
        return None
    output = (counted.candidates_token_count or 0) + (counted.thoughts_token_count or 0)
    return Usage(input_tokens=counted.prompt_token_count, output_tokens=output)
