"""An OpenAI-compatible endpoint on loopback that does as it is told, and a server to use it."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from becki_server.language.models import Models
from becki_server.serving.server import use_endpoints
from tests.rig.places import CACHE
from tests.rig.server import Server


class ModelHost(ThreadingHTTPServer):
    """`chat` is given the data that was shown, and `embed` the texts. `fault` overrides both."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.chat = lambda _: {"entries": [], "verdicts": [], "answer": "", "rows": []}
        self.embed = self.fault = None
        self.requests, self.headers = [], []
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A call that is given up half way is what several tests are about."""

    @property
    def shown(self):
        chats = (own["messages"] for own in self.requests if "messages" in own)
        return [json.loads(messages[-1]["content"]) for messages in chats]

    @property
    def everything_sent(self):
        return json.dumps(self.requests, ensure_ascii=False)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        host = self.server
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        host.requests.append(self.body)
        host.headers.append(self.headers)
        if host.fault:
            host.fault(self)
        else:
            self.behave()

    def behave(self):
        if self.path == "/v1/embeddings":
            vectors = enumerate(self.server.embed(self.body["input"]))
            data = [{"index": n, "embedding": list(map(float, own))} for n, own in vectors]
            self.reply(200, json.dumps({"data": data[::-1]}).encode())
        else:
            self.say(json.dumps(self.server.chat(json.loads(self.body["messages"][-1]["content"]))))

    def say(self, content):
        self.reply(200, json.dumps({"choices": [{"message": {"content": content}}]}).encode())

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def server_with_endpoints(database_url, loaded, **settings):
    """With models of its own, as the shared ones must stay without an endpoint."""
    models = Models(CACHE)
    server = Server(database_url, models, **settings)
    use_endpoints(models, server.database, server.services.configuration)
    models.reranker = loaded.reranker
    if not models.embeds_elsewhere:
        models.embedder = loaded.embedder
    models.start()
    models.wait()
    try:
        with server:
            yield server
    finally:
        models.close()
