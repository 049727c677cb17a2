"""The child process that downloads and builds one model: `python -m ... CACHE NAME`.

It ends when its standard input closes, and on failure prints a BeckiError as JSON.
"""

import errno
import json
import os
import shutil
import sys
import threading
from pathlib import Path

from filelock import FileLock

from becki_core.model.errors import BeckiError, UnavailableError
from becki_server.language.catalogue import (
    CHECKSUM_FILE,
    GRAPH_FILE,
    MODELS_BY_NAME,
    TOKENIZER_FILE,
    HubModel,
    checksum,
    is_intact,
)

_CONFIG_FILE = "config.json"
_WEIGHTS_FILE = "model.safetensors"
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)


def main() -> None:
    cache, model = Path(sys.argv[1]), MODELS_BY_NAME[sys.argv[2]]
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        _build(model, model.folder(cache))
    except BeckiError as error:
        failure = error
    except OSError as error:
        failure = _unwritable(cache, error)
    else:
        return
    print(json.dumps(failure.to_json()))
    sys.exit(1)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _build(model: HubModel, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = folder.with_name(f"{folder.name}.partial")
    with FileLock(folder.with_name(f"{folder.name}.lock")):
        # Only the lock's holder uses this folder, so what is there is from a killed build.
        shutil.rmtree(scratch, ignore_errors=True)
        if is_intact(folder):
            return
        try:
            scratch.mkdir()
            _download(model, scratch)
            _convert(model, scratch, scratch / "built")
            shutil.rmtree(folder, ignore_errors=True)
            (scratch / "built").rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _download(model: HubModel, target: Path) -> None:
    # The library reads these on import. Its own files would otherwise go in the user's home.
    os.environ.update(
        HF_HOME=str(target / "hub"),
        HF_HUB_CACHE=str(target / "hub" / "cache"),
        HF_XET_CACHE=str(target / "hub" / "xet"),
        HF_HUB_DISABLE_TELEMETRY="1",
        HF_HUB_DISABLE_UPDATE_CHECK="1",
        HF_HUB_DISABLE_PROGRESS_BARS="1",
        HF_HUB_VERBOSITY="error",
    )
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # A download retries for half a minute before it admits that there is no network.
        probe = hf_hub_url(model.repository, _CONFIG_FILE, revision=model.revision)
        get_hf_file_metadata(probe, token=False)
        for name in (_CONFIG_FILE, TOKENIZER_FILE, _WEIGHTS_FILE):
            hf_hub_download(
                model.repository, name, revision=model.revision, local_dir=target, token=False
            )
    except Exception as error:  # The hub, its HTTP client and its Xet client share no base error.
        if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
            raise
        raise UnavailableError(
            f"Could not download {model.repository} from Hugging Face ({type(error).__name__}).",
            "Check the network, or set HTTPS_PROXY or HF_ENDPOINT and restart the server.",
        ) from error


def _convert(model: HubModel, downloads: Path, target: Path) -> None:
    from safetensors.numpy import load_file

    from becki_server.language.bert_graph import bert_graph
    from becki_server.language.deberta_graph import deberta_graph

    config = json.loads((downloads / _CONFIG_FILE).read_text(encoding="utf-8"))
    weights = load_file(downloads / _WEIGHTS_FILE)
    if config["model_type"] == "bert":
        graph = bert_graph(weights, config, scores_pairs=model.scores_pairs)
    else:
        graph = deberta_graph(weights, config)
    target.mkdir()
    (target / GRAPH_FILE).write_bytes(graph.SerializeToString())
    shutil.copyfile(downloads / TOKENIZER_FILE, target / TOKENIZER_FILE)
    (target / CHECKSUM_FILE).write_bytes(checksum(target))


def _unwritable(cache: Path, error: OSError) -> UnavailableError:
    return UnavailableError(
        f"Could not write a model to {cache} ({error.strerror}).",
        "Make sure that the folder is writable and that its disk has 400 MB free.",
    )


if __name__ == "__main__":
    main()
