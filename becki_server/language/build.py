"""The child process that downloads and builds one model: `python -m ... CACHE NAME`."""

import json
import shutil
import sys
from functools import partial
from pathlib import Path

from becki_core.model.hub import Recipe, build_as_child
from becki_server.language.catalogue import (
    GRAPH_FILE,
    MODELS_BY_NAME,
    TABLE_FILE,
    TOKENIZER_FILE,
    HubModel,
)
from becki_server.language.vocabulary import build_vocabulary

_CONFIG_FILE = "config.json"
_WEIGHTS_FILE = "model.safetensors"
# A larger table of words is mapped from its own file, so only the words in use take memory.
_LARGE_BYTES = 32 * 2**20


def main() -> None:
    cache, model = Path(sys.argv[1]), MODELS_BY_NAME[sys.argv[2]]
    files = (_CONFIG_FILE, TOKENIZER_FILE, _WEIGHTS_FILE)
    recipe = Recipe(model.repository, model.revision, files, partial(_convert, model))
    build_as_child(recipe, cache, model.folder(cache))


def _convert(model: HubModel, downloads: Path, target: Path) -> None:
    import onnx
    from safetensors.numpy import load_file

    from becki_server.language.bert_graph import bert_graph
    from becki_server.language.deberta_graph import deberta_graph

    config = json.loads((downloads / _CONFIG_FILE).read_text(encoding="utf-8"))
    weights = load_file(downloads / _WEIGHTS_FILE)
    if config["model_type"] == "bert":
        graph = bert_graph(weights, config, scores_pairs=model.scores_pairs)
    else:
        graph = deberta_graph(weights, config)
    onnx.save_model(
        graph,
        target / GRAPH_FILE,
        save_as_external_data=True,
        location=TABLE_FILE,
        size_threshold=_LARGE_BYTES,
    )
    if (target / TABLE_FILE).exists():
        # onnx makes it private, and an image is built by one user and run by another.
        shutil.copymode(target / GRAPH_FILE, target / TABLE_FILE)
    build_vocabulary(downloads / TOKENIZER_FILE, target)


if __name__ == "__main__":
    main()
