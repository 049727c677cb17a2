"""A real `llama-server` on loopback, with the smallest chat model that there is."""

import json
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import numpy as np
from filelock import FileLock

from tests.rig.places import CACHE
from tests.rig.tools import require_tool
from tests.rig.waiting import eventually

_REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
_MODEL = CACHE / "test-models" / "SmolLM2-135M-Instruct-q8.gguf"


@contextmanager
def llama_server(*options):
    """Its address."""
    program = require_tool("llama-server")
    _MODEL.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{_MODEL}.lock"):
        if not _MODEL.exists():
            _convert(_MODEL.with_suffix(".part")).rename(_MODEL)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    command = [program, "--model", _MODEL, "--host", "127.0.0.1", "--port", str(port), *options]
    command += ["--threads", "1", "--parallel", "1", "--ctx-size", "2048", "--no-warmup"]

    def is_ready():
        assert process.poll() is None, "llama-server stopped"
        with suppress(httpx2.TransportError):
            return httpx2.get(f"{url}/health", trust_env=False).is_success

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(is_ready)
            yield f"{url}/v1"
        finally:
            process.kill()


def _convert(target):
    import gguf
    import safetensors
    from huggingface_hub import snapshot_download

    wanted = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
    folder = Path(
        snapshot_download(_REPOSITORY, allow_patterns=wanted, cache_dir=_MODEL.parent / "hub")
    )
    shape, tokenizer, chat = (json.loads((folder / name).read_bytes()) for name in wanted[:3])
    writer = gguf.GGUFWriter(target, "llama")
    _describe_network(writer, shape)
    _describe_tokenizer(writer, tokenizer, shape)
    writer.add_chat_template(chat["chat_template"])

    names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, shape["num_hidden_layers"])
    head_size = shape["hidden_size"] // shape["num_attention_heads"]
    eight_bits = gguf.GGMLQuantizationType.Q8_0
    for name, stored in safetensors.deserialize((folder / wanted[3]).read_bytes()):
        packed = np.frombuffer(stored["data"], np.uint8)
        weights = gguf.dequantize(packed, gguf.GGMLQuantizationType[stored["dtype"]])
        weights = weights.reshape(stored["shape"])
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            weights = weights[_rotary_order(len(weights), head_size)]
        own_name = names.get_name(name, try_suffixes=[".weight"])
        if weights.ndim == 1:
            writer.add_tensor(own_name, weights)
        else:
            writer.add_tensor(own_name, gguf.quantize(weights, eight_bits), raw_dtype=eight_bits)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return target


def _rotary_order(count, head_size):
    """The hub rotates a head's first half against its second; llama.cpp rotates neighbours."""
    half = head_size // 2
    return [
        head + place + side
        for head in range(0, count, head_size)
        for place in range(half)
        for side in (0, half)
    ]


def _describe_network(writer, shape):
    for add, field in (
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
        (writer.add_rope_freq_base, "rope_theta"),
    ):
        add(shape[field])


def _describe_tokenizer(writer, tokenizer, shape):
    from gguf import TokenType

    by_number = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    controls = {token["id"] for token in tokenizer["added_tokens"]}
    numbers = range(len(by_number))
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_number[n] for n in numbers])
    writer.add_token_types(
        [TokenType.CONTROL if n in controls else TokenType.NORMAL for n in numbers]
    )
    writer.add_token_merges([" ".join(own) if isinstance(own, list) else own for own in merges])
    writer.add_bos_token_id(shape["bos_token_id"])
    writer.add_eos_token_id(shape["eos_token_id"])
    writer.add_add_bos_token(False)
