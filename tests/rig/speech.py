"""Scripted speech: Piper's voices, on eSpeak NG's phonemes."""

import hashlib
import json
import os
import re
import subprocess
import wave
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock

from becki_core.meetings.tracks import RATE
from tests.rig.places import CACHE
from tests.rig.tools import require_tool

_REPOSITORY, _REVISION = "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"
_MODELS = {
    "linda": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
VOICES = tuple(_MODELS)
_FOLDER = CACHE / "test-models" / "speech"
_PAUSE_SECONDS = 0.35
_PEAK = 0.6


def say(text, voice="linda"):
    """A WAV file of one channel at 16 kHz, the same every time."""
    path = _FOLDER / f"{voice}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.wav"
    _FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(_FOLDER / f"{voice}.lock"):
        if not path.exists():
            pause = silence(_PAUSE_SECONDS)
            sentences = (_speak(own, voice) for own in re.split(r"(?<=[.?!]) ", text))
            sound = np.concatenate([part for own in sentences for part in (own, pause)])
            write_wav(path.with_suffix(".part"), sound).rename(path)
    return path


def spoken(text, voice="linda"):
    """The same, as samples."""
    with wave.open(str(say(text, voice))) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / np.float32(32_768)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def mixed(*timed):
    """One sound out of pairs of a start in seconds and samples."""
    sound = np.zeros(max(round(at * RATE) + len(own) for at, own in timed), np.float32)
    for at, own in timed:
        sound[round(at * RATE) :][: len(own)] += own
    return sound


def pcm(sound):
    return (np.clip(sound, -1, 1) * 32_767).round().astype("<i2").tobytes()


def write_wav(path, sound):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm(sound))
    return path


def _speak(sentence, voice):
    session, config = _load(voice)
    command = [require_tool("espeak-ng"), "-q", "--ipa", "-v", config["espeak"]["voice"]]
    done = subprocess.run(command, input=sentence.encode(), capture_output=True, check=True)
    # eSpeak gives a line for each clause, and no punctuation.
    phonemes = ", ".join(done.stdout.decode().strip().splitlines())
    phonemes += "?" if sentence.endswith("?") else "."
    known = config["phoneme_id_map"]
    ids = [n for own in f"^{phonemes}" if own in known for n in known[own] + known["_"]]
    ids += known["$"]
    feed = {
        "input": np.array([ids]),
        "input_lengths": np.array([len(ids)]),
        # No noise, and so nothing random.
        "scales": np.array([0, 1, 0], np.float32),
    }
    sound = session.run(None, feed)[0].ravel()
    length = len(sound) * RATE // config["audio"]["sample_rate"]
    sound = np.fft.irfft(np.fft.rfft(sound), length)
    return sound * _PEAK / np.abs(sound).max()


@cache
def _load(voice):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from huggingface_hub import hf_hub_download

    model, config = (
        hf_hub_download(_REPOSITORY, name, revision=_REVISION, cache_dir=_FOLDER / "hub")
        for name in (_MODELS[voice], f"{_MODELS[voice]}.json")
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options), json.loads(Path(config).read_bytes())
