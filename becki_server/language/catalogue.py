"""The text models that Becki runs, and where each lies once built."""

from dataclasses import dataclass
from pathlib import Path

GRAPH_FILE = "model.onnx"
TABLE_FILE = "model.table"
TOKENIZER_FILE = "tokenizer.json"
PIECES_FILE = "model.pieces"

# Raise this when the graph's output changes: caches are rebuilt and vectors get a new name.
BUILD_VERSION = 1


@dataclass(frozen=True)
class HubModel:
    repository: str
    revision: str
    scores_pairs: bool

    @property
    def name(self) -> str:
        return f"{self.repository.rpartition('/')[2]}-{self.revision[:7]}-q{BUILD_VERSION}"

    def folder(self, cache: Path) -> Path:
        return cache / "models" / self.name


EMBEDDING_MODEL = HubModel(
    "intfloat/e5-small-v2", "ffb93f3bd4047442299a41ebb6fa998a38507c52", scores_pairs=False
)
MULTILINGUAL_MODEL = HubModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    scores_pairs=False,
)
RERANKING_MODEL = HubModel(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    scores_pairs=True,
)
PARAPHRASE_MODEL = HubModel(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    scores_pairs=False,
)
# Only review needs this one, so it is fetched when first there are entries to compare.
INFERENCE_MODEL = HubModel(
    "cross-encoder/nli-deberta-v3-xsmall",
    "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    scores_pairs=True,
)
# DeBERTa buckets greater distances by their logarithm, which its graph here leaves out.
INFERENCE_TOKENS = 128
MODELS_BY_NAME = {
    model.name: model
    for model in (
        EMBEDDING_MODEL,
        MULTILINGUAL_MODEL,
        RERANKING_MODEL,
        PARAPHRASE_MODEL,
        INFERENCE_MODEL,
    )
}
