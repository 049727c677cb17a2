"""Natural language inference: does one statement contradict another, or follow from it?"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from becki_server.language.catalogue import INFERENCE_MODEL, INFERENCE_TOKENS
from becki_server.language.encoder import Encoder
from becki_server.language.models import Models
from becki_server.language.on_demand import OnDemand

# Three of the pair's tokens are separators.
_TOKENS_OF_EACH = (INFERENCE_TOKENS - 3) // 2
# A pair is met from both ends. These go when the model does.
_REMEMBERED = 8_192


class Reading(NamedTuple):
    # Both are log-odds.
    contradiction: float
    entailment: float
    # The model's last state, which says more of the pair than its classes do.
    state: NDArray[np.float32]


class Inference:
    def __init__(self, models: Models) -> None:
        self._read = OnDemand(models, INFERENCE_MODEL, _reader)

    def read(self, premise: str, hypothesis: str) -> Reading:
        """Over-long text is cut. Raises UnavailableError if the model cannot be had."""
        return self._read.get()(premise, hypothesis)


def _reader(folder: Path) -> Callable[[str, str], Reading]:
    encoder = Encoder(folder)

    @lru_cache(maxsize=_REMEMBERED)
    def read(premise: str, hypothesis: str) -> Reading:
        output = encoder.run(
            encoder.tokens(premise, _TOKENS_OF_EACH), encoder.tokens(hypothesis, _TOKENS_OF_EACH)
        )
        against, follows, neither = output[:3]
        return Reading(
            float(against - np.logaddexp(follows, neither)),
            float(follows - np.logaddexp(against, neither)),
            output[3:],
        )

    return read
