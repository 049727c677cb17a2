"""The `becki` program: the app when it is run bare in a terminal, and else a command."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from becki_core.model.disk import explaining_a_full_disk
from becki_core.model.errors import BeckiError, InvalidInputError


def main() -> None:
    # A terminal that cannot show a character gets a question mark, and not a traceback.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    # Each is spared the other's imports.
    try:
        with _explaining_a_bad_path(), explaining_a_full_disk():
            if sys.argv[1:2] == ["guard"]:
                from becki_tui.commands import guard

                guard.app(sys.argv[2:], prog_name="becki guard")
            elif sys.argv[1:] or not _has_terminal():
                from becki_tui.commands.program import app

                app(prog_name="becki")
            else:
                # At Python's own pace, collecting takes a tenth of the start and of each new page.
                gc.set_threshold(50_000)
                from becki_tui.app.becki import run_app

                run_app()
    except BeckiError as error:
        import json

        from becki_tui.printing.terminal import show_error

        if "--json" in sys.argv:
            print(json.dumps({"error": error.to_json()}))
        show_error(error)
        sys.exit(1)


@contextmanager
def _explaining_a_bad_path() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if not error.filename:
            raise
        raise InvalidInputError(
            f"{error.filename} cannot be used: {error.strerror}.", "Check its path and permissions."
        ) from None


def _has_terminal() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(own and own.isatty() for own in streams) and os.environ.get("TERM") != "dumb"
