"""A Python of its own for each peer, and variables that keep it out of the user's home."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from rattler import Gateway, Subdir, VirtualPackage, install, solve

from becki_core.model.errors import UnavailableError
from becki_server.database.embedded.packages import Pin, record_of
from tests.rig.places import CACHE

PEERS = CACHE / "peers"
# From conda-forge, as basic-memory needs a SQLite that loads extensions.
_PYTHON = "python 3.12.*"
_PASSED_ON = ("PATH", "LANG", "LC_", "TMPDIR", "HF_HUB_", "SSL_CERT_", "REQUESTS_CA_BUNDLE")


def python_with(name: str, requirements: Sequence[str], from_conda: Sequence[Pin] = ()) -> Path:
    prefix, wanted = PEERS / name, json.dumps([_PYTHON, requirements, from_conda])
    python, record = prefix / "bin" / "python", prefix / "installed.json"
    if record.exists() and record.read_text(encoding="utf-8") == wanted:
        return python
    print(f"Installing {' '.join(requirements)} in {prefix}", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    pip = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode"]
    try:
        asyncio.run(_install_from_conda(prefix, from_conda))
        subprocess.run([*pip, "--no-cache", "--python", python, *requirements], check=True)
    except Exception as error:  # rattler's errors have no common base.
        raise UnavailableError(
            f"{name} could not be installed ({error}).",
            "Check that conda-forge and PyPI are in reach, and that the `dev` extra is installed.",
        ) from None
    record.write_text(wanted, encoding="utf-8")
    return python


async def _install_from_conda(prefix: Path, pins: Sequence[Pin]) -> None:
    records = await solve(
        ["conda-forge"],
        [_PYTHON],
        gateway=Gateway(cache_dir=PEERS / "index"),
        platforms=[Subdir.current(), "noarch"],
        virtual_packages=VirtualPackage.detect(),
    )
    records += map(record_of, pins)
    await install(records, prefix, cache_dir=PEERS / "packages", show_progress=False)


def variables(home: Path) -> dict[str, str]:
    """None of the user's keys or settings reaches a peer."""
    passed = {name: value for name, value in os.environ.items() if name.startswith(_PASSED_ON)}
    return passed | {
        "HOME": str(home),
        "DO_NOT_TRACK": "1",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "ORT_DISABLE_TELEMETRY": "1",
    }
