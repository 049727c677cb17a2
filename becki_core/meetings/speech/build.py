"""Downloads a Whisper and converts it, in a child process that gives all its memory back.

The child ends when its standard input closes, and on failure prints a BeckiError as JSON.
"""

import errno
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

from filelock import FileLock

from becki_core.meetings.speech.catalogue import CHECKSUM_FILE, HubWhisper, checksum, is_intact
from becki_core.model.errors import BeckiError, UnavailableError

_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES)


def build_model(model: HubWhisper, cache: Path) -> None:
    command = [sys.executable, "-P", "-m", __name__, str(cache), model.size]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        report = child.stdout.read()
        status = child.wait()
    if status and report:
        raise BeckiError.from_json(json.loads(report))
    if status:
        raise UnavailableError(
            f"Converting {model.repository} stopped with status {status}.",
            "Free some memory and disk space, or choose a smaller `speech_model`.",
        )


def _main(cache: Path, model: HubWhisper) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        _build(model, model.folder(cache))
    except KeyboardInterrupt:
        sys.exit(1)
    except BeckiError as error:
        failure = error
    except OSError as error:
        failure = UnavailableError(
            f"Could not write {model.repository} to {cache} ({error.strerror}).",
            "Make sure that the folder is writable and that its disk has room.",
        )
    else:
        return
    print(json.dumps(failure.to_json()))
    sys.exit(1)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _build(model: HubWhisper, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = folder.with_name(f"{folder.name}.partial")
    with FileLock(folder.with_name(f"{folder.name}.lock")):
        shutil.rmtree(scratch, ignore_errors=True)
        if is_intact(folder):
            return
        try:
            (built := scratch / "built").mkdir(parents=True)
            _download(model, scratch)
            from becki_core.meetings.speech.conversion import convert

            convert(scratch, built)
            (built / CHECKSUM_FILE).write_bytes(checksum(built))
            shutil.rmtree(folder, ignore_errors=True)
            built.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _download(model: HubWhisper, target: Path) -> None:
    # Read on import. The library's own files would otherwise go in the user's home.
    hub = target / "hub"
    os.environ.update(
        HF_HOME=str(hub), HF_HUB_CACHE=str(hub / "cache"), HF_XET_CACHE=str(hub / "xet")
    )
    for unwanted in ("TELEMETRY", "UPDATE_CHECK", "PROGRESS_BARS"):
        os.environ[f"HF_HUB_DISABLE_{unwanted}"] = "1"
    os.environ["HF_HUB_VERBOSITY"] = "error"
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    from becki_core.meetings.speech.conversion import NEEDED_FILES

    try:
        # Unlike a download, this fails at once when there is no network.
        probe = hf_hub_url(model.repository, NEEDED_FILES[0], revision=model.revision)
        revision = get_hf_file_metadata(probe, token=False).commit_hash
        for name in NEEDED_FILES:
            hf_hub_download(
                model.repository, name, revision=revision, local_dir=target, token=False
            )
    except Exception as error:  # The hub and its clients share no base error.
        if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
            raise
        raise UnavailableError(
            f"Could not download {model.repository} from Hugging Face ({type(error).__name__}).",
            "Check the network, or set HTTPS_PROXY or HF_ENDPOINT.",
        ) from error


if __name__ == "__main__":
    _main(Path(sys.argv[1]), HubWhisper(sys.argv[2]))
