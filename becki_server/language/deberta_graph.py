"""Turns a DeBERTa-v3 classifier into an int8 ONNX graph that reads one unpadded pair."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import ModelProto

from becki_server.language.bert_graph import BertGraph, Weights
from becki_server.language.catalogue import INFERENCE_TOKENS


def deberta_graph(weights: Weights, config: Mapping[str, Any]) -> ModelProto:
    """A graph from `ids` to the classes' logits, followed by the state that they are read from."""
    graph = _DebertaGraph(weights, config)
    tokens = graph.embeddings()
    for number in range(config["num_hidden_layers"]):
        tokens = graph.layer(number, tokens, tokens)
    first = graph.node("Gather", tokens, graph.constant([0]))
    pooled = graph.node("Gelu", graph.exact_linear("pooler.dense", first))
    both = graph.node("Concat", graph.exact_linear("classifier", pooled), first, axis=1)
    return graph.finish(graph.node("Reshape", both, graph.constant([-1])))


class _DebertaGraph(BertGraph):
    """BERT with no positions in its input: attention also scores the distance between tokens."""

    def __init__(self, weights: Weights, config: Mapping[str, Any]) -> None:
        super().__init__(weights, config)
        table = self._weights["encoder.rel_embeddings.weight"]
        middle = len(table) // 2
        table = table[middle - INFERENCE_TOKENS : middle + INFERENCE_TOKENS]
        spread = np.sqrt(table.var(axis=1, keepdims=True) + self._epsilon)
        self._distances = (table - table.mean(axis=1, keepdims=True)) / spread
        self._distances *= self._weights["encoder.LayerNorm.weight"]
        self._distances += self._weights["encoder.LayerNorm.bias"]

        length = self.node("Shape", "ids")
        centre = self.constant([INFERENCE_TOKENS])
        self._in_reach = (self.node("Sub", centre, length), self.node("Add", centre, length))
        places = self.node(
            "Slice", self.constant(range(INFERENCE_TOKENS)), self.constant([0]), length
        )
        apart = self.node("Sub", self.node("Unsqueeze", places, self.constant([1])), places)
        shape = self.node("Concat", self.constant([self._heads]), length, length, axis=0)
        self._apart = self.node("Expand", self.node("Add", apart, length), shape)

    def embeddings(self) -> str:
        return self._normalise("embeddings.LayerNorm", self._words())

    def _attention(self, name: str, tokens: str, context: str) -> str:
        gain = (3 * self._width // self._heads) ** -0.5
        queries = self._by_head(self._linear(f"{name}.query_proj", tokens, gain), [1, 0, 2])
        keys = self._by_head(self._linear(f"{name}.key_proj", context), [1, 2, 0])
        from_queries = self.node("MatMul", queries, self._by_distance(f"{name}.key_proj", 1, 2))
        from_keys = self.node("MatMul", self._by_distance(f"{name}.query_proj", gain, 1), keys)
        scores = self.node(
            "Sum",
            self.node("MatMul", queries, keys),
            self.node("GatherElements", from_queries, self._apart, axis=2),
            self.node("GatherElements", from_keys, self._apart, axis=1),
        )
        return self._mix(scores, self._linear(f"{name}.value_proj", context))

    def _by_distance(self, name: str, gain: float, axis: int) -> str:
        """Each head's projection of the distances that this text has, laid along `axis`."""
        rows = self._distances @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        split = (rows * gain).reshape(len(rows), self._heads, -1)
        table = self.constant(np.moveaxis(split, 0, axis).astype(np.float32))
        return self.node("Slice", table, *self._in_reach, self.constant([axis]))
