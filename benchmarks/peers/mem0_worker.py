"""Runs in mem0's environment, and keeps its store in the working folder."""

import json
import sys
import time
from pathlib import Path

from fastembed import SparseTextEmbedding
from mem0 import Memory
from mem0.utils.spacy_models import get_nlp_full, get_nlp_lemma
from spacy.lang.en import STOP_WORDS

USER = "user"
BM25 = "Qdrant/bm25"


class Prefixing:
    """mem0 says what each text is for, but its OpenAI embedder has no setting for prefixes."""

    def __init__(self, embedder, query, passage):
        self.ready = {}
        self._embedder, self._query, self._passage = embedder, query, passage

    def embed(self, text, memory_action=None):
        return self.ready.pop(text, None) or self._embedder.embed(self._with(text, memory_action))

    def embed_batch(self, texts, memory_action="add"):
        return self._embedder.embed_batch([self._with(text, memory_action) for text in texts])

    def _with(self, text, memory_action):
        return (self._query if memory_action == "search" else self._passage) + text


class Worker:
    def open(self, url, dimensions, query, passage, download):
        """Says whether BM25 has its own model, which is nothing but lists of stop words."""
        local = {"api_key": "none", "openai_base_url": url}
        store = {"path": str(Path("qdrant").absolute()), "embedding_model_dims": dimensions}
        self._memory = Memory.from_config(
            {
                "embedder": {"provider": "openai", "config": local},
                # It is never called.
                "llm": {"provider": "openai", "config": local},
                "vector_store": {"provider": "qdrant", "config": store},
            }
        )
        self._memory.embedding_model = Prefixing(self._memory.embedding_model, query, passage)
        # mem0 would go on without these, and do worse.
        assert get_nlp_full()
        assert get_nlp_lemma()
        if download and self._memory.vector_store._get_bm25_encoder():
            return True
        encoder = SparseTextEmbedding(BM25, specific_model_path=".", stopwords=STOP_WORDS)
        self._memory.vector_store._bm25_encoder = encoder
        return False

    def load(self, texts, refs, vectors):
        self._memory.embedding_model.ready = dict(zip(texts, vectors, strict=True))
        for text, ref in zip(texts, refs, strict=True):
            self._memory.add(text, user_id=USER, metadata=ref and {"ref": ref}, infer=False)

    def search(self, question, limit):
        began = time.perf_counter()
        found = self._memory.search(question, top_k=limit, filters={"user_id": USER})["results"]
        seconds = time.perf_counter() - began
        return [(own.get("metadata") or {}).get("ref") for own in found], seconds

    def write(self, text):
        began = time.perf_counter()
        assert self._memory.add(text, user_id=USER, infer=False)["results"]
        return time.perf_counter() - began


if __name__ == "__main__":
    worker, replies, sys.stdout = Worker(), sys.stdout, sys.stderr
    for asked in map(json.loads, sys.stdin):
        result = getattr(worker, asked["method"])(**asked["params"])
        print(json.dumps({"id": asked["id"], "result": result}), file=replies, flush=True)
