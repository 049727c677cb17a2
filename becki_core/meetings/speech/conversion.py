"""Whisper's published weights as an int8 CTranslate2 model, with neither torch nor transformers."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open
from tokenizers import Tokenizer

from becki_core.meetings.speech.catalogue import TOKENIZER_FILE

_SHAPE, _GENERATION, _WEIGHTS = "config.json", "generation_config.json", "model.safetensors"
_COPIED = (TOKENIZER_FILE, "preprocessor_config.json")
NEEDED_FILES = (_SHAPE, _GENERATION, *_COPIED, _WEIGHTS)
_TIMESTAMP_STEP = 0.02


def convert(downloads: Path, target: Path) -> None:
    shape, generation = (json.loads((downloads / n).read_bytes()) for n in (_SHAPE, _GENERATION))
    spec = WhisperSpec(
        num_encoder_layers=shape["encoder_layers"],
        num_encoder_heads=shape["encoder_attention_heads"],
        num_decoder_layers=shape["decoder_layers"],
        num_decoder_heads=shape["decoder_attention_heads"],
    )
    _Weights(downloads / _WEIGHTS).fill(spec)
    spec.register_vocabulary(_vocabulary(downloads / TOKENIZER_FILE, shape["vocab_size"]))
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    for name in _COPIED:
        shutil.copyfile(downloads / name, target / name)


def _vocabulary(tokenizer: Path, size: int) -> list[str]:
    """Older tokenizers leave out the timestamps at its end."""
    names = {n: name for name, n in Tokenizer.from_file(str(tokenizer)).get_vocab().items()}
    return [names.get(n, f"<|{(n - len(names)) * _TIMESTAMP_STEP:.2f}|>") for n in range(size)]


class _Weights:
    def __init__(self, path: Path) -> None:
        self._file: Any = safe_open(path, "numpy")

    def fill(self, spec: Any) -> None:
        for name in ("conv1", "conv2"):
            self._linear(getattr(spec.encoder, name), f"encoder.{name}")
        words = self._read("decoder.embed_tokens.weight")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = words
        for name, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._read(f"{name}.embed_positions.weight")
            self._norm(stack.layer_norm, f"{name}.layer_norm")
            for number, layer in enumerate(stack.layer):
                self._layer(layer, f"{name}.layers.{number}")

    def _layer(self, layer: Any, name: str) -> None:
        self._attention(layer.self_attention, f"{name}.self_attn", ["q k v", "out"])
        if name.startswith("decoder"):
            self._attention(layer.attention, f"{name}.encoder_attn", ["q", "k v", "out"])
        self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
        self._linear(layer.ffn.linear_0, f"{name}.fc1")
        self._linear(layer.ffn.linear_1, f"{name}.fc2")

    def _attention(self, attention: Any, name: str, fused: list[str]) -> None:
        self._norm(attention.layer_norm, f"{name}_layer_norm")
        for linear, parts in zip(attention.linear, fused, strict=True):
            self._linear(linear, *(f"{name}.{part}_proj" for part in parts.split()))

    def _linear(self, linear: Any, *names: str) -> None:
        weights = [self._read(f"{name}.weight") for name in names]
        biases = [
            np.zeros_like(own[:, 0]) if name.endswith("k_proj") else self._read(f"{name}.bias")
            for name, own in zip(names, weights, strict=True)
        ]
        linear.weight, linear.bias = np.concatenate(weights), np.concatenate(biases)

    def _norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _read(self, name: str) -> Any:
        return self._file.get_tensor(f"model.{name}")
