import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil
import pytest
from filelock import FileLock

from becki_core.model.hub import is_intact
from becki_server.language.catalogue import (
    EMBEDDING_MODEL,
    GRAPH_FILE,
    PARAPHRASE_MODEL,
    RERANKING_MODEL,
)
from becki_server.language.models import Models
from tests.rig.waiting import eventually

SHARED_CACHE = Path(os.environ.get("BECKI_CACHE", Path(tempfile.gettempdir(), "becki-cache")))
LOAD_AND_EMBED = """
import sys
from pathlib import Path
from becki_server.language.models import Models

models = Models(Path(sys.argv[1]))
models.start()
assert models.wait(500), models.problem
models.embedder.embed_query("hello")
print(*sys.modules)
"""


@pytest.fixture
def cache(models, tmp_path):
    """A cache that lacks only the reranker."""
    cache = tmp_path / "cache"
    copy_built(EMBEDDING_MODEL, cache)
    copy_built(PARAPHRASE_MODEL, cache)
    return cache


@pytest.fixture
def start():
    started = []

    def start(cache):
        started.append(Models(cache))
        started[-1].start()
        return started[-1]

    yield start
    for models in started:
        models.close()


@pytest.fixture
def no_network(monkeypatch):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{never_listening.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield


def copy_built(model, cache):
    shutil.copytree(model.folder(SHARED_CACHE), model.folder(cache))


def build_lock(cache):
    return FileLock(f"{RERANKING_MODEL.folder(cache)}.lock")


def builders(cache, parent=None):
    found = []
    for child in psutil.Process(parent).children():
        with contextlib.suppress(psutil.Error):
            if child.cmdline()[-2:] == [str(cache), RERANKING_MODEL.name]:
                found.append(child)
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_nothing_happens_before_start(tmp_path):
    models = Models(tmp_path / "cache")
    assert not models.wait(0)
    assert (models.state, models.embedder, models.reranker) == ("loading", None, None)
    assert not (tmp_path / "cache").exists()


def test_built_models_need_no_network(models, cache, start, no_network):
    copy_built(RERANKING_MODEL, cache)
    offline = start(cache)
    assert offline.wait(120)
    assert np.array_equal(offline.embedder.embed_query("a"), models.embedder.embed_query("a"))


def test_a_failed_download_is_explained_and_tried_again(cache, start, no_network):
    models = start(cache)
    assert not models.wait(120)
    assert models.state == "failed"
    assert "Could not download" in models.problem
    assert "Check the network" in models.problem
    assert models.embedder is not None

    with build_lock(cache):
        eventually(lambda: builders(cache))
        assert models.state == "failed"
        copy_built(RERANKING_MODEL, cache)
    eventually(lambda: models.problem is None)
    assert models.wait(0)


def test_an_unwritable_cache_is_explained(tmp_path, start):
    (tmp_path / "file").touch()
    models = start(tmp_path / "file")
    assert not models.wait(120)
    assert f"Could not write a model to {tmp_path / 'file'}" in models.problem


def test_two_servers_mend_a_damaged_model_and_a_killed_build(models, cache, start):
    copy_built(RERANKING_MODEL, cache)
    folder = RERANKING_MODEL.folder(cache)
    with (folder / GRAPH_FILE).open("r+b") as graph:
        graph.seek(5_000_000)
        graph.write(bytes(4096))
    Path(f"{folder}.partial", "built").mkdir(parents=True)

    for server in [start(cache), start(cache)]:
        assert server.wait(500), server.problem
        assert server.reranker.score("a", ["b"]) == models.reranker.score("a", ["b"])
    assert is_intact(folder)
    assert not [*cache.rglob("*.partial"), *cache.rglob("*.safetensors")]


def test_closing_ends_the_build(cache, start):
    with build_lock(cache):
        models = start(cache)
        [builder] = eventually(lambda: builders(cache))
        assert models.state == "downloading"
        models.close()
        assert has_ended(builder)
    assert not models.wait()


def test_the_build_ends_when_its_server_is_killed(cache):
    command = [sys.executable, "-c", LOAD_AND_EMBED, cache]
    with build_lock(cache), subprocess.Popen(command) as server:
        try:
            [builder] = eventually(lambda: builders(cache, server.pid))
        finally:
            server.kill()
        assert eventually(lambda: has_ended(builder))


def test_building_leaves_nothing_in_the_home_folder_or_the_server(cache, tmp_path):
    home = tmp_path / "empty-home"
    home.mkdir()
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "ORT_"))
    }
    modules = subprocess.check_output(
        [sys.executable, "-c", LOAD_AND_EMBED, cache], env=inherited | {"HOME": str(home)}
    ).split()
    assert b"onnxruntime" in modules
    assert not {b"onnx", b"huggingface_hub", b"safetensors"} & set(modules)
    assert list(home.iterdir()) == []
