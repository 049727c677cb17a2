"""The `becki-mcp` program. It imports as little as it can on the way to its first reply."""

import os
import sys

from becki_core.model.version import VERSION
from becki_core.proxy.stdio import Conversation

_USAGE = """\
usage: becki-mcp [init ... | hook CLIENT | --version]

Becki's MCP server on stdin and stdout. An AI tool starts it; `becki init` shows how.
`becki-mcp init` is `becki init`.
`becki-mcp hook` prints the briefing for a tool's start-up hook."""


def main() -> None:
    match sys.argv[1:]:
        case []:
            _converse()
        case ["init", *arguments]:
            os.execv(sys.executable, [sys.executable, "-P", "-m", "becki_tui", "init", *arguments])
        case ["hook", *arguments]:
            _hook(arguments)
        case ["--version"]:
            print(VERSION)
        case ["--help" | "-h"]:
            print(_USAGE)
        case _:
            print(_USAGE, file=sys.stderr)
            sys.exit(2)


def _converse() -> None:
    try:
        Conversation(sys.stdin.buffer, sys.stdout.buffer).run()
    except KeyboardInterrupt:
        os._exit(130)
    # At once: a thread may still be waiting for a server that nobody needs now.
    os._exit(0)


def _hook(arguments: list[str]) -> None:
    try:
        from becki_core.connect.hook import hook_output

        os.write(1, hook_output(arguments).encode(errors="replace"))
    finally:
        # Any other status, and some tools would refuse the user's prompt.
        os._exit(0)
