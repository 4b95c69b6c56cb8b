"""A local server that speaks Gemini's and OpenAI's protocols to the real SDKs.

    with FakeService() as service:
        ws = service.attach(ws)                  # or provider="gemini", and any other setting
        service.script({"sections": [1]}, "plain text", calls(search={"text": "x"}), Status(429))
        service.otherwise = lambda request: {"echo": request.data}

A reply is text, a dict or list (sent as JSON), one of the classes below, or a function of the request.
"""

import dataclasses
import json
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

INPUT_TOKENS, OUTPUT_TOKENS = 100, 20
SIGNATURE = "c2lnbmVk"


@dataclass
class Reply:
    text: str = ""
    calls: tuple = ()
    finish: str = "stop"
    """Or "length", or "blocked"."""
    counted: bool = True


@dataclass
class Status:
    code: int
    message: str = "no"
    headers: dict = field(default_factory=dict)
    details: tuple = ()
    """Gemini's: RetryInfo and ErrorInfo."""


@dataclass
class Raw:
    body: str
    content_type: str = "application/json"


HANG, HANG_UP = object(), object()
BLOCKED = Reply(finish="blocked")


def calls(**arguments_by_tool):
    return Reply(calls=tuple(arguments_by_tool.items()))


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def is_gemini(self):
        return ":generateContent" in self.path

    @property
    def instructions(self):
        if self.is_gemini:
            return "".join(part["text"] for part in self.body.get("systemInstruction", {}).get("parts", ()))
        return "".join(message["content"] for message in self.body["messages"] if message["role"] == "system")

    @property
    def texts(self):
        """What the user and the tools said, in order."""
        if not self.is_gemini:
            return [
                message["content"] for message in self.body["messages"] if message["role"] in ("user", "tool")
            ]
        parts = [
            part
            for content in self.body["contents"]
            if content["role"] == "user"
            for part in content["parts"]
        ]
        return [
            part["text"] if "text" in part else part["functionResponse"]["response"]["output"]
            for part in parts
        ]

    @property
    def data(self):
        """The keywords given to `ask`."""
        return json.loads(self.texts[0])

    @property
    def tools(self):
        tools = self.body.get("tools", ())
        if self.is_gemini:
            return [declared["name"] for tool in tools for declared in tool["functionDeclarations"]]
        return [tool["function"]["name"] for tool in tools]


class FakeService:
    def __init__(self):
        self.requests = []
        self.pauses = []
        """How long the client chose to wait, each time. Only the test's clock moved."""
        self.otherwise = Status(500, "nothing was scripted")
        self._script = deque()
        self._lock = threading.Lock()
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def script(self, *replies):
        self._script.extend(replies)

    def settings(self, provider="openai", **settings):
        from becausal.schema.llm import LlmSettings

        url = self.url + ("/v1" if provider == "openai" else "")
        defaults = {"model": "small", "api_key": "dummy-key", "requests_per_minute": 100_000}
        return LlmSettings(provider=provider, base_url=url, **defaults | settings)

    def attach(self, ws, provider="openai", *, reads_claims=False, **settings):
        """`ws` with this service as its LLM. Claims stay with the keyless reader unless `reads_claims`."""
        from becausal.server.wiring import with_llm

        def sleep(seconds):
            with self._lock:
                self.pauses.append(seconds)
                ws.clock.advance(seconds=seconds)

        configured = ws.settings.model_copy(update={"llm": self.settings(provider, **settings)})
        attached = with_llm(dataclasses.replace(ws, settings=configured), sleep)
        return attached if reads_claims else dataclasses.replace(attached, reader=ws.reader)

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            reply = self._script.popleft() if self._script else self.otherwise
        reply = reply(request) if callable(reply) else reply
        reply = json.dumps(reply) if isinstance(reply, dict | list) else reply
        return Reply(reply) if isinstance(reply, str) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        reply = self.server.service.reply_to(request)
        if reply is HANG:
            self.server.service.closing.wait()
        elif isinstance(reply, Raw):
            self._send(200, reply.body, {"content-type": reply.content_type})
        elif isinstance(reply, Status):
            error = {"code": reply.code, "message": reply.message, "details": reply.details}
            self._send(reply.code, json.dumps({"error": error}), reply.headers)
        elif reply is not HANG_UP:
            self._send(200, json.dumps(_gemini(reply) if request.is_gemini else _openai(reply)), {})

    def _send(self, status, text, headers):
        content = text.encode()
        self.send_response(status)
        for name, value in (
            {"content-type": "application/json", "content-length": len(content)} | headers
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def _openai(reply):
    made = [
        {"id": f"call_{n}", "type": "function", "function": {"name": name, "arguments": _written(arguments)}}
        for n, (name, arguments) in enumerate(reply.calls)
    ]
    message = {"role": "assistant", "content": reply.text or None} | ({"tool_calls": made} if made else {})
    finish = "tool_calls" if made else reply.finish.replace("blocked", "content_filter")
    usage = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
    body = {"id": "chat", "object": "chat.completion", "created": 0, "model": "small"}
    body["choices"] = [{"index": 0, "message": message, "finish_reason": finish}]
    return body | ({"usage": usage | {"total_tokens": sum(usage.values())}} if reply.counted else {})


def _written(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _gemini(reply):
    parts = [{"text": reply.text}] if reply.text else []
    parts += [
        {"functionCall": {"name": n, "args": args}, "thoughtSignature": SIGNATURE} for n, args in reply.calls
    ]
    finish = {"stop": "STOP", "length": "MAX_TOKENS", "blocked": "SAFETY"}[reply.finish]
    usage = {
        "promptTokenCount": INPUT_TOKENS,
        "candidatesTokenCount": OUTPUT_TOKENS - 5,
        "thoughtsTokenCount": 5,
    }
    body = {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": finish}]}
    return body | ({"usageMetadata": usage} if reply.counted else {})
