"""The embedded database as SQL, written and read by Postgres's own programs."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, cast

from becki_core.model.errors import UnavailableError
from becki_server.database.embedded.data_folder import SUPERUSER
from becki_server.database.embedded.postgres import EmbeddedPostgres

_LAST_WORDS = b"PostgreSQL database dump complete"


def write_dump(postgres: EmbeddedPostgres, file: IO[bytes], without_rows_of: Iterable[str]) -> None:
    """At one moment, while the server goes on writing."""
    with _running(postgres, "pg_dumpall", "--roles-only") as program:
        own = f"CREATE ROLE {SUPERUSER};".encode()
        file.writelines(line for line in _output(program) if line.strip() != own)
    left_out = (f"--exclude-table-data={table}" for table in without_rows_of)
    with _running(postgres, "pg_dump", *left_out) as program:
        shutil.copyfileobj(_output(program), file)


def is_whole_dump(chunks: Iterable[bytes]) -> bool:
    end = b""
    for chunk in chunks:
        end = (end + chunk)[-1_000:]
    return _LAST_WORDS in end


def load_dump(postgres: EmbeddedPostgres, chunks: Iterable[bytes]) -> None:
    """Into a database that is new."""
    options = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file=-")
    # If it has stopped reading, its own complaint says why.
    with (
        _running(postgres, "psql", *options, f"--output={os.devnull}", "--quiet") as program,
        suppress(BrokenPipeError),
        cast(IO[bytes], program.stdin) as given,
    ):
        given.writelines(chunks)


@contextmanager
def _running(
    postgres: EmbeddedPostgres, name: str, *options: str
) -> "Iterator[subprocess.Popen[bytes]]":
    with (
        TemporaryFile() as complaints,
        subprocess.Popen(
            [*postgres.client(name), *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=complaints,
            cwd=Path("/"),
            # No PG* variable of the user's is to lead it elsewhere.
            env={"PATH": os.defpath, "LC_ALL": "C", "PGCLIENTENCODING": "UTF8"},
        ) as program,
    ):
        try:
            yield program
        except BaseException:
            program.kill()
            raise
        if program.wait():
            complaints.seek(0)
            reason = complaints.readline(300).decode(errors="replace").strip() or "it was stopped"
            raise UnavailableError(
                f"Postgres's {name} failed ({reason}).", "Check the free disk space, and try again."
            )


def _output(program: "subprocess.Popen[bytes]") -> IO[bytes]:
    return cast(IO[bytes], program.stdout)
