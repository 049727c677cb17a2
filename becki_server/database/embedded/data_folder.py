"""Makes the database's files, and checks those that exist."""

import secrets
import shutil
import subprocess
from pathlib import Path

from becki_core.model.errors import UnavailableError
from becki_server.database.embedded.account import Account
from becki_server.database.embedded.programs import MAJOR_VERSION, Programs

SUPERUSER = "postgres"
_RESTORE = (
    "Run `becki restore` with the newest file in the home's `backups`,"
    " or move that folder away to start with an empty memory."
)


def check_version(data: Path) -> None:
    try:
        version = (data / "PG_VERSION").read_text(encoding="utf-8", errors="replace").strip()
    except FileNotFoundError:
        raise UnavailableError(
            f"The folder {data} does not hold a whole Postgres database.",
            _RESTORE,
        ) from None
    if version != MAJOR_VERSION:
        is_newer = version.isdecimal() and int(version) > int(MAJOR_VERSION)
        raise UnavailableError(
            f"The database in {data} was made by Postgres {version}, and this version of Becki"
            f" runs Postgres {MAJOR_VERSION}.",
            "Upgrade Becki; nothing was changed." if is_newer else _RESTORE,
        )


def create(data: Path, programs: Programs, account: Account) -> None:
    """The folder gets its name only when whole, so an interrupted attempt is never used."""
    for abandoned in data.parent.glob("unfinished-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    # A new name each time: an earlier initdb may have outlived its caller and still be writing.
    unfinished = data.with_name(f"unfinished-{secrets.token_hex(4)}")
    unfinished.mkdir()
    account.take(unfinished)
    initdb = subprocess.run(
        [
            programs.initdb,
            f"--pgdata={unfinished}",
            f"--username={SUPERUSER}",
            "--encoding=UTF8",
            "--locale=C",
            # The socket's folder is what keeps other users out.
            "--auth-local=trust",
            "--auth-host=reject",
        ],
        cwd=unfinished,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
        **account.process_options(),
    )
    if initdb.returncode != 0:
        shutil.rmtree(unfinished, ignore_errors=True)
        reason = initdb.stderr.strip().partition("\n")[0] or "initdb was stopped"
        raise UnavailableError(
            f"The database could not be created ({reason}).",
            f"Check the free space in {data.parent}, then try again.",
        )
    unfinished.rename(data)
