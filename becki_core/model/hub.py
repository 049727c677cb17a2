"""Fetching a model from Hugging Face, and building it once into the cache.

That takes several times the memory of running it, so a child process does it and gives it all back.
"""

import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from becki_core.model.errors import BeckiError, UnavailableError

_CHECKSUM_FILE = "checksum"
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES)


class Recipe(NamedTuple):
    repository: str
    revision: str
    files: Sequence[str]
    # From the folder of the downloads into an empty one.
    convert: Callable[[Path, Path], None]


class BuildCancelledError(Exception):
    pass


def is_intact(folder: Path) -> bool:
    """A model with damaged weights still loads, so only a checksum can tell."""
    try:
        return (folder / _CHECKSUM_FILE).read_bytes() == _checksum(folder)
    except OSError:
        return False


def build_in_child(
    module: str, cache: Path, name: str, cancelled: threading.Event | None = None
) -> None:
    """Runs `python -m MODULE CACHE NAME`, which is to call `build_as_child`."""
    cancelled = cancelled or threading.Event()
    # -P keeps the working folder, which may be any repository, off the import path.
    command = [sys.executable, "-P", "-m", module, str(cache), name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        while child.poll() is None:
            if cancelled.wait(0.1):
                child.kill()
                raise BuildCancelledError
        report, _ = child.communicate()
    if child.returncode and report:
        raise BeckiError.from_json(json.loads(report))
    if child.returncode:
        raise UnavailableError(
            f"Building the model {name} stopped with status {child.returncode}.",
            "Free some memory and disk space.",
        )


def build_as_child(recipe: Recipe, cache: Path, folder: Path) -> None:
    """Ends when its standard input closes. On failure it prints a BeckiError as JSON."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        _build(recipe, folder)
    except KeyboardInterrupt:
        sys.exit(1)
    except BeckiError as error:
        failure = error
    except OSError as error:
        failure = UnavailableError(
            f"Could not write a model to {cache} ({error.strerror}).",
            "Make sure that the folder is writable and that its disk has room.",
        )
    else:
        return
    print(json.dumps(failure.to_json()))
    sys.exit(1)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _build(recipe: Recipe, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = folder.with_name(f"{folder.name}.partial")
    with FileLock(folder.with_name(f"{folder.name}.lock")):
        # Only the lock's holder uses this folder, so what is there is from a killed build.
        shutil.rmtree(scratch, ignore_errors=True)
        if is_intact(folder):
            return
        try:
            (built := scratch / "built").mkdir(parents=True)
            _download(recipe, scratch)
            recipe.convert(scratch, built)
            (built / _CHECKSUM_FILE).write_bytes(_checksum(built))
            shutil.rmtree(folder, ignore_errors=True)
            built.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _download(recipe: Recipe, target: Path) -> None:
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

    name = recipe.repository
    try:
        # A download retries for half a minute before it admits that there is no network.
        probe = hf_hub_url(name, recipe.files[0], revision=recipe.revision)
        revision = get_hf_file_metadata(probe, token=False).commit_hash
        for file in recipe.files:
            hf_hub_download(name, file, revision=revision, local_dir=target, token=False)
    except Exception as error:  # The hub, its HTTP client and its Xet client share no base error.
        if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
            raise
        raise UnavailableError(
            f"Could not download {name} from Hugging Face ({type(error).__name__}).",
            "Check the network, or set HTTPS_PROXY or HF_ENDPOINT and restart Becki.",
        ) from error


def _checksum(folder: Path) -> bytes:
    lines = []
    for path in sorted(folder.iterdir()):
        if path.stem == "model" or path.suffix == ".json":
            with path.open("rb") as file:
                lines.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n")
    return "".join(lines).encode()
