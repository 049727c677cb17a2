"""A small disk that may be filled."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

_MEGABYTES = 800
_LARGEST_BYTES = 4 * 2**30


@contextmanager
def mounted_disk(folder):
    """A tmpfs in this new folder."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={_MEGABYTES}m,mode=711", "becki-faults", folder]
    if not shutil.which("mount") or subprocess.run(mount, check=False).returncode:
        sys.exit("No tmpfs could be mounted. Run this as root, or name a small disk with --disk.")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def named_disk(top):
    """A new folder on it. Any disk that somebody works on is refused."""
    usage = shutil.disk_usage(top) if top.is_mount() else None
    if not usage or usage.total > _LARGEST_BYTES or set(os.listdir(top)) - {"lost+found"}:  # noqa: PTH208
        sys.exit(f"{top} would be filled, so it must be the top of an empty disk of at most 4 GiB.")
    with tempfile.TemporaryDirectory(dir=top) as name:
        Path(name).chmod(0o711)
        yield Path(name).resolve()


@contextmanager
def filled(disk, spare_bytes):
    """With a few bytes to spare, a write fails halfway and not at once."""
    filler = disk / "filler"
    try:
        with filler.open("wb", buffering=0) as file:
            for size in (2**22, 2**12):
                with suppress(OSError):
                    while file.write(bytes(size)):
                        pass
            file.truncate(max(file.tell() - spare_bytes, 0))
        yield
    finally:
        filler.unlink(missing_ok=True)
