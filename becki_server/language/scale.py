"""Brings another model's vectors to e5's scale.

Every threshold in Becki is a cosine of e5's, which gives unrelated texts about 0.75 where other
models give 0.1 or 0.9. So a model's vectors are centred and get one more dimension, which sets
their products on that scale. The order of nearness stays the model's own.
"""

import math
from dataclasses import dataclass

import numpy as np

from becki_server.language.embedder import Vectors

# A change to these, or to the figures below, changes the vectors, and needs a new `SCALE_VERSION`.
_PAIRS = (
    ("Where are uploads kept?", "Files that customers send go to an S3 bucket in Frankfurt."),
    ("When do we ship?", "Releases go out every second Tuesday, after the smoke tests."),
    ("Why was the queue replaced?", "We left RabbitMQ because it lost messages under load."),
    ("Who writes the launch post?", "Amara will draft the blog announcement by Monday."),
    ("How do people log in?", "Sign-in is by a link sent to the user's email address."),
    ("What slowed the build?", "Compiling took nine minutes until the cache was turned on."),
    ("Which font does the site use?", "Headings and body text are both set in Inter."),
    ("How much is the team plan?", "The price for teams is twelve euros a seat each month."),
    ("What did the doctor say?", "The knee needs six weeks of rest and physiotherapy."),
    ("How are dates stored?", "All timestamps are saved in UTC and converted for display."),
    ("Is the flight booked?", "I have tickets to Lisbon for the ninth of May."),
    ("What crashes the phone app?", "On Android, rotating the screen during a scan kills it."),
)
SCALE_VERSION = 1
# About what e5 gives two of those answers, and a question with another's answer.
_BETWEEN, UNRELATED = 0.75, 0.74
# Where a question's own answer is put: near enough to be found with no word in common.
CLOSE = 0.85
# A model that hardly tells those apart must not have its noise blown up.
_LEAST_GAP = 0.15

# The first questions again, in scripts that share no letter with their answers.
_TRANSLATED = (
    "アップロードされたファイルはどこに保存されますか",
    "Когда выходят новые версии",
    "为什么更换了消息队列",
    "ブログの発表記事は誰が書きますか",
    "Как пользователи входят в систему",
    "什么拖慢了编译",
)
SAMPLES = (*(text for pair in _PAIRS for text in pair), *_TRANSLATED)


@dataclass(frozen=True)
class Scale:
    centre: Vectors
    slope: float
    is_multilingual: bool

    @classmethod
    def fit(cls, samples: Vectors) -> "Scale":
        """Given the model's unit vector for each of `SAMPLES`."""
        english = 2 * len(_PAIRS)
        centre = samples[:english].mean(axis=0)
        centred = unit(samples - centre)
        answers = centred[1:english:2].T
        cosines = centred[0:english:2] @ answers
        # Texts that had no part in the centre are at about 0 from each other.
        unrelated = float(cosines[~np.eye(len(_PAIRS), dtype=bool)].mean())
        gap = max(float(cosines.diagonal().mean()) - unrelated, _LEAST_GAP)
        is_right = (centred[english:] @ answers).argmax(axis=1) == range(len(_TRANSLATED))
        return cls(centre, (CLOSE - UNRELATED) / gap, bool(is_right.mean() > 0.5))

    def query(self, vector: Vectors) -> Vectors:
        scaled = unit(vector - self.centre) * self.slope / math.sqrt(1 - _BETWEEN)
        return np.append(scaled, UNRELATED / math.sqrt(_BETWEEN)).astype(np.float32)

    def passages(self, vectors: Vectors) -> Vectors:
        scaled = np.full((len(vectors), len(self.centre) + 1), math.sqrt(_BETWEEN), np.float32)
        scaled[:, :-1] = unit(vectors - self.centre) * math.sqrt(1 - _BETWEEN)
        return scaled


def unit(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / np.maximum(lengths, 1e-12)).astype(np.float32)
