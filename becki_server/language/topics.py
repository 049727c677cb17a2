"""Draws out of e5's vectors what their texts are about, with no model to run.

Its cosines say nearly as much of style as of subject. A linear map, fitted by
`training/fit_review_heads.py` to imitate the paraphrase model, takes most of the style away.
"""

from functools import cache
from pathlib import Path

import numpy as np

from becki_server.language.catalogue import EMBEDDING_MODEL
from becki_server.language.embedder import Vectors

MAP_PATH = Path(__file__).with_name("topic_map.npz")


def has_topics(model: str) -> bool:
    return model == EMBEDDING_MODEL.name


def topics(vectors: Vectors) -> Vectors:
    """A unit row for each of e5's. Unrelated texts have a cosine of about zero."""
    centre, matrix = _fitted()
    mapped = (vectors - centre) @ matrix
    unit: Vectors = mapped / np.linalg.norm(mapped, axis=-1, keepdims=True)
    return unit


@cache
def _fitted() -> tuple[Vectors, Vectors]:
    with np.load(MAP_PATH) as stored:
        return stored["centre"], stored["matrix"].astype(np.float32)
