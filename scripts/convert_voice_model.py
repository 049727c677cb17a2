"""Makes the voice model that Becki ships: python scripts/convert_voice_model.py WHEEL

`pip download --no-deps resemblyzer==0.1.4` fetches the wheel. Its weights are rounded to 16 bits
and put in an ONNX graph, since the package itself would bring torch with it.
"""

import argparse
import hashlib
import io
import math
import pickle
import zipfile
from collections import OrderedDict
from pathlib import Path

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

from becki_core.meetings.speech.voices.encoder import BANDS, MODEL_FILE, WIDTH

WHEEL_SHA256 = "8f12eb2f1a9982d32e8db7856de754709b59c93a77bcf0ff536584b619a9dd1f"
LAYERS = 3
# torch keeps the gates as input, forget, cell, output, and ONNX as input, output, forget, cell.
GATE_ORDER = [0, 3, 1, 2]


class Checkpoint(pickle.Unpickler):
    """Reads where a torch checkpoint's tensors lie, and can run nothing else."""

    def find_class(self, module: str, name: str):
        known = {
            "collections.OrderedDict": OrderedDict,
            "torch.FloatStorage": None,
            "torch._utils._rebuild_tensor_v2": lambda *place: place[:3],
        }
        return known[f"{module}.{name}"]

    def persistent_load(self, storage: tuple) -> str:
        return storage[2]


def read_weights(checkpoint: bytes) -> dict[str, np.ndarray]:
    stream = io.BytesIO(checkpoint)
    _magic, _version, _system, saved, keys = (Checkpoint(stream).load() for _ in range(5))
    storages = {}
    for key in keys:
        size = int.from_bytes(stream.read(8), "little")
        storages[key] = np.frombuffer(stream.read(size * 4), "<f4")
    return {
        name: storages[key][start : start + math.prod(shape)].reshape(shape)
        for name, (key, start, shape) in saved["model_state"].items()
    }


def build_graph(weights: dict[str, np.ndarray]) -> ModelProto:
    nodes, constants = [], [numpy_helper.from_array(np.array([1], np.int64), "direction")]

    def node(operator: str, *inputs: str, **attributes) -> str:
        output = f"{operator}_{len(nodes)}"
        nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def parameter(value: np.ndarray) -> str:
        constants.append(numpy_helper.from_array(value.astype(np.float16), f"p{len(constants)}"))
        return node("Cast", constants[-1].name, to=TensorProto.FLOAT)

    def gates(name: str) -> np.ndarray:
        parts = np.split(weights[f"lstm.{name}"], 4)
        return np.concatenate([parts[gate] for gate in GATE_ORDER])[None]

    states = "frames"
    for layer in range(LAYERS):
        matrices = [parameter(gates(f"weight_{side}_l{layer}")) for side in ("ih", "hh")]
        biases = parameter(np.hstack([gates(f"bias_{side}_l{layer}") for side in ("ih", "hh")]))
        directed = node("LSTM", states, *matrices, biases, hidden_size=WIDTH)
        states = node("Squeeze", directed, "direction")
    constants.append(numpy_helper.from_array(np.array(-1, np.int64), "last"))
    linear = [parameter(weights[f"linear.{name}"]) for name in ("weight", "bias")]
    vectors = node("Relu", node("Gemm", node("Gather", states, "last"), *linear, transB=1))
    graph = helper.make_graph(
        nodes,
        "voice",
        [helper.make_tensor_value_info("frames", TensorProto.FLOAT, ["time", "clips", BANDS])],
        [helper.make_tensor_value_info(vectors, TensorProto.FLOAT, ["clips", WIDTH])],
        constants,
        doc_string="The voice encoder of Resemblyzer 0.1.4 (Copyright 2019 Resemble.AI, "
        "Apache-2.0), changed to ONNX with 16-bit weights.",
    )
    return helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    path = parser.parse_args().wheel
    if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != WHEEL_SHA256:
        parser.error(f"{path} is not the wheel of Resemblyzer 0.1.4")
    with zipfile.ZipFile(path) as wheel:
        graph = build_graph(read_weights(wheel.read("resemblyzer/pretrained.pt")))
        made = {
            MODEL_FILE.name: graph.SerializeToString(),
            "LICENSE": wheel.read("Resemblyzer-0.1.4.dist-info/LICENSE"),
        }
    sums = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in made.items())
    for name, data in (made | {"SHA256SUMS": sums.encode()}).items():
        MODEL_FILE.with_name(name).write_bytes(data)


if __name__ == "__main__":
    main()
