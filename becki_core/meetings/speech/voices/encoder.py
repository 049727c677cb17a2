"""Resemblyzer's voice encoder: from a clip of speech to a vector that says who speaks."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from becki_core.meetings.tracks import RATE

Floats = NDArray[np.float32]

MODEL_FILE = Path(__file__).with_name("vendor") / "resemblyzer.onnx"
BANDS = 40
WIDTH = 256
FRAMES_PER_SECOND = 100
# The model learnt from clips of this many frames, at -30 dB.
CLIP_FRAMES = 160
_LOUDNESS = 10 ** (-30 / 10)

_FRAME_SAMPLES = 400
_BATCH = 32
_ERRORS_ONLY = 3


def spectrum(audio: Floats) -> tuple[Floats, Floats]:
    """For each frame of the audio, the power in each mel band and the mean power."""
    padded = np.pad(audio, _FRAME_SAMPLES // 2)
    frames = sliding_window_view(padded, _FRAME_SAMPLES)[:: RATE // FRAMES_PER_SECOND]
    taper = np.hanning(_FRAME_SAMPLES + 1)[:-1].astype(np.float32)
    power = np.abs(np.fft.rfft(frames * taper)) ** 2
    return np.einsum("tf,bf->tb", power, _mel_filters()), frames.var(axis=1)


def encode(clips: list[tuple[Floats, Floats]]) -> Floats:
    """A unit vector for each piece of a spectrum. A short piece is repeated to a clip's length."""
    vectors = np.empty((len(clips), WIDTH), np.float32)
    for first in range(0, len(clips), _BATCH):
        batch = [
            np.resize(bands * (_LOUDNESS / power.mean()), (CLIP_FRAMES, BANDS))
            for bands, power in clips[first : first + _BATCH]
        ]
        (vectors[first : first + _BATCH],) = _session().run(None, {"frames": np.stack(batch, 1)})
    return unit(vectors)


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)


@cache
def _mel_filters() -> Floats:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mels)."""
    growth = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / growth, BANDS + 2)
    corners = 1000 * np.where(mels < 15, mels / 15, np.exp((mels - 15) * growth))
    hertz = np.fft.rfftfreq(_FRAME_SAMPLES, 1 / RATE)
    triangles = [
        np.interp(hertz, (low, peak, high), (0, 2 / (high - low), 0))
        for low, peak, high in sliding_window_view(corners, 3)
    ]
    return np.array(triangles, np.float32)


@cache
def _session() -> Any:
    # Read on import. Without it onnxruntime keeps a device id and reports to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = _ERRORS_ONLY
    return onnxruntime.InferenceSession(
        str(MODEL_FILE), options, providers=["CPUExecutionProvider"]
    )
