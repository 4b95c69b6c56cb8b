"""Speaks to the stack as the API and the worker do. QUICK_FAULT="SERVICE KIND" makes one of them fail."""

import os
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class Health(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"status": "ready"}')


service = sys.argv[1].rpartition(".")[2]
faulty, _, fault = os.environ.get("QUICK_FAULT", "").partition(" ")
if service == faulty and fault == "explained":
    print("becausal: The store is newer than this code; upgrade Becausal.", flush=True)
    sys.exit(3)
if service == faulty and fault == "crash":
    raise RuntimeError("something unforeseen")
if service == faulty and fault == "port" and not Path("lost-once").exists():
    Path("lost-once").touch()
    sys.exit("[Errno 98] address already in use")

print(f"no_proxy={os.environ['no_proxy']}", flush=True)
if service == "api":
    HTTPServer(("127.0.0.1", int(sys.argv[3])), Health).serve_forever()
print("Worker ready", flush=True)
time.sleep(600)
