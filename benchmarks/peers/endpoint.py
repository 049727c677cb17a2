"""Becki's embedding model for the peers, as an OpenAI-compatible endpoint on loopback."""

import base64
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from becki_server.language.embedder import Vectors
from benchmarks.peers.kept_vectors import KeptVectors

QUERY, PASSAGE = "query: ", "passage: "


@contextmanager
def serving(embedder: KeptVectors) -> Iterator[str]:
    """Its address. A text without the model's prefix is refused, so no peer is run handicapped."""

    def embed(text: str) -> Vectors:
        if text.startswith(QUERY):
            return embedder.embed_query(text.removeprefix(QUERY))
        return embedder.embed_passages([text.removeprefix(PASSAGE)])[0]

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            texts = [asked["input"]] if isinstance(asked["input"], str) else asked["input"]
            if not all(text.startswith((QUERY, PASSAGE)) for text in texts):
                self.send_error(400, "A text lacks its prefix")
                return
            is_packed = asked.get("encoding_format") == "base64"
            vectors = (
                base64.b64encode(own.tobytes()).decode() if is_packed else own.tolist()
                for own in map(embed, texts)
            )
            data = [{"index": place, "embedding": own} for place, own in enumerate(vectors)]
            body = json.dumps({"object": "list", "model": asked["model"], "data": data}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
