"""The fitted logistic heads. `training/fit_review_heads.py` makes them."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from becki_server.language.inference import Reading

Features = dict[str, float]

WEIGHTS_PATH = Path(__file__).with_name("heads.json")
# These set how hard the fit's penalty falls on each, beside features that run from 0 to 1.
_LOG_ODDS_GAIN = 0.25
_STATE_GAIN = 0.1


@dataclass(frozen=True)
class Head:
    bias: float
    weights: Features

    def chance(self, features: Features) -> float:
        odds = self.bias + sum(self.weights[name] * value for name, value in features.items())
        return logistic(odds)


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


@cache
def fitted_heads() -> dict[str, Head]:
    stored = json.loads(WEIGHTS_PATH.read_text(encoding="utf-8"))
    return {name: Head(**head) for name, head in stored.items()}


def reading_features(reading: Reading) -> Features:
    state = (reading.state * _STATE_GAIN).tolist()
    return {
        "contradiction": reading.contradiction * _LOG_ODDS_GAIN,
        "entailment": reading.entailment * _LOG_ODDS_GAIN,
        **{f"state {number}": value for number, value in enumerate(state)},
    }
