"""Stands between a client and the test's server, and fails as a network does."""

import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


class Relay:
    """Each request meets the next of `script`, or else `mode`: "up", "down", "mute" or "lost"."""

    def __init__(self, target):
        self.target, self.mode, self.script = target, "up", deque()
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.relay = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        relay, body = self.server.relay, self.rfile.read(int(self.headers["content-length"]))
        mode = relay.script.popleft() if relay.script else relay.mode
        if mode == "mute":
            relay.closing.wait()
        if mode in ("down", "mute"):
            return
        headers = {name: self.headers[name] for name in ("authorization", "content-type")}
        reply = httpx.post(
            relay.target + self.path,
            content=body,
            headers=headers,
            timeout=None,
            trust_env=False,
            verify=False,
        )
        if mode != "lost":
            self.send_response(reply.status_code)
            self.send_header("content-length", str(len(reply.content)))
            self.end_headers()
            self.wfile.write(reply.content)

    def log_message(self, *_):
        pass
