"""Programs that some tests need beyond Python and git. `.ci/install-tools` installs them."""

import os
import shutil
from pathlib import Path

import pytest

_CLIENTS = Path(__file__).parents[1] / "clients"
# Another version of these, or another program of the same name, may be on the PATH.
_PINNED = ("node", "conformance", "mcp-inspector", "mcp-remote", "llama-server")


def require_tool(name):
    """Skips the test without the program, except in CI, where a skip would pass unnoticed."""
    pinned = [_CLIENTS / own for own in (".node/bin", "node_modules/.bin", "llama/.programs/bin")]
    folders = pinned if name in _PINNED else [*os.get_exec_path(), "/usr/sbin"]
    if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
        return Path(found)
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{name} is not installed; see .ci/install-tools")
