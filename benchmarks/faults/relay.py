"""Between the user's machine and a hosted server, where replies get lost."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2

_OF_ONE_HOP = ("host", "connection", "content-length", "transfer-encoding", "content-encoding")
_WRITES = ("/becki_ingest", "/becki_resolve", "/becki_forget", "/sources", "/files/remove")


class Relay(ThreadingHTTPServer):
    """While `on_loss` is set, it gets the server's reply to each write, and the client none."""

    def __init__(self, server_url):
        super().__init__(("127.0.0.1", 0), _Forwarding)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.behind = httpx2.Client(base_url=server_url, timeout=150, trust_env=False)
        self.on_loss = None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Forwarding(BaseHTTPRequestHandler):
    def do_POST(self):
        # Either side may be killed at any time, and the other then sees the connection close.
        with suppress(OSError, httpx2.TransportError):
            relay, body = self.server, self.rfile.read(int(self.headers["Content-Length"] or 0))
            headers = _end_to_end(self.headers)
            reply = relay.behind.request(self.command, self.path, content=body, headers=headers)
            if (on_loss := relay.on_loss) and reply.is_success and self.path.endswith(_WRITES):
                on_loss(json.loads(body), reply.json())
                return
            self.send_response(reply.status_code)
            for name, value in _end_to_end(reply.headers).items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(reply.content)))
            self.end_headers()
            self.wfile.write(reply.content)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass


def _end_to_end(headers):
    return {name: value for name, value in headers.items() if name.lower() not in _OF_ONE_HOP}
