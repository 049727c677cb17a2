"""Turns a BERT checkpoint into an int8 ONNX graph that reads one unpadded text."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[np.float32]]

_RUNTIME_DOMAIN = "com.microsoft"
_TABLE_PEAK = 127
# Processors without VNNI add pairs of products in 16 bits, which full-range weights overflow.
_MATRIX_PEAK = 63


def bert_graph(weights: Weights, config: Mapping[str, Any], *, scores_pairs: bool) -> ModelProto:
    """A graph from `ids` and `segments` to a pair's logit, or else to the mean token vector."""
    graph = BertGraph(weights, config)
    tokens = graph.embeddings()
    last = config["num_hidden_layers"] - 1
    for number in range(last):
        tokens = graph.layer(number, tokens, tokens)
    if not scores_pairs:
        tokens = graph.layer(last, tokens, tokens)
        return graph.finish(graph.node("ReduceMean", tokens, graph.constant([0]), keepdims=0))
    # The score reads the first token alone, so the last layer need not compute the others.
    first = graph.layer(last, graph.node("Gather", tokens, graph.constant([0])), tokens)
    pooled = graph.node("Tanh", graph.exact_linear("pooler.dense", first))
    logit = graph.exact_linear("classifier", pooled)
    return graph.finish(graph.node("Reshape", logit, graph.constant([1])))


def _quantise_rows(
    matrix: NDArray[np.float32], peak: int
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.maximum(np.abs(matrix).max(axis=1) / peak, 1e-12).astype(np.float32)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


class BertGraph:
    """Each method adds nodes and returns the name of their output."""

    def __init__(self, weights: Weights, config: Mapping[str, Any]) -> None:
        family = f"{config['model_type'].partition('-')[0]}."
        self._weights = {name.removeprefix(family): value for name, value in weights.items()}
        self._heads: int = config["num_attention_heads"]
        self._width: int = config["hidden_size"]
        self._epsilon: float = config["layer_norm_eps"]
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, value: ArrayLike) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def embeddings(self) -> str:
        segments = self.node(
            "Gather", self._parameter("embeddings.token_type_embeddings.weight"), "segments"
        )
        positions = self.node(
            "Slice",
            self._parameter("embeddings.position_embeddings.weight"),
            self.constant([0]),
            self.node("Shape", "ids"),
        )
        return self._add_and_normalise(
            "embeddings.LayerNorm", self.node("Add", self._words(), segments), positions
        )

    def layer(self, number: int, tokens: str, context: str) -> str:
        name = f"encoder.layer.{number}"
        attended = self._attention(f"{name}.attention.self", tokens, context)
        tokens = self._add_and_normalise(
            f"{name}.attention.output.LayerNorm",
            self._linear(f"{name}.attention.output.dense", attended),
            tokens,
        )
        widened = self.node("Gelu", self._linear(f"{name}.intermediate.dense", tokens))
        return self._add_and_normalise(
            f"{name}.output.LayerNorm", self._linear(f"{name}.output.dense", widened), tokens
        )

    def exact_linear(self, name: str, rows: str) -> str:
        weight, bias = self._parameter(f"{name}.weight"), self._parameter(f"{name}.bias")
        return self.node("Gemm", rows, weight, bias, transB=1)

    def finish(self, output: str) -> ModelProto:
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, ["tokens"])
            for name in ("ids", "segments")
        ]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, ["values"])]
        return helper.make_model(
            helper.make_graph(self._nodes, "bert", inputs, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_DOMAIN, 1)],
            ir_version=9,
        )

    def _words(self) -> str:
        table, scales = _quantise_rows(
            self._weights["embeddings.word_embeddings.weight"], _TABLE_PEAK
        )
        return self.node(
            "Mul",
            self.node(
                "Cast", self.node("Gather", self.constant(table), "ids"), to=TensorProto.FLOAT
            ),
            self.node("Gather", self.constant(scales[:, None]), "ids"),
        )

    def _attention(self, name: str, tokens: str, context: str) -> str:
        gain = (self._width // self._heads) ** -0.5
        queries = self._by_head(self._linear(f"{name}.query", tokens, gain), [1, 0, 2])
        keys = self._by_head(self._linear(f"{name}.key", context), [1, 2, 0])
        values = self._linear(f"{name}.value", context)
        return self._mix(self.node("MatMul", queries, keys), values)

    def _by_head(self, rows: str, order: list[int]) -> str:
        shape = self.constant([-1, self._heads, self._width // self._heads])
        return self.node("Transpose", self.node("Reshape", rows, shape), perm=order)

    def _mix(self, scores: str, values: str) -> str:
        shares = self.node("Softmax", scores, axis=-1)
        mixed = self.node("MatMul", shares, self._by_head(values, [1, 0, 2]))
        by_token = self.node("Transpose", mixed, perm=[1, 0, 2])
        return self.node("Reshape", by_token, self.constant([-1, self._width]))

    def _linear(self, name: str, rows: str, gain: float = 1.0) -> str:
        matrix, scales = _quantise_rows(self._weights[f"{name}.weight"], _MATRIX_PEAK)
        no_zero_point = ""
        return self.node(
            "DynamicQuantizeMatMul",
            rows,
            self.constant(matrix.T),
            self.constant(scales * gain),
            no_zero_point,
            self.constant(self._weights[f"{name}.bias"] * gain),
            domain=_RUNTIME_DOMAIN,
        )

    def _add_and_normalise(self, name: str, rows: str, residual: str) -> str:
        return self._normalise(name, self.node("Add", rows, residual))

    def _normalise(self, name: str, rows: str) -> str:
        return self.node(
            "LayerNormalization",
            rows,
            self._parameter(f"{name}.weight"),
            self._parameter(f"{name}.bias"),
            epsilon=self._epsilon,
        )

    def _parameter(self, name: str) -> str:
        return self.constant(self._weights[name])
