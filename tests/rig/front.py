"""A reverse proxy before a real server, which fails when it is told to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from becki_core.model.errors import BeckiError

_FORWARDED = ("authorization", "becki-", "idempotency-")


class Front(ThreadingHTTPServer):
    """`fault` is None, "down", "lose replies", a status, or a BeckiError to answer with."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.behind = server
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.fault = None
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        front, fault = self.server, self.server.fault
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        front.requests.append(self.path)
        if isinstance(fault, BeckiError):
            self._answer(fault.http_status, json.dumps({"error": fault.to_json()}).encode())
        elif isinstance(fault, int):
            self._answer(fault, b"<h1>Sorry</h1>")
        elif fault != "down":
            headers = {k: v for k, v in self.headers.items() if k.lower().startswith(_FORWARDED)}
            http = front.behind.http
            reply = http.request(self.command, self.path, content=body, headers=headers)
            if fault is None:
                self._answer(reply.status_code, reply.content)

    def do_GET(self):
        self.do_POST()

    def _answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
